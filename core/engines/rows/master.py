"""The engine at full strength: as an opponent, as an adviser, and as a solver."""

from dataclasses import replace

from core.engines.rows import opening
from core.engines.rows.layout import cell_of
from core.engines.rows.thinking import Thinking, begun, line_of, loaded
from core.rules.actions import CLAIM, PASS
from core.rules.rows.openings import Decide, Keep, Offer
from core.strategies.analysis import EVEN, Analysis, Line
from core.strategies.rows.player import SHOWN_WIN, fair_points, position_of
from core.strategies.strategy import Choice, Turn

#: Of two hundred moves, the values of more than these would hide the board and tell nothing.
MOST_VALUES = 12

prepare = loaded


def master(turn: Turn) -> Choice:
    position = position_of(turn)
    if isinstance(position.step, Offer):  # The offers together are one move, and share its time.
        seconds = turn.limits.seconds / position.step.total
        turn = replace(turn, limits=replace(turn.limits, seconds=seconds))
    return choice_of(_think(turn, 1, is_advice=False))


def analyse(turn: Turn, wanted: int) -> Analysis:
    """The best `wanted` moves, ever deeper until they are proved or the limits are reached."""
    return _think(turn, min(wanted, MOST_VALUES), is_advice=True)


def choice_of(analysis: Analysis) -> Choice:
    best = analysis.best
    score = round(2 * (best.value - EVEN))
    if best.ends_in:
        score = SHOWN_WIN - best.ends_in if score > 0 else best.ends_in - SHOWN_WIN
    return Choice(best.actions[0], score, nodes=analysis.nodes)


def _think(turn: Turn, wanted: int, *, is_advice: bool) -> Analysis:
    engine, position = begun(turn), position_of(turn)
    points = fair_points(position)
    if position.claimable:
        analysis = Analysis((Line((CLAIM,), 100, 1, True, True, ends_in=1),))
    elif isinstance(position.step, Decide):
        analysis = opening.decision(engine, turn, position)
    elif isinstance(position.step, Keep):
        analysis = opening.worst_offer(engine, turn, position)
    elif not points:
        analysis = Analysis((Line((PASS,), EVEN, 0, is_chance=True),))
    elif opening.swap_is_next(position):
        analysis = opening.balancing_stone(engine, turn, position, points)
    elif opening.swap_is_to_come(position):
        analysis = opening.any_central_stone(turn, position)
    elif not position.board.stone_count:
        analysis = Analysis((line_of(position, [cell_of(position.board.grid.centre)], 0, 0),))
    else:
        shows_proof = is_advice and wanted == 1
        analysis = Thinking(engine, position, points, wanted, shows_proof, is_advice).run(turn)
        if position.just_passed and analysis.best.value < EVEN:
            draw = Line((PASS,), EVEN, 1, is_chance=True)
            analysis = replace(analysis, lines=(draw, *analysis.lines[: wanted - 1]))
    turn.reporting(analysis)
    return analysis
