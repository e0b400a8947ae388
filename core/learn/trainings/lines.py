"""A sitting of opening practice."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from core.errors import Reason, StonehallError, reason_of
from core.learn.attempt import Result
from core.learn.exercise import Exercise
from core.learn.practice.judge import LineJudge
from core.learn.practice.lines import find_line, write_line
from core.learn.practice.practice import Practice, QueuedLine
from core.learn.practice.repertoire import AskedLine, Occasion, subject_id
from core.learn.training import Count, Training, TrainingKind
from core.storage.progress.rows import AnsweredLine, LineName

#: How many other lines come before one with a slip is asked again.
_LINES_BETWEEN = 2


class _Present(NamedTuple):
    queued: QueuedLine
    line: AnsweredLine


class LineTraining(Training):
    """Asks each line until it goes without a slip. Only its first result is stored."""

    is_at_line = True

    def __init__(self, practice: Practice, lines: Sequence[QueuedLine], kind: TrainingKind) -> None:
        self.game, self.kind = practice.progress.game, kind
        self._practice, self._waiting = practice, list(lines)
        self._present: _Present | None = None
        self._result: Result | None = None
        self._done = self._solved = self._repeats = 0

    @property
    def count(self) -> Count:
        total = self._done + len(self._waiting) + (1 if self._present else 0)
        return Count(self._done, self._solved, total, repeats=self._repeats)

    @property
    def store_problem(self) -> Reason | None:
        return self._practice.progress.problem

    def next_exercise(self) -> Exercise | None:
        if self._present:
            self._done += 1
        self._present = self._result = None
        while self._waiting:
            exercise = self._begin(self._waiting.pop(0))
            if exercise:
                return exercise
        return None

    def record(self, exercise: Exercise, result: Result) -> None:
        assert self._present
        self._result, (queued, line) = result, self._present
        if queued.occasion is Occasion.AGAIN:
            return
        if result is not Result.FAILED:
            self._solved += 1
        self._practice.progress.record_line(exercise, result, self.kind, line)

    def note_hint(self, exercise: Exercise) -> None:
        if self._present and self._present.queued.occasion is not Occasion.AGAIN:
            self._practice.progress.note_hint(exercise)

    def finish(self, exercise: Exercise) -> None:
        if self._present and self._result is Result.FAILED:
            queued, line = self._present
            again = QueuedLine(queued.repertoire, line.moves, Occasion.AGAIN)
            self._waiting.insert(_LINES_BETWEEN, again)

    def _begin(self, queued: QueuedLine) -> Exercise | None:
        """Make a line the present one and return its exercise, unless it can no longer be asked."""
        try:
            source = self._practice.source(queued.repertoire)
            line = find_line(source, queued.moves)
            judge = LineJudge(source, line) if line else None
        except StonehallError as error:
            self.left_out = reason_of(error)
            return None
        if not judge:
            return None
        subject, colour = queued.repertoire
        name, moves = LineName(subject_id(subject), colour, queued.moves), write_line(source, line)
        self._present = _Present(queued, AnsweredLine(name, moves, source.revision))
        if queued.occasion is Occasion.AGAIN:
            self._repeats += 1
        identity = f"{name.subject} {colour.value} {moves}"
        return Exercise(
            f"line-{hashlib.sha256(identity.encode()).hexdigest()[:16]}",
            source.rules,
            source.start,
            judge,
            lead=judge.lead,
            line=AskedLine(queued.repertoire, queued.occasion),
        )
