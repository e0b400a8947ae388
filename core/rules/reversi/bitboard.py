"""Reversi on bitboards: a set of squares is an integer, with a1 as bit 0 and h8 as bit 63.

A single square is the set that holds it alone. `own` is always the side to move.
"""

from collections.abc import Iterator

from core.rules.grid import Grid, Point

GRID = Grid(8, 8)
ALL = (1 << 64) - 1
#: All squares but those of the a column, and of the h column.
_NOT_A, _NOT_H = 0xFEFEFEFEFEFEFEFE, 0x7F7F7F7F7F7F7F7F
NOT_A_OR_H = _NOT_A & _NOT_H


def square_at(point: Point) -> int:
    return 1 << (8 * point.row + point.column)


def point_of(square: int) -> Point:
    return GRID.points[square.bit_length() - 1]


def squares_in(squares: int) -> Iterator[int]:
    """Yield each square of a set, from a1 to h8."""
    while squares:
        lowest = squares & -squares
        squares ^= lowest
        yield lowest


def around(squares: int) -> int:
    """Return these squares and all that touch them, also diagonally."""
    row = squares | (squares << 1 & _NOT_A) | (squares >> 1 & _NOT_H)
    return (row | row << 8 | row >> 8) & ALL


def _rays_from(point: Point) -> Iterator[tuple[int, ...]]:
    for across in (-1, 0, 1):
        for down in (-1, 0, 1):
            ray, column, row = [], point.column + across, point.row + down
            while (across or down) and 0 <= column < 8 and 0 <= row < 8:
                ray.append(1 << (8 * row + column))
                column, row = column + across, row + down
            if len(ray) > 1:
                yield tuple(ray)


#: From each square, the lines outwards that are long enough to flip a disc.
RAYS = {square_at(point): tuple(_rays_from(point)) for point in GRID.points}


def legal_moves(own: int, other: int) -> int:
    """Return the squares on which a disc would flip something."""
    # All runs of the other's discs are walked at once, from every own disc in each direction.
    # A run that crossed the a or h column would wrap round to the next row.
    inner = other & NOT_A_OR_H
    reached = 0
    for step, bridge in ((1, inner), (7, inner), (8, other), (9, inner)):
        run = own << step & bridge
        while run:
            run <<= step
            reached |= run
            run &= bridge
        run = own >> step & bridge
        while run:
            run >>= step
            reached |= run
            run &= bridge
    return reached & (ALL ^ own ^ other)


def flips(move: int, own: int, other: int) -> int:
    """Return the discs that a disc on the empty square `move` turns over."""
    flipped = 0
    for ray in RAYS[move]:
        if ray[0] & other:
            run = 0
            for square in ray:
                if not square & other:
                    if square & own:
                        flipped |= run
                    break
                run |= square
    return flipped


def play(move: int, own: int, other: int) -> tuple[int, int]:
    """Return the board after a legal move, seen from the side that moves next."""
    flipped = flips(move, own, other)
    return other ^ flipped, own | flipped | move


def final_difference(own: int, other: int) -> int:
    """Return the margin of a finished game. Empty squares go to the winner."""
    lead = own.bit_count() - other.bit_count()
    empties = 64 - (own | other).bit_count()
    if lead == 0:
        return 0
    return lead + empties if lead > 0 else lead - empties
