"""Finds what is wrong with a move in a row game's puzzle, where the solution does not say.

It runs in the app's process, so its searches are in plain Python and limited to a few milliseconds.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from core.learn.exercise import Failure, Goal, Ruling
from core.rules.actions import Action
from core.rules.k_in_a_row.position import RowsPosition
from core.rules.position import Position
from core.strategies.k_in_a_row.fours import FoursSearch, OutOfNodes
from core.strategies.k_in_a_row.wins import played_out

_NODES_FOR_A_WIN, _NODES_FOR_A_SHORTER_WIN, _NODES_FOR_A_REPLY = 256, 64, 32
_MOST_REPLIES_TRIED = 4


def refute(position: Position, action: Action, goal: Goal, right_moves: Sequence[Action]) -> Ruling:
    """Return the ruling on a legal move that is known to miss the goal."""
    after = position.play(action)
    win = winning_fours(after)
    if win or goal is Goal.DEFEND:  # All moves but the defence have been proved to lose.
        return Ruling(False, win, failure=Failure.LOSES)
    dangers = after.dangers
    blocks = [Action.place(danger.point) for danger in dangers if danger.is_urgent]
    if blocks:
        return Ruling(False, (blocks[0],), failure=Failure.ATTACK_ENDS)
    blocks = [Action.place(danger.point) for danger in dangers]
    reply = next(_stopping_fours(after, [*blocks, *right_moves]), None)
    if goal is not Goal.WIN_BY_THREATS:
        failure = Failure.NO_FOUR
    else:
        failure = Failure.ATTACK_ENDS if blocks else Failure.NO_THREAT
    return Ruling(False, (reply,) if reply else (), failure=failure)


def winning_fours(position: Position) -> tuple[Action, ...]:
    """Return the mover's win by fours up to the five, or nothing if a brief search finds none."""
    assert isinstance(position, RowsPosition)
    search = FoursSearch(position, lambda: None)
    search.node_limit = _NODES_FOR_A_WIN
    try:
        win = search.any_win()
    except OutOfNodes:
        return ()
    if win is None:
        return ()
    return played_out(position, search.shortened(win, _NODES_FOR_A_SHORTER_WIN)).actions


def _stopping_fours(position: Position, replies: Sequence[Action]) -> Iterator[Action]:
    """Yield those of the first few replies that surely leave the solver no win by fours."""
    legal = [reply for reply in replies if reply in position.legal_actions]
    for reply in legal[:_MOST_REPLIES_TRIED]:
        after = position.play(reply)
        assert isinstance(after, RowsPosition)
        search = FoursSearch(after, lambda: None)
        search.node_limit = _NODES_FOR_A_REPLY
        with suppress(OutOfNodes):
            if search.any_win() is None:
                yield reply
