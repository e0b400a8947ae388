"""Iterative deepening within a turn's limits, with its results as the program's `Analysis`."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.engines.k_in_a_row.engine import Engine
from core.engines.k_in_a_row.kernels.constants import MAX_DEPTH, MIN_WIN, UNIT, WIN
from core.engines.k_in_a_row.position import EnginePosition, to_cell, to_point
from core.engines.k_in_a_row.proof import winning_line
from core.engines.k_in_a_row.root import RootMove, RootSearch
from core.engines.search_runner import SearchUpdate, run_search
from core.rules.actions import Action
from core.rules.grid import Point
from core.rules.k_in_a_row.position import RowsPosition
from core.strategies.analysis import Analysis, Line
from core.strategies.strategy import Turn

#: An iteration that began after this share of the time would hardly get through its first move.
_SOFT_TIME_LIMIT = 0.75
_FIRST_DEPTH = 3
_FORCED_MOVE_DEPTH = 5  # A forced move needs only a value to show.
#: Once a win is proved, the search looks for a quicker one until it has used this many more nodes.
_NODES_AFTER_PROOF = 40_000
_MAX_PV_LENGTH = 16
#: Above this value, 88 in 100, a search that is to show a proof puts most of its time into one.
_PROMISING = 2 * UNIT
#: It then values the position only at every third depth, and lets the VCT go this much deeper.
_DEPTHS_PER_VALUE, _EXTRA_VCT_DEPTH = 3, 4


def depths_for(turn: Turn) -> range:
    """Return the depths of the iterations, in whole `UNIT`s."""
    last_depth = min(turn.limits.depth or MAX_DEPTH, MAX_DEPTH // UNIT)
    return range(min(_FIRST_DEPTH, last_depth), last_depth + 1)


def to_line(position: RowsPosition, cells: Sequence[int], value: int, depth: int) -> Line:
    """Convert the engine's cells and log-odds to actions and a chance from 0 to 100."""
    first, *rest = map(to_point, cells)
    actions = (position.action_at(first), *map(Action.place, rest))
    if abs(value) > MIN_WIN:
        chance = 100 if value > 0 else 0
        return Line(actions, chance, depth, exact=True, is_chance=True, ends_in=WIN - abs(value))
    return Line(actions, 100 / (1 + math.exp(-value / UNIT)), depth, is_chance=True)


def _is_promising(move: RootMove) -> bool:
    return move.value > _PROMISING and not move.is_proved


@dataclass
class IterativeDeepening:
    """A search for the next stone, which is to go on one of `points`."""

    engine: Engine
    position: RowsPosition
    points: Sequence[Point]
    multi_pv: int = 1
    #: Whether more of the time goes to proving a win, which is then played out to the five.
    shows_proof: bool = False
    #: Whether it goes on to the turn's limits when there is only one move to make.
    searches_forced_move: bool = True

    def run(self, turn: Turn) -> Analysis:
        soft_deadline = time.perf_counter() + turn.limits.seconds * _SOFT_TIME_LIMIT
        may_seek_proof = self.shows_proof and not turn.limits.depth
        search = self._deepen(depths_for(turn), soft_deadline, may_seek_proof)
        return run_search(turn, self.engine.search_threads, search, lambda: self.engine.nodes)

    def _deepen(
        self, depths: range, soft_deadline: float, may_seek_proof: bool
    ) -> Iterator[SearchUpdate]:
        engine, start = self.engine, EnginePosition.of(self.position)
        root = RootSearch(engine, start, [to_cell(point) for point in self.points])
        multi_pv, node_limit = min(self.multi_pv, len(self.points)), math.inf
        if not self.searches_forced_move and len(engine.surprisals()) == 1:
            depths = depths[: _FORCED_MOVE_DEPTH - _FIRST_DEPTH + 1]
        root.best_move(0)  # So that there is a move, however short the time.
        yield self._to_analysis(root.root_moves)
        for depth in depths:
            seeks_proof = may_seek_proof and _is_promising(root.root_moves[0])
            if seeks_proof and depth % _DEPTHS_PER_VALUE:
                root.try_win(depth)
            else:
                for _ in root.search(depth, multi_pv):
                    yield Action.place(to_point(root.root_moves[0].cell))
                    if multi_pv == 1:
                        yield self._to_analysis(root.root_moves[:1])
            root.deepen_vct(depth + _EXTRA_VCT_DEPTH if seeks_proof else depth)
            yield self._to_analysis(root.root_moves[:multi_pv])
            if all(move.is_proved for move in root.root_moves[:multi_pv]):
                node_limit = min(node_limit, engine.nodes + _NODES_AFTER_PROOF)
            is_late = time.perf_counter() > soft_deadline
            is_worth_more = may_seek_proof and _is_promising(root.root_moves[0])
            if engine.nodes > node_limit or (is_late and not is_worth_more):
                break
        best = root.root_moves[0]
        if self.shows_proof and best.value > MIN_WIN:
            cells = winning_line(engine, start, best)
            value = min(best.value, WIN - len(cells))  # The line may not be the quickest win.
            yield Analysis((to_line(self.position, cells, value, best.depth),))

    def _to_analysis(self, moves: Sequence[RootMove]) -> Analysis:
        lines = []
        for move in moves:
            pv = self.engine.principal_variation(move.cell, _MAX_PV_LENGTH)
            lines.append(to_line(self.position, pv, move.value, move.depth))
        return Analysis(tuple(lines))
