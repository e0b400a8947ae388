"""What an opening rule has in store after the step that is due."""

from dataclasses import replace

from core.rules.actions import STAY, SWAP
from core.rules.k_in_a_row.openings import Decide, Offer, Place
from core.rules.k_in_a_row.position import RowsPosition
from core.strategies.analysis import EVEN, Line


def weighs_swaps_or_offers(position: RowsPosition) -> bool:
    """Return whether the opening rule still has a step that is more than placing a stone."""
    return any(not isinstance(step, Place) for step in position.script)


def swap_is_next(position: RowsPosition) -> bool:
    return any(isinstance(step, Decide) for step in position.script[1:2])


def swap_is_to_come(position: RowsPosition) -> bool:
    return any(isinstance(step, Decide) for step in position.script)


def offers_are_next(position: RowsPosition) -> bool:
    return any(isinstance(step, Offer) for step in position.script[1:2])


def after_staying(position: RowsPosition) -> RowsPosition | None:
    """Return the position after declining a swap, or None if none is on offer."""
    if isinstance(position.step, Decide) and SWAP in position.decisions:
        return position.play(STAY)
    return None


def is_last_swap(position: RowsPosition) -> bool:
    """Return whether a colour is to be chosen, and free play follows."""
    after = after_staying(position)
    return after is not None and not after.script


def is_early_swap(position: RowsPosition) -> bool:
    """Return whether a colour is to be chosen, and another swap follows."""
    after = after_staying(position)
    return after is not None and swap_is_to_come(after)


def for_the_opponent(line: Line) -> Line:
    return replace(line, value=2 * EVEN - line.value)
