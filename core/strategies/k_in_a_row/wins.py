"""Finding either side's forced win, and the moves that stop it."""

import math
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count

from core.game.game import Game
from core.rules.actions import CLAIM, PASS, Action
from core.rules.grid import Point
from core.rules.k_in_a_row.position import RowsPosition
from core.rules.position import Colour
from core.strategies.analysis import EVEN, Line
from core.strategies.forced_win import Defences, WinSearch
from core.strategies.k_in_a_row.fours import FoursSearch, OutOfNodes
from core.strategies.k_in_a_row.player import fair_points, position_of
from core.strategies.k_in_a_row.search import TimeIsUp
from core.strategies.strategy import AnalysisFunction, Prover, Stopped, Turn

#: What a search by threats spends on fours alone, and what a defence gets in each round.
_QUICK_NODES = 2_000


def win_by_fours(turn: Turn, attacker: Colour, most_nodes: float = math.inf) -> WinSearch:
    """Look for a VCF until the turn's time is up."""
    position = _with_turn(position_of(turn), attacker)
    if position.claimable:
        return WinSearch(_proof([CLAIM]))
    search, win = FoursSearch(position, _check_for(turn)), None
    search.node_limit = most_nodes
    try:
        win = search.any_win()
        win = search.shortened(win) if win else win
    except (TimeIsUp, OutOfNodes):
        if win is None:
            return WinSearch(None, timed_out=True, nodes=search.nodes)
    return WinSearch(None if win is None else played_out(position, win), nodes=search.nodes)


def win_by_threats(turn: Turn, attacker: Colour, analyse: AnalysisFunction) -> WinSearch:
    """Look for any forced win until the turn's time is up. One by fours is preferred."""
    by_fours = win_by_fours(turn, attacker, _QUICK_NODES)
    if by_fours.line:
        return by_fours
    analysis = analyse(_turn_in(turn, _with_turn(position_of(turn), attacker)), 1)
    best = analysis.best
    if best.exact and best.value > EVEN:
        return WinSearch(best, nodes=analysis.nodes)
    return WinSearch(None, timed_out=not best.exact, nodes=analysis.nodes)


def defences_against_fours(turn: Turn, win: Sequence[Action]) -> Defences:
    """Try every move against the opponent's VCF, which is given."""
    check, likely = _check_for(turn), _attacks_of(win)
    unsettled = _moves_of(position_of(turn))
    proved: list[Action] = []
    delays: list[Action] = []
    with suppress(TimeIsUp):
        for round_number in count():
            for action, after in list(unsettled.items()):
                with suppress(OutOfNodes):
                    most_nodes = _QUICK_NODES * 8**round_number
                    if after.outcome:
                        proved.append(action)
                    elif not _has_vcf(after, likely, check, most_nodes):
                        only_delays = _only_delays(after, likely, check, most_nodes)
                        (delays if only_delays else proved).append(action)
                    del unsettled[action]
            if not unsettled:
                break
    return Defences(tuple(proved), tuple(unsettled), tuple(delays))


def defences_against_threats(turn: Turn, win: Sequence[Action], proves_win: Prover) -> Defences:
    """Try every move against the opponent's win, ever deeper until the turn's time is up."""
    check, likely = _check_for(turn), _attacks_of(win)
    deadline = time.perf_counter() + turn.limits.seconds
    unsettled, proved = _moves_of(position_of(turn)), []

    def should_stop() -> bool:
        return turn.should_stop() or time.perf_counter() > deadline

    def is_lost(after: RowsPosition, depth: int) -> bool | None:
        if after.outcome:
            return False
        if not depth:
            with suppress(OutOfNodes):
                return _has_vcf(after, likely, check, _QUICK_NODES // 20) or None
            return None
        limits = replace(turn.limits, seconds=math.inf, depth=depth)
        return proves_win(Turn(_turn_in(turn, after).game, limits, should_stop))

    with suppress(TimeIsUp, Stopped):
        for depth in count():
            for action, after in list(unsettled.items()):
                check()
                verdict = is_lost(after, depth)
                if verdict is False:
                    proved.append(action)
                if verdict is not None:
                    del unsettled[action]
            if not unsettled:
                break
    turn.check_stop()
    return Defences(tuple(proved), tuple(unsettled))


def _check_for(turn: Turn) -> Callable[[], None]:
    """Return a function that raises once the turn is stopped, or its time is up."""
    deadline = time.perf_counter() + turn.limits.seconds

    def check() -> None:
        turn.check_stop()
        if time.perf_counter() > deadline:
            raise TimeIsUp

    return check


def _with_turn(position: RowsPosition, colour: Colour) -> RowsPosition:
    """Return the position in which this side places the next stone, free of any opening rule."""
    claimable = position.claimable if colour is position.turn else None
    return replace(
        position, turn=colour, script=(), offered_points=(), just_passed=False, claimable=claimable
    )


def _turn_in(turn: Turn, position: RowsPosition) -> Turn:
    return replace(turn, game=Game.replay(replace(turn.game.setup, start=position)))


def _attacks_of(win: Sequence[Action]) -> list[Point]:
    return [action.point for action in win[::2] if action.point]


def _moves_of(position: RowsPosition) -> dict[Action, RowsPosition]:
    """Return each stone that is no foul, and a claim, with the position that follows."""
    actions = [Action.place(point) for point in fair_points(position)]
    if position.claimable:
        actions.append(CLAIM)
    return {action: position.play(action) for action in actions}


def _has_vcf(
    position: RowsPosition, likely: Sequence[Point], check: Callable[[], None], most_nodes: int
) -> bool:
    search = FoursSearch(position, check)
    search.node_limit = most_nodes
    return search.any_win(likely) is not None


def _five_points(position: RowsPosition, colour: Colour) -> list[Point]:
    return FoursSearch(_with_turn(position, colour), lambda: None).five_points()


def _only_delays(
    after: RowsPosition, likely: Sequence[Point], check: Callable[[], None], most_nodes: int
) -> bool:
    """Return whether the last move is a four that neither wins nor leaves the attacker no VCF."""
    attacker, blocks = after.turn, _five_points(after, after.turn.opponent)
    if len(blocks) != 1 or after.variant.foul(after.board, blocks[0], attacker):
        return False
    blocked = after.play(Action.place(blocks[0]))
    if _five_points(blocked, attacker):
        return False  # The block is a four too, so the search has tried all that follows it.
    threatens = _has_vcf(_with_turn(blocked, attacker), likely, check, most_nodes)
    return threatens and not _has_vcf(blocked, (), check, most_nodes)


def played_out(position: RowsPosition, win: Sequence[Point]) -> Line:
    """Return a VCF's line, with the defender's last move and the five."""
    attacker, actions = position.turn, [Action.place(point) for point in win]
    for action in actions:
        position = position.play(action)
    fives = _five_points(position, attacker)
    if actions:
        # Where the block is a foul, the defender's stone goes near it.
        points = sorted(
            fair_points(position),
            key=lambda point: (point not in fives, math.dist(point, fives[0])),
        )
        actions.append(Action.place(points[0]) if points else PASS)
    return _proof(
        [*actions, Action.place(next(p for p in fives if Action.place(p) not in actions))]
    )


def _proof(actions: Sequence[Action]) -> Line:
    plies = len(actions)
    return Line(tuple(actions), 100, plies, exact=True, is_chance=True, ends_in=plies)
