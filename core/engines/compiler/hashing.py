"""The hash table, which all threads use at once and without locks.

An entry is two words: the finding, and the finding xor the position's key. If two threads write at
once, the words do not fit together, and the entry is seen as some other position's.

A finding is packed as: lower bound (16 bits), upper bound (16), depth (8), confidence (4), age (6),
move (10). Depth and confidence together are its rank. Zero means that nothing is known.
"""

from core.engines.compiler.instructions import read_shared, words_at, write_shared
from core.engines.compiler.kernel import Words, inline, kernel
from core.engines.compiler.sizes import AGES, BUCKET_WORDS, BUSY_WORDS, NO_MOVE

UNBOUNDED = 32000
_DEPTH_OF_AN_AGE = 6  # Of two findings, the newer is kept unless the older is this much deeper.


@inline
def lower_bound(finding: int) -> int:
    return finding >> 48


@inline
def upper_bound(finding: int) -> int:
    return finding << 16 >> 48


@inline
def depth_of(finding: int) -> int:
    return finding >> 24 & 255


@inline
def confidence_of(finding: int) -> int:
    return finding >> 20 & 15


@inline
def move_of(finding: int) -> int:
    """Stored inverted, so that an empty finding has `NO_MOVE`."""
    return ~finding & NO_MOVE


@inline
def is_as_good_as(finding: int, depth: int, confidence: int) -> bool:
    return depth_of(finding) >= depth and confidence_of(finding) >= confidence


@inline
def bucket_at(table: int, buckets: int, place: int) -> Words:
    return words_at(table + (place & buckets) * BUCKET_WORDS * 8)


@inline
def look_up(bucket: Words, key: int) -> int:
    found = 0
    for at in range(0, BUCKET_WORDS, 2):
        finding = read_shared(bucket, at)
        found = finding if finding ^ read_shared(bucket, at + 1) == key else found
    return found


@inline
def finding_of(score: int, alpha: int, beta: int, depth: int, confidence: int, move: int) -> int:
    lower = score if score > alpha else -UNBOUNDED
    upper = score if score < beta else UNBOUNDED
    move = move if score > alpha else NO_MOVE
    return lower << 48 | (upper & 0xFFFF) << 32 | depth << 24 | confidence << 20 | ~move & NO_MOVE


@kernel
def store(bucket: Words, key: int, finding: int, age: int) -> None:
    place, least = 0, 1 << 30
    for at in range(0, BUCKET_WORDS, 2):
        old = read_shared(bucket, at)
        if old ^ read_shared(bucket, at + 1) == key:
            place, finding = at, _joined(old, finding)
            break
        worth = depth_of(old) - _DEPTH_OF_AN_AGE * ((age - (old >> 10)) & (AGES - 1))
        if worth < least:
            place, least = at, worth
    finding = finding & ~((AGES - 1) << 10) | age << 10
    write_shared(bucket, place, finding)
    write_shared(bucket, place + 1, finding ^ key)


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
    return read_shared(words_at(busy), key & (BUSY_WORDS - 1)) == key


@inline
def mark_busy(busy: int, key: int, working: bool) -> None:
    """Only a hint, so a mark that is lost costs nothing but time."""
    write_shared(words_at(busy), key & (BUSY_WORDS - 1), key if working else 0)
