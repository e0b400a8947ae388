"""Reasons in five in a row that come before any threat: key points, and the lines that they build.

A stone builds a line where it makes an open two, or more than that.
"""

from core.coach.explanation import Explanation
from core.coach.k_in_a_row.variation import Variation
from core.coach.theme import Theme
from core.coach.why import Why
from core.rules.grid import Point
from core.rules.k_in_a_row.shapes import Shape
from core.rules.position import Colour

#: A stone is far from a point that takes at least so many steps, also diagonal ones, to reach.
_FAR = 3
#: With fewer points than this between it and an edge, a point lies in fewer rows of five.
_FULL_ROOM = 4


def far_from_play(played: Variation, best: Variation) -> Explanation | None:
    """Find a distant stone that neither builds nor blocks a line, where the better move does."""
    board, move = played.before, played.move
    opponents = (point for point in board.grid.points if board[point] is played.opponent)
    if any(_steps_between(move, point) < _FAR for point in (best.move, *opponents)):
        return None
    if any(max(played.threats.shapes(board, move, side)) >= Shape.OPEN_TWO for side in Colour):
        return None
    shown = (*best.stones_built_on, *stones_blocked(best))
    if not shown:
        return None
    return played.explanation(Why.FAR_FROM_PLAY, Theme.FOURS_AND_THREES, shown, better=best.move)


def start_near_edge(played: Variation, best: Variation) -> Explanation | None:
    """Find a first stone that the edge leaves less room than the better move has."""
    board, grid = played.before, played.before.grid
    room, better_room = (
        min(column, row, grid.width - 1 - column, grid.height - 1 - row)
        for column, row in (played.move, best.move)
    )
    if not room < _FULL_ROOM <= better_room or any(board[point] for point in grid.points):
        return None
    return played.explanation(Why.STARTS_NEAR_EDGE, Theme.FOURS_AND_THREES, better=best.move)


def key_point_left(played: Variation, best: Variation) -> Explanation | None:
    """Find that the opponent answers on the better move's point, and that lines meet there."""
    if played.reply != best.move:
        return None
    lines = played.threats.lines_built(played.after, best.move, played.opponent)
    if len(lines) > 1:
        shown = tuple(stone for line in lines for stone in line)
        return played.explanation(
            Why.LEAVES_KEY_POINT, Theme.DOUBLE_THREATS, shown, better=best.move
        )
    if len(best.lines_built) > 1 or best.is_forcing(0):
        return played.explanation(
            Why.LOSES_KEY_POINT, Theme.DOUBLE_THREATS, best.stones_built_on, better=best.move
        )
    return None


def crossing_left_open(played: Variation, best: Variation) -> Explanation | None:
    """Find a reply that builds two lines at once, which the better move would have prevented."""
    reply, lines_built = played.reply, played.threats.lines_built
    if not reply or reply == best.move or played.is_forcing(0):
        return None
    lines = lines_built(played.after, reply, played.opponent)
    if len(lines) < 2 or len(lines_built(best.after, reply, played.opponent)) >= len(lines):
        return None
    shown = tuple(stone for line in lines for stone in line)
    return played.explanation(
        Why.ALLOWS_LINES, Theme.DOUBLE_THREATS, shown, reply=reply, better=best.move
    )


def lines_not_built(played: Variation, best: Variation) -> Explanation | None:
    """Find that the better move builds several lines at once, and more than the played one."""
    count = len(best.lines_built)
    if count < 2 or len(played.lines_built) >= count or best.move in played.stones[2:3]:
        return None
    return played.explanation(
        Why.MISSES_LINES, Theme.DOUBLE_THREATS, best.stones_built_on, better=best.move
    )


def one_purpose_only(played: Variation, best: Variation) -> Explanation | None:
    """Find that the better move both blocks a two and builds a line, and the played one not."""
    blocked = twos_blocked(best)
    if not (blocked and best.lines_built) or played.is_forcing(0):
        return None
    if twos_blocked(played) and played.lines_built:
        return None
    shown = (*blocked, *best.stones_built_on)
    return played.explanation(Why.MISSES_BLOCK_AND_BUILD, Theme.BLOCKING, shown, better=best.move)


def two_not_blocked(played: Variation, best: Variation) -> Explanation | None:
    """Find an open two of the opponent's that only the better move blocks."""
    blocked = twos_blocked(best)
    if not blocked or twos_blocked(played) or played.is_forcing(0):
        return None
    if not played.threats.is_forcing(played.after, best.move, played.opponent):
        return None
    return played.explanation(Why.LEAVES_TWO, Theme.BLOCKING, blocked, better=best.move)


def twos_blocked(line: Variation) -> tuple[Point, ...]:
    """Return the opponent's stones that would make an open three with one on the move's point."""
    if not line.threats.threes_after(line.before, line.move, line.opponent):
        return ()
    lines = line.threats.lines_built(line.before, line.move, line.opponent, {Shape.OPEN_THREE})
    return tuple(stone for stones in lines for stone in stones)


def stones_blocked(line: Variation) -> tuple[Point, ...]:
    """Return the opponent's stones that would build a line with one on the move's point."""
    lines = line.threats.lines_built(line.before, line.move, line.opponent)
    return tuple(stone for stones in lines for stone in stones)


def _steps_between(one: Point, other: Point) -> int:
    return max(abs(one.column - other.column), abs(one.row - other.row))
