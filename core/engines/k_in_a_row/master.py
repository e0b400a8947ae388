"""The engine at full strength: as an opponent, as an adviser, and as a solver."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from core.engines.book_moves import book_move
from core.engines.k_in_a_row import instance, opening, prover
from core.engines.k_in_a_row.decisions import (
    is_last_swap,
    swap_is_next,
    swap_is_to_come,
    weighs_swaps_or_offers,
)
from core.engines.k_in_a_row.deepening import IterativeDeepening, to_line
from core.engines.k_in_a_row.engine import Engine
from core.engines.k_in_a_row.instance import engine_for
from core.engines.k_in_a_row.kernels.constants import MAX_DEPTH, UNIT
from core.engines.k_in_a_row.position import EnginePosition, to_cell, to_point
from core.rules.actions import CLAIM, PASS, Action
from core.rules.grid import Point
from core.rules.k_in_a_row.openings import Offer, Place
from core.strategies.analysis import EVEN, Analysis, Line
from core.strategies.comparison import compare_moves
from core.strategies.k_in_a_row.player import SHOWN_WIN, fair_points, position_of
from core.strategies.strategy import Choice, Turn

#: Of two hundred moves, the values of more than these would hide the board and tell nothing.
MAX_MULTI_PV = 12
#: A comparison's first depth, which takes a few hundredths of a second. A crowded board has more
#: threats to follow, and a long game more moves to compare, so there it is less.
_FIRST_COMPARED_DEPTH, _FIRST_COMPARED_DEPTH_IF_CROWDED = 9, 7
_CROWDED_STONES = 80
#: Times two to the power of its depth: the table's buckets for an opening step of fixed depth.
_BUCKETS_FOR_A_STEP = 32

prepare, proves_win = instance.prepare, prover.proves_win


def master(turn: Turn) -> Choice:
    """Choose the book's action, or else the best that a search within the turn's limits finds."""
    position = position_of(turn)
    known = book_move(turn)
    if known:
        turn.reporting(known)
        return to_choice(known)
    if isinstance(position.step, Offer):  # The offers together are one move, and share its time.
        seconds = turn.limits.seconds / position.step.total
        turn = replace(turn, limits=replace(turn.limits, seconds=seconds))
    return to_choice(_analyse_turn(turn, 1, is_advice=False))


def analyse(turn: Turn, multi_pv: int) -> Analysis:
    """Value the best `multi_pv` moves, ever deeper until they are proved or a limit is reached."""
    return _analyse_turn(turn, min(multi_pv, MAX_MULTI_PV), is_advice=True)


def compare(turn: Turn, actions: Sequence[Action]) -> Analysis:
    """Value these moves at equal depth."""
    is_crowded = position_of(turn).board.stone_count > _CROWDED_STONES
    first = _FIRST_COMPARED_DEPTH_IF_CROWDED if is_crowded else _FIRST_COMPARED_DEPTH
    return compare_moves(analyse, range(first, MAX_DEPTH // UNIT + 1), turn, actions)


def to_choice(analysis: Analysis) -> Choice:
    """Return the best move, scored from -100 to 100, or by `SHOWN_WIN` if the result is proved."""
    best = analysis.best
    score = round(2 * (best.value - EVEN))
    if best.ends_in:
        score = SHOWN_WIN - best.ends_in if score > 0 else best.ends_in - SHOWN_WIN
    return Choice(best.actions[0], score, nodes=analysis.nodes, from_book=analysis.from_book)


def _analyse_turn(turn: Turn, multi_pv: int, *, is_advice: bool) -> Analysis:
    # Only some of the ways through a swap or an offer are searched, so they prove nothing.
    position = position_of(turn)
    if weighs_swaps_or_offers(position) and not is_last_swap(position):
        analysis = _analyse_step(turn.map_reports(_as_estimates), multi_pv, is_advice)
        analysis = _as_estimates(analysis)
    else:
        analysis = _analyse_step(turn, multi_pv, is_advice)
    turn.reporting(analysis)
    return analysis


def _as_estimates(analysis: Analysis) -> Analysis:
    return replace(analysis, lines=tuple(line.as_estimate() for line in analysis.lines))


def _analyse_step(turn: Turn, multi_pv: int, is_advice: bool) -> Analysis:
    """Analyse whatever is due: a claim, a step of the opening rule, a pass, or a stone."""
    engine, position = _engine_for_step(turn), position_of(turn)
    if position.claimable:
        return Analysis((Line((CLAIM,), 100, 1, exact=True, is_chance=True, ends_in=1),))
    # To play an offer takes only the best stone left, which is found deeper than the worst offer.
    is_plain_offer = isinstance(position.step, Offer) and not is_advice
    if weighs_swaps_or_offers(position) and not is_plain_offer:
        return _analyse_opening(engine, turn, multi_pv, is_advice)
    points = fair_points(position)
    if not points:
        return Analysis((Line((PASS,), EVEN, 0, is_chance=True),))
    is_hint = is_advice and multi_pv == 1
    if not position.board.stone_count:
        points = [position.board.grid.centre]
        if not is_advice:
            return Analysis((to_line(position, [to_cell(points[0])], 0, 0),))

    engine.set_up(EnginePosition.of(position))
    candidates = {to_point(cell) for cell in engine.surprisals()}
    tidy = partial(_without_pointless_losses, candidates)
    search = IterativeDeepening(
        engine, position, points, multi_pv, shows_proof=is_hint, searches_forced_move=is_advice
    )
    analysis = tidy(search.run(turn.map_reports(tidy)))
    if position.just_passed and analysis.best.value < EVEN:
        draw = Line((PASS,), EVEN, 1, is_chance=True)
        return replace(analysis, lines=(draw, *analysis.lines[: multi_pv - 1]))
    return analysis


def _engine_for_step(turn: Turn) -> Engine:
    """Return the engine, with an empty table for an opening step of a fixed depth.

    The levels take such steps, and must not depend on what was searched before.
    """
    engine, depth = engine_for(turn), turn.limits.depth
    if depth and position_of(turn).in_opening:
        buckets = _BUCKETS_FOR_A_STEP << min(depth, MAX_DEPTH // UNIT)
        engine.new_search(turn.limits.threads, min(buckets, engine.search_threads.buckets))
    return engine


def _analyse_opening(engine: Engine, turn: Turn, multi_pv: int, is_advice: bool) -> Analysis:
    """Analyse a step of an opening rule that has a swap or an offer due or still to come."""
    position = position_of(turn)
    if is_last_swap(position):
        return opening.last_swap(engine, turn, position, multi_pv, shows_proof=is_advice)
    if isinstance(position.step, Place) and swap_is_next(position):
        return opening.balancing_stones(engine, turn, position, multi_pv, varies=not is_advice)
    if isinstance(position.step, Place) and swap_is_to_come(position):
        return opening.any_central_stone(turn, position)
    return opening.best_options(engine, turn, position, multi_pv)


def _without_pointless_losses(candidates: set[Point], analysis: Analysis) -> Analysis:
    """Drop the moves that ignore a threat and lose, of which none belongs among the best."""
    best, *others = analysis.lines
    kept = (line for line in others if line.value > 0 or line.actions[0].point in candidates)
    return replace(analysis, lines=(best, *kept))
