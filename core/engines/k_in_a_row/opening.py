"""Searching the steps of an opening rule, by `Lookahead` at ever greater depths."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import compress, islice, tee

from core.engines.k_in_a_row.decisions import for_the_opponent
from core.engines.k_in_a_row.deepening import IterativeDeepening, depths_for, to_line
from core.engines.k_in_a_row.engine import Engine
from core.engines.k_in_a_row.lookahead import EVEN_ENOUGH, STONES_TRIED, Lookahead, Option, Stone
from core.engines.k_in_a_row.position import EnginePosition, to_cell, to_point
from core.engines.k_in_a_row.root import RootSearch
from core.engines.search_runner import run_search
from core.rules.actions import STAY, SWAP, Action
from core.rules.grid import Point
from core.rules.k_in_a_row.board import Board
from core.rules.k_in_a_row.openings import Decide, Keep, Offer
from core.rules.k_in_a_row.position import RowsPosition
from core.strategies.analysis import Analysis, Line, best_first
from core.strategies.k_in_a_row.player import fair_points
from core.strategies.strategy import Turn

_CENTRAL_POINTS = 9
_FIRST_DEPTH = 6  # A shallower search takes as long, since most of that is setting it up.
_DEPTH_PER_STONE = 3  # Each stone that is looked ahead multiplies the positions to search.
#: How many of White's best fourth moves are tried for balance. A weak one leaves Black too many
#: good fifth moves for any number of offers.
_FOURTH_MOVES = 12
_FINALISTS = 3


class SearchedRanking:
    """A `Ranking` by searches, of this depth with `stone_count` stones and less with more."""

    def __init__(self, engine: Engine, stone_count: int, depth: int) -> None:
        self._engine, self._stone_count, self._depth = engine, stone_count, depth
        self._rankings: dict[str, Iterator[Stone]] = {}

    def __call__(self, position: RowsPosition) -> Iterator[Stone]:
        key = position.board.cells
        # One copy is kept unread, so that no stone is searched twice.
        self._rankings[key], stones = tee(self._rankings.get(key) or self._search(position))
        return stones

    def _search(self, position: RowsPosition) -> Iterator[Stone]:
        start, board = EnginePosition.of(position), position.board
        stones_ahead = board.stone_count - self._stone_count
        depth = max(self._depth - stones_ahead * _DEPTH_PER_STONE, 1)
        best = RootSearch(self._engine, start).best_move(depth)
        if not best:
            return
        yield Stone(to_point(best.cell), best.value)
        cells, symmetries = set(start.empty_cells()), _symmetries(board)
        while best:
            cells -= set(map(to_cell, _images(board, symmetries, to_point(best.cell))))
            best = RootSearch(self._engine, start, cells).best_move(depth) if cells else None
            if best:
                yield Stone(to_point(best.cell), best.value)


def any_central_stone(turn: Turn, position: RowsPosition) -> Analysis:
    """Pick a random point near the centre, for a stone that a later one will balance."""
    centre = position.board.grid.centre
    points = sorted(position.legal_points, key=lambda point: math.dist(point, centre))
    return _unvalued(position, Action.place(turn.random.choice(points[:_CENTRAL_POINTS])))


def best_options(engine: Engine, turn: Turn, position: RowsPosition, multi_pv: int) -> Analysis:
    """Value a decision, an offer to make or to keep, or a stone that offers follow."""
    stone_count = position.board.stone_count
    # The best offers are the best stones, but the best stone against offers need not be.
    stones = multi_pv if isinstance(position.step, Offer) else max(multi_pv, STONES_TRIED)

    def analysis_at(depth: int) -> Analysis:
        options = _lookahead(engine, stone_count, depth).options(position, stones)
        options.sort(key=lambda option: -option.value)
        return _to_analysis(position, options[:multi_pv], depth)

    def deepen() -> Iterator[Analysis]:
        # The first analysis is waited for, however short the time.
        if isinstance(position.step, Decide | Keep):
            yield analysis_at(1)
        else:
            likeliest = next(_lookahead(engine, stone_count, 1).legal_stones(position))
            yield _unvalued(position, position.action_at(likeliest.point))
        yield from map(analysis_at, _depths(turn))

    return run_search(turn, engine.search_threads, deepen(), lambda: engine.nodes)


def balancing_stones(
    engine: Engine, turn: Turn, position: RowsPosition, multi_pv: int, *, varies: bool
) -> Analysis:
    """Value the stones that favour neither colour, since the other player may swap after them.

    If it `varies`, the seed chooses among those that are about as even as the best.
    """
    search = _search_for_balance(engine, turn, position, multi_pv, EVEN_ENOUGH if varies else 0)
    return run_search(turn, engine.search_threads, search, lambda: engine.nodes)


def _search_for_balance(
    engine: Engine, turn: Turn, position: RowsPosition, multi_pv: int, most_noise: int
) -> Iterator[Analysis]:
    """Value every candidate ever deeper, and drop the less balanced half for each depth."""
    points = list(position.legal_points)
    yield _unvalued(position, Action.place(points[len(points) // 2]))
    if len(points) == 1:
        return
    depths, stone_count = _depths(turn), position.board.stone_count
    if stone_count == 3:
        stones = _lookahead(engine, stone_count, depths[0]).legal_stones(position)
        points = [stone.point for stone in islice(stones, _FOURTH_MOVES)]
    turn.random.shuffle(points)
    actions = list(map(Action.place, _distinct(position.board, points)))
    noise = {action: turn.random.random() * most_noise for action in actions}
    values: dict[Action, int] = {}

    def imbalance(action: Action) -> float:
        return noise[action] - values[action]

    for depth in depths:
        lookahead = _lookahead(engine, stone_count + 1, depth)
        for action in actions:
            value = lookahead.value_of(position, action)
            # Among so many stones, some seem even at one depth by chance. So earlier depths count.
            values[action] = (values.get(action, value) + value) // 2
            if depth == depths[0] and action == min(values, key=imbalance):  # Time may be short.
                yield _to_analysis(position, [Option(action, value)], depth)
        actions.sort(key=imbalance)
        del actions[max(len(actions) // 2**depths.step, _FINALISTS, multi_pv) :]
        options = [Option(action, values[action]) for action in actions[:multi_pv]]
        yield _to_analysis(position, options, depth)


def last_swap(
    engine: Engine, turn: Turn, position: RowsPosition, multi_pv: int, *, shows_proof: bool
) -> Analysis:
    """Choose a colour for free play. Only here can a step of the rule have a proved value.

    Swap2's third way, adding two stones, is never better: it gives the choice to the other player.
    """

    def decide(analysis: Analysis) -> Analysis:
        own, others = analysis.best, for_the_opponent(analysis.best)
        if position.to_move is not position.turn:
            own, others = others, own
        stay = replace(own, actions=(STAY, *own.actions))
        swap = replace(others, actions=(SWAP, *others.actions))
        return replace(analysis, lines=tuple(sorted((stay, swap), key=best_first)[:multi_pv]))

    free = position.play(STAY)
    points = _distinct(free.board, fair_points(free))
    search = IterativeDeepening(engine, free, points, shows_proof=shows_proof)
    return decide(search.run(replace(turn.map_reports(decide), examining=lambda _: None)))


def _lookahead(engine: Engine, stone_count: int, depth: int) -> Lookahead:
    """Return a look-ahead from positions with so many stones, which searches one more stone."""
    return Lookahead(SearchedRanking(engine, stone_count, depth), horizon=stone_count + 1)


def _depths(turn: Turn) -> range:
    """Return the depths to search. On the way to a fixed depth, every other one is enough."""
    last = depths_for(turn)[-1]
    return range(last, min(_FIRST_DEPTH, last) - 1, -2 if turn.limits.depth else -1)[::-1]


def _unvalued(position: RowsPosition, action: Action) -> Analysis:
    return _to_analysis(position, [Option(action, 0)], 0)


def _to_analysis(position: RowsPosition, options: Sequence[Option], depth: int) -> Analysis:
    def line_of(option: Option) -> Line:
        any_cell = to_cell(position.board.grid.centre)
        return replace(to_line(position, [any_cell], option.value, depth), actions=(option.action,))

    return Analysis(tuple(map(line_of, options)))


def _symmetries(board: Board) -> list[bool]:
    """Return for each rotation and reflection whether it leaves the stones as they are."""
    return [view == board.stones for view in board.views()]


def _images(board: Board, symmetries: Sequence[bool], point: Point) -> list[Point]:
    """Return the points that are the same as this one in the position, itself among them."""
    return [
        image for image in compress(board.grid.images(point), symmetries) if image in board.grid
    ]


def _distinct(board: Board, points: Iterable[Point]) -> list[Point]:
    """Return the points without those that mirror an earlier one."""
    symmetries = _symmetries(board)
    distinct: dict[Point, Point] = {}
    for point in points:
        distinct.setdefault(min(_images(board, symmetries, point)), point)
    return list(distinct.values())
