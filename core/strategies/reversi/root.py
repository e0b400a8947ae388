"""Choosing among the moves of a position, which every Reversi strategy has to do."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from core.rules.actions import Action
from core.rules.reversi.bitboard import point_of
from core.rules.reversi.position import ReversiPosition
from core.strategies.strategy import Turn

INFINITY = 10**9


class BestMove(NamedTuple):
    action: Action
    value: int


def position_of(turn: Turn) -> ReversiPosition:
    position = turn.game.position
    assert isinstance(position, ReversiPosition)
    return position


def best_of(turn: Turn, moves: Iterable[int], value_of: Callable[[int, int], int]) -> BestMove:
    """Return the move of the highest value, and of several the one that the turn's seed picks.

    `value_of(move, alpha)` must be exact above `alpha`. For a move that is no better it may give
    anything up to `alpha`, which is what lets a search prune. `alpha` lies one below the best
    so far, so that a tie is seen as one and pruning never changes the choice.
    """
    best, tied = -INFINITY, []
    for move in moves:
        turn.examining(Action.place(point_of(move)))
        value = value_of(move, best - 1)
        if value > best:
            best, tied = value, [move]
        elif value == best:
            tied.append(move)
    return BestMove(Action.place(point_of(turn.random.choice(sorted(tied)))), best)
