"""Self-play: the engine's games against itself, with its best move and value at every ply."""

import math
from collections.abc import Iterator
from functools import cache
from random import Random

import numpy as np

from core.engines.compiler.constants import NO_MOVE
from core.engines.compiler.module import CompiledModule
from core.engines.k_in_a_row.engine import KERNELS, Engine
from core.engines.k_in_a_row.kernels.constants import EXACTLY_FIVE, FIVE_OR_MORE, UNIT, WITH_FOULS
from core.engines.k_in_a_row.kernels.tuning import TUNED, Tuning
from core.engines.k_in_a_row.position import EnginePosition, to_cell
from core.engines.k_in_a_row.root import RootMove, RootSearch
from core.engines.k_in_a_row.weights import Weights
from core.engines.loading import load_kernels
from core.engines.search_threads import MEGABYTE
from core.rules.grid import Point
from core.strategies.limits import Waiting

#: `board` is a place in `BOARDS`, and `stones` counts those on it, so a game begins at 0. In the
#: opening, `best` is `NO_MOVE`.
PLY = np.dtype(
    [("board", "u1"), ("stones", "u1"), ("played", "i2"), ("best", "i2"), ("value", "i2")]
)
#: The empty boards, each with how often it is played.
BOARDS = {
    EnginePosition(15, 15, (WITH_FOULS, FIVE_OR_MORE)): 10,
    EnginePosition(15, 15, (FIVE_OR_MORE, FIVE_OR_MORE)): 7,
    EnginePosition(20, 20, (FIVE_OR_MORE, FIVE_OR_MORE)): 1,
    EnginePosition(15, 15, (EXACTLY_FIVE, EXACTLY_FIVE)): 1,
}
#: A game is a draw at this many stones.
MAX_STONES = 130
MAX_OPENING_IMBALANCE = UNIT * 3 // 2
#: The network is mostly asked about the positions after bad moves, so some are played.
RANDOM_MOVE_CHANCE, RANDOM_MOVE_TEMPERATURE = 0.08, 1.5
_DEPTHS = range(3, 41)


def new_engine(weights: Weights, tuning: Tuning = TUNED) -> Engine:
    """Return an engine for short searches."""
    return Engine(_kernels(), weights, MEGABYTE, tuning)


@cache
def _kernels() -> CompiledModule:
    return load_kernels(KERNELS, Waiting())


def play_games(weights: Weights, games: int, nodes: int, seed: str) -> np.ndarray:
    """Return a `PLY` for each move of so many games."""
    engine, random = new_engine(weights), Random(seed)
    return np.array([ply for _ in range(games) for ply in _play_game(engine, nodes, random)], PLY)


def best_move(engine: Engine, position: EnginePosition, nodes: int) -> RootMove | None:
    """Deepen until so many nodes are used or the result is proved. A forced move takes one step."""
    engine.new_search()
    root = RootSearch(engine, position)
    is_forced = len(engine.candidate_cells()) == 1
    for depth in _DEPTHS:
        best = root.best_move(depth)
        if best is None or best.is_proved or is_forced or engine.nodes >= nodes:
            break
    return best


def random_board(random: Random) -> EnginePosition:
    return random.choices(list(BOARDS), list(BOARDS.values()))[0]


def random_opening(board: EnginePosition, random: Random) -> EnginePosition:
    """Scatter a few stones near each other."""
    position, spread = board, random.choice((1, 2, 2, 3, 4))
    x, y = (round(random.triangular(spread, board.width - 1 - spread)) for _ in range(2))
    offsets = range(-spread, spread + 1)
    points = [Point(x + dx, y + dy) for dx in offsets for dy in offsets]
    for point in random.sample(points, random.randint(2, 7)):
        position = position.after(to_cell(point))
    return position


def fair_opening(
    engine: Engine, board: EnginePosition, random: Random, nodes: int, max_imbalance: int
) -> EnginePosition:
    """Try random openings until neither side is far ahead."""
    while True:
        position = random_opening(board, random)
        best = best_move(engine, position, nodes)
        if best and abs(best.value) < max_imbalance:
            return position


def _play_game(engine: Engine, nodes: int, random: Random) -> Iterator[tuple[int, ...]]:
    empty = random_board(random)
    position = fair_opening(engine, empty, random, nodes // 8, MAX_OPENING_IMBALANCE)
    board = list(BOARDS).index(empty)
    for stones, (cell, _) in enumerate(position.stones):
        yield board, stones, cell, NO_MOVE, 0
    while len(position.stones) < MAX_STONES:
        best = best_move(engine, position, nodes)
        if best is None or engine.immediate_result():
            return
        played = best.cell
        if not best.is_proved and random.random() < RANDOM_MOVE_CHANCE:
            played = _sampled_move(engine, random) or played
        yield board, len(position.stones), played, best.cell, best.value
        position = position.after(played)


def _sampled_move(engine: Engine, random: Random) -> int | None:
    """Return a move by the policy's chances, unless there is none or it is a foul."""
    surprisals = engine.surprisals()
    if not surprisals:
        return None
    odds = [math.exp(-each / UNIT / RANDOM_MOVE_TEMPERATURE) for each in surprisals.values()]
    (cell,) = random.choices(list(surprisals), odds)
    return None if engine.is_foul(cell) else cell
