"""The patterns that the evaluation looks at, and where their weights are.

A pattern is a group of squares, such as an edge. Its rotations and reflections on the board are
its instances, which share its weights. Each configuration of discs in a pattern has a weight, whose
index is the squares read as a number in base 3: 0 for empty, 1 for the mover, 2 for the other.
"""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

Squares = tuple[int, ...]
#: An instance on the board: where its pattern's weights begin, and its squares.
Instance = tuple[int, Squares]

PATTERNS = (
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
#: Where each pattern's weights begin. After them come 64 weights each for the mover's number of
#: moves, the other's, and the number of empty squares.
*PATTERN_OFFSETS, OWN_MOBILITY_OFFSET = accumulate(
    (3 ** len(pattern.split()) for pattern in PATTERNS), initial=0
)
OTHER_MOBILITY_OFFSET = OWN_MOBILITY_OFFSET + 64
EMPTIES_OFFSET = OTHER_MOBILITY_OFFSET + 64
WEIGHTS_PER_PHASE = EMPTIES_OFFSET + 64
#: The game is cut into phases of this many moves, each with its own weights.
MOVES_PER_PHASE = 4
PHASES = 64 // MOVES_PER_PHASE


def symmetric_images(pattern: str) -> list[Squares]:
    """Return a pattern's squares under each of the board's eight symmetries, the identity first."""
    points = [(ord(name[0]) - ord("a"), int(name[1]) - 1) for name in pattern.split()]
    # The xor of a square with 7 mirrors its column, and with 56 its row.
    return [
        tuple((8 * x + y if transposed else 8 * y + x) ^ mirror for x, y in points)
        for transposed in (False, True)
        for mirror in (0, 7, 56, 63)
    ]


def _instances(pattern: str) -> list[Squares]:
    """Return a pattern's images. Of those that cover the same squares, only the first counts."""
    return list({frozenset(image): image for image in symmetric_images(pattern)[::-1]}.values())


INSTANCES: list[Instance] = [
    (offset, squares)
    for offset, pattern in zip(PATTERN_OFFSETS, PATTERNS, strict=True)
    for squares in _instances(pattern)
]


def row_contributions(instances: Sequence[Instance], lanes: int) -> NDArray[np.int64]:
    """Return what the mover's discs in one row add to each instance's index.

    The axes are the row, its discs as a byte, and the instance, padded with zeros to `lanes`.
    """
    place_values = np.zeros((64, lanes), np.int64)
    for lane, (_, squares) in enumerate(instances):
        place_values[squares, lane] = 3 ** np.arange(len(squares))
    bits_of_byte = (np.arange(256)[:, None] >> np.arange(8)) & 1
    return np.asarray(bits_of_byte @ place_values.reshape(8, 8, lanes))
