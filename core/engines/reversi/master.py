"""The engine at full strength: as an opponent, as an adviser, and as a solver."""

import time
from collections.abc import Iterator, Sequence

from core.engines.loading import load_kernels
from core.engines.reversi.engine import KERNELS, Engine
from core.engines.reversi.kernels.state import DISC
from core.engines.reversi.root import Iteration, RootSearch, plan_iterations
from core.engines.reversi.weights import read_weights
from core.engines.search_runner import SearchUpdate, run_search
from core.rules.actions import PASS, Action
from core.rules.reversi.bitboard import GRID, squares_in
from core.strategies.analysis import Analysis, Line
from core.strategies.reversi.root import position_of
from core.strategies.strategy import Choice, Turn, Waiting

#: A step that begins after this share of the time would hardly get through its first move.
_LAST_START = 0.7
#: A forced move needs only a value to show: a few steps, unless the ending is quick to solve.
_GLANCE_STEPS, _QUICK_ENDING = 6, 16
_PLACINGS = [Action.place(point) for point in GRID.points]
_loaded: list[Engine] = []


def get_engine(waiting: Waiting) -> Engine:
    """A process has one engine, so its hash table lasts from move to move."""
    if not _loaded:
        _loaded.append(Engine(load_kernels(KERNELS, waiting), read_weights()))
    return _loaded[0]


def prepare(waiting: Waiting) -> Engine:
    engine = get_engine(waiting)
    engine.limit_memory(waiting.memory)
    engine.team.prefault_table(waiting.check_stop)
    return engine


def master(turn: Turn) -> Choice:
    position = position_of(turn)
    steps = plan_iterations(position.empties, turn.limits.depth)
    if position.moves.bit_count() == 1 and position.empties > _QUICK_ENDING:
        steps = steps[:_GLANCE_STEPS]
    return to_choice(think(turn, steps, multi_pv=1))


def analyse(turn: Turn, multi_pv: int) -> Analysis:
    """The best `multi_pv` moves, ever deeper until they are exact or the limits are reached."""
    return think(turn, plan_iterations(position_of(turn).empties, turn.limits.depth), multi_pv)


def to_choice(analysis: Analysis) -> Choice:
    best = analysis.best
    return Choice(best.actions[0], round(best.value), best.exact, analysis.nodes)


def think(
    turn: Turn, steps: Sequence[Iteration], multi_pv: int, fresh_buckets: int = 0
) -> Analysis:
    engine, position = get_engine(Waiting()), position_of(turn)
    engine.limit_memory(turn.limits.memory)
    engine.new_search(turn.limits.threads, fresh_buckets)
    squares = [bit.bit_length() - 1 for bit in squares_in(position.moves)]
    turn.random.shuffle(squares)  # Of equal moves, the first is kept.
    root = RootSearch(engine, position.own, position.other, squares)
    last_start = time.perf_counter() + turn.limits.seconds * _LAST_START
    search = _deepening(root, steps, min(multi_pv, len(squares)), last_start)
    return run_search(turn, engine.team, search, lambda: engine.nodes)


def _deepening(
    root: RootSearch, steps: Sequence[Iteration], multi_pv: int, last_start: float
) -> Iterator[SearchUpdate]:
    root.search_one_ply()
    yield _view(root, multi_pv, proved=False)
    for step in steps:
        if time.perf_counter() > last_start:
            return
        for square in root.search(step, multi_pv):
            yield _action(square) if square is not None else _view(root, multi_pv, proved=False)
        if step.is_exact:
            yield _view(root, multi_pv, proved=True)


def _view(root: RootSearch, multi_pv: int, *, proved: bool) -> Analysis:
    """A move's value may be exact before it is known to be the best, but the position's is not."""
    whole = proved or multi_pv == len(root.root_moves)
    return Analysis(
        tuple(
            Line(
                tuple(map(_action, candidate.line)),
                candidate.value / DISC,
                candidate.step.depth,
                whole and candidate.step.is_exact,
            )
            for candidate in root.root_moves[:multi_pv]
        )
    )


def _action(square: int | None) -> Action:
    return PASS if square is None else _PLACINGS[square]
