"""A thread's own transposition table for the last squares, small enough to stay in the cache.

The shared table is in main memory, and a probe of it would cost more than these searches.
"""

from core.engines.compiler.constants import WORD_BYTES
from core.engines.compiler.intrinsics import shift_right_logical, words_at
from core.engines.compiler.kernel import Words, inline
from core.engines.reversi.kernels.state import LOCAL_ENTRY_WORDS, LOCAL_TABLE_BITS, Searcher
from core.engines.reversi.kernels.table import quick_hash

#: The words of an entry: the position itself, and the bounds on its score.
_OWN, _OTHER, _LOWER, _UPPER = range(LOCAL_ENTRY_WORDS)


@inline
def entry_for(searcher: Searcher, own: int, other: int) -> Words:
    """Return the one place for this position, which may hold another."""
    index = shift_right_logical(quick_hash(own, other), 64 - LOCAL_TABLE_BITS)
    return words_at(searcher.local_table + index * LOCAL_ENTRY_WORDS * WORD_BYTES)


@inline
def holds(entry: Words, own: int, other: int) -> bool:
    return entry[_OWN] == own and entry[_OTHER] == other


@inline
def lower_bound(entry: Words) -> int:
    return entry[_LOWER]


@inline
def upper_bound(entry: Words) -> int:
    return entry[_UPPER]


@inline
def overwrite(entry: Words, own: int, other: int, alpha: int, score: int) -> None:
    """Store a score, which is a lower bound if it is above `alpha`, and otherwise an upper one."""
    entry[_OWN], entry[_OTHER] = own, other
    entry[_LOWER] = score if score > alpha else -64
    entry[_UPPER] = 64 if score > alpha else score
