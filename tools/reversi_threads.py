"""Time the Reversi engine's middle game on one thread and on two. Run nothing else meanwhile.

Each position is searched from an empty table, to the depth that one thread reaches in a second.
"""

import argparse
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from threading import Timer

from core.engines.reversi import master
from core.engines.reversi.engine import Engine, square_numbers
from core.engines.reversi.root import RootSearch, plan_iterations
from core.engines.search_threads import SearchInterrupted
from core.strategies.limits import Waiting
from tools.benchmark import Figure, report
from tools.probcut_errors import positions

#: With fewer empty squares, a second is enough to begin solving.
_EMPTIES = (40, 44, 48)
_LEAST_SPEED_UP = 1.5


def seconds_to_each_depth(
    engine: Engine, own: int, other: int, threads: int, limit: float = 600, iterations: int = 60
) -> list[float]:
    """Return when each iteration ended, until there are so many or `limit` seconds have passed."""
    engine.new_search(threads, fresh_buckets=engine.search_threads.buckets)
    timer, times = Timer(limit, engine.search_threads.interrupt), []
    root = RootSearch(engine, own, other, square_numbers(engine.legal_moves(own, other)))
    timer.start()
    started = time.perf_counter()
    with suppress(SearchInterrupted):
        root.search_one_ply()
        for iteration in plan_iterations(64 - (own | other).bit_count())[:iterations]:
            for _ in root.search(iteration, multi_pv=1):
                pass
            times.append(time.perf_counter() - started)
    timer.cancel()
    return times


def measure(count: int, seconds: float) -> Iterator[Figure]:
    engine, alone, together = master.prepare(Waiting()), 0.0, 0.0
    boards = [board for n in _EMPTIES for board in islice(positions(engine, n, seed=n), count)]
    for board in boards:
        times = seconds_to_each_depth(engine, *board, threads=1, limit=seconds)
        alone += times[-1]
        together += seconds_to_each_depth(engine, *board, threads=2, iterations=len(times))[-1]
    yield Figure(f"one thread, {len(boards)} positions: s", alone)
    yield Figure("two threads: s", together)
    name = f"two threads: speed-up {alone / together:.2f}, so time"
    yield Figure(name, together / alone, 1 / _LEAST_SPEED_UP)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.reversi_threads", description=__doc__)
    parser.add_argument("--positions", type=int, default=10, help="For each of three phases.")
    parser.add_argument("--seconds", type=float, default=1)
    options = parser.parse_args()
    report(measure(options.positions, options.seconds))


if __name__ == "__main__":
    main()
