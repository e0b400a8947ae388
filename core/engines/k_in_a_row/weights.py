"""The networks' weights: one table of rows for Gomoku, and one for Renju."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

FILE = Path(__file__).with_name("weights.npy")
Weights = NDArray[np.int16]


def read_weights(path: Path = FILE) -> Weights:
    return np.asarray(np.load(path), np.int16)
