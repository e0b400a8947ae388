"""The table of runs: every k points in a line that could win, and how full each is."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from core.rules.grid import Grid
from core.rules.k_in_a_row.board import DIRECTIONS, along
from core.rules.k_in_a_row.position import RowsPosition
from core.rules.position import Colour

#: What a run one stone short is worth to its last point: more than all else together.
WINNING_WORTH = 1 << 62
#: Each stone multiplies a run's worth by this. Of 2, 3, 4, 6 and 8, it did best against `pattern`.
_GROWTH = 3
#: In place of a run's number of stones, once it can no longer win.
_DEAD = -1
#: The score of a point with a stone on it, which no later change makes positive.
_TAKEN = -WINNING_WORTH << 8

Pair = tuple[list[int], list[int]]


class RunIndex(NamedTuple):
    """A board's runs, and which points they hold. A point is its number in reading order."""

    runs: list[tuple[int, ...]]
    #: For each point, the runs that it lies in, and those that it would make one too long.
    through: list[list[int]]
    beside: list[list[int]]
    #: By a run's stones: its worth to an empty point in it. The last, a dead run's, is nothing.
    worth: tuple[int, ...]


@cache
def run_index_of(grid: Grid, win: int) -> RunIndex:
    """Return the runs of `win` points on this board."""
    number = {point: index for index, point in enumerate(grid.points)}
    worth = (*(_GROWTH**stones for stones in range(win - 1)), WINNING_WORTH, 0, 0)
    run_index = RunIndex([], [[] for _ in number], [[] for _ in number], worth)
    for first in grid.points:
        for direction in DIRECTIONS:
            if along(first, direction, win - 1) in number:
                before, *run, after = (
                    number.get(along(first, direction, n), -1) for n in range(-1, win + 1)
                )
                for point in run:
                    run_index.through[point].append(len(run_index.runs))
                for point in {before, after} - {-1}:
                    run_index.beside[point].append(len(run_index.runs))
                run_index.runs.append(tuple(run))
    return run_index


@dataclass
class RunTable:
    """How full each run is in a position. Each pair holds Black's and then White's."""

    run_index: RunIndex
    #: Whether a longer row than `win` fails to win.
    exact: tuple[bool, bool]
    #: For each run, its number of stones.
    stones: Pair
    #: For each empty point, the sum over its live runs.
    scores: Pair
    #: The worth of all live runs together.
    totals: list[int]

    @classmethod
    def of(cls, position: RowsPosition) -> "RunTable":
        grid, variant = position.board.grid, position.variant
        run_index = run_index_of(grid, variant.win)
        stones = [0] * len(run_index.runs)
        scores = [len(runs) * run_index.worth[0] for runs in run_index.through]
        exact = (Colour.BLACK in variant.exact, Colour.WHITE in variant.exact)
        total = len(stones) * run_index.worth[0]
        table = cls(run_index, exact, (stones, stones[:]), (scores, scores[:]), [total, total])
        for index, point in enumerate(grid.points):
            colour = position.stone_at(point)
            if colour:
                table.place(index, side_of(colour))
        return table

    def after(self, point: int, side: int) -> "RunTable":
        """Return a copy with one more stone."""
        stones = (self.stones[0][:], self.stones[1][:])
        scores = (self.scores[0][:], self.scores[1][:])
        table = RunTable(self.run_index, self.exact, stones, scores, self.totals[:])
        table.place(point, side)
        return table

    def place(self, point: int, side: int) -> None:
        through = self.run_index.through[point]
        self._change(side, through, grow=True)
        self._change(1 - side, through, grow=False)
        if self.exact[side]:
            self._change(side, self.run_index.beside[point], grow=False)
        self.scores[0][point] = self.scores[1][point] = _TAKEN

    def _change(self, side: int, runs: list[int], grow: bool) -> None:
        """Give each of these runs that is live one more stone, or else make it dead."""
        stones, scores, worth = self.stones[side], self.scores[side], self.run_index.worth
        total = 0
        for run in runs:
            before = stones[run]
            if before != _DEAD:
                stones[run] = after = before + 1 if grow else _DEAD
                change = worth[after] - worth[before]
                total += change
                for point in self.run_index.runs[run]:
                    scores[point] += change
        self.totals[side] += total


def side_of(colour: Colour) -> int:
    """Return a colour's index in a pair: 0 for Black, and 1 for White."""
    return 0 if colour is Colour.BLACK else 1
