"""Self-play: the engine's games against itself, as positions with their best moves and values."""

import math
from random import Random
from typing import NamedTuple

import numpy as np

from core.engines.k_in_a_row.engine import Engine
from core.engines.k_in_a_row.kernels.constants import EXACTLY_FIVE, FIVE_OR_MORE, UNIT, WITH_FOULS
from core.engines.k_in_a_row.position import EnginePosition, to_cell
from core.engines.k_in_a_row.root import RootMove, RootSearch
from core.rules.grid import Point

#: Of a position's live `cells`, the first `moves` are those that the search considers. `best` is
#: the index of one of them, or `NO_BEST_MOVE`. `chance` is the mover's, from 0 to 1.
EXAMPLE = np.dtype(
    [(name, "i2") for name in ("renju", "side", "cells", "moves", "best")] + [("chance", "f4")]
)
NO_BEST_MOVE = -1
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


class Round(NamedTuple):
    games: int
    #: A search goes no deeper once it has used so many.
    nodes: int
    #: As in TD(lambda): a target is this much the next position's, and for the rest the search's.
    td_lambda: float


class Examples(NamedTuple):
    #: An `EXAMPLE` for each.
    positions: np.ndarray
    #: The shapes of all their cells, one position after another.
    shapes: np.ndarray

    @classmethod
    def joined(cls, parts: list["Examples"]) -> "Examples":
        return cls(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))


class _Ply(NamedTuple):
    position: EnginePosition
    #: Of the live cells, with the candidate moves first.
    shapes: list[int]
    move_count: int
    best_index: int
    best_move: RootMove
    played_best: bool


def play_games(engine: Engine, plan: Round, seed: str) -> Examples:
    random = Random(seed)
    games = (_play_game(engine, plan.nodes, random) for _ in range(plan.games))
    return Examples.joined([_to_examples(plies, plan.td_lambda) for plies in games])


def _best_move(engine: Engine, position: EnginePosition, nodes: int) -> RootMove | None:
    """Deepen until the nodes are used up or the result is proved."""
    engine.new_search()
    root, best = RootSearch(engine, position), None
    for depth in _DEPTHS:
        if engine.nodes >= nodes:
            break
        best = root.best_move(depth)
        if best is None or best.is_proved:
            break
    return best


def _fair_opening(
    engine: Engine, board: EnginePosition, random: Random, nodes: int
) -> EnginePosition:
    """Scatter a few stones near each other, again and again until neither side is far ahead."""
    while True:
        position, spread = board, random.choice((1, 2, 2, 3, 4))
        x, y = (round(random.triangular(spread, board.width - 1 - spread)) for _ in range(2))
        offsets = range(-spread, spread + 1)
        points = [Point(x + dx, y + dy) for dx in offsets for dy in offsets]
        for point in random.sample(points, random.randint(2, 7)):
            position = position.after(to_cell(point))
        best = _best_move(engine, position, nodes)
        if best and abs(best.value) < MAX_OPENING_IMBALANCE:
            return position


def _play_game(engine: Engine, nodes: int, random: Random) -> list[_Ply]:
    (board,) = random.choices(list(BOARDS), list(BOARDS.values()))
    position = _fair_opening(engine, board, random, nodes // 8)
    plies: list[_Ply] = []
    while len(position.stones) < MAX_STONES:
        engine.set_up(position)
        if plies and engine.immediate_result():
            break
        shapes, surprisals = engine.live_shapes(), engine.surprisals()
        best = _best_move(engine, position, nodes if len(surprisals) > 1 else 1)
        if best is None:
            break
        played, moves = best.cell, [cell for cell in surprisals if cell in shapes]
        if moves and not best.is_proved and random.random() < RANDOM_MOVE_CHANCE:
            odds = [math.exp(-surprisals[cell] / UNIT / RANDOM_MOVE_TEMPERATURE) for cell in moves]
            (sampled,) = random.choices(moves, odds)
            if not engine.is_foul(sampled):
                played = sampled
        is_lost = best.is_proved and best.value < 0
        best_index = moves.index(best.cell) if best.cell in moves and not is_lost else NO_BEST_MOVE
        moves_first = [*(shapes.pop(cell) for cell in moves), *shapes.values()]
        plies.append(_Ply(position, moves_first, len(moves), best_index, best, played == best.cell))
        position = position.after(played)
    return plies


def _to_examples(plies: list[_Ply], td_lambda: float) -> Examples:
    """Walk a game backwards, and blend each position's chance with the next one's target.

    The next position says something about this one only if the best move was played.
    """
    rows, shapes = [], []
    is_drawn = len(plies[-1].position.stones) == MAX_STONES - 1
    next_chance = 0.5 if is_drawn else None
    for ply in reversed(plies):
        chance = (1 + math.tanh(ply.best_move.value / UNIT / 2)) / 2
        is_forced = ply.move_count <= 1
        if ply.played_best and next_chance is not None and not ply.best_move.is_proved:
            chance += (1 if is_forced else td_lambda) * (1 - next_chance - chance)
        if not is_forced:  # The search never evaluates a position with a forced block.
            is_renju, side = ply.position.is_renju, ply.position.side
            rows.append((is_renju, side, len(ply.shapes), ply.move_count, ply.best_index, chance))
            shapes += ply.shapes
        next_chance = chance
    return Examples(np.array(rows, EXAMPLE), np.array(shapes, np.uint32))
