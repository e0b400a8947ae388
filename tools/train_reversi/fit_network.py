"""Fitting the network of `kernels/network.py` to what the patterns get wrong, in floats.

It takes a step for each example: by Adagrad for the embeddings, since some are met a million times
as often as others, and by plain gradient descent for the heads. `d_x` is the loss's slope by `x`.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from core.engines.compiler.cdata import aligned_zeros
from core.engines.compiler.constants import ROW_SIZE, WEIGHT_BITS
from core.engines.reversi.kernels import blocks
from core.engines.reversi.kernels.blocks import (
    CORNER_COUNT,
    INSTANCES_PER_CORNER,
    OUTPUT_ROW,
    ROWS_PER_EMBEDDING,
    WIDTH,
)
from core.engines.reversi.kernels.state import DISC
from core.engines.reversi.network_weights import EMBEDDING_STEP, stored_embeddings
from tools.float_rows import (
    add_to_row,
    add_up,
    clipped_relu,
    read_row,
    through_relu,
    write_row,
    zero_row,
)
from tools.train_reversi.network_inputs import INPUT_COUNT, INPUT_TABLE, fill_inputs

Array = np.ndarray
# Chosen for the error on held-back positions.
_EMBEDDING_RATE, _HEAD_RATE = 0.5, 0.002
#: A larger error, in `blocks.ONE`s, counts only as this much: Huber's loss.
_MOST_ERROR = 1.0
#: With fewer empty squares the values scatter more, and so count less.
_FULL_WEIGHT_EMPTIES = 28
_MAX_FEATURE, _NO_CLIPPING = np.float32(blocks.MAX_FEATURE / blocks.ONE), np.float32(1e9)
_SHARED = CORNER_COUNT * INSTANCES_PER_CORNER  # The first of the inputs that all corners get.
_compiled = njit(fastmath=True, error_model="numpy", _nrt=False, forceinline=True)


class Network(NamedTuple):
    embeddings: Array
    heads: Array
    #: For each embedding, Adagrad's sum of the squares of its slopes so far.
    squared_slopes: Array


class _Workspace(NamedTuple):
    inputs: Array
    corners: Array
    features: Array
    d_features: Array
    hidden: Array


def _zeros(*shape: int) -> Array:
    return aligned_zeros(int(np.prod(shape)), np.float32).reshape(shape)


def new_network(seed: int) -> Network:
    """Return random weights. Each embedding is a sum over its discs, so like ones begin alike."""
    random, stored = np.random.default_rng(seed), stored_embeddings()
    embeddings = _zeros(stored.max() + 1, WIDTH)
    by_square = random.uniform(-0.08, 0.08, (8, 8, 3, WIDTH))
    by_square = (by_square + by_square.swapaxes(0, 1)).reshape(64, 3, WIDTH) / np.sqrt(2)
    by_square[:, 0] = 0
    for offset, squares in blocks.INSTANCES[:INSTANCES_PER_CORNER]:
        indices = np.arange(3 ** len(squares))
        embeddings[stored[offset + indices]] = sum(
            by_square[square, indices // 3**power % 3] for power, square in enumerate(squares)
        )
    embeddings[stored[blocks.EMPTIES_OFFSET : blocks.OWN_MOBILITY_OFFSET]] = 0.2
    heads = _zeros(blocks.HEADS, blocks.HEAD_ROWS, ROW_SIZE)
    heads[:, :WIDTH] = random.uniform(-1, 1, (WIDTH, ROW_SIZE)) / np.sqrt(WIDTH)
    heads[:, OUTPUT_ROW] = random.uniform(-0.2, 0.2, ROW_SIZE)
    return Network(embeddings, heads, np.ones(len(embeddings), np.float32))


def fit(examples: Array, epochs: int, seed: int) -> Network:
    """Return a network that is fitted from random weights. The rates fall evenly to zero."""
    random, network = np.random.default_rng(seed), new_network(seed)
    for epoch in range(epochs):
        rates = 1 - epoch / epochs, 1 - (epoch + 1) / epochs
        _run(network, examples[random.permutation(len(examples))], *rates)
    return network


def errors(network: Network, examples: Array) -> Array:
    """Return by how many discs the corrected value of each example is too high."""
    return _run(network, examples, 0.0, 0.0)


def to_integers(network: Network) -> dict[str, Array]:
    """Return the arrays of the network's file."""
    steps = np.rint(network.embeddings * blocks.ONE / EMBEDDING_STEP)
    heads = network.heads * 2**WEIGHT_BITS
    heads[:, WIDTH] = network.heads[:, WIDTH] * blocks.ONE + 0.5  # The kernel's shift rounds down.
    pairs = heads[:, :WIDTH].reshape(blocks.HEADS, -1, 2, ROW_SIZE)
    heads[:, :WIDTH] = pairs.swapaxes(2, 3).reshape(blocks.HEADS, WIDTH, ROW_SIZE)
    return {
        "embeddings": steps.clip(-127, 127).astype(np.int8),
        "heads": np.rint(heads).clip(-32767, 32767).astype(np.int16),
    }


