"""The transposition table: what earlier searches of a position found, by the position's hash key.

All threads use it at once and without locks. A slot is two words: the entry, and the entry xor the
key. If two threads write at once, the words do not fit together, and the slot matches no key.

An entry is one word, and zero means that nothing is known:

    bits   63-48         47-32         31-24   23-20        19-16    15-10   9-0
           lower bound   upper bound   depth   confidence   unused   age     move, inverted
"""

from core.engines.compiler.constants import AGES, BUCKET_WORDS, NO_MOVE, WORD_BYTES
from core.engines.compiler.intrinsics import atomic_load, atomic_store, words_at
from core.engines.compiler.kernel import Words, inline, kernel

#: Beyond any score. As a bound, it says nothing.
INFINITE = 32000

_LOWER_SHIFT, _UPPER_SHIFT, _DEPTH_SHIFT, _CONFIDENCE_SHIFT, _AGE_SHIFT = 48, 32, 24, 20, 10
_MOVE_MASK, _AGE_MASK, _BELOW_BOUNDS_MASK = NO_MOVE, AGES - 1, (1 << _UPPER_SHIFT) - 1
_SLOT_WORDS = 2
#: When an entry has to go, each search since it was stored counts as this much less depth.
_DEPTH_PER_AGE = 6


@inline
def lower_bound(entry: int) -> int:
    return entry >> _LOWER_SHIFT


@inline
def upper_bound(entry: int) -> int:
    return (entry << 16) >> 48  # By way of the top bits, which extends the sign.


@inline
def depth_of(entry: int) -> int:
    return (entry >> _DEPTH_SHIFT) & 0xFF


@inline
def confidence_of(entry: int) -> int:
    return (entry >> _CONFIDENCE_SHIFT) & 0xF


@inline
def move_of(entry: int) -> int:
    """Return the best move. It is stored inverted, so that an empty entry has `NO_MOVE`."""
    return ~entry & _MOVE_MASK


@inline
def _quality_of(entry: int) -> int:
    """Return depth and confidence as one number, in which depth counts first."""
    return (entry >> _CONFIDENCE_SHIFT) & 0xFFF


@inline
def _searches_since(entry: int, age: int) -> int:
    return (age - (entry >> _AGE_SHIFT)) & _AGE_MASK


@inline
def _with_bounds(entry: int, lower: int, upper: int) -> int:
    return lower << _LOWER_SHIFT | (upper & 0xFFFF) << _UPPER_SHIFT | (entry & _BELOW_BOUNDS_MASK)


@inline
def _with_age(entry: int, age: int) -> int:
    return (entry & ~(_AGE_MASK << _AGE_SHIFT)) | age << _AGE_SHIFT


@inline
def make_entry(score: int, alpha: int, beta: int, depth: int, confidence: int, move: int) -> int:
    """Pack the result of a search with the window from `alpha` to `beta`.

    A score outside the window is only one bound, and after a fail low no move is known to be best.
    """
    lower = score if score > alpha else -INFINITE
    upper = score if score < beta else INFINITE
    move = move if score > alpha else NO_MOVE
    bounds = _with_bounds(0, lower, upper)
    return bounds | depth << _DEPTH_SHIFT | confidence << _CONFIDENCE_SHIFT | (~move & _MOVE_MASK)


@inline
def is_deep_enough(entry: int, depth: int, confidence: int) -> bool:
    """Return whether the entry's bounds hold for a search of this depth and confidence."""
    return depth_of(entry) >= depth and confidence_of(entry) >= confidence


@inline
def bucket_at(table: int, bucket_mask: int, index: int) -> Words:
    """Return the bucket that the low bits of `index` choose, in the table at this address."""
    return words_at(table + (index & bucket_mask) * BUCKET_WORDS * WORD_BYTES)


@inline
def probe(bucket: Words, key: int) -> int:
    """Return the entry for this key, or zero."""
    found = 0
    for slot in range(0, BUCKET_WORDS, _SLOT_WORDS):
        entry = atomic_load(bucket, slot)
        found = entry if (entry ^ atomic_load(bucket, slot + 1)) == key else found
    return found


@kernel
def store(bucket: Words, key: int, entry: int, age: int) -> None:
    """Merge the entry with the one for the same key, or else replace the least valuable one."""
    target, least_worth = 0, 1 << 30
    for slot in range(0, BUCKET_WORDS, _SLOT_WORDS):
        old = atomic_load(bucket, slot)
        if (old ^ atomic_load(bucket, slot + 1)) == key:
            target, entry = slot, _merge(old, entry)
            break
        worth = depth_of(old) - _DEPTH_PER_AGE * _searches_since(old, age)
        if worth < least_worth:
            target, least_worth = slot, worth
    entry = _with_age(entry, age)
    atomic_store(bucket, target, entry)
    atomic_store(bucket, target + 1, entry ^ key)


@inline
def _merge(old: int, new: int) -> int:
    """Return the deeper of two entries for one position, or the bounds of both if equally deep."""
    old_quality, new_quality = _quality_of(old), _quality_of(new)
    if new_quality < old_quality:
        return old
    if move_of(new) == NO_MOVE:
        new |= old & _MOVE_MASK
    lower = max(lower_bound(old), lower_bound(new))
    upper = min(upper_bound(old), upper_bound(new))
    if new_quality == old_quality and lower <= upper:
        return _with_bounds(new, lower, upper)
    return new
