"""An import from its files to the database, with the counts that it reports."""

from contextlib import closing
from dataclasses import replace
from functools import partial

from core.errors import Reason, StonehallError, reason_of
from core.records.limits import UnreadableFile, check_refusals
from core.records.reading import UnparsedGame
from core.records.reasons import Mismatch, Note
from core.storage.database.collections import find_collection, read_names
from core.storage.database.database import FILE_NAME, GameDatabase
from core.storage.database.schema import BATCH_SIZE
from core.storage.importing.background import Channel
from core.storage.importing.checking import CheckedGame, LeftOut, OpeningTree, Verdict, check_chunk
from core.storage.importing.files import find_files
from core.storage.importing.reasons import ImportNote
from core.storage.importing.report import MOST_NAMED, MOST_NOTES, ImportReport, Remark, RepeatedNote
from core.storage.importing.request import ImportRequest
from core.storage.importing.splitting import Piece, Splitter
from core.storage.importing.study_games import study_title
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
        #: The collection's id once it has one, which stays if it is renamed meanwhile.
        self._collection: str | int = request.collection
        self._in_files: set[bytes] = set()
        #: A file's first game, if it has only a title to make a study of, until another follows.
        self._titled: UnparsedGame | None = None
        self._files = list(find_files(request.sources, channel.cancelled))
        self._splitter = Splitter(self._files, request.hints)
        self._uncommitted: list[CheckedGame] = []
        self._notes: dict[str, RepeatedNote] = {}
        #: The file that is being read, the number of its latest game, and of its latest good one.
        self._file, self._number, self._last_good = -1, 0, 0

    def run(self) -> ImportReport:
        try:
            self._database.check()
            name = self._report.collection
            self._follow(self._database.read(lambda file: find_collection(file, name)))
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

    def _follow(self, collection: int | None) -> None:
        """Go by a collection's id from now on, and report the name that it has."""
        if collection is not None:
            names = self._database.read(read_names)
            self._collection = collection
            self._report.collection = names.get(collection, self._report.collection)

    def _take_all(self) -> None:
        check, chunks = partial(check_chunk, self._hints), self._splitter.chunks()
        results = results_of(check, chunks, may_use_workers=self._channel.may_use_workers)
        with closing(chunks), closing(results):
            for chunk, verdicts in results:
                for piece, verdict in zip(chunk.pieces, verdicts, strict=True):
                    if self._channel.cancelled.is_set():
                        break
                    if piece.file not in self._splitter.abandoned:
                        self._take(piece, verdict)
                if self._channel.cancelled.is_set():
                    self._report.is_cancelled = True
                    return
                self._report.progress = chunk.progress
                self._channel.send(self._report.counts())
        self._end_file()

    def _take(self, piece: Piece, verdict: Verdict) -> None:
        if piece.file != self._file:
            self._end_file()
            self._file, self._number, self._last_good = piece.file, 0, 0
        if isinstance(verdict, Reason):
            self._abandon_file(verdict)
            return
        assert isinstance(piece.content, UnparsedGame)
        if self._titled:
            self._titled = None
            self._count_note(ImportNote.TITLE_NOT_KEPT())
        self._number = piece.content.number
        if isinstance(verdict, LeftOut):
            self._leave_out(verdict.reason)
            return
        self._last_good = self._number
        if isinstance(verdict, OpeningTree):
            self._add_tree(piece.content, verdict)
        else:
            self._add(piece.content, verdict)

    def _end_file(self) -> None:
        """Make a study of a file's only game, if that has a title."""
        titled, self._titled = self._titled, None
        if titled:
            self._add_study(titled)

    def _abandon_file(self, reason: Reason) -> None:
        self._splitter.abandoned.add(self._file)
        self._report.unreadable += 1
        first_unreached = self._number + 1 if self._number else 0
        _name(self._report.unreadable_files, self._remark(reason)._replace(number=first_unreached))

    def _leave_out(self, reason: Reason) -> None:
        self._report.left_out += 1
        _name(self._report.left_out_games, self._remark(reason))
        try:
            check_refusals(self._number - self._last_good)
        except UnreadableFile as error:
            self._abandon_file(reason_of(error))

    def _add(self, unparsed: UnparsedGame, game: CheckedGame) -> None:
        report = self._report
        if game.is_annotated:
            self._add_study(unparsed)
        elif game.has_title and unparsed.number == 1:
            self._titled = unparsed
        elif game.has_title:
            self._count_note(ImportNote.TITLE_NOT_KEPT())
        report.first = report.first or unparsed.read(self._hints, with_trees=True).record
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

    def _add_tree(self, unparsed: UnparsedGame, tree: OpeningTree) -> None:
        if self._add_study(unparsed):
            self._report.new_trees += 1
        else:
            self._report.known_trees += 1
        for note in tree.notes:
            self._count_note(note)

    def _add_study(self, unparsed: UnparsedGame) -> bool:
        """Store a game's study, and return whether it is new.

        The game is read again, since a tree is too deep to come from a worker.
        """
        report, parsed = self._report, unparsed.read(self._hints, with_trees=True)
        assert parsed.record
        assert parsed.tree
        file = self._files[self._file].path
        title = study_title(parsed.record, parsed.tree, file, unparsed.number)
        study, is_new = self._studies.add(parsed.record, parsed.tree, title)
        report.first = report.first or parsed.record
        report.first_study = report.first_study or study
        if is_new:
            report.studies += 1
        return is_new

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
        added = self._database.add([game.prepared for game in others], self._collection)
        new = [game for game, outcome in zip(others, added, strict=True) if outcome.is_new]
        self._report.added += len(new)
        self._report.duplicates += len(games) - len(new)
        self._report.shared += sum(outcome.is_shared for outcome in added)
        self._report.without_names += sum(Note.WTHOR_NAMES_MISSING() in game.notes for game in new)
        if added:
            self._follow(added[0].collection)

    def _remark(self, reason: Reason) -> Remark:
        return Remark(self._files[self._file].name, self._number, reason)


def _name(remarks: list[Remark], remark: Remark) -> None:
    if len(remarks) < MOST_NAMED:
        remarks.append(remark)
