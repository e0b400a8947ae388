"""The steps of an opening rule that are more than finding the best move."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import compress

from core.engines.k_in_a_row.deepening import IterativeDeepening, begun, depths_for, to_line
from core.engines.k_in_a_row.engine import Engine
from core.engines.k_in_a_row.kernels.state import UNIT
from core.engines.k_in_a_row.position import EnginePosition, cell_of
from core.engines.k_in_a_row.root import RootSearch
from core.engines.search_runner import run_search
from core.rules.actions import STAY, SWAP, Action, Verb
from core.rules.grid import Point
from core.rules.k_in_a_row.openings import Decide, Offer
from core.rules.k_in_a_row.position import RowsPosition
from core.strategies.analysis import EVEN, Analysis, Line
from core.strategies.strategy import Turn

_NEAR_THE_CENTRE = 9  # Points.
_FINALISTS = 3
_VARIETY = UNIT / 8  # Stones that balance within this much are taken to be equally good.


def any_central_stone(turn: Turn, position: RowsPosition) -> Analysis:
    """For one that a later stone will balance, before anyone picks a colour."""
    centre = position.board.grid.centre
    points = sorted(position.legal_points, key=lambda point: math.dist(point, centre))
    point = turn.random.choice(points[:_NEAR_THE_CENTRE])
    return Analysis((to_line(position, [cell_of(point)], 0, 0),))


def balancing_stone(
    engine: Engine, turn: Turn, position: RowsPosition, points: Sequence[Point]
) -> Analysis:
    """The other player picks a colour next, so the best stone is the one that favours neither."""
    search = _narrowing(engine, turn, position, [cell_of(point) for point in points])
    return run_search(turn, engine.team, search, lambda: engine.nodes)


def _narrowing(
    engine: Engine, turn: Turn, position: RowsPosition, cells: list[int]
) -> Iterator[Analysis]:
    """With each depth, the less balanced third is dropped.

    Among so many stones, some seem even at one depth by chance. So earlier depths count too.
    """
    layout, liking = (
        EnginePosition.of(position),
        {cell: turn.random.random() * _VARIETY for cell in cells},
    )
    tilts = dict.fromkeys(cells, 0.0)
    yield Analysis((to_line(position, cells[len(cells) // 2 :][:1], 0, 0),))
    for depth in depths_for(turn) if len(cells) > 1 else ():
        values = {}
        for cell in cells:
            root = RootSearch(engine, layout.after(cell))
            list(root.search(depth))
            values[cell] = -root.root_moves[0].value if root.root_moves else 0
            tilts[cell] = (tilts[cell] + abs(values[cell])) / 2
        cells.sort(key=lambda cell: tilts[cell] + liking[cell])
        del cells[max(len(cells) * 2 // 3, _FINALISTS) :]
        yield Analysis((to_line(position, cells[:1], values[cells[0]], depth),))


def next_offer(turn: Turn, position: RowsPosition, points: Sequence[Point]) -> Analysis:
    """The best that is left. It is worth only what the worst of all the offers will be."""
    assert isinstance(position.step, Offer)
    made = position.offered_points
    groups = [(points, position.step.total - len(made)), *[(made, len(made))] * bool(made)]
    limits = replace(turn.limits, seconds=turn.limits.seconds / len(groups))
    silent = replace(turn, limits=limits, reporting=lambda _: None)
    seen = [IterativeDeepening(begun(turn), position, *group).run(silent) for group in groups]
    worst = min(line.value for analysis in seen for line in analysis.lines)
    return replace(seen[0], lines=(replace(seen[0].best, value=worst),))


def worst_offer(engine: Engine, turn: Turn, position: RowsPosition) -> Analysis:
    """White keeps the fifth move that does least for Black."""
    offers = position.offered_points

    def for_white(seen: Analysis) -> Analysis:
        lines = (it if len(seen.lines) == len(offers) else it.as_estimate() for it in seen.lines)
        return replace(seen, lines=tuple(map(_for_the_other, lines))[::-1])

    return for_white(
        IterativeDeepening(engine, position, offers, len(offers)).run(turn.map_reports(for_white))
    )


def decision(engine: Engine, turn: Turn, position: RowsPosition, shows_proof: bool) -> Analysis:
    """Where Black is to offer several fifth moves, only the worst of them counts."""
    offers = {it: _offers_after(position, it) for it in position.decisions}
    points, decided = _distinct_points(position), partial(_decided, position, offers)
    deepening = IterativeDeepening(
        engine, replace(position, script=()), points, max(offers.values()), shows_proof
    )
    return decided(deepening.run(replace(turn.map_reports(decided), examining=lambda _: None)))


def _decided(position: RowsPosition, offers: dict[Action, int], seen: Analysis) -> Analysis:
    def worth(action: Action) -> Line:
        line = seen.lines[min(offers[action], len(seen.lines)) - 1]
        has_next_stone = (position.to_move is position.turn) != (action == SWAP)
        return replace(
            line if has_next_stone else _for_the_other(line), actions=(action, *line.actions)
        )

    lines = {action: worth(action) for action in offers}
    if SWAP not in lines:  # A number is to be named, and the other may then swap.
        best = min(lines.values(), key=lambda line: abs(line.value - EVEN))
    else:
        best = max(lines[STAY], lines[SWAP], key=lambda line: line.value)
        # Ten offers end the swapping. Without them, one more swap would make the game even.
        ten = [it for action, it in lines.items() if action.verb is Verb.COUNT and it.value > EVEN]
        best = ten[0] if ten else best
    return replace(seen, lines=(best,))


def _offers_after(position: RowsPosition, action: Action) -> int:
    step = position.play(action).step
    return action.number or (step.total if isinstance(step, Offer) else 1)


def _distinct_points(position: RowsPosition) -> list[Point]:
    """Of those that are mirror images of each other, only the first."""
    board = position.board
    symmetric = [view == board.stones for view in board.views()]
    return [
        point
        for point in board.grid.points
        if not board[point]
        and not any(
            it < point and it in board.grid for it in compress(board.grid.images(point), symmetric)
        )
    ]


def swap_is_next(position: RowsPosition) -> bool:
    return any(isinstance(step, Decide) for step in position.script[1:2])


def swap_is_to_come(position: RowsPosition) -> bool:
    return any(isinstance(step, Decide) for step in position.script)


def _for_the_other(line: Line) -> Line:
    return replace(line, value=2 * EVEN - line.value)
