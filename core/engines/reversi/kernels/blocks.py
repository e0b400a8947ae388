"""The blocks of squares that the network looks at, and where its weights are.

A block is a pattern as it is seen from one corner. Each configuration of its discs has an
*embedding*: `WIDTH` weights, where a pattern has one. All four corners share them.
"""

from itertools import accumulate

from core.engines.compiler.constants import ROW_SIZE
from core.engines.reversi.kernels.patterns import Instance, Squares, symmetric_images

#: As seen from a1. Compact ones predict better than whole rows. Their indices must fit 16 bits.
BLOCKS = (
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
    "a1 b1 c1 d1 a2 b2 c2 d2",
    "c1 d1 e1 f1 c2 d2 e2 f2",
    "b2 c2 d2 e2 b3 c3 d3 e3",
    "c3 d3 e3 f3 c4 d4 e4 f4",
    "a1 b1 c1 d1 e1 f1 g1 h1",
    "a1 b2 c3 d4 e5 f6 g7 h8",
    "b1 c2 d3 e4 f5 g6 h7",
    "f1 e2 d3 c4 b5 a6",
    "e1 d2 c3 b4 a5",
)
CORNER_COUNT = 4
#: Where each block's embeddings begin. After them come 64 each for the number of empty squares,
#: the mover's number of moves, the other's, and the patterns' value in steps of two discs.
*BLOCK_OFFSETS, EMPTIES_OFFSET = accumulate(
    (3 ** len(block.split()) for block in BLOCKS), initial=0
)
OWN_MOBILITY_OFFSET = EMPTIES_OFFSET + 64
OTHER_MOBILITY_OFFSET = OWN_MOBILITY_OFFSET + 64
VALUE_OFFSET = OTHER_MOBILITY_OFFSET + 64
EMBEDDINGS = VALUE_OFFSET + 64

#: The weights are a table of rows. An embedding takes so many.
ROWS_PER_EMBEDDING = 2
WIDTH = ROWS_PER_EMBEDDING * ROW_SIZE
#: After the embeddings, each phase of the game has a head. That is the hidden layer, with a row for
#: each feature and one of biases, and then the output's row.
FIRST_HEAD = EMBEDDINGS * ROWS_PER_EMBEDDING
OUTPUT_ROW = WIDTH + 1
HEAD_ROWS = OUTPUT_ROW + 1
MOVES_PER_HEAD = 8
HEADS = 64 // MOVES_PER_HEAD
TABLE_ROWS = FIRST_HEAD + HEADS * HEAD_ROWS
#: With fewer empty squares the network is neither trained nor asked, since solving is quicker.
LEAST_EMPTIES = 8
#: What the kernels' integers count as 1. An output of 1 is so many of the search's units: 8 discs.
ONE = 512
#: A corner's features are clipped here.
MAX_FEATURE = 2 * ONE


def images_at(corner: int, block: str) -> list[Squares]:
    """Return a block's squares as seen from a corner, and their mirror image in its diagonal."""
    return symmetric_images(block)[corner::CORNER_COUNT]


def _instances_at(corner: int, block: str) -> list[Squares]:
    squares, mirrored = images_at(corner, block)
    return [squares] if set(squares) == set(mirrored) else [squares, mirrored]


#: Corner by corner.
INSTANCES: list[Instance] = [
    (offset, squares)
    for corner in range(CORNER_COUNT)
    for offset, block in zip(BLOCK_OFFSETS, BLOCKS, strict=True)
    for squares in _instances_at(corner, block)
]
INSTANCES_PER_CORNER = len(INSTANCES) // CORNER_COUNT
