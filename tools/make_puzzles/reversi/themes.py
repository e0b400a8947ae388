"""Finds the ideas that separate an ending's right moves from its most tempting wrong one."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from core.coach.reversi.features import empty_corner_beside, frontier, is_wedge, regions
from core.coach.theme import Theme
from core.engines.reversi.master import get_engine
from core.rules.actions import Action
from core.rules.reversi.bitboard import ALL, around, flips, legal_moves, play, square_at, squares_in
from core.rules.reversi.position import ReversiPosition
from core.strategies.limits import Waiting
from core.strategies.reversi.squares import CORNERS, EDGE_SQUARES
from tools.make_puzzles.reversi.solver import Move, after

_RIM = CORNERS | EDGE_SQUARES
#: How much a count must differ to be the idea of a puzzle.
_MORE_STABLE_DISCS, _MORE_FLIPS, _MORE_MOVES = 4, 3, 2
#: With more empty squares than this, nobody finds a move by counting alone.
_MOST_TO_COUNT = 10
#: With fewer, every move is quiet and leaves few replies.
_FEWEST_FOR_MOBILITY = 6


def square_of(action: Action) -> int:
    assert action.point
    return square_at(action.point)


class Facts:
    """What can be seen of a move, and of the best play after it."""

    def __init__(self, position: ReversiPosition, move: Move) -> None:
        self.position, self.move, self.square = position, move, square_of(move.action)
        self.empty = ALL ^ position.own ^ position.other
        self.flipped = flips(self.square, position.own, position.other)
        self.theirs, self.ours = play(self.square, position.own, position.other)
        self.their_moves = legal_moves(self.theirs, self.ours)
        self.takes_corner = bool(self.square & CORNERS)
        self.is_beside_empty_corner = bool(empty_corner_beside(self.square, self.empty))
        self.is_quiet = not frontier(self.flipped, self.empty ^ self.square)

    def squares_taken(self, *, by_us: bool) -> Iterator[int]:
        """Yield the squares that one side plays on in the line, this move included."""
        position = self.position
        for action in (self.move.action, *self.move.replies):
            if (position.to_move is self.position.to_move) == by_us:
                yield square_of(action)
            position = after(position, action)

    @property
    def corner_lost(self) -> int:
        """The corner that the opponent's best reply takes, if it takes one."""
        return next(self.squares_taken(by_us=False), 0) & self.their_moves & CORNERS

    @cached_property
    def stable_discs(self) -> int:
        return get_engine(Waiting()).stable_discs(self.ours, self.theirs).bit_count()

    @property
    def is_wedge(self) -> bool:
        """Whether it goes between two of the opponent's discs on an edge."""
        return is_wedge(self.square, self.theirs)

    @property
    def leaves_a_safe_move(self) -> bool:
        """Whether the opponent has a reply that does not open a corner."""
        open_already = legal_moves(self.ours, self.theirs)
        return any(
            not legal_moves(*play(reply, self.theirs, self.ours)) & CORNERS & ~open_already
            for reply in squares_in(self.their_moves)
        )

    @cached_property
    def region(self) -> int:
        """The connected empty squares among which it is played."""
        return next(region for region in regions(self.empty) if region & self.square)

    @property
    def has_last_move_in_region(self) -> bool:
        line = (self.move.action, *self.move.replies)
        inside = [square for square in map(square_of, line) if square & self.region]
        return inside[-1] in self.squares_taken(by_us=True)


def _corners(right: Facts, tempting: Facts, wrong: Sequence[Facts]) -> bool:
    if right.takes_corner:
        return not tempting.takes_corner
    keeps_corners = not right.their_moves & CORNERS
    return keeps_corners and bool(tempting.corner_lost) and not tempting.is_beside_empty_corner


def _x_and_c_squares(right: Facts, tempting: Facts, wrong: Sequence[Facts]) -> bool:
    corner = tempting.corner_lost & around(tempting.square)
    is_safe = not right.is_beside_empty_corner and not right.their_moves & corner
    return bool(corner) and is_safe and not right.takes_corner


def _stability(right: Facts, tempting: Facts, wrong: Sequence[Facts]) -> bool:
    return all(right.stable_discs >= each.stable_discs + _MORE_STABLE_DISCS for each in wrong)


def _few_discs(right: Facts, tempting: Facts, wrong: Sequence[Facts]) -> bool:
    count = right.flipped.bit_count()
    is_fewest = all(count < each.flipped.bit_count() for each in wrong)
    return is_fewest and count + _MORE_FLIPS <= tempting.flipped.bit_count()


def _mobility(right: Facts, tempting: Facts, wrong: Sequence[Facts]) -> bool:
    count = right.their_moves.bit_count()
    return (
        right.position.empties >= _FEWEST_FOR_MOBILITY
        and all(count < each.their_moves.bit_count() for each in wrong)
        and count + _MORE_MOVES <= tempting.their_moves.bit_count()
    )


def _quiet_moves(right: Facts, tempting: Facts, wrong: Sequence[Facts]) -> bool:
    position = right.position
    could_play = legal_moves(position.other, position.own)
    return (
        position.empties >= _FEWEST_FOR_MOBILITY
        and right.is_quiet
        and not right.takes_corner
        and not right.their_moves & ~could_play
        and not tempting.is_quiet
        and bool(tempting.their_moves & ~could_play)
    )


def _edges(right: Facts, tempting: Facts, wrong: Sequence[Facts]) -> bool:
    flips_along_edge = right.square & EDGE_SQUARES and right.flipped & _RIM
    return bool(right.is_wedge or flips_along_edge) and not (
        tempting.is_wedge or tempting.flipped & _RIM
    )


def _tempo(right: Facts, tempting: Facts, wrong: Sequence[Facts]) -> bool:
    return not right.leaves_a_safe_move and tempting.leaves_a_safe_move


def _parity(right: Facts, tempting: Facts, wrong: Sequence[Facts]) -> bool:
    return (
        right.region.bit_count() % 2 == 1
        and right.has_last_move_in_region
        and tempting.region.bit_count() % 2 == 0
        and not tempting.has_last_move_in_region
    )


_IDEAS: dict[Theme, Callable[[Facts, Facts, Sequence[Facts]], bool]] = {
    Theme.CORNERS: _corners,
    Theme.X_AND_C_SQUARES: _x_and_c_squares,
    Theme.STABILITY: _stability,
    Theme.FEW_DISCS: _few_discs,
    Theme.MOBILITY: _mobility,
    Theme.QUIET_MOVES: _quiet_moves,
    Theme.EDGES: _edges,
    Theme.TEMPO: _tempo,
    Theme.PARITY: _parity,
}


def themes_of(
    position: ReversiPosition, right: Sequence[Move], wrong: Sequence[Move]
) -> list[Theme]:
    """Return the themes that hold for every right move. Each list of moves has the best first.

    The tempting move is the wrong one that flips most. A short ending with no idea is counting.
    """
    rights, wrongs = ([Facts(position, move) for move in moves] for moves in (right, wrong))
    tempting = max(wrongs, key=lambda facts: facts.flipped.bit_count())
    themes = [
        theme
        for theme, holds in _IDEAS.items()
        if all(holds(facts, tempting, wrongs) for facts in rights)
    ]
    return themes or ([Theme.COUNTING] if position.empties <= _MOST_TO_COUNT else [])
