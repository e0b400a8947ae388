"""What a searching thread carries with it, and the scales on which it measures."""

from ctypes import c_int8, c_int16, c_int64
from typing import Annotated

from core.engines.compiler.cdata import CStruct, with_fields

#: A line is read this far each way: the rest of a five, and the point beyond that.
REACH = 5
STRIDE = 32
CELLS = STRIDE * STRIDE
MAX_POINTS = 400
MAX_PLIES = 100
_CHANGES_A_MOVE = 8 * REACH + 1

#: What counts for a side: five or more, exactly five, or exactly five with Renju's fouls.
FIVE_OR_MORE, EXACTLY_FIVE, WITH_FOULS = range(3)

#: One in the natural logarithm of odds. Values, surprises and depths all count in parts of it.
UNIT = 128
#: A proved win is worth this, less the plies to the five. No guess comes near `MIN_WIN`.
WIN, MIN_WIN = 30_000, 29_000
MAX_DEPTH = 63 * UNIT
#: A kernel that finds a move answers with its value above these bits, and its cell in them.
CELL_BITS = 10
CELL_MASK = CELLS - 1

#: The network is a table with rows of so many weights. See `network`.
LAYER_SIZE = 32
SHAPE_PAIRS = 256
HIDDEN_LAYER, POLICY_LAYER, VALUE_LAYER = 0, LAYER_SIZE + 1, 2 * (LAYER_SIZE + 1)
HEAD_ROWS = VALUE_LAYER + 2
ROWS = SHAPE_PAIRS + 2 * HEAD_ROWS
WEIGHT_BITS = 12


@with_fields
class Searcher(CStruct):
    #: For each side and cell, the threat that a stone there would make.
    threats: Annotated[list[int], c_int8 * (2 * CELLS)]
    #: For each ply, the sum of the cells' features. Those up to `summed` are in order.
    sums: Annotated[list[int], c_int16 * (LAYER_SIZE * (MAX_PLIES + 1))]
    #: The network's two inner layers, as of the last evaluation.
    layers: Annotated[list[int], c_int16 * (2 * LAYER_SIZE)]
    #: For each direction its 64 lines, with two bits a point: empty, black, white or off the board.
    lines: Annotated[list[int], c_int64 * (4 * 64)]
    #: For each cell, the shape that a stone would make in each direction: Black's, then White's.
    shapes: Annotated[list[int], c_int64 * CELLS]
    #: For each ply and side, how many threats there are of each kind.
    threat_counts: Annotated[list[int], c_int64 * (2 * (MAX_PLIES + 1))]
    #: What each move did to the cells, in two words a cell, and where each ply's part begins.
    changes: Annotated[list[int], c_int64 * (2 * _CHANGES_A_MOVE * (MAX_PLIES + 1))]
    first_change: Annotated[list[int], c_int64 * (MAX_PLIES + 2)]
    #: For each ply, room for its moves.
    moves: Annotated[list[int], c_int64 * (MAX_POINTS * (MAX_PLIES + 1))]
    #: The cells that the root is not to play.
    barred: Annotated[list[int], c_int8 * CELLS]
    #: For each side, `FIVE_OR_MORE`, `EXACTLY_FIVE` or `WITH_FOULS`.
    rules: Annotated[list[int], c_int64 * 2]
    #: For each side and cell, how well a stone there has done.
    history: Annotated[list[int], c_int16 * (2 * CELLS)]
    width: int
    height: int
    side: int
    ply: int
    summed: int
    key: int
    #: The ply at which a pass was last made.
    passed_at: int
    #: How many fours in a row it can foresee where the search ends.
    fours: int
    #: The count of nodes at which the present search for fours is given up.
    patience: int
    #: The best that the root has found so far, for when it is cut short.
    found: int
    nodes: int
    #: The address of a word that is not zero once the search is to end. Values then mean nothing.
    stop: int
    #: The address of the hash table, and one less than its number of buckets.
    table: int
    buckets: int
    #: Counts the searches, so that what earlier ones have stored gives way first.
    age: int
    weights: int
