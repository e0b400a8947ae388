"""Finding the reason for a move's mark, or for a hint."""

from core.coach.explanation import Explanation, Why
from core.coach.theme import Theme
from core.rules.k_in_a_row.position import RowsPosition
from core.rules.position import Position
from core.rules.reversi.position import ReversiPosition
from core.rules.rules import Rules
from core.strategies.analysis import Line

_CORNERS = {(0, 0), (0, 7), (7, 0), (7, 7)}


def explain(rules: Rules, position: Position, played: Line, best: Line) -> Explanation | None:
    """Return why the played move is worse than the best, or None if no reason is found."""
    move, better, mover = played.actions[0], best.actions[0], position.to_move
    if move == better or not move.stone or not better.stone or position.aims_at_balance:
        return None
    after, instead = position.play(move), position.play(better)
    if isinstance(position, ReversiPosition):
        for corner in after.legal_points:
            if corner in _CORNERS and not _CORNERS.intersection(instead.legal_points):
                return Explanation(Why.GIVES_CORNER, Theme.CORNERS, mover, {"corner": corner})
        return None
    if instead.outcome and instead.outcome.winner is mover and not after.outcome:
        return Explanation(Why.MISSES_WIN, _basics(rules), mover, {"better": better.stone})
    if _winning_points(position) == [better.stone] and not after.outcome:
        return Explanation(Why.MISSES_BLOCK, _basics(rules), mover, {"better": better.stone})
    return None


def recommend(
    rules: Rules, position: Position, best: Line, rival: Line | None
) -> Explanation | None:
    """Return why a hint's move is good, or None. `rival` is the second best, if that is known."""
    move, mover = best.actions[0], position.to_move
    if not move.stone or position.aims_at_balance:
        return None
    if isinstance(position, ReversiPosition):
        if move.stone in _CORNERS:
            return Explanation(Why.TAKES_CORNER, Theme.CORNERS, mover, {"move": move.stone})
        return None
    if position.play(move).winning_points:
        return Explanation(Why.WINS, _basics(rules), mover, {"move": move.stone})
    if _winning_points(position) == [move.stone]:
        return Explanation(Why.BLOCKS_WIN, _basics(rules), mover, {"move": move.stone})
    return None


def _winning_points(position: Position) -> list[object]:
    assert isinstance(position, RowsPosition)
    return [danger.point for danger in position.dangers if danger.is_urgent]


def _basics(rules: Rules) -> Theme:
    return Theme.NEVER_LOSING if rules.sides_are_letters else Theme.FOURS_AND_THREES
