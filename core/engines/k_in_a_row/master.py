"""The engine at full strength: as an opponent, as an adviser, and as a solver."""

from dataclasses import replace
from functools import partial

from core.engines.k_in_a_row import opening
from core.engines.k_in_a_row.deepening import IterativeDeepening, begun, get_engine, to_line
from core.engines.k_in_a_row.position import EnginePosition, cell_of, point_of
from core.rules.actions import CLAIM, PASS
from core.rules.grid import Point
from core.rules.k_in_a_row.openings import Decide, Keep, Offer
from core.strategies.analysis import EVEN, Analysis, Line
from core.strategies.k_in_a_row.player import SHOWN_WIN, fair_points, position_of
from core.strategies.strategy import Choice, Turn

#: Of two hundred moves, the values of more than these would hide the board and tell nothing.
MOST_VALUES = 12

prepare = get_engine


def master(turn: Turn) -> Choice:
    position = position_of(turn)
    if isinstance(position.step, Offer):  # The offers together are one move, and share its time.
        seconds = turn.limits.seconds / position.step.total
        turn = replace(turn, limits=replace(turn.limits, seconds=seconds))
    return to_choice(_think(turn, 1, is_advice=False))


def analyse(turn: Turn, multi_pv: int) -> Analysis:
    """The best `multi_pv` moves, ever deeper until they are proved or the limits are reached."""
    return _think(turn, min(multi_pv, MOST_VALUES), is_advice=True)


def to_choice(analysis: Analysis) -> Choice:
    best = analysis.best
    score = round(2 * (best.value - EVEN))
    if best.ends_in:
        score = SHOWN_WIN - best.ends_in if score > 0 else best.ends_in - SHOWN_WIN
    return Choice(best.actions[0], score, nodes=analysis.nodes)


def _think(turn: Turn, multi_pv: int, *, is_advice: bool) -> Analysis:
    """A search knows nothing of a later swap or offer, so with one to come it proves nothing."""
    if position_of(turn).script[1:]:
        analysis = _unproved(_next_step(turn.map_reports(_unproved), multi_pv, is_advice))
    else:
        analysis = _next_step(turn, multi_pv, is_advice)
    turn.reporting(analysis)
    return analysis


def _unproved(analysis: Analysis) -> Analysis:
    return replace(analysis, lines=tuple(line.as_estimate() for line in analysis.lines))


def _next_step(turn: Turn, multi_pv: int, is_advice: bool) -> Analysis:
    engine, position = begun(turn), position_of(turn)
    points = fair_points(position)
    if position.claimable:
        return Analysis((Line((CLAIM,), 100, 1, True, True, ends_in=1),))
    if isinstance(position.step, Decide):
        return opening.decision(engine, turn, position, shows_proof=is_advice)
    if isinstance(position.step, Keep):
        return opening.worst_offer(engine, turn, position)
    if not points:
        return Analysis((Line((PASS,), EVEN, 0, is_chance=True),))
    if opening.swap_is_next(position):
        return opening.balancing_stone(engine, turn, position, points)
    if opening.swap_is_to_come(position):
        return opening.any_central_stone(turn, position)
    if isinstance(position.step, Offer) and is_advice and multi_pv == 1:
        return opening.next_offer(turn, position, points)
    if not position.board.stone_count:
        points = [position.board.grid.centre]
        if not is_advice:
            return Analysis((to_line(position, [cell_of(points[0])], 0, 0),))
    engine.set_up(EnginePosition.of(position))
    shown = partial(_without_idle_losses, {point_of(cell) for cell in engine.surprisals()})
    deepening = IterativeDeepening(
        engine, position, points, multi_pv, is_advice and multi_pv == 1, is_advice
    )
    analysis = shown(deepening.run(turn.map_reports(shown)))
    if position.just_passed and analysis.best.value < EVEN:
        draw = Line((PASS,), EVEN, 1, is_chance=True)
        return replace(analysis, lines=(draw, *analysis.lines[: multi_pv - 1]))
    return analysis


def _without_idle_losses(thoughtful: set[Point], analysis: Analysis) -> Analysis:
    """Of all the moves that ignore a threat and lose, none belongs among the best."""
    best, *others = analysis.lines
    kept = (it for it in others if it.value or it.actions[0].point in thoughtful)
    return replace(analysis, lines=(best, *kept))
