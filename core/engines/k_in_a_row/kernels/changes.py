"""The log of what each move did to the cells, by which it is taken back.

A change is one word of `Searcher.changes`, and says what a cell had before:

    bits 63-32: its shapes    31-24: White's threat    23-16: Black's threat    15-0: the cell
"""

from core.engines.compiler.kernel import inline
from core.engines.k_in_a_row.kernels.constants import CELL_MASK


@inline
def pack_change(cell: int, shapes: int, black_threat: int, white_threat: int) -> int:
    return shapes << 32 | white_threat << 24 | black_threat << 16 | cell


@inline
def unpack_change(change: int) -> tuple[int, int, int, int]:
    """Return what `pack_change` was given."""
    return change & CELL_MASK, change >> 32, (change >> 16) & 0xFF, (change >> 24) & 0xFF
