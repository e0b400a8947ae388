"""A position's place in the hash table, and whether the search goes on."""

from core.engines.compiler.cdata import to_signed
from core.engines.compiler.intrinsics import atomic_load, mul_fold, shift_right_logical, words_at
from core.engines.compiler.kernel import Words, inline
from core.engines.compiler.transposition import bucket_at
from core.engines.reversi.kernels.state import Searcher

# Odd numbers with no pattern in their bits: digits of the golden ratio, pi and e.
_GOLDEN, _PI, _E = map(to_signed, (0x9E3779B97F4A7C15, 0xC90FDAA22168C235, 0xADF85458A2BB4A9B))


@inline
def key_of(own: int, other: int) -> int:
    return mul_fold(own ^ _PI, _GOLDEN) + mul_fold(other ^ _GOLDEN, _E)


@inline
def place_of(own: int, other: int) -> int:
    """Made apart from the key, so that all 64 bits of that are left to tell positions apart."""
    return shift_right_logical(mul_fold(own ^ _E, other ^ _PI) * _GOLDEN, 32)


@inline
def bucket_of(searcher: Searcher, own: int, other: int) -> Words:
    return bucket_at(searcher.table, searcher.buckets, place_of(own, other))


@inline
def is_stopped(searcher: Searcher) -> bool:
    return atomic_load(words_at(searcher.stop), 0) != 0
