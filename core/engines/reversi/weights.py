"""The evaluation's weights, as they are stored and as the kernels read them.

The file has one row for each knot: a number of empty squares at which the weights were fitted. In
between they are interpolated. Of fillings that mirror each other, it holds only the first.
"""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from core.engines.compiler.cdata import aligned_zeros
from core.engines.reversi.kernels.patterns import (
    PHASE_MOVES,
    PHASES,
    SHAPES,
    STARTS,
    WEIGHTS,
    images,
)

FILE = Path(__file__).with_name("weights.npz")
KNOTS = (0, 6, 12, 18, 24, 30, 36, 42, 50, 64)
Weights = NDArray[np.int16]


@cache
def stored_indices() -> NDArray[np.intp]:
    """For each of the kernels' weights, its place in a row of the file."""
    twin = np.arange(WEIGHTS)
    for start, shape in zip(STARTS, SHAPES, strict=True):
        squares, *others = images(shape)
        numbers = np.arange(3 ** len(squares))
        # With an axis for each digit, a mirror image is an exchange of axes.
        cube = numbers.reshape((3,) * len(squares), order="F")
        for image in (it for it in others if set(it) == set(squares)):
            mirrored = cube.transpose([squares.index(square) for square in image])
            numbers = np.minimum(numbers, mirrored.ravel(order="F"))
        twin[start : start + len(numbers)] = start + numbers
    return np.asarray((np.cumsum(twin == np.arange(WEIGHTS)) - 1)[twin])


def read_weights(path: Path = FILE) -> Weights:
    with np.load(path) as archive:
        return np.asarray(archive["weights"], np.int16)


def by_phase(stored: Weights) -> Weights:
    table = aligned_zeros(PHASES * WEIGHTS, np.int16).reshape(PHASES, WEIGHTS)
    for phase, row in enumerate(table):
        middle = phase * PHASE_MOVES + (PHASE_MOVES - 1) / 2
        knot, share = divmod(float(np.interp(middle, KNOTS, range(len(KNOTS)))), 1)
        below, above = stored[int(knot) : int(knot) + 2].astype(np.float32)
        row[:] = np.rint(below + share * (above - below))[stored_indices()]
    return table
