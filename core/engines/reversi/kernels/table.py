"""Hashing a position, to find it in the transposition table."""

from core.engines.compiler.cdata import to_signed
from core.engines.compiler.intrinsics import mul_fold, shift_right_logical
from core.engines.compiler.kernel import Words, inline
from core.engines.compiler.transposition import bucket_at, probe
from core.engines.reversi.kernels.state import Searcher

# Odd numbers with no pattern in their bits: digits of the golden ratio, pi and e.
_GOLDEN, _PI, _E = map(to_signed, (0x9E3779B97F4A7C15, 0xC90FDAA22168C235, 0xADF85458A2BB4A9B))


@inline
def hash_key(own: int, other: int) -> int:
    """Return the hash that tells a position from the others in its bucket."""
    return mul_fold(own ^ _PI, _GOLDEN) + mul_fold(other ^ _GOLDEN, _E)


@inline
def hash_index(own: int, other: int) -> int:
    """Return the hash that chooses a bucket. It is a second one, so the key keeps all 64 bits."""
    return shift_right_logical(mul_fold(own ^ _E, other ^ _PI) * _GOLDEN, 32)


@inline
def quick_hash(own: int, other: int) -> int:
    """Return a hash of which only the top bits are well mixed."""
    return own * _GOLDEN + other * _PI


@inline
def bucket_of(searcher: Searcher, own: int, other: int) -> Words:
    return bucket_at(searcher.table, searcher.bucket_mask, hash_index(own, other))


@inline
def probe_position(searcher: Searcher, own: int, other: int) -> int:
    """Return the transposition table's entry for a position, or zero."""
    return probe(bucket_of(searcher, own, other), hash_key(own, other))
