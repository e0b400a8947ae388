"""Measure how far the shallow searches of ProbCut are off, for `kernels/probcut.py`."""

import argparse
from collections.abc import Iterator
from random import Random

import numpy as np

from core.engines.reversi import master
from core.engines.reversi.engine import SCORE_LIMIT, Engine, square_numbers
from core.engines.reversi.kernels.state import CERTAIN, DISC
from core.strategies.limits import Waiting
from tools.train_reversi.games import START

DEPTHS = [0, 1, 2, 3, 4, 5, 6, 7, 8]
#: Each is a shallow depth, and the deep one that it is to predict.
DEPTH_PAIRS = [(0, 2), (0, 3), (0, 4), (1, 5), (0, 6), (3, 7), (2, 8), (4, 8)]
MAX_SOLVED_EMPTIES = 20
RANDOM_OPENING_MOVES, RANDOM_MOVE_CHANCE = 8, 0.04


def positions(engine: Engine, empties: int, seed: int) -> Iterator[tuple[int, int]]:
    """Yield positions such as a search meets: from fair games with some random moves."""
    random = Random(seed)
    while True:
        own, other = START
        for moves_played in range(60 - empties):
            legal = engine.legal_moves(own, other)
            if not legal:
                break
            square = random.choice(square_numbers(legal))
            if moves_played >= RANDOM_OPENING_MOVES and random.random() > RANDOM_MOVE_CHANCE:
                engine.search(own, other, -SCORE_LIMIT, SCORE_LIMIT, 4)
                best = engine.tt_move(own, other)
                if best is not None:
                    square = best
            own, other = engine.play(square, own, other)
        if engine.legal_moves(own, other):
            yield own, other


def values_at(engine: Engine, own: int, other: int, depths: list[int]) -> list[float]:
    """Return a position's value in discs at each depth. The last may be the end of the game."""
    engine.new_search(fresh_buckets=2**14)
    engine.set_confidence(CERTAIN)
    values, value = [], 0.0
    for depth in depths:
        if depth == 64 - (own | other).bit_count():
            value = engine.exact_score(own, other, guess=round(value))
        else:
            value = engine.search(own, other, -SCORE_LIMIT, SCORE_LIMIT, depth) / DISC
        values.append(value)
    return values


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=150)
    count, engine = parser.parse_args().positions, master.prepare(Waiting())
    print("Standard deviations in discs, as shallow depth>deep depth.")
    for empties in (12, 16, 20, 28, 36, 44, 50):
        depths, pairs = DEPTHS, DEPTH_PAIRS
        if empties <= MAX_SOLVED_EMPTIES:
            depths = [*depths, empties]
            pairs = pairs + [(shallow, empties) for shallow in (0, 2, 4, 6, 8)]
        boards = positions(engine, empties, seed=empties)
        table = np.array([values_at(engine, *next(boards), depths) for _ in range(count)])
        figures = []
        for shallow, deep in pairs:
            errors = table[:, depths.index(deep)] - table[:, depths.index(shallow)]
            figures.append(f"{shallow}>{deep} {np.sqrt(np.mean(errors**2)):.1f}")
        print(f"{empties} empty: {'  '.join(figures)}", flush=True)


if __name__ == "__main__":
    main()
