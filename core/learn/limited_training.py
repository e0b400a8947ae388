"""A set number of puzzles from a training that would go on without end."""

from core.errors import Reason
from core.learn.attempt import Result
from core.learn.exercise import Exercise
from core.learn.training import Count, RatingChange, Training


class LimitedTraining(Training):
    """Ends once `size` exercises have a result. A skipped one does not count."""

    def __init__(self, training: Training, size: int) -> None:
        self.kind, self.game, self.theme = training.kind, training.game, training.theme
        self.can_skip = training.can_skip
        self._training, self._size = training, size
        self._done = self._results = 0

    @property
    def count(self) -> Count:
        return Count(self._done, self._training.count.solved, self._size)

    @property
    def store_problem(self) -> Reason | None:
        return self._training.store_problem

    def next_exercise(self) -> Exercise | None:
        self._done = self._results
        return self._training.next_exercise() if self._done < self._size else None

    def record(self, exercise: Exercise, result: Result) -> RatingChange | None:
        self._results += 1
        return self._training.record(exercise, result)

    def note_hint(self, exercise: Exercise) -> None:
        self._training.note_hint(exercise)

    def finish(self, exercise: Exercise) -> None:
        self._training.finish(exercise)
