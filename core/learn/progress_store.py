"""One game's stored progress.

`recording` needs `fsrs`, which is slow to import, so it is not imported until there is a result.
"""

from collections.abc import Callable, Sequence
from datetime import date, datetime
from typing import TypeVar

from core.errors import Reason
from core.learn.attempt import Result
from core.learn.exercise import Exercise
from core.learn.training import RatingChange, TrainingKind
from core.rules.position import Colour
from core.storage.progress.database import Database
from core.storage.progress.mistake import Mistake
from core.storage.progress.rows import AnsweredLine, Card, Streak
from core.storage.progress.tables import Tables

T = TypeVar("T")
#: Returns the local time, without a zone.
Now = Callable[[], datetime]

MOST_MISTAKES_A_GAME = 3


class ProgressStore:
    """Each change is one transaction. Its methods raise `StonehallError`."""

    def __init__(self, database: Database, game: str, clock: Now) -> None:
        self.game, self.clock, self._database = game, clock, database

    @property
    def today(self) -> date:
        return self.clock().date()

    @property
    def problem(self) -> Reason | None:
        """Why changes go only into memory, if they do."""
        return self._database.problem

    def read(self, work: Callable[[Tables], T]) -> T:
        return self._database.read(lambda connection: work(Tables(connection, self.game)))

    def finish_task(self, lesson: str, task: str) -> None:
        self._write(lambda tables: tables.finish_task(lesson, task, self.clock().timestamp()))

    def note_hint(self, exercise: Exercise) -> None:
        """Store that an exercise has had a hint, which then counts even after a restart."""
        self._write(lambda tables: tables.add_hint(exercise.id))

    def record(self, exercise: Exercise, result: Result, kind: TrainingKind) -> RatingChange | None:
        """Store the result of a puzzle or of a mistake, and return what it did to the rating."""
        from core.learn.recording import record

        return self._write(lambda tables: record(tables, exercise, result, kind, self.clock()))

    def record_in_streak(self, exercise: Exercise, result: Result, before: Streak) -> None:
        """Store the result of the puzzle that follows `before`."""
        from core.learn.recording import record_in_streak

        self._write(lambda tables: record_in_streak(tables, exercise, result, before, self.clock()))

    def record_line(
        self, exercise: Exercise, result: Result, kind: TrainingKind, line: AnsweredLine
    ) -> None:
        """Store the result of a line of opening practice."""
        from core.learn.recording import record_line

        now = self.clock()
        self._write(lambda tables: record_line(tables, exercise, result, kind, line, now))

    def remove_lines(self, subject: str, colour: Colour) -> None:
        self._write(lambda tables: tables.remove_lines(subject, colour))

    def end_streak(self, streak: Streak) -> None:
        """End a streak that has run out of puzzles."""

        def work(tables: Tables) -> None:
            if tables.streak() == streak:
                tables.set_streak(streak.ended())

        self._write(work)

    def keep_mistakes(self, mistakes: Sequence[Mistake], source: str) -> int:
        """Keep the first few new ones of a played game's mistakes, and return how many."""

        def work(tables: Tables) -> int:
            room, kept = MOST_MISTAKES_A_GAME - tables.mistakes_from(source), 0
            for mistake in mistakes:
                if kept < room and not tables.card(mistake.id):
                    tables.add_mistake(mistake, source)
                    tables.set_card(mistake.id, Card(self.today))
                    kept += 1
            return kept

        return self._write(work) if mistakes else 0

    def _write(self, work: Callable[[Tables], T]) -> T:
        return self._database.write(lambda connection: work(Tables(connection, self.game)))
