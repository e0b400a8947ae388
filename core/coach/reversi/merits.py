"""Why a Reversi move is good."""

from core.coach.explanation import Explanation
from core.coach.reversi.endings import flipped_for_good
from core.coach.reversi.features import (
    CENTRAL_SQUARES,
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
from core.rules.reversi.bitboard import ALL, legal_moves, play, squares_in
from core.rules.reversi.position import ReversiPosition
from core.strategies.analysis import Line

_PLIES_TO_A_CORNER = 5
_STABLE_DISCS = 2
_MANY_MOVES = 10
_LARGEST_REGION = 5
_EMPTIES_FOR_MOBILITY, _EMPTIES_FOR_THE_FRONTIER = 12, 20
_EMPTIES_FOR_FEW_DISCS, _MOST_EMPTIES_TO_COUNT = 32, 16
_EMPTIES_IN_THE_OPENING = 44
_DISCS_KEPT = 3


def find_merit(position: ReversiPosition, best: Line, rival: Line | None) -> Explanation | None:
    """Return the plainest thing that speaks for the best move."""
    line = Variation.of(position, best)
    if not line.first.other:
        return line.explanation(Why.WIPES_OUT, Theme.MOBILITY, {}, shown=line.first.flipped)
    return (
        _corner(line, Variation.of(position, rival) if rival else None)
        or _pass(line)
        or _edge(line)
        or _last_move(line)
        or _mobility(line)
        or _quiet(line)
        or _only_move(line)
        or _discs_kept(line)
        or _least_given_away(line)
        or _central(line)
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
    start, first, others = line.start, line.first, _boards_after_other_moves(line)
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


def _only_move(line: Variation) -> Explanation | None:
    if line.start.moves != line.first.square:
        return None
    return line.explanation(Why.ONLY_MOVE, Theme.RULES, {}, shown=line.first.square)


def _discs_kept(line: Variation) -> Explanation | None:
    kept = flipped_for_good(line, 0)
    count = kept.bit_count()
    if not line.is_solved or line.start.empties > _MOST_EMPTIES_TO_COUNT or count < _DISCS_KEPT:
        return None
    return line.explanation(Why.KEEPS_DISCS, Theme.COUNTING, {}, shown=kept, count=count)


def _least_given_away(line: Variation) -> Explanation | None:
    """Find that the move is among the best for the opponent's moves, the frontier or few discs."""
    first, empties, others = line.first, line.start.empties, _boards_after_other_moves(line)
    moves, exposed = first.other_moves, frontier(first.own, first.empty)
    replies = [legal_moves(other, own) for other, own in others]
    if empties >= _EMPTIES_FOR_MOBILITY and moves and _is_fewest(moves, replies):
        return line.explanation(
            Why.FEWEST_REPLIES, Theme.MOBILITY, {}, shown=moves, count=moves.bit_count()
        )
    frontiers = [frontier(own, ALL ^ own ^ other) for other, own in others]
    if empties >= _EMPTIES_FOR_THE_FRONTIER and exposed and _is_fewest(exposed, frontiers):
        return line.explanation(Why.SHORT_FRONTIER, Theme.QUIET_MOVES, {}, shown=exposed)
    if empties >= _EMPTIES_FOR_FEW_DISCS and _is_fewest(first.own, [own for _, own in others]):
        return line.explanation(Why.FLIPS_FEWEST, Theme.FEW_DISCS, {}, shown=first.flipped)
    return None


def _central(line: Variation) -> Explanation | None:
    move, start = line.first.square, line.start
    is_a_choice = move & CENTRAL_SQUARES and start.moves & ~CENTRAL_SQUARES
    if start.empties < _EMPTIES_IN_THE_OPENING or not is_a_choice:
        return None
    return line.explanation(Why.STAYS_CENTRAL, Theme.QUIET_MOVES, {}, shown=move)


def _is_fewest(squares: int, others: list[int]) -> bool:
    """Return whether no other set has fewer squares, and at least half of them have more."""
    excess = [other.bit_count() - squares.bit_count() for other in others]
    return min(excess, default=-1) >= 0 and 2 * excess.count(0) <= len(excess)


def _boards_after_other_moves(line: Variation) -> list[tuple[int, int]]:
    """Return the opponent's discs and the mover's, after each move but the line's."""
    start = line.start
    moves = squares_in(start.moves & ~line.first.square)
    return [play(move, start.own, start.other) for move in moves]
