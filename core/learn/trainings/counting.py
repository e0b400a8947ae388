"""The counting that all trainings share."""

from abc import abstractmethod

from core.learn.attempt import Result
from core.learn.exercise import Exercise
from core.learn.training import Count, RatingChange, Training


class CountingTraining(Training):
    """A training that knows its present exercise, and how the earlier ones went."""

    def __init__(self, game: str) -> None:
        self.game = game
        self._present: Exercise | None = None
        #: The ids of the exercises that have been asked, the present one included.
        self._asked: list[str] = []
        #: Kept even when they could not be stored, so that a full disk stops no training.
        self._results: dict[str, Result] = {}
        self._total: int | None = None

    @property
    def count(self) -> Count:
        done = len(self._asked) - 1 if self._present else len(self._asked)
        solved = sum(result is not Result.FAILED for result in self._results.values())
        return Count(done, solved, self._total)

    def next_exercise(self) -> Exercise | None:
        if self._present and self._present.id not in self._results and not self.can_skip:
            return self._present
        self._present = self._choose()
        if self._present:
            self._asked.append(self._present.id)
        return self._present

    def record(self, exercise: Exercise, result: Result) -> RatingChange | None:
        self._results[exercise.id] = result
        return self._store(exercise, result)

    @abstractmethod
    def _choose(self) -> Exercise | None:
        """Return the next exercise, or None at the end."""

    def _store(self, exercise: Exercise, result: Result) -> RatingChange | None:
        return None
