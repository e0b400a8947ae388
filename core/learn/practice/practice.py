"""One game's opening practice: what there is to practise, and which lines are to be asked."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from itertools import chain, islice
from typing import NamedTuple

from core.book.book import book_for
from core.errors import N_, Reason, ReasonCode, StonehallError
from core.game.game import Game
from core.learn.exercise import Exercise
from core.learn.practice.judge import LineJudge
from core.learn.practice.lines import PracticeLine, find_line, new_lines, write_line
from core.learn.practice.opening_source import OpeningSource
from core.learn.practice.repertoire import (
    STUDY_PREFIX,
    Occasion,
    Repertoire,
    Subject,
    SubjectProgress,
    subject_id,
)
from core.learn.practice.source import MoveSource
from core.learn.practice.study_source import StudyIndex, StudySource
from core.learn.progress_store import ProgressStore
from core.rules.games import rules_for
from core.rules.position import Colour, OpeningName
from core.rules.rules import Rules
from core.storage.progress.rows import StoredLine
from core.storage.progress.tables import Tables
from core.storage.studies.studies import OpenedStudy, Studies
from core.storage.studies.summary import StudySummary

#: How many lines a sitting has besides those that are due.
NEW_LINES = 5


class PracticeRefusal(ReasonCode):
    NO_MOVES = N_("There is nothing to practise here: {side} has no move that is not a mistake.")


class QueuedLine(NamedTuple):
    """A line that waits to be asked. It is looked up again then, since a study may be edited."""

    repertoire: Repertoire
    #: As `write_line` gives them. They name its card, if it has one.
    moves: str
    occasion: Occasion


class Practice:
    """Its methods raise `StonehallError`. It keeps the studies that it has read."""

    def __init__(
        self,
        progress: ProgressStore,
        studies: Studies,
        refusal_to_study: Callable[[Rules], Reason | None],
    ) -> None:
        self.progress, self._studies, self._refusal_to_study = progress, studies, refusal_to_study
        self._rules = rules_for(progress.game)
        self._indexes: dict[str, StudyIndex] = {}
        self._sources: dict[tuple[str, Colour], MoveSource] = {}

    def subjects(self) -> list[SubjectProgress]:
        """Return the game's named openings, and then its studies, the latest first."""
        due = {
            (subject_id(repertoire.subject), repertoire.colour): len(self._due(repertoire, stored))
            for repertoire, stored in self._in_practice()
        }
        studies = [
            each for each in self._studies.listing().studies if each.game == self._rules.name
        ]
        subjects: list[Subject] = [*self._rules.named_openings(), *studies]
        return [
            SubjectProgress(
                subject, {c: n for (id, c), n in due.items() if id == subject_id(subject)}
            )
            for subject in subjects
        ]

    def colours_of(self, subject: Subject) -> dict[Colour, int]:
        """Return for each colour with which a subject is practised how many lines are due."""
        repertoires = (Repertoire(subject, colour) for colour in Colour)
        stored = {each.colour: self._stored(each) for each in repertoires}
        return {
            colour: len(self._due(Repertoire(subject, colour), lines))
            for colour, lines in stored.items()
            if lines
        }

    def due_lines(self) -> list[QueuedLine]:
        """Return the lines that are due and can be asked now, those of a repertoire together."""
        return [line for each in self._in_practice() for line in self._due(*each)]

    def next_day(self) -> date | None:
        """Return the first day after today for which a line is set."""
        days = (line.card.due for _repertoire, stored in self._in_practice() for line in stored)
        return min((day for day in days if day > self.progress.today), default=None)

    def sitting(self, repertoire: Repertoire) -> list[QueuedLine]:
        """Return the lines that are due, and a few changed or new ones, or else early ones."""
        source, stored = self.source(repertoire), self._stored(repertoire)
        known, due, changed, early = [], [], [], []
        for each, line in _surviving(source, stored, stored):
            known.append(line)
            if each.card.due <= self.progress.today:
                due.append(QueuedLine(repertoire, each.moves, Occasion.DUE))
            elif write_line(source, line) != each.moves:
                changed.append(QueuedLine(repertoire, each.moves, Occasion.CHANGED))
            else:
                early.append(QueuedLine(repertoire, each.moves, Occasion.EARLY))
        new = (
            QueuedLine(repertoire, write_line(source, line), Occasion.NEW)
            for line in new_lines(source, known)
        )
        lines = [*due, *islice(chain(changed, new), NEW_LINES)] or early[:NEW_LINES]
        if not lines:
            raise StonehallError(PracticeRefusal.NO_MOVES(side=repertoire.colour))
        return lines

    def stop(self, repertoire: Repertoire) -> None:
        """Forget all that has been practised of a repertoire."""
        self.progress.remove_lines(subject_id(repertoire.subject), repertoire.colour)

    def open_study(self, exercise: Exercise, game: Game) -> OpenedStudy | None:
        """Open a line's study at a game's position. A named opening has none."""
        assert exercise.line
        assert isinstance(exercise.judge, LineJudge)
        subject = exercise.line.repertoire.subject
        if isinstance(subject, OpeningName):
            return None
        opened = self._studies.open(subject)
        node = opened.document.record.tree.root
        for action in exercise.judge.path_in_study(game):
            child = node.child(action)
            if not child:  # It has been deleted since.
                break
            node = child
        opened.document.node = node
        return opened

    def source(self, repertoire: Repertoire) -> MoveSource:
        """Return a repertoire's moves, with a study as it is on the disk now."""
        subject, colour = repertoire
        rules = self._rules_of(subject)
        refusal = self._refusal_to_study(rules)
        if refusal:
            raise StonehallError(refusal)
        key = subject_id(subject), colour
        if isinstance(subject, StudySummary):
            index = self._index_of(subject)
            return self._sources.setdefault(key, StudySource(index, colour))
        if key not in self._sources:
            self._sources[key] = OpeningSource(rules, subject, colour, book_for(rules))
        return self._sources[key]

    def _index_of(self, study: StudySummary) -> StudyIndex:
        study = self._studies.find(study.id)
        index = self._indexes.get(study.id)
        if not index or index.revision != study.state.revision:
            tree = self._studies.read(study).record.tree
            index = self._indexes[study.id] = StudyIndex(tree, study.state.revision)
            for colour in Colour:
                self._sources.pop((subject_id(study), colour), None)
        return index

    def _stored(self, repertoire: Repertoire) -> list[StoredLine]:
        wanted = subject_id(repertoire.subject), repertoire.colour
        return [line for line in self.progress.read(Tables.lines) if line[:2] == wanted]

    def _in_practice(self) -> Iterator[tuple[Repertoire, list[StoredLine]]]:
        """Yield each repertoire with its stored lines, unless its study or its name is gone."""
        groups: dict[tuple[str, Colour], list[StoredLine]] = {}
        for line in self.progress.read(Tables.lines):
            groups.setdefault((line.subject, line.colour), []).append(line)
        for (id, colour), stored in groups.items():
            subject = self._subject(id)
            if subject:
                yield Repertoire(subject, colour), stored

    def _subject(self, id: str) -> Subject | None:
        if id.startswith(STUDY_PREFIX):
            with suppress(StonehallError):
                return self._studies.find(id.removeprefix(STUDY_PREFIX))
        return next((each for each in self._rules.named_openings() if subject_id(each) == id), None)

    def _due(self, repertoire: Repertoire, stored: Sequence[StoredLine]) -> list[QueuedLine]:
        """Return a repertoire's due lines. A study is read only if it has been edited since."""
        due = [line for line in stored if line.card.due <= self.progress.today]
        subject = repertoire.subject
        if self._refusal_to_study(self._rules_of(subject)):
            return []
        revision = subject.state.revision if isinstance(subject, StudySummary) else ""
        if any(not revision or line.revision != revision for line in due):
            try:
                due = [each for each, _line in _surviving(self.source(repertoire), due, stored)]
            except StonehallError:  # Choosing the repertoire by its name says why.
                return []
        return [QueuedLine(repertoire, each.moves, Occasion.DUE) for each in due]

    def _rules_of(self, subject: Subject) -> Rules:
        return self._rules if isinstance(subject, OpeningName) else subject.rules


def _surviving(
    source: MoveSource, wanted: Sequence[StoredLine], stored: Sequence[StoredLine]
) -> Iterator[tuple[StoredLine, PracticeLine]]:
    """Yield each wanted line as it is now, unless it is gone or has become another stored one."""
    taken = {each.moves for each in stored}
    for each in wanted:
        line = find_line(source, each.moves)
        moves = write_line(source, line)
        if line and (moves == each.moves or moves not in taken):
            taken.add(moves)
            yield each, line
