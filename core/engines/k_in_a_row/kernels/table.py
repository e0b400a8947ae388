"""The search's dealings with the hash table, and with the other threads."""

from core.engines.compiler import transposition
from core.engines.compiler.intrinsics import atomic_load, prefetch, words_at
from core.engines.compiler.kernel import Words, inline
from core.engines.k_in_a_row.kernels.board import key_after
from core.engines.k_in_a_row.kernels.state import MIN_WIN, Searcher

_GRAIN = 5  # The table has eight bits for a depth, and drops this many.


@inline
def is_stopped(searcher: Searcher) -> bool:
    return atomic_load(words_at(searcher.stop), 0) != 0


@inline
def _bucket(searcher: Searcher, key: int) -> Words:
    return transposition.bucket_at(searcher.table, searcher.buckets, key)


@inline
def look_ahead(searcher: Searcher, cell: int) -> None:
    prefetch(_bucket(searcher, key_after(searcher, cell)))


@inline
def _shifted(value: int, plies: int) -> int:
    """In the table a win is counted from its own position, and in the search from the root."""
    return value + plies * ((value > MIN_WIN) - (value < -MIN_WIN))


@inline
def recall(searcher: Searcher, key: int, depth: int) -> tuple[int, int, int]:
    """The finding, and the lower and upper bounds that hold at this depth. A proof holds at any."""
    tt_entry = transposition.probe(_bucket(searcher, key), key)
    lower = _shifted(transposition.lower_bound(tt_entry), -searcher.ply)
    upper = _shifted(transposition.upper_bound(tt_entry), -searcher.ply)
    if transposition.depth_of(tt_entry) <= depth >> _GRAIN:
        lower = lower if lower > MIN_WIN else -transposition.INFINITE
        upper = upper if upper < -MIN_WIN else transposition.INFINITE
    return tt_entry, lower, upper


@inline
def remember(
    searcher: Searcher, key: int, value: int, alpha: int, beta: int, depth: int, move: int
) -> None:
    bucket, rank = _bucket(searcher, key), min((depth >> _GRAIN) + 1, 255)
    if value > max(alpha, MIN_WIN) or value < min(beta, -MIN_WIN):
        rank = max(rank, transposition.depth_of(transposition.probe(bucket, key)))
    ply = searcher.ply
    tt_entry = transposition.make_entry(
        _shifted(value, ply), _shifted(alpha, ply), _shifted(beta, ply), rank, 0, move
    )
    transposition.store(bucket, key, tt_entry, searcher.age)
