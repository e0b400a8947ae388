"""Why a Reversi move is worse than another."""

from core.coach.explanation import Explanation
from core.coach.reversi import corners, edges, endings, mobility
from core.coach.reversi.variation import Variation
from core.rules.reversi.position import ReversiPosition
from core.strategies.analysis import Line

#: The first reason that is found is given, so the plainest and the weightiest come first.
_FINDERS = (
    mobility.wipe_out,
    corners.corner_given_at_once,
    corners.corner_not_taken,
    corners.corner_lost_by_its_neighbour,
    mobility.pass_not_forced,
    edges.wedge_allowed,
    corners.corner_lost_soon,
    corners.corner_not_won,
    mobility.pass_forced,
    corners.early_x_square,
    edges.stable_discs_lost,
    mobility.lone_square_left,
    mobility.few_moves_left,
    mobility.safe_moves_given,
    mobility.quiet_move_left,
    mobility.too_many_flips,
    mobility.moves_given,
    endings.last_move_lost,
    endings.fewer_discs_kept,
    endings.big_reply_allowed,
    edges.wedge_missed,
    edges.edge_lost,
    edges.edge_disc_taken,
    mobility.loud_move,
    mobility.free_move_missed,
    mobility.moves_lost_soon,
    mobility.long_frontier,
    edges.edge_unbalanced,
    mobility.quiet_reply_given,
    corners.corner_lost_in_the_end,
    corners.early_c_square,
)


def find_fault(position: ReversiPosition, played: Line, best: Line) -> Explanation | None:
    """Return the first reason that separates the played move from the best."""
    variations = Variation.of(position, played), Variation.of(position, best)
    return next(filter(None, (find(*variations) for find in _FINDERS)), None)
