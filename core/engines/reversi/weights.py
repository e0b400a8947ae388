"""The patterns' weights, as they are stored and as the kernels read them.

The file has one row for each knot: a number of empty squares at which the weights were fitted. In
between they are interpolated. Of two configurations that mirror each other, it holds only one.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from core.engines.compiler.cdata import aligned_zeros
from core.engines.reversi.kernels.patterns import (
    MOVES_PER_PHASE,
    PATTERNS,
    PHASES,
    WEIGHTS_PER_PHASE,
    Squares,
    symmetric_images,
)

FILE = Path(__file__).with_name("weights.npz")
KNOTS = (0, 6, 12, 18, 24, 30, 36, 42, 50, 64)
Weights = NDArray[np.int16]


@cache
def stored_indices() -> NDArray[np.intp]:
    """Return, for each of the kernels' weights, its index in a row of the file."""
    return indices_without_mirrors(list(map(symmetric_images, PATTERNS)), WEIGHTS_PER_PHASE)


def indices_without_mirrors(patterns: Sequence[Sequence[Squares]], count: int) -> NDArray[np.intp]:
    """Number so many weights, which begin with these patterns', so that mirror images share one.

    Each pattern is given as its images under the symmetries that count, the identity first.
    """
    # For each weight, the first one that is the same but for a mirror image.
    canonical, offset = np.arange(count), 0
    for squares, *images in patterns:
        indices = np.arange(3 ** len(squares))
        # With an axis for each digit, a mirror image is an exchange of axes.
        cube = indices.reshape((3,) * len(squares), order="F")
        for image in images:
            if set(image) == set(squares):
                mirrored = cube.transpose([squares.index(square) for square in image])
                indices = np.minimum(indices, mirrored.ravel(order="F"))
        canonical[offset : offset + len(indices)] = offset + indices
        offset += len(indices)
    is_stored = canonical == np.arange(count)
    return np.asarray((np.cumsum(is_stored) - 1)[canonical])


def read_weights(path: Path = FILE) -> Weights:
    with np.load(path) as archive:
        return np.asarray(archive["weights"], np.int16)


def by_phase(stored: Weights) -> Weights:
    """Expand the file's rows to the kernels' table, which has a full row for each phase."""
    table = aligned_zeros(PHASES * WEIGHTS_PER_PHASE, np.int16).reshape(PHASES, WEIGHTS_PER_PHASE)
    for phase, row in enumerate(table):
        middle = phase * MOVES_PER_PHASE + (MOVES_PER_PHASE - 1) / 2
        knot, fraction = divmod(float(np.interp(middle, KNOTS, range(len(KNOTS)))), 1)
        below, above = stored[int(knot) : int(knot) + 2].astype(np.float32)
        row[:] = np.rint(below + fraction * (above - below))[stored_indices()]
    return table
