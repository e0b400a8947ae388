"""A complete search for a victory by continuous fours (VCF), for any length of row.

The engine's own search for one passes over unlikely fours, so its "none" proves nothing. A "four"
is a row that lacks one stone. A set of points is an integer, with a bit for each point.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from core.rules.grid import Point
from core.rules.k_in_a_row.board import Board
from core.rules.k_in_a_row.position import RowsPosition
from core.rules.position import Colour

#: Wins of up to so many fours are looked for first, since a deep search may pass them by for long.
_SHORT_WIN = 3
#: Once it has a win, it looks for a shorter one for this many nodes.
_NODES_FOR_THE_SHORTEST = 20_000
_MOST_REMEMBERED = 400_000
_NODES_BETWEEN_CHECKS = 64


class OutOfNodes(Exception):
    """Raised by a search that has reached its limit of nodes."""


class FoursSearch:
    """Looks for a VCF of the side whose stone is next. `check` is called often, and may raise."""

    def __init__(self, position: RowsPosition, check: Callable[[], None]) -> None:
        self._position, self._check = position, check
        self._attacker, self._defender = position.turn, position.turn.opponent
        self._stride = position.board.grid.width + 1  # A column off the board ends each row.
        self._steps = 1, self._stride, self._stride + 1, self._stride - 1
        self._points = {self._bit(point): point for point in position.board.grid.points}
        self._all = sum(self._points)
        self.nodes, self.node_limit = 0, math.inf
        self._failed: set[tuple[int, int]] = set()
        self._likely = 0

    def any_win(self, likely: Sequence[Point] = ()) -> list[Point] | None:
        """Return both sides' stones up to the last four, or None if there is no win.

        Fours on the `likely` points are tried first. With a five to make, the list is empty.
        """
        own, other = self._stones()
        if self._completing(own, other, self._attacker, 1):
            return []
        self._likely = sum(map(self._bit, likely))
        short = None if likely else self.win_within(_SHORT_WIN)
        return short or self.win_within(len(self._points))

    def shortened(self, win: list[Point], most_nodes: int = _NODES_FOR_THE_SHORTEST) -> list[Point]:
        """Return the shortest win that a brief search finds, which may be this one."""
        self.node_limit = self.nodes + most_nodes
        with suppress(OutOfNodes):
            while len(win) > 1:
                shorter = self.win_within(len(win) // 2)
                if not shorter:
                    break
                win = shorter
        return win

    def five_points(self) -> list[Point]:
        """Return where the side whose stone is next would win at once."""
        fives = self._completing(*self._stones(), self._attacker, 1)
        return [self._points[bit] for bit in _bits_of(fives)]

    def _stones(self) -> tuple[int, int]:
        stones = self._position.board.stones
        own = sum(self._bit(point) for point in stones if stones[point] is self._attacker)
        return own, sum(map(self._bit, stones)) - own

    def win_within(self, most_fours: int) -> list[Point] | None:
        """Return a win of at most so many fours, as `any_win` does, or None."""
        self._failed.clear()
        win = self._attack(*self._stones(), self._position.board, most_fours, 0)
        return [self._points[bit] for bit in win] if win else None

    def _attack(
        self, own: int, other: int, board: Board, most_fours: int, earlier_fours: int
    ) -> list[int] | None:
        """Try each four. `board` is kept up only where there are fouls to look for."""
        if not most_fours or (own, other) in self._failed:
            return None
        self._count_node()
        fours = all_fours = self._completing(own, other, self._attacker, 2)
        to_block = self._completing(other, own, self._defender, 1) if fours else 0
        if to_block:
            fours = fours & to_block if to_block.bit_count() == 1 else 0
        likely, fresh = fours & self._likely, fours & ~self._likely & ~earlier_fours
        for four in _bits_of(likely, fresh, fours ^ likely ^ fresh):
            if self._is_foul(board, four, self._attacker):
                continue
            block = self._completing(own | four, other, self._attacker, 1)
            after = self._with_stone(board, four, self._attacker)
            if block.bit_count() > 1 or self._is_foul(after, block, self._defender):
                return [four]
            after = self._with_stone(after, block, self._defender)
            rest = self._attack(own | four, other | block, after, most_fours - 1, all_fours)
            if rest:
                return [four, block, *rest]
        if len(self._failed) >= _MOST_REMEMBERED:
            self._failed.clear()
        self._failed.add((own, other))
        return None

    def _completing(self, own: int, other: int, colour: Colour, lacking: int) -> int:
        """Return the empty points of the rows that lack exactly so many stones to win."""
        length, empty, found = self._position.variant.win, self._all ^ own ^ other, 0
        for step in self._steps:
            shifts = range(0, length * step, step)
            # The first points of the rows that so far have no gap, one gap and two gaps.
            no_gap, one_gap, two_gaps = self._all, 0, 0
            for shift in shifts:
                stone, gap = own >> shift, empty >> shift
                two_gaps = two_gaps & stone | one_gap & gap
                one_gap = one_gap & stone | no_gap & gap
                no_gap &= stone
            firsts = one_gap if lacking == 1 else two_gaps
            if firsts and colour in self._position.variant.exact:
                firsts &= ~(own << step | own >> length * step)
            if firsts:
                for shift in shifts:
                    found |= firsts << shift
        return found & empty

    def _is_foul(self, board: Board, bit: int, colour: Colour) -> bool:
        return bool(self._position.variant.foul(board, self._points[bit], colour))

    def _with_stone(self, board: Board, bit: int, colour: Colour) -> Board:
        has_fouls = self._position.variant.fouls
        return board.with_stone(self._points[bit], colour) if has_fouls else board

    def _count_node(self) -> None:
        if self.nodes >= self.node_limit:
            raise OutOfNodes
        if not self.nodes % _NODES_BETWEEN_CHECKS:
            self._check()
        self.nodes += 1

    def _bit(self, point: Point) -> int:
        return 1 << point.row * self._stride + point.column


def _bits_of(*sets: int) -> Iterator[int]:
    for bits in sets:
        while bits:
            lowest = bits & -bits
            yield lowest
            bits ^= lowest
