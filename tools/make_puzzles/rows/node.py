"""A position of five in a row on 15x15, in a form that is quick to search.

A set of points is an integer, with a bit for each point. A move is a set of one.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from core.rules.actions import Action
from core.rules.grid import Point
from core.rules.k_in_a_row.board import Board
from core.rules.k_in_a_row.position import RowsPosition
from core.rules.k_in_a_row.variant import Variant
from core.rules.position import Colour, Position

SIZE = 15
_STRIDE = SIZE + 1  # A column off the board ends each row.
_STEPS = 1, _STRIDE, _STRIDE + 1, _STRIDE - 1
_BITS = {Point(x, y): 1 << y * _STRIDE + x for y in range(SIZE) for x in range(SIZE)}
_POINTS = {bit: point for point, bit in _BITS.items()}
_ALL = sum(_POINTS)


def move_of(action: Action) -> int:
    assert action.point
    return _BITS[action.point]


def point_of(move: int) -> Point:
    return _POINTS[move]


def action_of(move: int) -> Action:
    return Action.place(_POINTS[move])


def each_move(points: int) -> Iterator[int]:
    while points:
        lowest = points & -points
        yield lowest
        points ^= lowest


def neighbours(points: int) -> int:
    found = 0
    for step in _STEPS:
        found |= points << step | points >> step
    return found & _ALL


class OpenFour(NamedTuple):
    """An open four that one more stone would make."""

    move: int
    #: The two points that would then make five.
    ends: int


class Shapes(NamedTuple):
    """Where a stone of one side would make each shape, whether or not it is a foul."""

    fives: int
    fours: int
    open_threes: int
    #: Where it would make open threes on two lines.
    double_threes: int
    open_fours: tuple[OpenFour, ...]


@lru_cache(maxsize=1 << 17)
def _shapes(own: int, other: int, is_exact: bool) -> Shapes:
    empty = _ALL ^ own ^ other
    fives = fours = threes = double_threes = 0
    open_fours = []
    for step in _STEPS:
        # The first points of the runs of four that have no gap, one gap and two gaps.
        no_gap, one_gap, two_gaps = own, empty, 0
        for shift in (step, 2 * step, 3 * step):
            stone, gap = own >> shift, empty >> shift
            two_gaps = two_gaps & stone | one_gap & gap
            one_gap = one_gap & stone | no_gap & gap
            no_gap &= stone
        stone, gap = own >> 4 * step, empty >> 4 * step
        lacking_one, lacking_two = one_gap & stone | no_gap & gap, two_gaps & stone | one_gap & gap
        is_open = empty << step & gap
        if is_exact:
            overlong = own << step | own >> 5 * step
            lacking_one, lacking_two = lacking_one & ~overlong, lacking_two & ~overlong
            is_open &= ~(own << 2 * step | own >> 5 * step)
        if lacking_one:
            fives |= _runs(lacking_one, step, 5)
        if lacking_two:
            fours |= _runs(lacking_two, step, 5)
            for first in each_move(one_gap & is_open):
                ends = first >> step | first << 4 * step
                open_fours.append(OpenFour(_runs(first, step, 4) & empty, ends))
        if two_gaps & is_open:
            on_this_line = _runs(two_gaps & is_open, step, 4) & empty
            double_threes |= threes & on_this_line
            threes |= on_this_line
    return Shapes(fives & empty, fours & empty, threes, double_threes, tuple(open_fours))


def _runs(firsts: int, step: int, length: int) -> int:
    """Return all points of the runs of four or five that begin at these."""
    pairs = firsts | firsts << step
    return pairs | pairs << 2 * step | pairs << (length - 2) * step


class Node(NamedTuple):
    variant: Variant
    mover: Colour
    own: int
    other: int
    #: It is kept up only where there are fouls to look for.
    board: Board

    @classmethod
    def of(cls, position: Position) -> "Node":
        assert isinstance(position, RowsPosition)
        stones = position.board.stones
        own = sum(_BITS[point] for point in stones if stones[point] is position.turn)
        other = sum(_BITS[point] for point in stones) - own
        return cls(position.variant, position.turn, own, other, position.board)

    @property
    def shapes(self) -> Shapes:
        return _shapes(self.own, self.other, self.mover in self.variant.exact)

    @property
    def opponents_shapes(self) -> Shapes:
        return _shapes(self.other, self.own, self.mover.opponent in self.variant.exact)

    @property
    def empty(self) -> int:
        return _ALL ^ self.own ^ self.other

    @property
    def stone_count(self) -> int:
        return (self.own | self.other).bit_count()

    @property
    def open_fours(self) -> list[OpenFour]:
        """The open fours that the mover may make."""
        return [four for four in self.shapes.open_fours if not self.is_foul(four.move)]

    def is_foul(self, move: int) -> bool:
        return bool(self.variant.foul(self.board, _POINTS[move], self.mover))

    def legal(self, points: int) -> list[int]:
        return [move for move in each_move(points) if not self.is_foul(move)]

    def play(self, move: int) -> "Node":
        board = self.board
        if self.variant.fouls:
            board = board.with_stone(_POINTS[move], self.mover)
        return Node(self.variant, self.mover.opponent, self.other, self.own | move, board)

    def passed(self) -> "Node":
        return Node(self.variant, self.mover.opponent, self.other, self.own, self.board)

    def without_fouls(self) -> "Node":
        """Return this position in a game in which Black may play on any point."""
        return self._replace(variant=Variant(self.variant.win, self.variant.exact))
