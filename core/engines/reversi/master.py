"""The engine at full strength: as an opponent, as an adviser, and as a solver."""

import time
from collections.abc import Iterator, Sequence

from core.engines.loading import library_for
from core.engines.reversi.engine import KERNELS, Engine
from core.engines.reversi.kernels.state import DISC
from core.engines.reversi.root import Root, Step, steps_for
from core.engines.reversi.weights import read_weights
from core.engines.watch import News, watched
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


def loaded(waiting: Waiting) -> Engine:
    """A process has one engine, so its hash table lasts from move to move."""
    if not _loaded:
        _loaded.append(Engine(library_for(KERNELS, waiting), read_weights()))
    return _loaded[0]


def prepare(waiting: Waiting) -> Engine:
    engine = loaded(waiting)
    engine.keep_within(waiting.memory)
    engine.team.claim_memory(waiting.check_stop)
    return engine


def master(turn: Turn) -> Choice:
    position = position_of(turn)
    steps = steps_for(position.empties, turn.limits.depth)
    if position.moves.bit_count() == 1 and position.empties > _QUICK_ENDING:
        steps = steps[:_GLANCE_STEPS]
    return choice_of(think(turn, steps, wanted=1))


def analyse(turn: Turn, wanted: int) -> Analysis:
    """The best `wanted` moves, ever deeper until they are exact or the limits are reached."""
    return think(turn, steps_for(position_of(turn).empties, turn.limits.depth), wanted)


def choice_of(analysis: Analysis) -> Choice:
    best = analysis.best
    return Choice(best.actions[0], round(best.value), best.exact, analysis.nodes)


def think(turn: Turn, steps: Sequence[Step], wanted: int, fresh_buckets: int = 0) -> Analysis:
    engine, position = loaded(Waiting()), position_of(turn)
    engine.keep_within(turn.limits.memory)
    engine.begin(turn.limits.threads, fresh_buckets)
    squares = [bit.bit_length() - 1 for bit in squares_in(position.moves)]
    turn.random.shuffle(squares)  # Of equal moves, the first is kept.
    root = Root(engine, position.own, position.other, squares)
    last_start = time.perf_counter() + turn.limits.seconds * _LAST_START
    search = _deepening(root, steps, min(wanted, len(squares)), last_start)
    return watched(turn, engine.team, search, lambda: engine.nodes)


def _deepening(root: Root, steps: Sequence[Step], wanted: int, last_start: float) -> Iterator[News]:
    root.glance()
    yield _view(root, wanted, proved=False)
    for step in steps:
        if time.perf_counter() > last_start:
            return
        for square in root.search(step, wanted):
            yield _action(square) if square is not None else _view(root, wanted, proved=False)
        if step.is_exact:
            yield _view(root, wanted, proved=True)


def _view(root: Root, wanted: int, *, proved: bool) -> Analysis:
    """A move's value may be exact before it is known to be the best, but the position's is not."""
    whole = proved or wanted == len(root.candidates)
    return Analysis(
        tuple(
            Line(
                tuple(map(_action, candidate.line)),
                candidate.value / DISC,
                candidate.step.depth,
                whole and candidate.step.is_exact,
            )
            for candidate in root.candidates[:wanted]
        )
    )


def _action(square: int | None) -> Action:
    return PASS if square is None else _PLACINGS[square]
