"""The groups of squares that the evaluation looks at, and where their weights are.

Each way of filling a group has a weight, found by reading the group as a number in base 3: 0 for
an empty square, 1 for the mover's disc, 2 for the other's.
"""

from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

SHAPES = (
    "a1 b1 c1 d1 e1 f1 g1 h1 b2 g2",
    "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2",
    "a1 b1 c1 d1 a2 b2 c2 a3 b3 a4",
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "a1 b2 c3 d4 e5 f6 g7 h8",
    "b1 c2 d3 e4 f5 g6 h7",
    "c1 d2 e3 f4 g5 h6",
    "d1 e2 f3 g4 h5",
)
#: Where each shape's weights begin. After them come those for the number of moves that each side
#: has, and for the number of empty squares.
*STARTS, OWN_MOVES = accumulate((3 ** len(shape.split()) for shape in SHAPES), initial=0)
OTHER_MOVES, EMPTIES, WEIGHTS = OWN_MOVES + 64, OWN_MOVES + 128, OWN_MOVES + 192
#: The game is cut into phases of this many moves, each with its own weights.
PHASE_MOVES = 4
PHASES = 64 // PHASE_MOVES


def images(shape: str) -> list[tuple[int, ...]]:
    """Its squares under each of the board's eight symmetries."""
    points = [(ord(name[0]) - ord("a"), int(name[1]) - 1) for name in shape.split()]
    return [
        tuple((8 * x + y if flipped else 8 * y + x) ^ mirror for x, y in points)
        for flipped in (False, True)
        for mirror in (0, 7, 56, 63)
    ]


#: Each group on the board: where its shape's weights begin, and its squares.
GROUPS = [
    (start, squares)
    for start, shape in zip(STARTS, SHAPES, strict=True)
    for squares in {frozenset(image): image for image in images(shape)[::-1]}.values()
]


def row_numbers(lanes: int) -> NDArray[np.int64]:
    """What the mover's discs add to each group's number: by row, by their bits, and by group."""
    digits = np.zeros((64, lanes), np.int64)
    for lane, (_, squares) in enumerate(GROUPS):
        digits[squares, lane] = 3 ** np.arange(len(squares))
    bits = np.arange(256)[:, None] >> np.arange(8) & 1
    return np.asarray(bits @ digits.reshape(8, 8, lanes))
