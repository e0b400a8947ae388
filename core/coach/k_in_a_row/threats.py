"""What a stone threatens in a row game, and who wins by fours.

As in `FoursSearch`, a "four" is any row that lacks one stone.
"""

from collections.abc import Container, Iterator
from enum import Enum, auto
from typing import NamedTuple

from core.rules.grid import Point
from core.rules.k_in_a_row.board import DIRECTIONS, STONES, Board, along
from core.rules.k_in_a_row.position import RowsPosition
from core.rules.k_in_a_row.shapes import Shape, shape_on
from core.rules.k_in_a_row.variant import Variant
from core.rules.position import Colour
from core.strategies.k_in_a_row.fours import FoursSearch, OutOfNodes

#: For one search for a win by fours, and for all that one explanation makes.
_NODES_FOR_ONE, _NODES_FOR_ALL = 100, 300
#: To set a search up takes as long as so many nodes.
_NODES_FOR_A_START = 5
_BUILT = frozenset(shape for shape in Shape if shape >= Shape.OPEN_TWO)


class Finish(Enum):
    """How a win by fours goes."""

    #: One stone makes two winning points: on one line, or on two.
    OPEN_FOUR = auto()
    DOUBLE_FOUR = auto()
    #: One stone makes a four and a three, which then becomes an open four.
    FOUR_THREE = auto()
    #: The block of the last four is a foul.
    FOUL = auto()
    MORE_FOURS = auto()


class FoursWin(NamedTuple):
    #: Both sides' stones, up to the last four.
    stones: list[Point]
    finish: Finish
    #: Where the attacker then wins.
    fives: list[Point]

    @property
    def fours(self) -> tuple[Point, ...]:
        return tuple(self.stones[::2])


