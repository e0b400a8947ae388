"""A search from its start to its answer, in the terms of the rest of the program."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.engines.k_in_a_row.engine import KERNELS, Engine
from core.engines.k_in_a_row.kernels.state import MAX_DEPTH, MIN_WIN, UNIT, WIN
from core.engines.k_in_a_row.position import EnginePosition, cell_of, point_of
from core.engines.k_in_a_row.proof import winning_line
from core.engines.k_in_a_row.root import RootMove, RootSearch
from core.engines.k_in_a_row.weights import read_weights
from core.engines.loading import load_kernels
from core.engines.search_runner import SearchUpdate, run_search
from core.rules.actions import Action
from core.rules.grid import Point
from core.rules.k_in_a_row.position import RowsPosition
from core.strategies.analysis import Analysis, Line
from core.strategies.strategy import Turn, Waiting

#: A depth that begins after this share of the time would hardly get through its first move.
_LAST_START = 0.75
_FIRST_DEPTH = 3
_FORCED_DEPTH = 5  # A forced move needs only a value to show.
#: Once a win is proved, it looks for a quicker one until it has used this many more nodes.
_POLISH_NODES = 40_000
_LONGEST_LINE = 16
_loaded: list[Engine] = []


def get_engine(waiting: Waiting) -> Engine:
    """A process has one engine, so its hash table lasts from move to move."""
    if not _loaded:
        _loaded.append(Engine(load_kernels(KERNELS, waiting), read_weights()))
    return _loaded[0]


def begun(turn: Turn) -> Engine:
    engine = get_engine(Waiting())
    engine.limit_memory(turn.limits.memory)
    engine.new_search(turn.limits.threads)
    return engine


def depths_for(turn: Turn) -> range:
    deepest = min(turn.limits.depth or MAX_DEPTH, MAX_DEPTH // UNIT)
    return range(min(_FIRST_DEPTH, deepest), deepest + 1)


def to_line(position: RowsPosition, cells: Sequence[int], value: int, depth: int) -> Line:
    first, *rest = map(point_of, cells)
    actions = (position.action_at(first), *map(Action.place, rest))
    if abs(value) > MIN_WIN:
        return Line(actions, 100 * (value > 0), depth, True, True, ends_in=WIN - abs(value))
    return Line(actions, 100 / (1 + math.exp(-value / UNIT)), depth, is_chance=True)


@dataclass
class IterativeDeepening:
    """About the next stone, which is to go on one of `points`."""

    engine: Engine
    position: RowsPosition
    points: Sequence[Point]
    multi_pv: int = 1
    #: Whether a proved win is played out to the five.
    shows_proof: bool = False
    #: Whether it goes on when there is only one move to make.
    patient: bool = True

    def run(self, turn: Turn) -> Analysis:
        last_start = time.perf_counter() + turn.limits.seconds * _LAST_START
        search = self._deepening(depths_for(turn), last_start)
        return run_search(turn, self.engine.team, search, lambda: self.engine.nodes)

    def _deepening(self, depths: range, last_start: float) -> Iterator[SearchUpdate]:
        engine, layout = self.engine, EnginePosition.of(self.position)
        root = RootSearch(engine, layout, [cell_of(point) for point in self.points])
        multi_pv, enough = min(self.multi_pv, len(self.points)), math.inf
        if not self.patient and len(engine.surprisals()) == 1:
            depths = depths[: _FORCED_DEPTH - _FIRST_DEPTH + 1]
        list(root.search(0))
        yield self._view(root.root_moves)
        for depth in depths:
            for _ in root.search(depth, multi_pv):
                yield Action.place(point_of(root.root_moves[0].cell))
                if multi_pv == 1:
                    yield self._view(root.root_moves[:1])
            if multi_pv == 1 and not root.root_moves[0].is_proved:
                root.try_vct(depth)
            yield self._view(root.root_moves[:multi_pv])
            if all(it.is_proved for it in root.root_moves[:multi_pv]):
                enough = min(enough, engine.nodes + _POLISH_NODES)
            if engine.nodes > enough or time.perf_counter() > last_start:
                break
        if self.shows_proof and (best := root.root_moves[0]).value > MIN_WIN:
            cells = winning_line(engine, layout, best)
            yield Analysis((to_line(self.position, cells, best.value, best.depth),))

    def _view(self, root_moves: Sequence[RootMove]) -> Analysis:
        return Analysis(
            tuple(
                to_line(
                    self.position,
                    self.engine.expected_line(it.cell, _LONGEST_LINE),
                    it.value,
                    it.depth,
                )
                for it in root_moves
            )
        )
