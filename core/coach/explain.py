"""Finding the reason for a move's mark, or for a hint."""

from core.coach.explanation import Explanation
from core.coach.k_in_a_row import faults as row_faults
from core.coach.k_in_a_row import merits as row_merits
from core.coach.reversi import faults as reversi_faults
from core.coach.reversi import merits as reversi_merits
from core.rules.k_in_a_row.position import RowsPosition
from core.rules.k_in_a_row.rules import TicTacToe
from core.rules.position import Position
from core.rules.reversi.position import ReversiPosition
from core.rules.rules import Rules
from core.strategies.analysis import Line


def explain(rules: Rules, position: Position, played: Line, best: Line) -> Explanation | None:
    """Return why the played move is worse than the best, or None if no reason is found.

    A reason holds of the played move or its line, and not of the best move or its line.
    """
    if played.actions[0] == best.actions[0] or not _are_ordinary(position, played, best):
        return None
    if isinstance(position, ReversiPosition):
        return reversi_faults.find_fault(position, played, best)
    assert isinstance(position, RowsPosition)
    return row_faults.find_fault(
        position, played, best, is_tic_tac_toe=isinstance(rules, TicTacToe)
    )


def recommend(
    rules: Rules, position: Position, best: Line, rival: Line | None
) -> Explanation | None:
    """Return why a hint's move is good, or None. `rival` is the second best, if that is known."""
    if not _are_ordinary(position, best):
        return None
    if isinstance(position, ReversiPosition):
        return reversi_merits.find_merit(position, best, rival)
    assert isinstance(position, RowsPosition)
    return row_merits.find_merit(position, best, is_tic_tac_toe=isinstance(rules, TicTacToe))


def _are_ordinary(position: Position, *lines: Line) -> bool:
    """Return whether each line begins with a legal stone, and no opening rule asks for balance."""
    moves = [line.actions[0] for line in lines]
    return not position.aims_at_balance and all(
        move.stone and position.allows(move) for move in moves
    )
