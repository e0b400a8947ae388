"""The engine's opinion of a position, by which candidates are thrown away. It proves no puzzle."""

import math
from collections.abc import Collection
from typing import NamedTuple

from core.engines.k_in_a_row.instance import get_engine
from core.engines.k_in_a_row.kernels.constants import MAX_DEPTH, MIN_WIN, UNIT, WIN
from core.engines.k_in_a_row.position import EnginePosition, to_cell, to_point
from core.engines.k_in_a_row.root import RootSearch
from core.rules.actions import Action
from core.rules.k_in_a_row.position import RowsPosition
from core.rules.position import Position
from core.strategies.limits import Waiting

#: The table is wiped for each search, so that none depends on an earlier one.
_BUCKETS, _BUCKETS_OF_A_LONG_SEARCH = 2**12, 2**18
_FIRST_DEPTH = 2


class Opinion(NamedTuple):
    best: Action
    #: The mover's chance of winning, from 0 to 1.
    chance: float
    #: If the engine sees the mover win: in how many moves of that side.
    wins_in: float = math.inf


def opinion(position: Position, depth: int, without: Collection[Action] = ()) -> Opinion | None:
    """Return what the engine thinks of the best move but these, or None if there is no other."""
    assert isinstance(position, RowsPosition)
    engine, start = get_engine(Waiting()), EnginePosition.of(position)
    engine.new_search(fresh_buckets=_BUCKETS)
    root = RootSearch(engine, start, _cells_without(start, without))
    for each_depth in range(_FIRST_DEPTH, depth + 1, 2):
        best = root.best_move(each_depth)
        if best is None:
            return None
        if best.value < -MIN_WIN:
            break
        if not best.is_proved:
            root.try_vct(each_depth)
    best = root.root_moves[0]
    action = Action.place(to_point(best.cell))
    if best.value > MIN_WIN:
        return Opinion(action, 1, (WIN - best.value + 1) // 2)
    return Opinion(action, 0 if best.is_proved else 1 / (1 + math.exp(-best.value / UNIT)))


def likely_moves(position: Position) -> list[Action]:
    """Return the legal moves that the engine would search first, the likeliest first."""
    assert isinstance(position, RowsPosition)
    engine = get_engine(Waiting())
    engine.new_search(fresh_buckets=1)
    engine.set_up(EnginePosition.of(position))
    surprisals = engine.surprisals()
    cells = sorted(surprisals, key=surprisals.__getitem__)
    return [Action.place(to_point(cell)) for cell in cells if not engine.is_foul(cell)]


def finds_win(position: Position, nodes: int, without: Collection[Action] = ()) -> bool:
    """Return whether the engine proves a win, by the end of the depth that spends these nodes."""
    assert isinstance(position, RowsPosition)
    engine, start = get_engine(Waiting()), EnginePosition.of(position)
    engine.new_search(fresh_buckets=_BUCKETS_OF_A_LONG_SEARCH)
    root = RootSearch(engine, start, _cells_without(start, without))
    for depth in range(_FIRST_DEPTH, MAX_DEPTH // UNIT + 1):
        best = root.best_move(depth)
        if best is None or best.is_proved:
            return best is not None and best.value > 0
        if root.try_vct(depth):
            return True
        if engine.nodes > nodes:
            break
    return False


def _cells_without(start: EnginePosition, actions: Collection[Action]) -> set[int]:
    """Return the cells for a `RootSearch` that leaves out these moves."""
    excluded = {to_cell(action.point) for action in actions if action.point}
    return set(start.empty_cells()) - excluded if excluded else set()
