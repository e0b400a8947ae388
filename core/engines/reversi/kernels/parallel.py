"""Several threads in one tree, by the method known as ABDADA.

All search the same position, and meet in the transposition table. A move that another thread is in
is deferred to the end of the list, by when its result is usually there to be read. The first move
is never deferred: if it causes a cutoff, as it mostly does, the others are not needed at all.
"""

from core.engines.compiler.constants import BUSY_WORDS
from core.engines.compiler.intrinsics import atomic_load, atomic_store, words_at
from core.engines.compiler.kernel import Words, inline
from core.engines.reversi.kernels.state import Searcher
from core.engines.reversi.kernels.table import hash_key

#: Added to a packed move, it makes that sort after every move that is not deferred.
_DEFERRED = -1 << 40


@inline
def is_stopped(searcher: Searcher) -> bool:
    return atomic_load(words_at(searcher.stop_flag), 0) != 0


@inline
def claim(searcher: Searcher, moves: Words, index: int, own: int, other: int) -> bool:
    """Mark the position that `moves[index]` leads to as busy, or defer the move and return False.

    A move is deferred only once.
    """
    key = hash_key(own, other)
    if index > 0 and not _is_deferred(moves[index]) and _is_busy(searcher, key):
        moves[index] += _DEFERRED
        return False
    # The mark is only a hint, so one that another thread overwrites costs nothing but time.
    atomic_store(words_at(searcher.busy), _busy_slot(key), key)
    return True


@inline
def release(searcher: Searcher, own: int, other: int) -> None:
    """Remove the mark that `claim` has put on a position."""
    atomic_store(words_at(searcher.busy), _busy_slot(hash_key(own, other)), 0)


@inline
def _is_deferred(move: int) -> bool:
    return move <= _DEFERRED // 2


@inline
def _is_busy(searcher: Searcher, key: int) -> bool:
    return atomic_load(words_at(searcher.busy), _busy_slot(key)) == key


@inline
def _busy_slot(key: int) -> int:
    return key & (BUSY_WORDS - 1)
