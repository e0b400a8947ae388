"""Several threads in one tree, by the method known as ABDADA.

All search the same position, and meet in the hash table. A move that another thread is in is put
off until the end, by when its result is usually there to be read. The first moves are never put
off: if one cuts, as it mostly does, the others are not needed at all.
"""

from core.engines.compiler.kernel import Words, inline
from core.engines.compiler.transposition import is_busy, mark_busy
from core.engines.reversi.kernels.state import Searcher
from core.engines.reversi.kernels.table import key_of

_PUT_OFF = -1 << 40  # Less promise than any move has by itself.
#: In endings of 23, two threads visit 6% more nodes than one. With 1 it is 18%, and with 3, 14%.
_TOGETHER = 2


@inline
def claim(searcher: Searcher, moves: Words, at: int, own: int, other: int) -> bool:
    """Whether to search this move of the list now. It leads to the position given."""
    key = key_of(own, other)
    if at >= _TOGETHER and moves[at] > _PUT_OFF // 2 and is_busy(searcher.busy, key):
        moves[at] += _PUT_OFF
        return False
    mark_busy(searcher.busy, key, True)
    return True


@inline
def release(searcher: Searcher, own: int, other: int) -> None:
    mark_busy(searcher.busy, key_of(own, other), False)
