"""Two trainings in one sitting."""

from core.errors import Reason
from core.learn.attempt import Result
from core.learn.exercise import Exercise
from core.learn.training import Count, RatingChange, Training


class ChainedTraining(Training):
    """Asks all of the first training and then all of the second, and counts them together."""

    def __init__(self, first: Training, second: Training) -> None:
        self.kind, self.game = first.kind, first.game
        self._first, self._second, self._present = first, second, first

    @property
    def count(self) -> Count:
        pairs = zip(self._first.count, self._second.count, strict=True)
        return Count(*((first or 0) + (second or 0) for first, second in pairs))

    @property
    def store_problem(self) -> Reason | None:
        return self._present.store_problem

    def next_exercise(self) -> Exercise | None:
        exercise = self._present.next_exercise()
        if not exercise and self._present is self._first:
            self._present, self.is_at_line = self._second, self._second.is_at_line
            exercise = self._second.next_exercise()
        self.left_out = self._present.left_out
        return exercise

    def record(self, exercise: Exercise, result: Result) -> RatingChange | None:
        return self._present.record(exercise, result)

    def note_hint(self, exercise: Exercise) -> None:
        self._present.note_hint(exercise)

    def finish(self, exercise: Exercise) -> None:
        self._present.finish(exercise)
