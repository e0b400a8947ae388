"""The search's dealings with the hash table, and with the other threads."""

from core.engines.compiler import hashing
from core.engines.compiler.instructions import prefetch, read_shared, words_at
from core.engines.compiler.kernel import Words, inline
from core.engines.k_in_a_row.kernels.board import key_after
from core.engines.k_in_a_row.kernels.state import WON, Searcher

_GRAIN = 5  # The table has eight bits for a depth, and drops this many.


@inline
def is_stopped(searcher: Searcher) -> bool:
    return read_shared(words_at(searcher.stop), 0) != 0


@inline
def _bucket(searcher: Searcher, key: int) -> Words:
    return hashing.bucket_at(searcher.table, searcher.buckets, key)


@inline
def look_ahead(searcher: Searcher, cell: int) -> None:
    prefetch(_bucket(searcher, key_after(searcher, cell)))


@inline
def _shifted(value: int, plies: int) -> int:
    """In the table a win is counted from its own position, and in the search from the root."""
    return value + plies * ((value > WON) - (value < -WON))


@inline
def recall(searcher: Searcher, key: int, depth: int) -> tuple[int, int, int]:
    """The finding, and the lower and upper bounds that hold at this depth. A proof holds at any."""
    finding = hashing.look_up(_bucket(searcher, key), key)
    lower = _shifted(hashing.lower_bound(finding), -searcher.ply)
    upper = _shifted(hashing.upper_bound(finding), -searcher.ply)
    if hashing.depth_of(finding) <= depth >> _GRAIN:
        lower = lower if lower > WON else -hashing.UNBOUNDED
        upper = upper if upper < -WON else hashing.UNBOUNDED
    return finding, lower, upper


@inline
def remember(
    searcher: Searcher, key: int, value: int, alpha: int, beta: int, depth: int, move: int
) -> None:
    bucket, rank = _bucket(searcher, key), min((depth >> _GRAIN) + 1, 255)
    if value > max(alpha, WON) or value < min(beta, -WON):
        rank = max(rank, hashing.depth_of(hashing.look_up(bucket, key)))
    ply = searcher.ply
    finding = hashing.finding_of(
        _shifted(value, ply), _shifted(alpha, ply), _shifted(beta, ply), rank, 0, move
    )
    hashing.store(bucket, key, finding, searcher.age)
