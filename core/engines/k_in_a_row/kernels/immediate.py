"""Wins and losses that the counts of threats show without any search."""

from core.engines.compiler.kernel import inline, kernel
from core.engines.k_in_a_row.kernels.constants import WIN
from core.engines.k_in_a_row.kernels.fouls import is_foul
from core.engines.k_in_a_row.kernels.moves import five_point
from core.engines.k_in_a_row.kernels.state import Searcher
from core.engines.k_in_a_row.kernels.threats import (
    DOUBLE_THREES,
    FIVES,
    FOUL_POINTS,
    FOURS,
    OPEN_FOURS,
    count_threats,
)


@inline
def win_in(searcher: Searcher, plies: int) -> int:
    """Return the value of making a five this many plies from now. A quicker win is worth more."""
    return WIN - searcher.ply - plies


@inline
def must_block(searcher: Searcher) -> bool:
    """Return whether the opponent has a four."""
    return count_threats(searcher, searcher.side ^ 1, FIVES) > 0


@kernel
def immediate_result(searcher: Searcher) -> int:
    """Return the value of a position that is plainly won or lost, and otherwise 0."""
    side, opponent = searcher.side, searcher.side ^ 1
    if count_threats(searcher, side, FIVES):
        return win_in(searcher, 1)
    if must_block(searcher):
        has_two_fives = count_threats(searcher, opponent, FIVES) > 1
        if has_two_fives or is_foul(searcher, side, five_point(searcher, opponent)):
            return -win_in(searcher, 2)
        return 0
    if count_threats(searcher, side, OPEN_FOURS):
        return win_in(searcher, 3)
    counter_fours = count_threats(searcher, opponent, FOURS)
    # A foul point may turn into a four, once a white stone has cut one of its lines.
    counter_fours += count_threats(searcher, opponent, FOUL_POINTS)
    if count_threats(searcher, side, DOUBLE_THREES) and not counter_fours:
        return win_in(searcher, 5)
    return 0
