"""The steps of an opening rule that are more than finding the best move."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import compress

from core.engines.k_in_a_row.decisions import (
    decision_from,
    for_the_opponent,
    offers_after,
    offers_due,
)
from core.engines.k_in_a_row.deepening import IterativeDeepening, depths_for, to_line
from core.engines.k_in_a_row.engine import Engine
from core.engines.k_in_a_row.instance import engine_for
from core.engines.k_in_a_row.kernels.constants import UNIT
from core.engines.k_in_a_row.position import EnginePosition, to_cell
from core.engines.k_in_a_row.root import RootSearch
from core.engines.search_runner import run_search
from core.rules.grid import Point
from core.rules.k_in_a_row.openings import Offer
from core.rules.k_in_a_row.position import RowsPosition
from core.rules.position import Colour
from core.strategies.analysis import Analysis, Line, line_into
from core.strategies.strategy import Turn

_CENTRAL_POINTS = 9
_FINALISTS = 3
_BALANCE_NOISE = UNIT / 8  # Stones that balance within this much are taken to be equally good.
#: How many fourth moves are tried against the offers, and the share of the time that finds them.
_FOURTH_MOVES, _FOURTH_MOVES_SHARE = 5, 0.25


def any_central_stone(turn: Turn, position: RowsPosition) -> Analysis:
    """Pick a random point near the centre, for a stone that a later one will balance."""
    centre = position.board.grid.centre
    points = sorted(position.legal_points, key=lambda point: math.dist(point, centre))
    point = turn.random.choice(points[:_CENTRAL_POINTS])
    return Analysis((to_line(position, [to_cell(point)], 0, 0),))


def balancing_stone(
    engine: Engine, turn: Turn, position: RowsPosition, points: Sequence[Point]
) -> Analysis:
    """Find the stone that favours neither colour, since the other player picks one next."""
    search = _search_for_balance(engine, turn, position, [to_cell(point) for point in points])
    return run_search(turn, engine.search_threads, search, lambda: engine.nodes)


def _search_for_balance(
    engine: Engine, turn: Turn, position: RowsPosition, cells: list[int]
) -> Iterator[Analysis]:
    """Search every cell ever deeper, and drop the least balanced third after each depth."""
    start = EnginePosition.of(position)
    noise = {cell: turn.random.random() * _BALANCE_NOISE for cell in cells}
    imbalance = dict.fromkeys(cells, 0.0)
    yield Analysis((to_line(position, [cells[len(cells) // 2]], 0, 0),))
    if len(cells) == 1:
        return
    for depth in depths_for(turn):
        values = {}
        for cell in cells:
            reply = RootSearch(engine, start.after(cell)).best_move(depth)
            values[cell] = -reply.value if reply else 0
            # Among so many stones, some seem even at one depth by chance. So earlier depths count.
            imbalance[cell] = (imbalance[cell] + abs(values[cell])) / 2
        cells.sort(key=lambda cell: imbalance[cell] + noise[cell])
        del cells[max(len(cells) * 2 // 3, _FINALISTS) :]
        yield Analysis((to_line(position, cells[:1], values[cells[0]], depth),))


def next_offer(turn: Turn, position: RowsPosition, points: Sequence[Point]) -> Analysis:
    """Find the best fifth move not yet offered, with the value that the worst offer will have."""
    assert isinstance(position.step, Offer)
    offered = position.offered_points
    searches = [(points, position.step.total - len(offered))]
    if offered:
        searches.append((offered, len(offered)))
    limits = replace(turn.limits, seconds=turn.limits.seconds / len(searches))
    silent_turn = replace(turn, limits=limits, reporting=lambda _: None)
    analyses = [
        IterativeDeepening(engine_for(turn), position, choices, multi_pv).run(silent_turn)
        for choices, multi_pv in searches
    ]
    worst = min(line.value for analysis in analyses for line in analysis.lines)
    return replace(analyses[0], lines=(replace(analyses[0].best, value=worst),))


def best_fourth_move(turn: Turn, position: RowsPosition) -> Analysis:
    """Find the stone after which the worst of Black's offers does least for Black."""
    analysis = _fourth_moves(turn, position, offers_due(position))
    return replace(analysis, lines=analysis.lines[-1:])


def _fourth_moves(turn: Turn, position: RowsPosition, most_offers: int) -> Analysis:
    """Return White's best fourth move against one offer, against two, and so on, a line each.

    So the lines are in the order of those numbers, and `best` is not the best of them.
    """

    def best_stones(start: RowsPosition, count: int, share: float) -> Analysis:
        limits = replace(turn.limits, seconds=turn.limits.seconds * share)
        silent = replace(turn, limits=limits, reporting=lambda _: None, examining=lambda _: None)
        return IterativeDeepening(engine_for(turn), start, _distinct_points(start), count).run(
            silent
        )

    position = replace(position, script=())
    fourths = best_stones(position, _FOURTH_MOVES, _FOURTH_MOVES_SHARE)
    share = (1 - _FOURTH_MOVES_SHARE) / len(fourths.lines)
    fifths = {
        line.actions[0]: best_stones(position.play(line.actions[0]), most_offers, share)
        for line in fourths.lines
    }

    def best_against(offers: int) -> Line:
        lines = (
            line_into(fourth, analysis.lines[:offers][-1]) for fourth, analysis in fifths.items()
        )
        return max(lines, key=lambda line: line.value)

    nodes = fourths.nodes + sum(analysis.nodes for analysis in fifths.values())
    return Analysis(tuple(map(best_against, range(1, most_offers + 1))), nodes)


def worst_offer(engine: Engine, turn: Turn, position: RowsPosition) -> Analysis:
    """Find the offered fifth move that does least for Black, which is the one that White keeps."""
    offers = position.offered_points

    def for_white(analysis: Analysis) -> Analysis:
        lines = analysis.lines
        if len(lines) != len(offers):  # An offer that is not valued yet may be worse.
            lines = tuple(line.as_estimate() for line in lines)
        return replace(analysis, lines=tuple(map(for_the_opponent, reversed(lines))))

    search = IterativeDeepening(engine, position, offers, len(offers))
    return for_white(search.run(turn.map_reports(for_white)))


def best_decision(
    engine: Engine, turn: Turn, position: RowsPosition, shows_proof: bool
) -> Analysis:
    """Decide whether to swap, or how many fifth moves to ask for, by searching the next stone."""
    offer_counts = {action: offers_after(position, action) for action in position.decisions}
    decide = partial(decision_from, position, offer_counts)
    most_offers = max(offer_counts.values())
    if most_offers > 1 and position.turn is Colour.WHITE:  # Move 4 comes before the offers.
        return decide(_fourth_moves(turn, position, most_offers))
    search = IterativeDeepening(
        engine, replace(position, script=()), _distinct_points(position), most_offers, shows_proof
    )
    return decide(search.run(replace(turn.map_reports(decide), examining=lambda _: None)))


def _distinct_points(position: RowsPosition) -> list[Point]:
    """Return the empty points. Of those that mirror each other in this position, only the first."""
    board = position.board
    keeps_position = [view == board.stones for view in board.views()]

    def has_earlier_image(point: Point) -> bool:
        images = compress(board.grid.images(point), keeps_position)
        return any(image < point and image in board.grid for image in images)

    return [
        point for point in board.grid.points if not board[point] and not has_earlier_image(point)
    ]
