"""Games of the engine against itself, as positions with their best moves and their values."""

import math
from random import Random
from typing import NamedTuple

import numpy as np

from core.engines.k_in_a_row.engine import Engine
from core.engines.k_in_a_row.kernels.state import EXACTLY_FIVE, FIVE_OR_MORE, UNIT, WITH_FOULS
from core.engines.k_in_a_row.position import EnginePosition, cell_of
from core.engines.k_in_a_row.root import RootMove, RootSearch
from core.rules.grid import Point

#: Of a position's `cells`, the first `moves` are those that the search considers. `best` is one of
#: them, or -1 where all lose. `chance` is the mover's, from 0 to 1.
EXAMPLE = np.dtype(
    [(name, "i2") for name in ("renju", "side", "cells", "moves", "best")] + [("chance", "f4")]
)
#: Each with how often it is played.
BOARDS = {
    EnginePosition(15, 15, (WITH_FOULS, FIVE_OR_MORE)): 10,
    EnginePosition(15, 15, (FIVE_OR_MORE, FIVE_OR_MORE)): 7,
    EnginePosition(20, 20, (FIVE_OR_MORE, FIVE_OR_MORE)): 1,
    EnginePosition(15, 15, (EXACTLY_FIVE, EXACTLY_FIVE)): 1,
}
LONGEST_GAME = 130
FAIR_START = UNIT * 3 // 2
#: The network is mostly asked about the positions after bad moves, so some are played.
SLIPS, SLIP_TEMPERATURE = 0.08, 1.5


class Round(NamedTuple):
    games: int
    #: A search goes no deeper once it has used so many.
    nodes: int
    #: A value is this much what the game went on to show, and for the rest the search's opinion.
    hindsight: float


class Examples(NamedTuple):
    positions: np.ndarray
    #: The shapes of all their cells, one position after another.
    shapes: np.ndarray

    @classmethod
    def joined(cls, parts: list["Examples"]) -> "Examples":
        return cls(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))


class _Turn(NamedTuple):
    layout: EnginePosition
    shapes: list[int]
    moves: int
    best: int
    found: RootMove
    followed: bool


def play_games(engine: Engine, plan: Round, seed: str) -> Examples:
    random = Random(seed)
    trails = (_play(engine, plan.nodes, random) for _ in range(plan.games))
    return Examples.joined([_looking_back(trail, plan.hindsight) for trail in trails])


def best_within(engine: Engine, layout: EnginePosition, nodes: int) -> RootMove | None:
    engine.new_search()
    root, depth = RootSearch(engine, layout), 2
    while engine.nodes < nodes and depth < 40:
        for _ in root.search(depth := depth + 1):
            pass
        if not root.root_moves or root.root_moves[0].is_proved:
            break
    return next(iter(root.root_moves), None)


def fair_opening(
    engine: Engine, board: EnginePosition, random: Random, nodes: int
) -> EnginePosition:
    while True:
        layout, spread = board, random.choice((1, 2, 2, 3, 4))
        x, y = (round(random.triangular(spread, board.width - 1 - spread)) for _ in range(2))
        near = range(-spread, spread + 1)
        points = [Point(x + across, y + down) for across in near for down in near]
        for point in random.sample(points, random.randint(2, 7)):
            layout = layout.after(cell_of(point))
        found = best_within(engine, layout, nodes)
        if found and abs(found.value) < FAIR_START:
            return layout


def _play(engine: Engine, nodes: int, random: Random) -> list[_Turn]:
    (board,) = random.choices(list(BOARDS), list(BOARDS.values()))
    layout, trail = fair_opening(engine, board, random, nodes // 8), []
    while len(layout.stones) < LONGEST_GAME:
        engine.set_up(layout)
        if trail and engine.immediate_result():
            break
        shapes, surprisals = engine.live_shapes(), engine.surprisals()
        if not (found := best_within(engine, layout, nodes if len(surprisals) > 1 else 1)):
            break
        cell, moves = found.cell, [it for it in surprisals if it in shapes]
        if moves and not found.is_proved and random.random() < SLIPS:
            odds = [math.exp(-surprisals[it] / UNIT / SLIP_TEMPERATURE) for it in moves]
            (slip,) = random.choices(moves, odds)
            cell = cell if engine.is_foul(slip) else slip
        is_lost = found.is_proved and found.value < 0
        best = moves.index(found.cell) if found.cell in moves and not is_lost else -1
        in_order = [*(shapes.pop(it) for it in moves), *shapes.values()]
        trail.append(_Turn(layout, in_order, len(moves), best, found, cell == found.cell))
        layout = layout.after(cell)
    return trail


def _looking_back(trail: list[_Turn], hindsight: float) -> Examples:
    """What follows tells of a position only if the move that it thought best was played."""
    positions, shapes = [], []
    later = 0.5 if len(trail[-1].layout.stones) == LONGEST_GAME - 1 else None
    for turn in reversed(trail):
        chance = (1 + math.tanh(turn.found.value / UNIT / 2)) / 2
        if turn.followed and later is not None and not turn.found.is_proved:
            chance += (hindsight if turn.moves > 1 else 1) * (1 - later - chance)
        if turn.moves > 1:  # A forced block is never evaluated.
            layout = turn.layout
            positions.append(
                (layout.is_renju, layout.side, len(turn.shapes), turn.moves, turn.best, chance)
            )
            shapes += turn.shapes
        later = chance
    return Examples(np.array(positions, EXAMPLE), np.array(shapes, np.uint32))
