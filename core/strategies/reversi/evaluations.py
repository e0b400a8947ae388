"""Three ways to judge a position. Each gives its value for `own`, and the negative for `other`.

The values were set by judgement, then adjusted until `tools/ladder.py` gave the order of
docs/opponents.md.
"""

from core.rules.reversi.bitboard import legal_moves
from core.strategies.reversi import cases
from core.strategies.reversi.lines import DIAGONALS, EDGES, line_evaluation
from core.strategies.reversi.squares import (
    A_SQUARES,
    B_SQUARES,
    C_SQUARES,
    CORNERS,
    INNER_CORNERS,
    MIDDLE,
    SECOND_LINE,
    X_SQUARES,
    sum_square_values,
)

SQUARE_VALUES = {
    CORNERS: 300,
    A_SQUARES: 10,
    INNER_CORNERS: 4,
    B_SQUARES: 3,
    MIDDLE: 1,
    SECOND_LINE: -10,
    C_SQUARES: -40,
    X_SQUARES: -120,
}
EDGE_CASES = {
    cases.secure_discs: 6,
    cases.guarded_c_squares: 45,
    cases.anchored_discs: 25,
    cases.wedges: 25,
    cases.gaps: -25,
    cases.unbalanced_five: -20,
    cases.balanced_six: 80,
    cases.exposed_discs: -8,
    cases.corners_offered: -150,
    cases.full_edge_discs: 15,
}
DIAGONAL_CASES = {
    cases.guarded_x_squares: 130,
    cases.covered_x_squares: 60,
}

_edge_cases = line_evaluation(
    EDGES, lambda edge: sum(value * case(edge) for case, value in EDGE_CASES.items())
)
_diagonal_cases = line_evaluation(
    DIAGONALS, lambda line: sum(value * case(line) for case, value in DIAGONAL_CASES.items())
)


def composite(own: int, other: int) -> int:
    """Evaluate by square values, adjusted by the twelve corner and edge cases."""
    return (
        sum_square_values(SQUARE_VALUES, own, other)
        + _edge_cases(own, other)
        + _diagonal_cases(own, other)
    )


PLAIN_SQUARE_VALUES = {
    CORNERS: 50,
    A_SQUARES | B_SQUARES: 8,
    INNER_CORNERS | MIDDLE | SECOND_LINE: 3,
    C_SQUARES: -4,
    X_SQUARES: -10,
}
MOBILITY_VALUE = 3
STABLE_DISC_VALUE = 6

_stable_discs = line_evaluation(
    EDGES, lambda edge: cases.full_edge_discs(edge) or len(edge) - len(edge.strip("X"))
)


def mobile_and_stable(own: int, other: int) -> int:
    """Evaluate by square values, adjusted by mobility and by stable corner and edge discs."""
    mobility = legal_moves(own, other).bit_count() - legal_moves(other, own).bit_count()
    return (
        sum_square_values(PLAIN_SQUARE_VALUES, own, other)
        + MOBILITY_VALUE * mobility
        + STABLE_DISC_VALUE * _stable_discs(own, other)
    )


TIERED_VALUES = {
    CORNERS: 10_000,
    A_SQUARES | B_SQUARES: 100,
    C_SQUARES: 50,
    INNER_CORNERS: 1,
    SECOND_LINE: -3,
    X_SQUARES: -9,
}


def tiered(own: int, other: int) -> int:
    """Evaluate by fixed values: a corner outweighs all edges, and an edge square the inner ones."""
    return sum_square_values(TIERED_VALUES, own, other)
