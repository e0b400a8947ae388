"""The process's one engine, whose transposition table lasts from move to move."""

from core.engines.k_in_a_row.engine import KERNELS, Engine
from core.engines.k_in_a_row.weights import read_weights
from core.engines.loading import load_kernels
from core.strategies.limits import Waiting
from core.strategies.strategy import Turn

_engine: Engine | None = None


def get_engine(waiting: Waiting) -> Engine:
    """Return the engine. The first call loads it, and compiles it if need be."""
    global _engine
    if _engine is None:
        _engine = Engine(load_kernels(KERNELS, waiting), read_weights())
    return _engine


def prepare(waiting: Waiting) -> Engine:
    """Load the engine and its table's memory, so that a move takes only its search."""
    engine = get_engine(waiting)
    engine.limit_memory(waiting.memory)
    engine.search_threads.prefault_table(waiting.check_stop)
    return engine


def engine_for(turn: Turn) -> Engine:
    """Return the engine, ready for a new search within the turn's threads and memory."""
    engine = get_engine(Waiting())
    engine.limit_memory(turn.limits.memory)
    fresh_buckets = engine.search_threads.buckets if turn.limits.clears_table else 0
    engine.new_search(turn.limits.threads, fresh_buckets)
    return engine
