"""Why a Reversi move is good."""

from core.coach.explanation import Explanation
from core.coach.reversi.features import (
    CORNERS,
    edge_neighbours,
    frontier,
    is_wedge,
    regions,
    safe_moves,
    stable_on_edges,
)
from core.coach.reversi.variation import Variation
from core.coach.theme import Theme
from core.coach.why import Why
from core.rules.reversi.bitboard import legal_moves, play, squares_in
from core.rules.reversi.position import ReversiPosition
from core.strategies.analysis import Line

_PLIES_TO_A_CORNER = 5
_STABLE_DISCS = 2
_MANY_MOVES = 10
_LARGEST_REGION = 5
_EMPTIES_FOR_MOBILITY, _EMPTIES_FOR_THE_FRONTIER = 12, 20


def find_merit(position: ReversiPosition, best: Line, rival: Line | None) -> Explanation | None:
    """Return the plainest thing that speaks for the best move."""
    line = Variation.of(position, best)
    return (
        _corner(line, Variation.of(position, rival) if rival else None)
        or _pass(line)
        or _edge(line)
        or _last_move(line)
        or _mobility(line)
        or _quiet(line)
    )


def _corner(line: Variation, rival: Variation | None) -> Explanation | None:
    move, start = line.first.square, line.start
    if move & CORNERS:
        return line.explanation(Why.TAKES_CORNER, Theme.CORNERS, {"corner": move})
    for index in range(2, min(len(line.plies), _PLIES_TO_A_CORNER), 2):
        corner = line.plies[index].square & CORNERS & ~start.moves
        is_a_gain = line.corner_lead(len(line.plies)) > line.corner_lead(0)
        if corner and is_a_gain and not (rival and rival.mover_takes(corner)):
            moves = line.actions_before(index)
            return line.explanation(Why.WINS_CORNER, Theme.CORNERS, {"corner": corner}, line=moves)
    threatened = legal_moves(start.other, start.own) & CORNERS
    if threatened and not line.first.other_moves & CORNERS:
        for corner in squares_in(threatened):
            if not line.opponent_takes(corner):
                return line.explanation(Why.GUARDS_CORNER, Theme.CORNERS, {"corner": corner})
    return None


def _pass(line: Variation) -> Explanation | None:
    if line.first.other_moves or not line.first.own_moves:
        return None
    return line.explanation(Why.FORCES_PASS, Theme.TEMPO, {}, shown=line.first.square)


def _edge(line: Variation) -> Explanation | None:
    first = line.first
    if is_wedge(first.square, first.other):
        return line.explanation(Why.WEDGES, Theme.EDGES, {}, shown=edge_neighbours(first.square))
    gained = stable_on_edges(first.own, first.empty) & ~stable_on_edges(line.start.own, line.empty)
    if gained.bit_count() < _STABLE_DISCS:
        return None
    return line.explanation(
        Why.GAINS_STABLE_DISCS, Theme.STABILITY, {}, shown=gained, count=gained.bit_count()
    )


def _last_move(line: Variation) -> Explanation | None:
    region = next(region for region in regions(line.empty) if region & line.first.square)
    count = region.bit_count()
    if not line.is_solved or count % 2 == 0 or count > _LARGEST_REGION or region == line.empty:
        return None
    if line.last_in(region) % 2:
        return None
    return line.explanation(Why.KEEPS_PARITY, Theme.PARITY, {}, shown=region, count=count)


def _mobility(line: Variation) -> Explanation | None:
    start, first = line.start, line.first
    others = [
        play(move, start.own, start.other) for move in squares_in(start.moves & ~first.square)
    ]
    if start.empties < _EMPTIES_FOR_MOBILITY or not others or not first.other_moves:
        return None
    moves = first.other_moves
    if not safe_moves(first.other, first.own) and any(safe_moves(*board) for board in others):
        return line.explanation(Why.LEAVES_NO_SAFE_MOVE, Theme.MOBILITY, {}, shown=moves)
    fewest_otherwise = min(legal_moves(*board).bit_count() for board in others)
    if moves.bit_count() < min(fewest_otherwise, _MANY_MOVES):
        return line.explanation(
            Why.LIMITS_MOVES, Theme.MOBILITY, {}, shown=moves, count=moves.bit_count()
        )
    before = legal_moves(start.other, start.own)
    if not moves & ~before and any(legal_moves(*board) & ~before for board in others):
        return line.explanation(Why.GAINS_TEMPO, Theme.TEMPO, {}, shown=first.square)
    return None


def _quiet(line: Variation) -> Explanation | None:
    first = line.first
    if line.start.empties < _EMPTIES_FOR_THE_FRONTIER or frontier(first.flipped, first.empty):
        return None
    return line.explanation(Why.QUIET_MOVE, Theme.QUIET_MOVES, {}, shown=first.flipped)
