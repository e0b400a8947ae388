"""The kinds of square, by the names that players give them, and tables of their values."""

from collections.abc import Mapping

# a1 is at the top left. K: corner. C, X: the squares that can hand a corner over.
# A, B: the rest of the edge. s: the second line. S: c3 and its like. m: the middle.
_MAP = """
    K C A B B A C K
    C X s s s s X C
    A s S m m S s A
    B s m m m m s B
    B s m m m m s B
    A s S m m S s A
    C X s s s s X C
    K C A B B A C K
"""


def _squares_marked(kind: str) -> int:
    return sum(1 << index for index, letter in enumerate(_MAP.split()) if letter == kind)


CORNERS, C_SQUARES, X_SQUARES = _squares_marked("K"), _squares_marked("C"), _squares_marked("X")
A_SQUARES, B_SQUARES = _squares_marked("A"), _squares_marked("B")
SECOND_LINE, INNER_CORNERS, MIDDLE = (
    _squares_marked("s"),
    _squares_marked("S"),
    _squares_marked("m"),
)
EDGE_SQUARES = C_SQUARES | A_SQUARES | B_SQUARES


def sum_square_values(values: Mapping[int, int], own: int, other: int) -> int:
    """Return the value of one side's squares less the other's. `values` is by set of squares."""
    total = 0
    for squares, value in values.items():
        total += value * ((own & squares).bit_count() - (other & squares).bit_count())
    return total
