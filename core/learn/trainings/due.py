"""The failed puzzles and the player's own mistakes that are due."""

from collections.abc import Callable
from datetime import date

from core.learn.exercise import Exercise
from core.learn.progress_store import ProgressStore
from core.learn.puzzle_file import PuzzleSet
from core.learn.training import TrainingKind
from core.learn.trainings.puzzles import PuzzleTraining
from core.storage.progress.mistake import Mistake
from core.storage.progress.tables import Tables


def due_days(
    tables: Tables, puzzles: PuzzleSet, today: date, with_mistakes: bool
) -> dict[str, date]:
    """Return the day of each exercise that is due, the earliest first, and of the next to come.

    A puzzle that is gone is left out, and so is a mistake that cannot be read.
    """
    days = {}
    for exercise, day in tables.due_days().items():
        if exercise in puzzles or (with_mistakes and tables.mistake(exercise)):
            days[exercise] = day
            if day > today:
                break  # Reading all the later mistakes would be slow.
    return days


class DueTraining(PuzzleTraining):
    """Asks each exercise that is due once, the longest overdue first."""

    kind = TrainingKind.DUE

    def __init__(
        self,
        progress: ProgressStore,
        puzzles: PuzzleSet,
        as_exercise: Callable[[Mistake], Exercise],
        with_mistakes: bool,
    ) -> None:
        super().__init__(progress, puzzles)
        self._as_exercise = as_exercise
        #: An engine judges the answers to a mistake. Without one, the mistakes wait.
        self.with_mistakes = with_mistakes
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
        days = due_days(tables, self._puzzles, today, self.with_mistakes)
        return [
            exercise for exercise, day in days.items() if day <= today and exercise not in asked
        ]

    def _mistake(self, exercise: str) -> Mistake | None:
        return self._progress.read(lambda tables: tables.mistake(exercise))
