"""An import from its files to the database, with the counts that it reports."""

from contextlib import closing
from dataclasses import replace
from functools import partial

from core.errors import Reason, StonehallError, reason_of
from core.records.limits import MOST_REFUSALS
from core.records.reading import UnreadGame
from core.records.reasons import BadFile, Mismatch, Note
from core.storage.database.database import FILE_NAME, GameDatabase
from core.storage.database.names import folded
from core.storage.database.schema import BATCH_SIZE
from core.storage.importing.background import Channel
from core.storage.importing.checking import CheckedGame, LeftOut, Verdict, check_batch
from core.storage.importing.files import find_files
from core.storage.importing.report import MOST_NAMED, MOST_NOTES, ImportReport, Remark, RepeatedNote
from core.storage.importing.request import ImportRequest
from core.storage.importing.splitting import Piece, Splitter
from core.storage.importing.workers import results_of
from core.storage.library.library import Library
from core.storage.studies.studies import Studies


def run_import(request: ImportRequest, channel: Channel[ImportReport]) -> ImportReport:
    """Import the games, and return the report. What was committed stays, however this ends."""
    return _Importer(request, channel).run()


class _Importer:
    """Takes the verdicts on the games in their files' order, and commits many at a time."""

    def __init__(self, request: ImportRequest, channel: Channel[ImportReport]) -> None:
        self._hints, self._channel = request.hints, channel
        self._report = ImportReport(request.collection)
        self._database = GameDatabase(request.folders.data / FILE_NAME)
        self._folders, self._studies = request.folders, Studies(request.folders)
        self._in_files: set[bytes] = set()
        self._files = list(find_files(request.sources, channel.cancelled))
        self._splitter = Splitter(self._files, request.hints)
        self._uncommitted: list[CheckedGame] = []
        self._notes: dict[str, RepeatedNote] = {}
        #: The file that is being read, the number of its latest game, and of its latest good one.
        self._file, self._number, self._last_good = -1, 0, 0

    def run(self) -> ImportReport:
        try:
            self._database.check()
            self._report.collection = self._stored_name(self._report.collection)
            self._in_files = self._digests_of_game_files()
            try:
                self._take_all()
            finally:
                self._commit()
        except StonehallError as error:
            self._report.stopped_by = reason_of(error)
        return replace(self._report, notes=list(self._notes.values()))

    def _digests_of_game_files(self) -> set[bytes]:
        """Bring the index of the library's files up to date, since they may hold duplicates."""
        with closing(Library(self._folders)) as library:
            library.scan()
            for _ in library.catch_up():
                if self._channel.cancelled.is_set():
                    break
            return set(library.digests_of_files())

    def _stored_name(self, typed: str) -> str:
        """Return a collection's name in the spelling that it has, if it exists."""
        names = (collection.name for collection in self._database.collections())
        return next((name for name in names if folded(name) == folded(typed)), typed)

    def _take_all(self) -> None:
        check, batches = partial(check_batch, self._hints), self._splitter.batches()
        results = results_of(check, batches, may_use_workers=self._channel.may_use_workers)
        with closing(batches), closing(results):
            for batch, verdicts in results:
                for piece, verdict in zip(batch.pieces, verdicts, strict=True):
                    if self._channel.cancelled.is_set():
                        break
                    if piece.file not in self._splitter.abandoned:
                        self._take(piece, verdict)
                if self._channel.cancelled.is_set():
                    self._report.is_cancelled = True
                    return
                self._report.progress = batch.progress
                self._channel.send(self._report.counts())

    def _take(self, piece: Piece, verdict: Verdict) -> None:
        if piece.file != self._file:
            self._file, self._number, self._last_good = piece.file, 0, 0
        if isinstance(verdict, Reason):
            self._abandon_file(verdict)
            return
        assert isinstance(piece.content, UnreadGame)
        self._number = piece.content.number
        if isinstance(verdict, LeftOut):
            self._leave_out(verdict.reason)
        else:
            self._last_good = self._number
            self._add(piece.content, verdict)

    def _abandon_file(self, reason: Reason) -> None:
        self._splitter.abandoned.add(self._file)
        self._report.unread += 1
        first_unread = self._number + 1 if self._number else 0
        _name(self._report.unread_files, self._remark(reason)._replace(number=first_unread))

    def _leave_out(self, reason: Reason) -> None:
        self._report.left_out += 1
        _name(self._report.left_out_games, self._remark(reason))
        if self._number - self._last_good >= MOST_REFUSALS:
            self._abandon_file(BadFile.TOO_MANY_BAD_GAMES(limit=MOST_REFUSALS))

    def _add(self, unread: UnreadGame, game: CheckedGame) -> None:
        report = self._report
        if game.is_annotated or not report.first:
            self._keep_whole(unread)
        if game.mismatch and game.mismatch.code is Mismatch.UNFINISHED:
            report.stated_results += 1
        elif game.mismatch:
            report.other_results += 1
            _name(report.other_result_games, self._remark(game.mismatch))
        for note in game.notes:
            if note.code is not Note.WTHOR_NAMES_MISSING:
                self._count_note(note)
        self._uncommitted.append(game)
        if len(self._uncommitted) >= BATCH_SIZE:
            self._commit()

    def _keep_whole(self, unread: UnreadGame) -> None:
        """Read a game again, for the report or for its study. A tree is too deep to be pickled."""
        report, parsed = self._report, unread.read(self._hints, with_trees=True)
        assert parsed.record
        report.first = report.first or parsed.record
        if parsed.tree and parsed.tree.is_annotated:
            study, is_new = self._studies.add(parsed.record, parsed.tree)
            report.first_study = report.first_study or study
            if is_new:
                report.studies += 1

    def _count_note(self, note: Reason) -> None:
        text = str(note)
        known = self._notes.get(text)
        if known:
            self._notes[text] = RepeatedNote(known.first, known.games + 1)
        elif len(self._notes) < MOST_NOTES:
            self._notes[text] = RepeatedNote(self._remark(note), 1)

    def _commit(self) -> None:
        games, self._uncommitted = self._uncommitted, []
        in_files = self._in_files
        others = [game for game in games if game.prepared.digest not in in_files]
        added = self._database.add([game.prepared for game in others], self._report.collection)
        new = [game for game, outcome in zip(others, added, strict=True) if outcome.is_new]
        self._report.added += len(new)
        self._report.duplicates += len(games) - len(new)
        self._report.without_names += sum(Note.WTHOR_NAMES_MISSING() in game.notes for game in new)

    def _remark(self, reason: Reason) -> Remark:
        return Remark(self._files[self._file].name, self._number, reason)


def _name(remarks: list[Remark], remark: Remark) -> None:
    if len(remarks) < MOST_NAMED:
        remarks.append(remark)
