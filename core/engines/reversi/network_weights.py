"""The network's weights, as they are stored and as the kernels read them.

The file has the embeddings as bytes, and of two that mirror each other only one. It has the heads
as the kernels read them. `kernels/blocks.py` describes the table that the two make together.
"""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from core.engines.compiler.cdata import aligned_zeros
from core.engines.compiler.constants import ROW_SIZE
from core.engines.reversi.kernels import blocks
from core.engines.reversi.weights import Weights, indices_without_mirrors

FILE = Path(__file__).with_name("network.npz")
#: A stored byte counts this many of the kernels' units.
EMBEDDING_STEP = 16


@cache
def stored_embeddings() -> NDArray[np.intp]:
    """Return, for each of the kernels' embeddings, its index in the file."""
    images = [blocks.images_at(0, block) for block in blocks.BLOCKS]
    return indices_without_mirrors(images, blocks.EMBEDDINGS)


def read_network(path: Path = FILE) -> Weights:
    """Return the kernels' table."""
    table = aligned_zeros(blocks.TABLE_ROWS * ROW_SIZE, np.int16).reshape(-1, ROW_SIZE)
    with np.load(path) as archive:
        table[: blocks.FIRST_HEAD] = archive["embeddings"][stored_embeddings()].reshape(
            -1, ROW_SIZE
        )
        table[: blocks.FIRST_HEAD] *= EMBEDDING_STEP
        table[blocks.FIRST_HEAD :] = archive["heads"].reshape(-1, ROW_SIZE)
    return table
