"""Measure how far the shallow searches of ProbCut are off, for `kernels/probcut.py`."""

import argparse
from collections.abc import Iterator
from random import Random

import numpy as np

from core.engines.reversi import master
from core.engines.reversi.engine import Engine
from core.engines.reversi.kernels.state import CERTAIN, DISC
from core.rules.reversi.bitboard import squares_in
from core.strategies.strategy import Waiting
from tools.train_reversi.games import START

WIDEST = 65 * DISC


def positions(engine: Engine, empties: int, seed: int) -> Iterator[tuple[int, int]]:
    """From fair games with some random moves, as a search meets them."""
    random = Random(seed)
    while True:
        own, other = START
        for left in range(60, empties, -1):
            if not (legal := engine.legal_moves(own, other)):
                break
            square = random.choice([*squares_in(legal)]).bit_length() - 1
            if left < 53 and random.random() > 0.04:
                engine.search(own, other, -WIDEST, WIDEST, 4)
                square = square if (best := engine.tt_move(own, other)) is None else best
            own, other = engine.play(square, own, other)
        else:
            if engine.legal_moves(own, other):
                yield own, other


def values(engine: Engine, own: int, other: int, depths: list[int]) -> list[float]:
    """The last depth may be the end of the game."""
    engine.new_search(fresh_buckets=2**14)
    engine.set_confidence(CERTAIN)
    found = [0.0]
    for depth in depths:
        if depth == 64 - (own | other).bit_count():
            found.append(engine.exact_score(own, other, round(found[-1])))
        else:
            found.append(engine.search(own, other, -WIDEST, WIDEST, depth) / DISC)
    return found[1:]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=150)
    count, engine = parser.parse_args().positions, master.prepare(Waiting())
    print("Standard deviations in discs, as shallow depth>deep depth.")
    for empties in (12, 16, 20, 28, 36, 44, 50):
        depths = [0, 1, 2, 3, 4, 5, 6, 8] + [empties] * (empties <= 20)
        boards = positions(engine, empties, seed=empties)
        table = np.array([values(engine, *next(boards), depths) for _ in range(count)])
        pairs = [(0, 2), (0, 3), (1, 3), (0, 4), (2, 4), (1, 5), (2, 6), (2, 8), (4, 8)]
        pairs += [(shallow, empties) for shallow in (0, 2, 4, 6, 8) if empties <= 20]
        errors = (table[:, depths.index(b)] - table[:, depths.index(a)] for a, b in pairs)
        cells = (
            f"{a}>{b} {np.sqrt(np.mean(it**2)):.1f}"
            for (a, b), it in zip(pairs, errors, strict=True)
        )
        print(f"{empties} empty: {'  '.join(cells)}", flush=True)


if __name__ == "__main__":
    main()
