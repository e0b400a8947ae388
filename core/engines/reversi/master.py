"""The engine at full strength: as an opponent, as an adviser, and as a solver."""

import time
from collections.abc import Iterator, Sequence

from core.engines.book_moves import book_move
from core.engines.loading import load_kernels
from core.engines.reversi.engine import KERNELS, Engine, square_numbers
from core.engines.reversi.kernels.state import DISC
from core.engines.reversi.network_weights import read_network
from core.engines.reversi.root import Iteration, RootSearch, plan_iterations
from core.engines.reversi.weights import read_weights
from core.engines.search_runner import SearchUpdate, run_search
from core.rules.actions import PASS, Action
from core.rules.reversi.bitboard import GRID
from core.strategies.analysis import Analysis, Line
from core.strategies.comparison import compare_moves
from core.strategies.limits import Waiting
from core.strategies.reversi.root import position_of
from core.strategies.strategy import Choice, Turn

#: An iteration that began after this share of the time would hardly get through its first move.
_SOFT_TIME_LIMIT = 0.7
#: A forced move needs only a value to show: a few iterations, unless the ending is quick to solve.
_FORCED_MOVE_ITERATIONS, _QUICK_SOLVE_EMPTIES = 3, 16
#: It takes some milliseconds.
_LEAST_COMPARED_DEPTH = 10
_ACTIONS = [Action.place(point) for point in GRID.points]
_engine: Engine | None = None


def get_engine(waiting: Waiting) -> Engine:
    """Return the process's one engine, whose transposition table lasts from move to move."""
    global _engine
    if _engine is None:
        _engine = Engine(load_kernels(KERNELS, waiting), read_weights(), read_network())
    return _engine


def prepare(waiting: Waiting) -> Engine:
    """Load the engine and its table's memory, so that a move takes only its search."""
    engine = get_engine(waiting)
    engine.limit_memory(waiting.memory)
    engine.search_threads.prefault_table(waiting.check_stop)
    return engine


def master(turn: Turn) -> Choice:
    """Choose a move of the book, or else the best that a search within the turn's limits finds."""
    known = book_move(turn)
    if known:
        turn.reporting(known)
        return to_choice(known)
    position = position_of(turn)
    iterations = plan_iterations(position.empties, turn.limits.depth)
    if position.moves.bit_count() == 1 and position.empties > _QUICK_SOLVE_EMPTIES:
        iterations = iterations[:_FORCED_MOVE_ITERATIONS]
    return to_choice(search_position(turn, iterations, multi_pv=1))


def analyse(turn: Turn, multi_pv: int) -> Analysis:
    """Value the best `multi_pv` moves, ever deeper until they are exact or a limit is reached."""
    iterations = plan_iterations(position_of(turn).empties, turn.limits.depth)
    return search_position(turn, iterations, multi_pv)


def compare(turn: Turn, actions: Sequence[Action]) -> Analysis:
    """Value these moves at equal depth, which has the parity that `plan_iterations` would give."""
    empties_after = position_of(turn).empties - 1
    depths = range(_LEAST_COMPARED_DEPTH + empties_after % 2, 62, 2)
    return compare_moves(analyse, depths, turn, actions)


def to_choice(analysis: Analysis) -> Choice:
    best = analysis.best
    return Choice(
        best.actions[0], round(best.value), best.exact, analysis.nodes, analysis.from_book
    )


def search_position(
    turn: Turn,
    iterations: Sequence[Iteration],
    multi_pv: int,
    fresh_buckets: int = 0,
    *,
    patterns_only: bool = False,
) -> Analysis:
    """Run these iterations on the turn's position, as far as its time allows."""
    engine, position = get_engine(Waiting()), position_of(turn)
    engine.limit_memory(turn.limits.memory)
    engine.new_search(turn.limits.threads, fresh_buckets, patterns_only=patterns_only)
    squares = square_numbers(position.moves)
    turn.random.shuffle(squares)  # Of equal moves, the first is kept.
    root = RootSearch(engine, position.own, position.other, squares)
    soft_deadline = time.perf_counter() + turn.limits.seconds * _SOFT_TIME_LIMIT
    search = _deepen(root, iterations, min(multi_pv, len(squares)), soft_deadline)
    return run_search(turn, engine.search_threads, search, lambda: engine.nodes)


def _deepen(
    root: RootSearch, iterations: Sequence[Iteration], multi_pv: int, soft_deadline: float
) -> Iterator[SearchUpdate]:
    root.search_one_ply()
    yield _to_analysis(root, multi_pv, solved=False)
    for iteration in iterations:
        if time.perf_counter() > soft_deadline:
            return
        for square in root.search(iteration, multi_pv):
            if square is None:
                yield _to_analysis(root, multi_pv, solved=False)
            else:
                yield _to_action(square)
        if iteration.is_exact:
            yield _to_analysis(root, multi_pv, solved=True)


def _to_analysis(root: RootSearch, multi_pv: int, *, solved: bool) -> Analysis:
    # A move's value may be exact before the move is known to be the best. That is not shown as
    # exact, since it would be read as the position's value, unless every move is shown.
    may_be_exact = solved or multi_pv == len(root.root_moves)
    lines = (
        Line(
            actions=tuple(map(_to_action, move.pv)),
            value=move.value / DISC,
            depth=move.iteration.depth,
            exact=may_be_exact and move.iteration.is_exact,
            confidence=move.iteration.confidence + move.iteration.to_the_end,
        )
        for move in root.root_moves[:multi_pv]
    )
    return Analysis(tuple(lines))


def _to_action(square: int | None) -> Action:
    return PASS if square is None else _ACTIONS[square]
