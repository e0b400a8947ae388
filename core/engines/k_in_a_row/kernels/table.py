"""What the threads of a search share: the transposition table and the stop flag.

All threads search the same tree, and gain from each other only through the table (Lazy SMP).
"""

from core.engines.compiler import transposition
from core.engines.compiler.intrinsics import atomic_load, prefetch, words_at
from core.engines.compiler.kernel import Words, inline
from core.engines.k_in_a_row.kernels.constants import MIN_WIN
from core.engines.k_in_a_row.kernels.state import Searcher

_DEPTH_SHIFT = 5  # An entry has eight bits for a depth, and so drops this many.
_MAX_STORED_DEPTH = 255


@inline
def is_stopped(searcher: Searcher) -> bool:
    return atomic_load(words_at(searcher.stop_flag), 0) != 0


@inline
def tt_prefetch(searcher: Searcher, key: int) -> None:
    prefetch(_bucket(searcher, key))


@inline
def tt_probe(searcher: Searcher, key: int, depth: int) -> tuple[int, int, int]:
    """Return the stored move, and the lower and upper bounds that hold at this depth.

    A proved win or loss holds at any depth.
    """
    tt_entry = transposition.probe(_bucket(searcher, key), key)
    lower = _shift_win_distance(transposition.lower_bound(tt_entry), -searcher.ply)
    upper = _shift_win_distance(transposition.upper_bound(tt_entry), -searcher.ply)
    if transposition.depth_of(tt_entry) <= depth >> _DEPTH_SHIFT:
        lower = lower if lower > MIN_WIN else -transposition.INFINITE
        upper = upper if upper < -MIN_WIN else transposition.INFINITE
    return transposition.move_of(tt_entry), lower, upper


@inline
def tt_store(
    searcher: Searcher, key: int, value: int, alpha: int, beta: int, depth: int, move: int
) -> None:
    """Store the result of a search with this window and depth."""
    bucket, ply = _bucket(searcher, key), searcher.ply
    stored_depth = min((depth >> _DEPTH_SHIFT) + 1, _MAX_STORED_DEPTH)
    if value > max(alpha, MIN_WIN) or value < min(beta, -MIN_WIN):
        # A proof must not give way to an estimate, however deep that was.
        stored_depth = max(stored_depth, transposition.depth_of(transposition.probe(bucket, key)))
    tt_entry = transposition.make_entry(
        _shift_win_distance(value, ply),
        _shift_win_distance(alpha, ply),
        _shift_win_distance(beta, ply),
        stored_depth,
        0,  # This engine has only one confidence.
        move,
    )
    transposition.store(bucket, key, tt_entry, searcher.age)


@inline
def _bucket(searcher: Searcher, key: int) -> Words:
    return transposition.bucket_at(searcher.table, searcher.bucket_mask, key)


@inline
def _shift_win_distance(value: int, plies: int) -> int:
    """Bring a proved result so many plies nearer.

    The table counts the plies to a five from its own position, and the search from the root.
    """
    if value > MIN_WIN:
        return value + plies
    if value < -MIN_WIN:
        return value - plies
    return value
