"""The log of what each move did to the cells. Taking back reads it, and so does the network.

A change is two words of `Searcher.changes`, and is known by the index of the first:

    first word    bits 63-32: shapes after    31-0: shapes before
    second word   bits 31-24: White's threat before    23-16: Black's threat before    15-0: cell
"""

from core.engines.compiler.kernel import inline
from core.engines.k_in_a_row.kernels.constants import CELL_MASK
from core.engines.k_in_a_row.kernels.state import Searcher


@inline
def pack_shapes(before: int, after: int) -> int:
    return after << 32 | before


@inline
def pack_threats(cell: int, black_before: int, white_before: int) -> int:
    return white_before << 24 | black_before << 16 | cell


@inline
def shapes_before(searcher: Searcher, change: int) -> int:
    return searcher.changes[change] & 0xFFFFFFFF


@inline
def shapes_after(searcher: Searcher, change: int) -> int:
    return searcher.changes[change] >> 32


@inline
def cell_and_threats_before(searcher: Searcher, change: int) -> tuple[int, int, int]:
    """Return the cell that changed, and Black's and White's threats there before it did."""
    word = searcher.changes[change + 1]
    return word & CELL_MASK, (word >> 16) & 0xFF, word >> 24
