"""The table of what is known of each position. A new entry replaces an old one."""

from core.engines.compiler.intrinsics import pointer_add, words_at
from core.engines.compiler.kernel import Words, inline
from core.engines.k_in_a_row.kernels.state import Searcher
from tools.make_puzzles.rows.kernels import ENTRY_WORDS, TABLE_ENTRIES

#: An entry's words: the key, the mover's proof numbers, and for an attacker the fewest moves that
#: are known to win and the most that are known not to.
KEY, PROOF, DISPROOF, ENOUGH, TOO_FEW = range(ENTRY_WORDS)
INFINITE = (1 << 20) - 1


@inline
def slot_for(searcher: Searcher, key: int) -> Words:
    return pointer_add(words_at(searcher.table), ENTRY_WORDS * (key & (TABLE_ENTRIES - 1)))


@inline
def own_entry(searcher: Searcher) -> Words:
    """Return the present position's entry, which is made if there is none."""
    entry = slot_for(searcher, searcher.key)
    if entry[KEY] != searcher.key:
        entry[KEY], entry[PROOF], entry[DISPROOF] = searcher.key, 1, 1
        entry[ENOUGH], entry[TOO_FEW] = INFINITE, 0
    return entry
