"""The weights that count in each example, as the evaluation would find them.

The functions get their tables as arguments, since Numba would copy a large global into its code.
"""

import numpy as np
from numba import njit

from core.engines.reversi.kernels.patterns import (
    EMPTIES_OFFSET,
    INSTANCES,
    OTHER_MOBILITY_OFFSET,
    OWN_MOBILITY_OFFSET,
    row_contributions,
)

#: One for each instance of a pattern, two for mobility, and one for the empty squares.
FEATURE_COUNT = len(INSTANCES) + 3
#: What the mover's discs in a row, and the other's, add to each instance's index.
ROW_TABLE = np.multiply.outer((1, 2), row_contributions(INSTANCES, len(INSTANCES))).astype(np.int32)
_OFFSETS = np.array([offset for offset, _ in INSTANCES], np.int32)
_INNER_COLUMNS = np.uint64(0x7E7E7E7E7E7E7E7E)


@njit
def popcount(bits: np.uint64) -> int:
    count = 0
    while bits:
        bits &= bits - np.uint64(1)
        count += 1
    return count


@njit
def mobility(own: np.uint64, other: np.uint64) -> int:
    beyond_runs = np.uint64(0)
    for shift in (np.uint64(1), np.uint64(7), np.uint64(8), np.uint64(9)):
        flippable = other if shift == 8 else other & _INNER_COLUMNS
        up, down = (own << shift) & flippable, (own >> shift) & flippable
        for _ in range(5):
            up |= (up << shift) & flippable
            down |= (down >> shift) & flippable
        beyond_runs |= (up << shift) | (down >> shift)
    return popcount(beyond_runs & ~(own | other))


@njit
def fill_features(
    example: np.void, row_table: np.ndarray, stored_indices: np.ndarray, features: np.ndarray
) -> int:
    """Write the indices of an example's weights to `features`, and return its empty squares."""
    own, other = example["own"], example["other"]
    for instance in range(len(_OFFSETS)):
        features[instance] = _OFFSETS[instance]
    for row in range(8):
        ones = row_table[0, row, (own >> np.uint64(8 * row)) & np.uint64(255)]
        twos = row_table[1, row, (other >> np.uint64(8 * row)) & np.uint64(255)]
        for instance in range(len(_OFFSETS)):
            features[instance] += ones[instance] + twos[instance]
    empties = 64 - popcount(own | other)
    features[-3] = OWN_MOBILITY_OFFSET + mobility(own, other)
    features[-2] = OTHER_MOBILITY_OFFSET + mobility(other, own)
    features[-1] = EMPTIES_OFFSET + empties
    for index in range(FEATURE_COUNT):
        features[index] = stored_indices[features[index]]
    return empties


@njit
def all_features(
    examples: np.ndarray, row_table: np.ndarray, stored_indices: np.ndarray
) -> np.ndarray:
    """Return a row of features for each example."""
    features = np.empty((len(examples), FEATURE_COUNT), np.int32)
    for index in range(len(examples)):
        fill_features(examples[index], row_table, stored_indices, features[index])
    return features
