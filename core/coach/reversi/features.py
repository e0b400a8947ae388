"""What a club player sees on a Reversi board. A set of squares is a bitboard."""

from collections.abc import Iterator
from itertools import takewhile

from core.rules.reversi.bitboard import ALL, around, legal_moves, play, squares_in

CORNERS = 0x8100000000000081
X_SQUARES = 0x0042000000004200
C_SQUARES = 0x4281000000008142
EDGE_SQUARES = 0xFF818181818181FF
CENTRAL_SQUARES = 0x00003C3C3C3C0000

#: The squares of each edge, from one corner to the other.
EDGES = tuple(
    tuple(1 << first + step * number for number in range(8))
    for first, step in ((0, 1), (56, 1), (0, 8), (7, 8))
)


def empty_corner_beside(square: int, empty: int) -> int:
    """Return the empty corner next to an X- or C-square, or 0."""
    return around(square) & CORNERS & empty & ~square


def frontier(discs: int, empty: int) -> int:
    """Return those of the discs that touch an empty square."""
    return discs & around(empty)


def safe_moves(own: int, other: int) -> int:
    """Return the moves that are not on an X-square of an empty corner, and open no corner."""
    empty, open_already = ALL ^ own ^ other, legal_moves(other, own)
    moves = legal_moves(own, other) & ~(X_SQUARES & around(CORNERS & empty))
    return sum(
        move
        for move in squares_in(moves)
        if not legal_moves(*play(move, own, other)) & CORNERS & ~open_already
    )


def stable_on_edges(discs: int, empty: int) -> int:
    """Return those of the discs that are on a full edge, or in a run from a corner along one."""
    stable = 0
    for edge in EDGES:
        if not sum(edge) & empty:
            stable |= sum(edge) & discs
        for squares in (edge, edge[::-1]):
            stable |= sum(takewhile(lambda square: square & discs, squares))
    return stable


def edge_neighbours(square: int) -> int:
    """Return the two squares on either side of an edge square, or 0 for a corner or the inside."""
    for edge in EDGES:
        if square in edge[1:-1]:
            return around(square) & sum(edge) & ~square
    return 0


def is_wedge(square: int, discs: int) -> bool:
    """Return whether an edge square lies between two of these discs."""
    return (edge_neighbours(square) & discs).bit_count() == 2


def unbalanced_edges(discs: int, empty: int) -> Iterator[tuple[int, int]]:
    """Yield each five in a row from a C-square, on an edge that is otherwise empty.

    With it comes the corner next to that C-square.
    """
    for edge in EDGES:
        for squares in (edge, edge[::-1]):
            five = sum(squares[1:6])
            if five & discs == five and sum(edge) & empty == sum(edge) ^ five:
                yield five, squares[0]


def regions(empty: int) -> Iterator[int]:
    """Yield each group of empty squares that touch one another."""
    while empty:
        region, grown = 0, empty & -empty
        while grown != region:
            region, grown = grown, around(grown) & empty
        empty ^= region
        yield region
