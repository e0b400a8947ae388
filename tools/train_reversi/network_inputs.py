"""The network's examples, and the embeddings that count in each, as its kernel would find them."""

import numpy as np
from numba import njit

from core.engines.reversi.kernels import blocks
from core.engines.reversi.kernels.evaluation import MAX_VALUE
from core.engines.reversi.kernels.patterns import MOVES_PER_PHASE, row_contributions
from core.engines.reversi.kernels.state import DISC
from core.engines.reversi.weights import Weights, by_phase
from tools.train_reversi.pattern_features import ROW_TABLE, all_features, mobility, popcount

NETWORK_EXAMPLE = np.dtype(
    [("own", "u8"), ("other", "u8"), ("value", "i2"), ("pattern_value", "i2")]
)
_LANES = len(blocks.INSTANCES)
#: One for each instance of a block, and four that all corners get.
INPUT_COUNT = _LANES + 4
#: What the mover's discs in a row, and the other's, add to each instance's index.
INPUT_TABLE = np.multiply.outer((1, 2), row_contributions(blocks.INSTANCES, _LANES)).astype(
    np.uint16
)
_OFFSETS = np.array([offset for offset, _ in blocks.INSTANCES], np.int32)


def with_pattern_values(examples: np.ndarray, weights: Weights) -> np.ndarray:
    """Return the examples that the network learns from, each with the patterns' value."""
    empties = 64 - np.bitwise_count(examples["own"] | examples["other"])
    is_kept = empties >= blocks.LEAST_EMPTIES
    examples, empties = examples[is_kept], empties[is_kept]
    table = by_phase(weights)
    features = all_features(examples, ROW_TABLE, np.arange(table.shape[1], dtype=np.int32))
    values = table[empties[:, None] // MOVES_PER_PHASE, features].sum(axis=1)
    columns = examples["own"], examples["other"], examples["value"]
    return np.rec.fromarrays([*columns, values.clip(-MAX_VALUE, MAX_VALUE)], NETWORK_EXAMPLE)


@njit(_nrt=False)
def fill_inputs(example: np.void, table: np.ndarray, stored: np.ndarray, inputs: np.ndarray) -> int:
    """Write the indices of an example's embeddings to `inputs`, and return its empty squares."""
    own, other = example["own"], example["other"]
    for lane in range(_LANES):
        inputs[lane] = _OFFSETS[lane]
    for row in range(8):
        ones = table[0, row, (own >> np.uint64(8 * row)) & np.uint64(255)]
        twos = table[1, row, (other >> np.uint64(8 * row)) & np.uint64(255)]
        for lane in range(_LANES):
            inputs[lane] += ones[lane] + twos[lane]
    empties = 64 - popcount(own | other)
    inputs[-4] = blocks.EMPTIES_OFFSET + empties
    inputs[-3] = blocks.OWN_MOBILITY_OFFSET + mobility(own, other)
    inputs[-2] = blocks.OTHER_MOBILITY_OFFSET + mobility(other, own)
    inputs[-1] = blocks.VALUE_OFFSET + (example["pattern_value"] + 64 * DISC) // (2 * DISC)
    for index in range(INPUT_COUNT):
        inputs[index] = stored[np.uint32(inputs[index])]
    return empties