class Threats:
    """Answers questions about any board of one game, within a budget of nodes for all of them."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self._nodes_left = _NODES_FOR_ALL
        self._searched: dict[tuple[str, Colour], tuple[list[Point] | None, bool]] = {}

    def wins_at(self, board: Board, point: Point, colour: Colour) -> bool:
        return bool(self.variant.winning_rows(board, point, colour))

    def winning_points(self, board: Board, colour: Colour) -> list[Point]:
        """Return where a side would win at once."""
        return self._search(board, colour).five_points()

    def fives_after(self, board: Board, point: Point, colour: Colour) -> list[Point]:
        """Return the winning points that a stone on this empty point makes."""
        after, fives = board.with_stone(point, colour), []
        for direction, row in zip(DIRECTIONS, board.rows_through(point, colour), strict=True):
            for end in (along(row[0], direction, -1), along(row[-1], direction, 1)):
                if end in board.grid and not board[end]:
                    rows = self.variant.winning_rows(after, end, colour)
                    if any(point in row for row in rows):
                        fives.append(end)
        return fives

    def shapes(self, board: Board, point: Point, colour: Colour) -> list[Shape]:
        """Return what a stone on this empty point makes in each direction, in five in a row."""
        exact = colour in self.variant.exact
        return [shape_on(line, STONES[colour], exact) for line in board.lines(point)]

    def threes_after(self, board: Board, point: Point, colour: Colour) -> list[list[Point]]:
        """Return for each open three that a stone makes the points that make it an open four.

        A three that could only grow by a foul is none.
        """
        after, threes = board.with_stone(point, colour), []
        for index, shape in enumerate(self.shapes(board, point, colour)):
            if shape is Shape.OPEN_THREE:
                near = (along(point, DIRECTIONS[index], steps) for steps in range(-3, 4))
                growth = [
                    other
                    for other in near
                    if other in board.grid
                    and not after[other]
                    and self.shapes(after, other, colour)[index] is Shape.OPEN_FOUR
                    and not self.variant.foul(after, other, colour)
                ]
                if growth:
                    threes.append(growth)
        return threes

    def lines_built(
        self, board: Board, point: Point, colour: Colour, shapes: Container[Shape] = _BUILT
    ) -> list[list[Point]]:
        """Return a side's other stones, for each line on which a stone makes such a shape."""
        if self.variant.foul(board, point, colour):
            return []
        return [
            [
                *_stones_towards(board, point, (-x, -y), colour),
                *_stones_towards(board, point, (x, y), colour),
            ]
            for (x, y), shape in zip(DIRECTIONS, self.shapes(board, point, colour), strict=True)
            if shape in shapes
        ]

    def is_forcing(self, board: Board, point: Point, colour: Colour) -> bool:
        """Return whether a stone on this empty point legally makes a four or an open three."""
        return not self.variant.foul(board, point, colour) and bool(
            self.fives_after(board, point, colour) or self.threes_after(board, point, colour)
        )

    def open_four_points(self, board: Board, colour: Colour) -> list[Point]:
        """Return where a side would make an open four, which shows that it has an open three."""
        stone = STONES[colour]
        return [
            point
            for point in board.grid.points
            if not board[point]
            and any(line.count(stone) >= 3 for line in board.lines(point))
            and max(self.shapes(board, point, colour)) is Shape.OPEN_FOUR
            and not self.variant.foul(board, point, colour)
        ]

    def win_by_fours(
        self, board: Board, colour: Colour, likely: tuple[Point, ...] = ()
    ) -> FoursWin | None:
        """Return a win by fours that a side would have on its move, if one is found."""
        stones, _is_sure = self._fours(board, colour, likely)
        return self._described(board, colour, stones) if stones else None

    def has_no_win_by_fours(self, board: Board, colour: Colour) -> bool:
        """Return whether a complete search shows that a side wins neither at once nor by fours."""
        stones, is_sure = self._fours(board, colour, ())
        return is_sure and stones is None

    def win_starting_at(
        self, board: Board, point: Point, colour: Colour, likely: tuple[Point, ...] = ()
    ) -> tuple[FoursWin | None, bool]:
        """Return any win by fours that starts on this point, and whether "none" would be sure."""
        fives, after = self.fives_after(board, point, colour), board.with_stone(point, colour)
        if not fives or self.variant.foul(board, point, colour):
            return None, True
        if self.winning_points(after, colour.opponent):
            return None, True
        if len(fives) > 1 or self.variant.foul(after, fives[0], colour.opponent):
            return self._described(board, colour, [point]), True
        rest, is_sure = self._fours(after.with_stone(fives[0], colour.opponent), colour, likely)
        return self._described(board, colour, [point, fives[0], *rest]) if rest else None, is_sure

    def _search(self, board: Board, colour: Colour) -> FoursSearch:
        return FoursSearch(RowsPosition(self.variant, board, colour), lambda: None)

    def _fours(
        self, board: Board, colour: Colour, likely: tuple[Point, ...]
    ) -> tuple[list[Point] | None, bool]:
        """Return what `FoursSearch.any_win` does, and whether the search was complete."""
        key = board.cells, colour
        if key not in self._searched:
            if self._nodes_left <= 0:
                return None, False
            search = self._search(board, colour)
            search.node_limit = min(_NODES_FOR_ONE, self._nodes_left)
            stones = None
            try:
                stones = search.any_win(likely)
                # A pupil is shown the simplest win.
                while stones and len(stones) > 1:
                    shorter = search.win_within(min(len(stones) // 2, 2))
                    if not shorter:
                        break
                    stones = shorter
                self._searched[key] = stones, True
            except OutOfNodes:
                self._searched[key] = stones, False
            self._nodes_left -= search.nodes + _NODES_FOR_A_START
        return self._searched[key]

    def _described(self, board: Board, colour: Colour, stones: list[Point]) -> FoursWin:
        last = board
        for index, stone in enumerate(stones[:-1]):
            last = last.with_stone(stone, colour.opponent if index % 2 else colour)
        fives = self.fives_after(last, stones[-1], colour)
        finish = Finish.MORE_FOURS
        if len(fives) == 1:
            finish = Finish.FOUL
        elif len(stones) == 1:
            is_open = self.variant.win == 5 and _are_ends_of_a_four(fives)
            finish = Finish.OPEN_FOUR if is_open else Finish.DOUBLE_FOUR
        elif len(stones) == 3 and self.variant.win == 5:
            threes = self.threes_after(board, stones[0], colour)
            if any(stones[2] in growth for growth in threes):
                finish = Finish.FOUR_THREE
        return FoursWin(stones, finish, fives)


def _stones_towards(
    board: Board, point: Point, direction: tuple[int, int], colour: Colour
) -> Iterator[Point]:
    """Yield a side's stones within four steps of a point, as far as the opponent's first."""
    for steps in range(1, 5):
        other = along(point, direction, steps)
        if other not in board.grid or board[other] is colour.opponent:
            return
        if board[other]:
            yield other


def _are_ends_of_a_four(fives: list[Point]) -> bool:
    return any(along(five, direction, 5) in fives for five in fives for direction in DIRECTIONS)