def _run(network: Network, examples: Array, first_rate: float, last_rate: float) -> Array:
    inputs = np.zeros(INPUT_COUNT, np.int32)
    work = _Workspace(inputs, _zeros(CORNER_COUNT, WIDTH), *map(_zeros, (WIDTH, WIDTH, ROW_SIZE)))
    found, stored = np.zeros(len(examples), np.float32), stored_embeddings().astype(np.int32)
    _run_epoch(network, examples, INPUT_TABLE, stored, work, found, first_rate, last_rate)
    return found


@_compiled
def _forward(embeddings: Array, head: Array, work: _Workspace) -> float:
    for part in range(ROWS_PER_EMBEDDING):
        shared, features = zero_row(), zero_row()
        for index in range(_SHARED, INPUT_COUNT):
            shared += read_row(embeddings, work.inputs[index] * ROWS_PER_EMBEDDING + part)
        for corner in range(CORNER_COUNT):
            row = shared
            for index in range(corner * INSTANCES_PER_CORNER, (corner + 1) * INSTANCES_PER_CORNER):
                row += read_row(embeddings, work.inputs[index] * ROWS_PER_EMBEDDING + part)
            row = clipped_relu(row, _MAX_FEATURE)
            write_row(work.corners, corner * ROWS_PER_EMBEDDING + part, row)
            features += row
        write_row(work.features, part, features)
    hidden = read_row(head, WIDTH)
    for index in range(WIDTH):
        hidden += read_row(head, index) * work.features[index]
    write_row(work.hidden, 0, clipped_relu(hidden, _NO_CLIPPING))
    return add_up(read_row(work.hidden, 0) * read_row(head, OUTPUT_ROW))


@_compiled
def _update_head(head: Array, work: _Workspace, d_output: np.float32, rate: np.float32) -> None:
    """Take a step, and fill in `d_features`."""
    hidden = read_row(work.hidden, 0)
    d_hidden = through_relu(read_row(head, OUTPUT_ROW) * d_output, hidden, _NO_CLIPPING)
    step = d_hidden * -rate
    add_to_row(head, OUTPUT_ROW, hidden * (d_output * -rate))
    add_to_row(head, WIDTH, step)
    for index in range(WIDTH):
        work.d_features[index] = add_up(read_row(head, index) * d_hidden)
        add_to_row(head, index, step * work.features[index])


@_compiled
def _adagrad_step(
    network: Network, embedding: int, slopes: Array, square: np.float32, rate: np.float32
) -> None:
    network.squared_slopes[embedding] += square
    step = -rate / np.sqrt(network.squared_slopes[embedding])
    for part in range(ROWS_PER_EMBEDDING):
        row = embedding * ROWS_PER_EMBEDDING + part
        add_to_row(network.embeddings, row, read_row(slopes, part) * step)


@_compiled
def _update_embeddings(network: Network, work: _Workspace, rate: np.float32) -> None:
    """Take a step. Each corner's features are replaced by their slopes."""
    for corner in range(CORNER_COUNT):
        first_row, square = corner * ROWS_PER_EMBEDDING, np.float32(0)
        for part in range(ROWS_PER_EMBEDDING):
            features = read_row(work.corners, first_row + part)
            slope = through_relu(read_row(work.d_features, part), features, _MAX_FEATURE)
            write_row(work.corners, first_row + part, slope)
            square += add_up(slope * slope)
        for index in range(corner * INSTANCES_PER_CORNER, (corner + 1) * INSTANCES_PER_CORNER):
            _adagrad_step(network, work.inputs[index], work.corners[corner], square, rate)
        for index in range(_SHARED, INPUT_COUNT):
            _adagrad_step(network, work.inputs[index], work.corners[corner], square, rate)


@njit(fastmath=True, error_model="numpy")
def _run_epoch(
    network: Network,
    examples: Array,
    input_table: Array,
    stored: Array,
    work: _Workspace,
    found: Array,
    first_rate: float,
    last_rate: float,
) -> None:
    """Write each example's error to `found`, and learn from it at a rate that changes evenly."""
    for index in range(len(examples)):
        example = examples[index]
        empties = fill_inputs(example, input_table, stored, work.inputs)
        head = network.heads[empties // blocks.MOVES_PER_HEAD]
        wanted = (example["value"] - example["pattern_value"]) / blocks.ONE
        error = _forward(network.embeddings, head, work) - wanted
        found[index] = error * blocks.ONE / DISC
        rate = first_rate + (last_rate - first_rate) * index / len(examples)
        if rate:
            weight = min(empties / _FULL_WEIGHT_EMPTIES, 1)
            d_output = np.float32(weight * max(-_MOST_ERROR, min(error, _MOST_ERROR)))
            _update_head(head, work, d_output, np.float32(_HEAD_RATE * rate))
            _update_embeddings(network, work, np.float32(_EMBEDDING_RATE * min(2 * rate, 1)))
