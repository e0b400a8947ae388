"""A small network in integers, which corrects the patterns' value.

A sum of weights cannot say that an edge is weak only while a diagonal is open. The network can:

1. For each corner, it adds up the embeddings of that corner's blocks, and four that all corners
   get. After a ReLU, those are the corner's *features*.
2. It adds up the four corners' features, so that mirror images have the same value.
3. From that sum, a hidden layer and an output give the correction.

It takes several times as long as the patterns, so it is asked only where it could matter, which
is known as lazy evaluation.
"""

from typing import Annotated, Any

import numpy as np

from core.engines.compiler.constants import WEIGHT_BITS
from core.engines.compiler.intrinsics import (
    Builder,
    intrinsic,
    popcount,
    shift_right_logical,
    shorts_at,
    words_at,
)
from core.engines.compiler.kernel import Shorts, inline, kernel
from core.engines.compiler.rows import (
    add_up,
    apply_layer,
    clipped_relu,
    multiply_pairs,
    read_row,
    write_row,
    zero_row,
)
from core.engines.compiler.tables import constant_table
from core.engines.compiler.vectors import Vector
from core.engines.reversi.kernels import blocks
from core.engines.reversi.kernels.blocks import INSTANCES, INSTANCES_PER_CORNER, ROWS_PER_EMBEDDING
from core.engines.reversi.kernels.evaluation import MAX_VALUE, evaluate
from core.engines.reversi.kernels.moves import count_empties, legal_moves
from core.engines.reversi.kernels.patterns import row_contributions
from core.engines.reversi.kernels.state import CORRECTION_CACHE_BITS, DISC, Searcher
from core.engines.reversi.kernels.table import hash_key

#: Further than this from the search's window, the correction seldom changes anything.
_LAZY_MARGIN = 6 * DISC
_NO_CLIPPING = 2**15 - 1
#: A cache entry has the value, made positive, in place of these low bits of the position's key.
_VALUE_MASK = 2**14 - 1
_UNSIGNED = 2**16 - 1  # An index is read as a signed number.
_LANES = len(INSTANCES)
#: The index of each instance's configuration.
BlockIndices = Annotated[Any, Vector(_LANES, 16)]
_row_contribution = constant_table(
    "block_row_contributions",
    row_contributions(INSTANCES, _LANES).reshape(-1, _LANES).astype(np.uint16),
    BlockIndices,
)
_offsets = constant_table(
    "block_offsets", np.array([[offset for offset, _ in INSTANCES]], np.uint16), BlockIndices
)


@inline
def leaf_value(searcher: Searcher, own: int, other: int, legal: int, alpha: int, beta: int) -> int:
    """Return the corrected value, or far from the window a bound that allows for the correction.

    The bound may be stored, and read by a later search with another window.
    """
    value = evaluate(searcher, own, other, legal)
    if not searcher.network:
        return value
    if value - _LAZY_MARGIN >= beta:
        return value - _LAZY_MARGIN
    if value + _LAZY_MARGIN <= alpha:
        return value + _LAZY_MARGIN
    return _corrected(searcher, own, other, value)


@inline
def refine(searcher: Searcher, own: int, other: int, value: int, alpha: int, beta: int) -> int:
    """Return the patterns' `value` with the network's correction, if it is near the window."""
    if searcher.network and alpha - _LAZY_MARGIN < value < beta + _LAZY_MARGIN:
        return _corrected(searcher, own, other, value)
    return value


@kernel
def _corrected(searcher: Searcher, own: int, other: int, value: int) -> int:
    """Return the corrected value, from the cache if it is there."""
    key, cache = hash_key(own, other), words_at(searcher.corrections)
    slot = shift_right_logical(key, 64 - CORRECTION_CACHE_BITS)
    if not _is_entry_for(cache[slot], key):
        own_moves = popcount(legal_moves(own, other))
        other_moves = popcount(legal_moves(other, own))
        is_over = own_moves + other_moves == 0
        if is_over or count_empties(own, other) < blocks.LEAST_EMPTIES:
            return value
        value += _correction(searcher, own, other, value, own_moves, other_moves)
        cache[slot] = _make_entry(key, max(-MAX_VALUE, min(value, MAX_VALUE)))
    return _value_of(cache[slot])


@inline
def _make_entry(key: int, value: int) -> int:
    return key & ~_VALUE_MASK | (value + MAX_VALUE)


@inline
def _is_entry_for(entry: int, key: int) -> bool:
    return (entry ^ key) & ~_VALUE_MASK == 0


@inline
def _value_of(entry: int) -> int:
    return (entry & _VALUE_MASK) - MAX_VALUE


@inline
def _correction(
    searcher: Searcher, own: int, other: int, value: int, own_moves: int, other_moves: int
) -> int:
    weights, empties = shorts_at(searcher.network), count_empties(own, other)
    indices = searcher.embedding_indices
    _write_indices(indices, _block_indices(own, other))
    value_step = (value + 64 * DISC) // (2 * DISC)
    for part in range(ROWS_PER_EMBEDDING):
        shared = read_row(weights, _row_of(blocks.EMPTIES_OFFSET + empties, part))
        shared += read_row(weights, _row_of(blocks.OWN_MOBILITY_OFFSET + own_moves, part))
        shared += read_row(weights, _row_of(blocks.OTHER_MOBILITY_OFFSET + other_moves, part))
        shared += read_row(weights, _row_of(blocks.VALUE_OFFSET + value_step, part))
        features = zero_row()
        for first in range(0, _LANES, INSTANCES_PER_CORNER):
            corner = shared
            for lane in range(first, first + INSTANCES_PER_CORNER):
                corner += read_row(weights, _row_of(indices[lane] & _UNSIGNED, part))
            features += clipped_relu(corner, blocks.MAX_FEATURE)
        write_row(searcher.features, part, features)
    head = blocks.FIRST_HEAD + empties // blocks.MOVES_PER_HEAD * blocks.HEAD_ROWS
    hidden = clipped_relu(apply_layer(weights, head, searcher.features, blocks.WIDTH), _NO_CLIPPING)
    products = multiply_pairs(hidden, read_row(weights, head + blocks.OUTPUT_ROW))
    return add_up(products) >> WEIGHT_BITS


@inline
def _row_of(embedding: int, part: int) -> int:
    return embedding * ROWS_PER_EMBEDDING + part


@inline
def _block_indices(own: int, other: int) -> BlockIndices:
    """Return every instance's embedding at once, by adding up what each row contributes."""
    ones, twos = _row_contribution(own & 0xFF), _row_contribution(other & 0xFF)
    for row in range(1, 8):
        ones += _row_contribution(256 * row + ((own >> (8 * row)) & 0xFF))
        twos += _row_contribution(256 * row + ((other >> (8 * row)) & 0xFF))
    return _offsets(0) + ones + twos + twos


@intrinsic
def _write_indices(builder: Builder, target: Shorts, indices: BlockIndices) -> None:
    """Store the lanes. Taking them from the vector one by one, in a loop, is four times as slow."""
    builder.store(indices, builder.bitcast(target, indices.type.as_pointer()), align=2)
