"""The hash table, which all threads use at once and without locks.

An entry is two words: the finding, and the finding xor the position's key. If two threads write at
once, the words do not fit together, and the entry is seen as some other position's.

A finding is packed as: lower bound (16 bits), upper bound (16), depth (8), confidence (4), age (6),
move (10). Depth and confidence together are its rank. Zero means that nothing is known.
"""

from core.engines.compiler.constants import AGES, BUCKET_WORDS, BUSY_WORDS, NO_MOVE
from core.engines.compiler.intrinsics import atomic_load, atomic_store, words_at
from core.engines.compiler.kernel import Words, inline, kernel

INFINITE = 32000
_DEPTH_OF_AN_AGE = 6  # Of two findings, the newer is kept unless the older is this much deeper.


@inline
def lower_bound(tt_entry: int) -> int:
    return tt_entry >> 48


@inline
def upper_bound(tt_entry: int) -> int:
    return tt_entry << 16 >> 48


@inline
def depth_of(tt_entry: int) -> int:
    return tt_entry >> 24 & 255


@inline
def confidence_of(tt_entry: int) -> int:
    return tt_entry >> 20 & 15


@inline
def move_of(tt_entry: int) -> int:
    """Stored inverted, so that an empty finding has `NO_MOVE`."""
    return ~tt_entry & NO_MOVE


@inline
def is_deep_enough(tt_entry: int, depth: int, confidence: int) -> bool:
    return depth_of(tt_entry) >= depth and confidence_of(tt_entry) >= confidence


@inline
def bucket_at(table: int, buckets: int, place: int) -> Words:
    return words_at(table + (place & buckets) * BUCKET_WORDS * 8)


@inline
def probe(bucket: Words, key: int) -> int:
    found = 0
    for at in range(0, BUCKET_WORDS, 2):
        tt_entry = atomic_load(bucket, at)
        found = tt_entry if tt_entry ^ atomic_load(bucket, at + 1) == key else found
    return found


@inline
def make_entry(score: int, alpha: int, beta: int, depth: int, confidence: int, move: int) -> int:
    lower = score if score > alpha else -INFINITE
    upper = score if score < beta else INFINITE
    move = move if score > alpha else NO_MOVE
    return lower << 48 | (upper & 0xFFFF) << 32 | depth << 24 | confidence << 20 | ~move & NO_MOVE


@kernel
def store(bucket: Words, key: int, tt_entry: int, age: int) -> None:
    place, least = 0, 1 << 30
    for at in range(0, BUCKET_WORDS, 2):
        old = atomic_load(bucket, at)
        if old ^ atomic_load(bucket, at + 1) == key:
            place, tt_entry = at, _joined(old, tt_entry)
            break
        worth = depth_of(old) - _DEPTH_OF_AN_AGE * ((age - (old >> 10)) & (AGES - 1))
        if worth < least:
            place, least = at, worth
    tt_entry = tt_entry & ~((AGES - 1) << 10) | age << 10
    atomic_store(bucket, place, tt_entry)
    atomic_store(bucket, place + 1, tt_entry ^ key)


@inline
def _joined(old: int, new: int) -> int:
    old_rank, new_rank = old >> 20 & 0xFFF, new >> 20 & 0xFFF
    if new_rank < old_rank:
        return old
    if move_of(new) == NO_MOVE:
        new |= old & NO_MOVE
    lower, upper = max(lower_bound(old), lower_bound(new)), min(upper_bound(old), upper_bound(new))
    if new_rank == old_rank and lower <= upper:
        return lower << 48 | (upper & 0xFFFF) << 32 | new & 0xFFFFFFFF
    return new


@inline
def is_busy(busy: int, key: int) -> bool:
    return atomic_load(words_at(busy), key & (BUSY_WORDS - 1)) == key


@inline
def mark_busy(busy: int, key: int, working: bool) -> None:
    """Only a hint, so a mark that is lost costs nothing but time."""
    atomic_store(words_at(busy), key & (BUSY_WORDS - 1), key if working else 0)
