"""What an opening rule has in store, and the decision that follows from the next stone's values."""

from dataclasses import replace

from core.rules.actions import STAY, SWAP, Action, Verb
from core.rules.k_in_a_row.openings import Decide, Offer
from core.rules.k_in_a_row.position import RowsPosition
from core.strategies.analysis import EVEN, Analysis, Line


def swap_is_next(position: RowsPosition) -> bool:
    return any(isinstance(step, Decide) for step in position.script[1:2])


def swap_is_to_come(position: RowsPosition) -> bool:
    return any(isinstance(step, Decide) for step in position.script)


def offers_are_next(position: RowsPosition) -> bool:
    return any(isinstance(step, Offer) for step in position.script[1:2])


def offers_due(position: RowsPosition) -> int:
    """Return how many fifth moves are to be offered, or 1 if the rule has not settled that."""
    return next((step.total for step in position.script if isinstance(step, Offer)), 1)


def offers_after(position: RowsPosition, action: Action) -> int:
    """Return how many moves have to be offered after this decision: 1 for a plain stone."""
    return action.number or offers_due(position.play(action))


def decision_from(
    position: RowsPosition, offer_counts: dict[Action, int], analysis: Analysis
) -> Analysis:
    """Turn an analysis of the next stone into one of the best decision."""

    def line_after(action: Action) -> Line:
        # Where Black is to offer several fifth moves, only the worst of them counts.
        line = analysis.lines[min(offer_counts[action], len(analysis.lines)) - 1]
        colour = position.to_move.opponent if action == SWAP else position.to_move
        if colour is not position.turn:
            line = for_the_opponent(line)
        return replace(line, actions=(action, *line.actions))

    lines = {action: line_after(action) for action in offer_counts}
    if SWAP not in lines:  # A number is to be named, and the other may then swap.
        best = min(lines.values(), key=lambda line: abs(line.value - EVEN))
    else:
        best = max(lines[STAY], lines[SWAP], key=lambda line: line.value)
        # Ten offers end the swapping. Without them, one more swap would make the game even.
        for action, line in lines.items():
            if action.verb is Verb.COUNT and line.value > EVEN:
                best = line
                break
    return replace(analysis, lines=(best,))


def for_the_opponent(line: Line) -> Line:
    return replace(line, value=2 * EVEN - line.value)
