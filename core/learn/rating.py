"""The player's puzzle rating: Elo, with a step that starts large and shrinks."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from core.learn.attempt import Result
from core.storage.progress.rows import TriedPuzzle

FIRST_RATING = 600
LOWEST_RATING = 100
#: A rating is provisional until it rests on this many puzzles.
SETTLED_AFTER = 20

#: Elo's K falls from the first step towards the last, by this factor with each puzzle.
_FIRST_STEP, _LAST_STEP, _DECAY = 200, 24, 0.93
_SCORES = {Result.SOLVED.value: 1.0, Result.HELPED.value: 0.5, Result.FAILED.value: 0.0}
_HIGHEST_PERFORMANCE = 4000


class Rating(NamedTuple):
    value: float = FIRST_RATING
    #: The rated puzzles that it rests on.
    puzzles: int = 0

    @classmethod
    def of(cls, tries: Iterable[TriedPuzzle]) -> "Rating":
        """Return the rating after these first tries, which are in order of time."""
        values = [tried.rating for tried in tries if tried.rating is not None]
        return cls(values[-1], len(values)) if values else cls()

    @property
    def is_provisional(self) -> bool:
        return self.puzzles < SETTLED_AFTER

    def after(self, difficulty: int, is_solved: bool) -> "Rating":
        step = _LAST_STEP + (_FIRST_STEP - _LAST_STEP) * _DECAY**self.puzzles
        value = self.value + step * (is_solved - chance_to_solve(self.value, difficulty))
        return Rating(max(value, LOWEST_RATING), self.puzzles + 1)


def chance_to_solve(rating: float, difficulty: float) -> float:
    return float(1 / (1 + 10 ** ((difficulty - rating) / 400)))


def performance(tries: Sequence[TriedPuzzle], rating: float) -> int:
    """Return the rating at which these results would be expected. A hinted one counts half.

    Half a point at the player's `rating` is added, or else all solved would mean infinity.
    """
    score = 0.5 + sum(_SCORES[tried.result] for tried in tries)
    difficulties = [rating, *(tried.difficulty for tried in tries)]
    low, high = LOWEST_RATING, _HIGHEST_PERFORMANCE
    while low < high:
        middle = (low + high) // 2
        if sum(chance_to_solve(middle, difficulty) for difficulty in difficulties) < score:
            low = middle + 1
        else:
            high = middle
    return low
