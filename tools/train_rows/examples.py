"""Turning games into what the network is fitted to: positions, with best moves and chances."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.engines.compiler.constants import NO_MOVE
from core.engines.k_in_a_row.engine import Engine
from core.engines.k_in_a_row.kernels.constants import CELLS, MIN_WIN, UNIT
from tools.train_rows.games import BOARDS, MAX_STONES

#: A position has so many live `cells` from `start` on. The first `moves` of them are those that the
#: search considers, and `best` is the index of one, or `NO_BEST_MOVE`. `chance` is the mover's.
EXAMPLE = np.dtype(
    [("start", "i8"), ("chance", "f4")]
    + [(name, "i2") for name in ("renju", "side", "cells", "moves", "best")]
)
NO_BEST_MOVE = -1


class Examples(NamedTuple):
    #: An `EXAMPLE` for each.
    positions: np.ndarray
    #: Their live cells and those cells' shapes, one position after another.
    cells: np.ndarray
    shapes: np.ndarray

    @classmethod
    def joined(cls, parts: Sequence["Examples"]) -> "Examples":
        positions, cells, shapes = (np.concatenate(arrays) for arrays in zip(*parts, strict=True))
        positions["start"] = np.cumsum(positions["cells"], dtype=np.int64) - positions["cells"]
        return cls(positions, cells, shapes)


def examples_of(engine: Engine, plies: np.ndarray, td_lambda: float) -> Examples:
    """Replay the games that `play_games` has returned. The engine's weights make no difference."""
    games = np.split(plies, np.flatnonzero(plies["stones"] == 0)[1:])
    return Examples.joined([_examples_of_game(engine, game, td_lambda) for game in games])


def _examples_of_game(engine: Engine, game: np.ndarray, td_lambda: float) -> Examples:
    """Walk a game backwards, and blend each position's chance with the next one's target.

    As in TD(lambda), a target is `td_lambda` times the next one, and for the rest the search's own.
    The next position says something about this one only if the best move was played.
    """
    positions = [list(BOARDS)[game[0]["board"]]]
    for cell in game["played"][:-1].tolist():
        positions.append(positions[-1].after(cell))
    rows, cells, shapes = [], [np.empty(0, np.int16)], [np.empty(0, np.uint32)]
    next_chance = 0.5 if len(game) == MAX_STONES else None
    for _, stones, played, best, value in reversed(game.tolist()):
        if best == NO_MOVE:  # The opening was not searched.
            break
        position = positions[stones]
        engine.set_up(position)
        live, move_count = _live_cells_with_moves_first(engine)
        chance, is_forced = (1 + math.tanh(value / UNIT / 2)) / 2, move_count <= 1
        if played == best and next_chance is not None and abs(value) < MIN_WIN:
            chance += (1 if is_forced else td_lambda) * (1 - next_chance - chance)
        next_chance = chance
        if not is_forced:  # With one move there is no choice to learn, and seldom an evaluation.
            moves = live[:move_count].tolist()
            index = moves.index(best) if best in moves and value > -MIN_WIN else NO_BEST_MOVE
            rows.append((0, chance, position.is_renju, position.side, len(live), move_count, index))
            cells.append(live.astype(np.int16))
            shapes.append(engine.shapes()[live])
    return Examples(np.array(rows, EXAMPLE), np.concatenate(cells), np.concatenate(shapes))


def _live_cells_with_moves_first(engine: Engine) -> tuple[np.ndarray, int]:
    """Return the live cells, and how many at their start are moves that the search considers."""
    is_candidate, live = np.zeros(CELLS, bool), engine.live_cells()
    is_candidate[engine.candidate_cells()] = True
    is_move = is_candidate[live]
    moves = live[is_move]
    return np.concatenate([moves, live[~is_move]]), len(moves)
