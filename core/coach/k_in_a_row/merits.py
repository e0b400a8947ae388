"""Why a move in a row game is good."""

from core.coach.explanation import Explanation
from core.coach.k_in_a_row import forks
from core.coach.k_in_a_row.building import stones_blocked, twos_blocked
from core.coach.k_in_a_row.forced_wins import THEMES, is_double_three, points_of
from core.coach.k_in_a_row.threats import Finish, Threats
from core.coach.k_in_a_row.variation import Variation
from core.coach.theme import Theme
from core.coach.why import Why
from core.rules.k_in_a_row.position import RowsPosition
from core.strategies.analysis import Line

_WINS = {
    Finish.OPEN_FOUR: Why.MAKES_OPEN_FOUR,
    Finish.DOUBLE_FOUR: Why.MAKES_DOUBLE_FOUR,
    Finish.FOUR_THREE: Why.MAKES_FOUR_THREE,
    Finish.FOUL: Why.SETS_FOUL_TRAP,
    Finish.MORE_FOURS: Why.WINS_BY_FOURS,
}


def find_merit(position: RowsPosition, best: Line, *, is_tic_tac_toe: bool) -> Explanation | None:
    """Return the plainest thing that speaks for the best move."""
    line = Variation.of(position, best, Threats(position.variant))
    basics = Theme.NEVER_LOSING if is_tic_tac_toe else Theme.FOURS_AND_THREES
    if line.wins_at_once:
        return line.explanation(Why.WINS, basics, (line.move,))
    is_foul = position.variant.foul(line.before, line.move, line.mover)
    if is_foul or line.threats.winning_points(line.before, line.mover):
        return None
    to_block = line.threats.winning_points(line.before, line.opponent)
    if to_block:
        is_blocked = to_block == [line.move]
        return line.explanation(Why.BLOCKS_WIN, basics, (line.move,)) if is_blocked else None
    if is_tic_tac_toe:
        return forks.fork_made(line) or forks.fork_prevented(line) or _centre(line, basics)
    return _win(line) or _defence(line) or _attack(line) or _building(line) or _centre(line, basics)


def _win(line: Variation) -> Explanation | None:
    win = line.own_fours
    if win:
        return line.explanation(_WINS[win.finish], THEMES[win.finish], win.fours, **points_of(win))
    if not line.is_won:
        return None
    if is_double_three(line, 0):
        return line.explanation(Why.MAKES_DOUBLE_THREE, Theme.DOUBLE_THREATS, start=line.move)
    attack = line.attack_from(0)
    if len(attack) < 2:
        return None
    return line.explanation(Why.WINS_BY_THREATS, Theme.WIN_BY_THREATS, attack[:1])


def _defence(line: Variation) -> Explanation | None:
    threats = line.threats
    if line.blocks_a_three:
        points = tuple(threats.open_four_points(line.before, line.opponent))
        return line.explanation(Why.BLOCKS_THREE, Theme.BLOCKING, points)
    if line.fives:  # A four only puts the opponent's win off.
        return None
    win = threats.win_by_fours(line.before, line.opponent)
    if win and threats.has_no_win_by_fours(line.after, line.opponent):
        return line.explanation(Why.STOPS_FOURS, Theme.WIN_BY_FOURS, win.fours, start=win.stones[0])
    return None


def _attack(line: Variation) -> Explanation | None:
    threats, move = line.threats, (line.move,)
    if line.is_lost:
        return None
    if len(line.fives) == 1:
        return line.explanation(Why.MAKES_FOUR, Theme.FOURS_AND_THREES, reply=line.fives[0])
    if line.threes_at(0):
        return line.explanation(Why.MAKES_THREE, Theme.FOURS_AND_THREES, move)
    win = line.threatened_fours(0)
    if win and threats.has_no_win_by_fours(line.before, line.mover):
        return line.explanation(
            Why.THREATENS_FOURS, Theme.WIN_BY_THREATS, win.fours, start=win.stones[0]
        )
    return None


def _building(line: Variation) -> Explanation | None:
    if line.is_lost:
        return None
    if len(line.lines_built) > 1:
        return line.explanation(Why.BUILDS_LINES, Theme.DOUBLE_THREATS, line.stones_built_on)
    twos = twos_blocked(line)
    if twos:
        return line.explanation(Why.BLOCKS_TWO, Theme.BLOCKING, twos)
    if line.lines_built:
        return line.explanation(Why.BUILDS_LINE, Theme.FOURS_AND_THREES, line.stones_built_on)
    blocked = stones_blocked(line)
    return line.explanation(Why.BLOCKS_LINE, Theme.BLOCKING, blocked) if blocked else None


def _centre(line: Variation, theme: Theme) -> Explanation | None:
    grid, move = line.before.grid, line.move
    is_centre = (2 * move.column + 1, 2 * move.row + 1) == (grid.width, grid.height)
    if not is_centre or any(line.before[point] for point in grid.points):
        return None
    return line.explanation(Why.TAKES_CENTRE, theme, (move,))
