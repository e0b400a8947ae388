"""The failed puzzles and the player's own mistakes that are due."""

from collections.abc import Callable
from datetime import date

from core.learn.exercise import Exercise
from core.learn.progress_store import ProgressStore
from core.learn.puzzle_file import PuzzleSet
from core.learn.training import TrainingKind
from core.learn.trainings.puzzles import PuzzleTraining
from core.storage.progress.mistake import ID_PREFIX, Mistake
from core.storage.progress.tables import Tables


def due_days(tables: Tables, puzzles: PuzzleSet) -> dict[str, date]:
    """Return when each exercise is due, the earliest first, without puzzles that are gone."""
    return {
        exercise: day
        for exercise, day in tables.due_days().items()
        if exercise in puzzles or exercise.startswith(ID_PREFIX)
    }


class DueTraining(PuzzleTraining):
    """Asks each exercise that is due once, the longest overdue first."""

    kind = TrainingKind.DUE

    def __init__(
        self,
        progress: ProgressStore,
        puzzles: PuzzleSet,
        as_exercise: Callable[[Mistake], Exercise],
    ) -> None:
        super().__init__(progress, puzzles)
        self._as_exercise = as_exercise
        self._total = len(progress.read(self._waiting))

    def _choose(self) -> Exercise | None:
        waiting = self._progress.read(self._waiting)  # Another terminal may have done some.
        self._total = len(self._asked) + len(waiting)
        for exercise in waiting:
            if exercise in self._puzzles:
                return self._puzzles.puzzle(exercise).as_exercise()
            mistake = self._mistake(exercise)
            if mistake:
                return self._as_exercise(mistake)._replace(id=exercise)
        return None

    def _waiting(self, tables: Tables) -> list[str]:
        today, asked = self._progress.today, set(self._asked)
        days = due_days(tables, self._puzzles)
        return [
            exercise for exercise, day in days.items() if day <= today and exercise not in asked
        ]

    def _mistake(self, exercise: str) -> Mistake | None:
        return self._progress.read(lambda tables: tables.mistake(exercise))
