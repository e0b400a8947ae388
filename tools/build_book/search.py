"""The engines' searches for the book. Each starts with an empty table and is limited by nodes."""

import math
from collections.abc import Collection, Iterator
from typing import NamedTuple

from core.book.key import point_number
from core.engines.k_in_a_row import instance as rows_instance
from core.engines.k_in_a_row import root as rows_root
from core.engines.k_in_a_row.kernels.constants import MAX_DEPTH, UNIT
from core.engines.k_in_a_row.position import EnginePosition, to_cell, to_point
from core.engines.reversi import master as reversi_master
from core.engines.reversi import root as reversi_root
from core.engines.reversi.engine import square_numbers
from core.engines.reversi.kernels.state import DISC
from core.rules.k_in_a_row.position import RowsPosition
from core.rules.position import Position
from core.rules.reversi.position import ReversiPosition
from core.strategies.limits import Waiting

#: Values are hundredths of a disc, or in the row games of the log-odds. This one is a proved win.
WON = 10_000
#: Clearing the larger table takes longer than a search of so few nodes.
_BUCKETS, _FEW_BUCKETS, _FEW_NODES = 1 << 17, 1 << 11, 5_000
_FIRST_ROWS_DEPTH = 3
#: A search whose value is below its floor stops after this share of its nodes.
_SHARE_BELOW_THE_FLOOR = 0.2


class Iteration(NamedTuple):
    """The best move after one iteration of a search."""

    #: Of all iterations so far.
    nodes: int
    #: An index in `grid.points`.
    point: int
    value: int
    depth: int


def search(
    position: Position, excluded: Collection[int], nodes: int, floor: int = -WON
) -> list[Iteration]:
    """Deepen until an iteration ends beyond `nodes`. The list is empty if no move is left.

    Little time is spent on telling apart moves that are all worth less than `floor`.
    """
    buckets = _FEW_BUCKETS if nodes <= _FEW_NODES else _BUCKETS
    if isinstance(position, ReversiPosition):
        deepening = _deepen_reversi(position, excluded, buckets)
    else:
        assert isinstance(position, RowsPosition)
        deepening = _deepen_rows(position, excluded, buckets)
    iterations = []
    for iteration in deepening:
        iterations.append(iteration)
        limit = nodes * _SHARE_BELOW_THE_FLOOR if iteration.value < floor else nodes
        if iteration.nodes >= limit or abs(iteration.value) == WON:
            break
    return iterations


def _deepen_reversi(
    position: ReversiPosition, excluded: Collection[int], buckets: int
) -> Iterator[Iteration]:
    squares = [square for square in square_numbers(position.moves) if square not in excluded]
    if not squares:
        return
    engine = reversi_master.get_engine(Waiting())
    engine.new_search(fresh_buckets=buckets)
    root = reversi_root.RootSearch(engine, position.own, position.other, squares)
    root.search_one_ply()
    previous = root.root_moves[0].value
    for iteration in reversi_root.plan_iterations(position.empties, step=1):
        for _ in root.search(iteration, multi_pv=1):
            pass
        best = root.root_moves[0]
        # Odd depths favour the mover by about a disc, so two depths are averaged.
        value = best.value if iteration.to_the_end else (best.value + previous) / 2
        yield Iteration(engine.nodes, best.square, round(100 * value / DISC), iteration.depth)
        previous = best.value


def _deepen_rows(
    position: RowsPosition, excluded: Collection[int], buckets: int
) -> Iterator[Iteration]:
    grid = position.board.grid
    cells = [
        to_cell(point)
        for number, point in enumerate(grid.points)
        if not (position.board[point] or number in excluded)
    ]
    if not cells:
        return
    engine = rows_instance.get_engine(Waiting())
    engine.new_search(fresh_buckets=buckets)
    root = rows_root.RootSearch(engine, EnginePosition.of(position), cells)
    for depth in range(_FIRST_ROWS_DEPTH, MAX_DEPTH // UNIT + 1):
        if root.best_move(depth) is None:
            return
        root.deepen_vct(depth)
        best = root.root_moves[0]
        value = math.copysign(WON, best.value) if best.is_proved else 100 * best.value / UNIT
        yield Iteration(engine.nodes, point_number(grid, to_point(best.cell)), round(value), depth)
