"""The state of one searching thread: its own board, and its part in the search."""

from ctypes import c_int8, c_int16, c_int32, c_int64
from typing import Annotated

from core.engines.compiler.cdata import CStruct, with_fields
from core.engines.compiler.constants import ROW_SIZE
from core.engines.k_in_a_row.kernels.constants import (
    CELLS,
    DIRECTIONS,
    LINES_PER_DIRECTION,
    MAX_PLIES,
    MAX_POINTS,
    REACH,
    STRIDE,
)
from core.engines.k_in_a_row.kernels.tuning import Tuning

EVAL_CACHE_ENTRIES = 2**16
_CHANGES_PER_MOVE = 2 * REACH * DIRECTIONS + 1


@with_fields
class Searcher(CStruct):
    #: For each side and cell, the threat that a stone there would make. See `threats`.
    threats: Annotated[list[int], c_int8 * (2 * CELLS)]
    #: For each cell, its features and its context, as of `described_key`. See `features`.
    features: Annotated[list[int], c_int16 * (ROW_SIZE * CELLS)]
    contexts: Annotated[list[int], c_int16 * (ROW_SIZE * CELLS)]
    #: The sum of all features, and that of all contexts.
    board_sums: Annotated[list[int], c_int16 * (2 * ROW_SIZE)]
    #: For each two rows of the board, the sum of their features.
    partial_sums: Annotated[list[int], c_int16 * (ROW_SIZE * STRIDE // 2)]
    #: The outputs of the layer that was last applied to those sums.
    hidden: Annotated[list[int], c_int16 * ROW_SIZE]
    #: For each cell, the shapes that its features were computed from.
    feature_shapes: Annotated[list[int], c_int32 * CELLS]
    #: For each direction, its lines of stones. See `lines`.
    lines: Annotated[list[int], c_int64 * (DIRECTIONS * LINES_PER_DIRECTION)]
    #: For each cell, the shapes that a stone of either side would make there. See `shapes`.
    shapes: Annotated[list[int], c_int32 * CELLS]
    #: For each ply and side, how many threats there are of each kind.
    threat_counts: Annotated[list[int], c_int64 * (2 * (MAX_PLIES + 1))]
    #: What each move did to the cells, and where each ply's part of that begins. See `changes`.
    changes: Annotated[list[int], c_int64 * (_CHANGES_PER_MOVE * (MAX_PLIES + 1))]
    first_change: Annotated[list[int], c_int64 * (MAX_PLIES + 2)]
    #: For each ply, room for its list of moves.
    moves: Annotated[list[int], c_int64 * (MAX_POINTS * (MAX_PLIES + 1))]
    #: For each cell, whether the root is not to play it.
    excluded: Annotated[list[int], c_int8 * CELLS]
    #: For each side, `FIVE_OR_MORE`, `EXACTLY_FIVE` or `WITH_FOULS`.
    rules: Annotated[list[int], c_int64 * 2]
    #: For each side and cell, how often a stone there has caused a cutoff. See `history`.
    history: Annotated[list[int], c_int16 * (2 * CELLS)]
    #: Static evaluations that have been computed, by their positions' keys.
    eval_cache: Annotated[list[int], c_int64 * EVAL_CACHE_ENTRIES]
    width: int
    height: int
    #: The side to move.
    side: int
    #: The number of moves made since the root.
    ply: int
    #: The key of the position that `features` and `contexts` describe.
    described_key: int
    #: The position's Zobrist hash.
    key: int
    #: The ply at which a pass was last made.
    passed_at: int
    #: How many fours in a row a search for a VCF may play.
    vcf_depth: int
    #: The count of nodes at which the present search for a VCF is given up, and that for a VCT.
    vcf_node_limit: int
    vct_node_limit: int
    #: The xor of the position's key and its twin's, or zero if it has none. See `vct`.
    twin_difference: int
    #: The best scored move that the root has so far, or zero. It is read if the search is cut off.
    root_best: int
    nodes: int
    #: The address of a word that is not zero once the search is to end. Values then mean nothing.
    stop_flag: int
    #: The address of the transposition table, and one less than its number of buckets.
    table: int
    bucket_mask: int
    #: Counts the searches, so that what earlier ones have stored is replaced first.
    age: int
    #: The address of the network's weights.
    weights: int
    tuning: Tuning
