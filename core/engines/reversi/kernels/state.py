"""The state of one searching thread, and the scales on which it measures."""

from ctypes import c_int16
from typing import Annotated

from core.engines.compiler.cdata import CStruct, with_fields
from core.engines.reversi.kernels.blocks import INSTANCES, WIDTH

#: What a disc is worth in the evaluation and the transposition table. The solver counts in discs.
DISC = 64
#: For each confidence, ProbCut's margin in tenths of a standard deviation.
PROBCUT_SIGMAS = (10, 15, 20, 26)
#: The confidence of a search without ProbCut.
CERTAIN = len(PROBCUT_SIGMAS)
#: With more entries, the solver loses more time to cache misses than it saves.
LOCAL_TABLE_BITS = 10
LOCAL_TABLE_ENTRIES = 2**LOCAL_TABLE_BITS
LOCAL_ENTRY_WORDS = 4
CORRECTION_CACHE_BITS = 15


@with_fields
class Searcher(CStruct):
    nodes: int
    #: An index of `PROBCUT_SIGMAS`, or `CERTAIN`.
    confidence: int
    #: The address of a word that is not zero once the search is to end. Scores then mean nothing.
    stop_flag: int
    #: The address of the transposition table, and one less than its number of buckets.
    table: int
    bucket_mask: int
    #: Counts the searches, so that what earlier ones have stored is replaced first.
    age: int
    #: The address of the keys of positions that some thread is in. Zero for a thread alone.
    busy: int
    #: The address of this thread's own small transposition table, for the last squares.
    local_table: int
    #: The address of the patterns' weights, and of the network's. Zero there turns the network off.
    weights: int
    network: int
    #: The address of this thread's cache of the network's corrections.
    corrections: int
    #: The network's work space: each block's index, and the inputs of the hidden layer.
    embedding_indices: Annotated[list[int], c_int16 * len(INSTANCES)]
    features: Annotated[list[int], c_int16 * WIDTH]
