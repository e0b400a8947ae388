"""One game's stored progress, and all that a result changes in it."""

from collections.abc import Callable, Sequence
from datetime import date, datetime
from typing import TypeVar

from core.learn.attempt import Result
from core.learn.exercise import Exercise
from core.learn.rating import Rating
from core.learn.training import RatingChange, TrainingKind
from core.storage.progress.database import Database
from core.storage.progress.mistake import ID_PREFIX, Mistake
from core.storage.progress.rows import Card, Streak, TriedPuzzle
from core.storage.progress.tables import Tables

T = TypeVar("T")
#: Returns the local time, without a zone.
Clock = Callable[[], datetime]

MOST_MISTAKES_A_GAME = 3
#: The word that the file has for each training that stores results.
TRAINING_WORDS = {
    TrainingKind.RATED: "rated",
    TrainingKind.DAILY: "daily",
    TrainingKind.THEME: "theme",
    TrainingKind.STREAK: "streak",
    TrainingKind.DUE: "due",
}
_RATED = (TrainingKind.RATED, TrainingKind.DAILY, TrainingKind.THEME)


class Progress:
    """Each change is one transaction. Its methods raise `StonehallError`."""

    def __init__(self, database: Database, game: str, clock: Clock) -> None:
        self.game, self.clock, self._database = game, clock, database

    @property
    def today(self) -> date:
        return self.clock().date()

    def read(self, work: Callable[[Tables], T]) -> T:
        return self._database.read(lambda connection: work(Tables(connection, self.game)))

    def finish_task(self, lesson: str, task: str) -> None:
        self._write(lambda tables: tables.finish_task(lesson, task, self.clock().timestamp()))

    def note_hint(self, exercise: Exercise) -> None:
        """Store that an exercise has had a hint, which then counts even after a restart."""
        self._write(lambda tables: tables.add_hint(exercise.id))

    def record(self, exercise: Exercise, result: Result, kind: TrainingKind) -> RatingChange | None:
        """Store the result of a puzzle or of a mistake, and return what it did to the rating."""

        def work(tables: Tables) -> RatingChange | None:
            return self._record(tables, exercise, _with_hint(tables, exercise, result), kind)

        return self._write(work)

    def record_in_streak(self, exercise: Exercise, result: Result, before: Streak) -> bool:
        """Store the result of the puzzle that follows `before`. Return whether it adds to that."""

        def work(tables: Tables) -> bool:
            counted = _with_hint(tables, exercise, result)
            self._record(tables, exercise, counted, TrainingKind.STREAK)
            streak = tables.streak()
            if streak <= before:  # Or else another terminal has answered this puzzle first.
                tables.set_streak(before.longer() if counted is Result.SOLVED else before.ended())
            return counted is Result.SOLVED

        return self._write(work)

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

    def _record(
        self, tables: Tables, exercise: Exercise, result: Result, kind: TrainingKind
    ) -> RatingChange | None:
        now = self.clock()
        today = now.date()
        number = tables.add_result(exercise.id, TRAINING_WORDS[kind], result.value, now.timestamp())
        card = tables.card(exercise.id)
        if result is Result.FAILED or (card and card.due <= today):
            from core.learn.repetition import repeated  # No puzzle should wait for its import.

            tables.set_card(exercise.id, repeated(card.memory if card else None, result, today))
        if exercise.id.startswith(ID_PREFIX):
            return None
        tries = tables.tried_puzzles()
        if any(tried.id == exercise.id for tried in tries):
            return None
        assert exercise.theme and exercise.rating is not None
        before, after = Rating.of(tries), None
        if kind in _RATED and result is not Result.HELPED:
            after = before.after(exercise.rating, result is Result.SOLVED).value
        theme = exercise.theme.value
        tables.add_tried_puzzle(
            TriedPuzzle(exercise.id, theme, exercise.rating, result.value, today, after, number)
        )
        if kind not in _RATED:
            return None
        return RatingChange(round(before.value), round(after or before.value))


def _with_hint(tables: Tables, exercise: Exercise, result: Result) -> Result:
    """Return a result as it counts, given any hint that was taken before a restart."""
    had_hint = tables.remove_hint(exercise.id)
    return Result.HELPED if had_hint and result is Result.SOLVED else result
