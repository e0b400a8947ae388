"""Why a move in a row game is worse than another."""

from core.coach.explanation import Explanation
from core.coach.k_in_a_row import building, forced_wins, forks, initiative
from core.coach.k_in_a_row.threats import Threats
from core.coach.k_in_a_row.variation import Variation
from core.coach.theme import Theme
from core.coach.why import Why
from core.rules.k_in_a_row.fouls import Foul
from core.rules.k_in_a_row.position import RowsPosition
from core.strategies.analysis import Line

#: The first reason that is found is given, so the plainest and the weightiest come first.
_IN_FIVE_IN_A_ROW = (
    forced_wins.fours_missed,
    forced_wins.fours_allowed,
    building.far_from_play,
    building.start_near_edge,
    forced_wins.threats_missed,
    forced_wins.threats_allowed,
    initiative.wrong_block,
    initiative.threat_wasted,
    initiative.initiative_lost,
    initiative.line_left_open,
    initiative.attack_missed,
    building.key_point_left,
    initiative.attack_allowed,
    building.crossing_left_open,
    building.lines_not_built,
    building.one_purpose_only,
    building.two_not_blocked,
)
_IN_TIC_TAC_TOE = (forks.fork_missed, forks.fork_allowed)
_FOULS = {
    Foul.DOUBLE_THREE: Why.FOUL_DOUBLE_THREE,
    Foul.DOUBLE_FOUR: Why.FOUL_DOUBLE_FOUR,
    Foul.OVERLINE: Why.FOUL_OVERLINE,
}


def find_fault(
    position: RowsPosition, played: Line, best: Line, *, is_tic_tac_toe: bool
) -> Explanation | None:
    """Return the first reason that separates the played move from the best."""
    threats = Threats(position.variant)
    move, better = Variation.of(position, played, threats), Variation.of(position, best, threats)
    if move.wins_at_once:
        return None
    basics = Theme.NEVER_LOSING if is_tic_tac_toe else Theme.FOURS_AND_THREES
    if better.wins_at_once:
        return move.explanation(Why.MISSES_WIN, basics, better=better.move)
    foul, better_foul = (
        position.variant.foul(position.board, line.move, line.mover) for line in (move, better)
    )
    if better_foul:
        return None
    if foul:
        return move.explanation(_FOULS[foul], Theme.FOULS, move=move.move)
    if threats.winning_points(position.board, move.mover):
        return None  # Both moves pass a win by, so nothing else can be said of them.
    to_block = threats.winning_points(position.board, move.opponent)
    if to_block:
        is_missed = to_block == [better.move]
        return move.explanation(Why.MISSES_BLOCK, basics, better=better.move) if is_missed else None
    finders = _IN_TIC_TAC_TOE if is_tic_tac_toe else _IN_FIVE_IN_A_ROW
    return next(filter(None, (find(move, better) for find in finders)), None)
