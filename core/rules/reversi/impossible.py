"""Why no game of Reversi leads to a position.

The tests are necessary and not sufficient: a position that passes them may still have no game.
"""

from collections.abc import Iterator
from itertools import product

from core.rules.impossible import Flaw, Impossible, Severity, unreachable_at
from core.rules.position import Colour
from core.rules.reversi.bitboard import (
    ALL,
    GRID,
    NOT_A_OR_H,
    RAYS,
    around,
    flips,
    legal_moves,
    point_of,
    squares_in,
)
from core.rules.reversi.position import ReversiPosition

#: d4 and e5, and e4 and d5. A board that is turned by a quarter has the colours the other way.
_DIAGONALS = (1 << 27 | 1 << 36, 1 << 28 | 1 << 35)
_CENTRE = sum(_DIAGONALS)
#: How many positions the search for earlier moves may look at. It runs after every edit.
_MOST_POSITIONS = 150


def flaws_of(position: ReversiPosition) -> list[Flaw]:
    """Return what is wrong with the occupied squares, or else with the colours on them."""
    return _flaws_of_shape(position.own | position.other) or _flaws_of_colours(position)


def _flaws_of_shape(discs: int) -> list[Flaw]:
    connected = _connected(discs | _CENTRE)
    faults = {
        Impossible.EMPTY_CENTRE: _CENTRE & ~discs,
        Impossible.CUT_OFF: discs & ~connected,
        Impossible.NEVER_PLACED: connected & ~_placeable(connected),
    }
    return [
        unreachable_at(code, GRID, map(point_of, squares_in(squares)))
        for code, squares in faults.items()
        if squares
    ]


def _connected(discs: int) -> int:
    """Return the discs that hang together with the centre."""
    reached, before = _CENTRE, 0
    while reached != before:
        before = reached
        reached = around(reached) & discs
    return reached


def _placeable(discs: int) -> int:
    """Return the discs that could have been placed in some order, whatever their colours."""
    placed, before = _CENTRE, 0
    while placed != before:
        before = placed
        placed |= _beyond_two(placed) & discs
    return placed


def _beyond_two(discs: int) -> int:
    """Return the squares that have two of these discs next to them in a line."""
    inner, squares = discs & NOT_A_OR_H, 0
    for step, middle in ((1, inner), (7, inner), (8, discs), (9, inner)):
        squares |= (discs << step & middle) << step | (discs >> step & middle) >> step
    return squares & ALL


def _flaws_of_colours(position: ReversiPosition) -> list[Flaw]:
    own, other, side = position.own, position.other, position.to_move
    if _Retraction().may_reach_start(own, other, side):
        return []
    if _Retraction().may_reach_start(other, own, side.opponent):
        if position.outcome:  # Then nobody is to move, and files name either side.
            return []
        reason = Impossible.OTHER_SIDE_MOVES(side=side, opponent=side.opponent)
    elif own | other == _CENTRE:
        reason = Impossible.NOT_THE_START()
    elif (_beyond_two(own) & own | _beyond_two(other) & other) & ~_CENTRE:
        reason = Impossible.NO_EARLIER_MOVES()
    else:
        reason = Impossible.NO_LAST_MOVE()
    return [Flaw(Severity.UNREACHABLE, reason)]


class _Retraction:
    """A search that takes moves back, and gives up after `_MOST_POSITIONS`."""

    def __init__(self) -> None:
        self._positions_left = _MOST_POSITIONS

    def may_reach_start(self, own: int, other: int, to_move: Colour) -> bool:
        """Return False only if every way back has been tried, and none leads to the start."""
        if own | other == _CENTRE:
            return own in _DIAGONALS and to_move is Colour.BLACK
        if self._after_a_move(other, own, to_move.opponent):
            return True
        may_have_passed = not legal_moves(other, own)
        return may_have_passed and self._after_a_move(own, other, to_move)

    def _after_a_move(self, mover: int, waiter: int, colour: Colour) -> bool:
        for before in _boards_before(mover, waiter):
            self._positions_left -= 1
            if self._positions_left < 0 or self.may_reach_start(*before, colour):
                return True
        return False


def _boards_before(mover: int, waiter: int) -> Iterator[tuple[int, int]]:
    """Yield the two sides' discs on each board from which a move of `mover` leads to these."""
    for move in squares_in(_beyond_two(mover) & mover & ~_CENTRE):
        discs = (mover | waiter) ^ move
        # A move leaves nothing behind that it could have flipped.
        if flips(move, mover, waiter) or _placeable(discs) != discs:
            continue
        for runs in product(*(_runs_flipped(ray, mover) for ray in RAYS[move])):
            flipped = sum(runs)
            if flipped:
                yield mover ^ move ^ flipped, waiter | flipped


def _runs_flipped(ray: tuple[int, ...], mover: int) -> list[int]:
    """Return each run of discs that a move may have flipped along a ray, the empty one too."""
    runs, run = [], 0
    for square in ray:
        if not square & mover:
            break
        runs.append(run)
        run |= square
    return runs or [0]
