"""The weights as they are fitted, and as the engine reads them.

Each table of weights is the sum of parts that are shared in different ways: by both games, or by
all pairs with the same black or white shape. So a rare pair still learns from those like it.
"""

import numpy as np

from core.engines.compiler.constants import ROW_SIZE, WEIGHT_BITS
from core.engines.k_in_a_row.kernels import layout
from core.engines.k_in_a_row.kernels.constants import UNIT
from core.engines.k_in_a_row.kernels.layout import FIRST_HEAD, HEAD_ROWS, NARROW, WIDE
from core.engines.k_in_a_row.weights import Weights

Parts = dict[str, np.ndarray]
# A part is shared along each axis of length 1. The first axis is the game. Then come the block and
# White's and Black's shapes for a pair, and the side and the row for a head.
_PAIRS, _HEADS = (2, 3, 16, 16), (2, 2, HEAD_ROWS)
_PAIR_PARTS = {
    "pair": (1, 3, 16, 16),
    "white": (1, 3, 16, 1),
    "black": (1, 3, 1, 16),
    "game": _PAIRS,
}
_HEAD_PARTS = {"head": (1, 2, HEAD_ROWS), "game_head": _HEADS}
#: Each layer's first row in a head, with its number of inputs.
_LAYERS = {
    layout.VALUE_FIRST: WIDE,
    layout.VALUE_SECOND: NARROW,
    layout.POLICY_FIRST: WIDE,
    layout.POLICY_FEATURES: NARROW,
    layout.POLICY_CONTEXT: NARROW,
}
#: The first layers read sums over a hundred cells, so they take smaller steps than the others.
_HEAD_SCALE = np.ones((HEAD_ROWS, 1), np.float32)
for _first_row in (layout.VALUE_FIRST, layout.POLICY_FIRST):
    _HEAD_SCALE[_first_row : _first_row + WIDE] = 0.1


def untrained(seed: int) -> Parts:
    """Return small random weights."""
    random = np.random.default_rng(seed)
    deviations = {"white": 0.05, "black": 0.05, "head": 0.15}
    return {
        name: random.normal(0, deviations.get(name, 0), (*shape, ROW_SIZE)).astype(np.float32)
        for name, shape in (_PAIR_PARTS | _HEAD_PARTS).items()
    }


def sum_parts(parts: Parts) -> np.ndarray:
    """Return each game's table in floats."""
    pairs = sum(parts[name] for name in _PAIR_PARTS).reshape(2, FIRST_HEAD, ROW_SIZE)
    pairs[:, layout.FEATURE_ROWS] = 0  # The engine relies on a dead line adding nothing.
    heads = sum(parts[name] for name in _HEAD_PARTS) * _HEAD_SCALE
    return np.concatenate([pairs, heads.reshape(2, -1, ROW_SIZE)], axis=1)


def split_gradient(d_tables: np.ndarray) -> Parts:
    """Return each part's gradient, from that of the tables which `sum_parts` has made."""
    d_pairs = d_tables[:, :FIRST_HEAD].copy()
    d_pairs[:, layout.FEATURE_ROWS] = 0
    d_pairs = d_pairs.reshape(*_PAIRS, ROW_SIZE)
    d_heads = d_tables[:, FIRST_HEAD:].reshape(*_HEADS, ROW_SIZE) * _HEAD_SCALE
    return {
        name: gradient.sum(tuple(axis for axis, length in enumerate(shape) if length == 1))
        for gradient, shapes in ((d_pairs, _PAIR_PARTS), (d_heads, _HEAD_PARTS))
        for name, shape in shapes.items()
    }


def quantise(parts: Parts) -> Weights:
    """Return the weights as the engine reads them, in 16-bit integers.

    That moves a chance by about 0.007 (root mean square), where the error of the fit is 0.16.
    A weight that does not fit is clipped, as one gate of the shipped weights is.
    """
    tables = sum_parts(parts)
    tables[:, : layout.GATE_ROWS] *= UNIT
    tables[:, layout.GATE_ROWS : FIRST_HEAD] *= 2**layout.GATE_BITS
    # The engine rounds a product down, by a half on average. The row that is added makes up for it.
    tables[:, layout.CONTEXT_ROWS : layout.GATE_ROWS] += 0.5
    for table in tables:
        for head in table[FIRST_HEAD:].reshape(2, HEAD_ROWS, ROW_SIZE):
            _scale_head(head)
    return np.rint(tables).clip(-32767, 32767).astype(np.int16)


def _scale_head(head: np.ndarray) -> None:
    for first_row, inputs in _LAYERS.items():
        rows, biases = head[first_row : first_row + inputs], head[first_row + inputs]
        interleaved = rows.reshape(-1, 2, ROW_SIZE).swapaxes(1, 2).reshape(rows.shape)
        rows[:] = interleaved * 2**WEIGHT_BITS
        biases[:] = biases * UNIT + 0.5
    head[layout.VALUE_OUTPUT] *= 2**WEIGHT_BITS
    head[layout.VALUE_OUTPUT + 1] *= UNIT
