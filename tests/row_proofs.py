"""Which moves do what a Gomoku or Renju task asks, according to the engine.

Every search has a fixed depth and begins with an empty table, so the results never vary.
"""

import math
from dataclasses import replace

from core.engines.k_in_a_row.instance import get_engine
from core.engines.k_in_a_row.kernels.constants import MIN_WIN, UNIT, WIN
from core.engines.k_in_a_row.position import EnginePosition, to_cell, to_point
from core.engines.k_in_a_row.root import RootSearch
from core.rules.actions import ADD, STAY, SWAP, Action
from core.rules.k_in_a_row.board import STONES
from core.rules.k_in_a_row.openings import Keep
from core.rules.k_in_a_row.shapes import Shape, shape_on
from core.strategies.k_in_a_row.fours import FoursSearch
from core.strategies.k_in_a_row.player import fair_points
from core.strategies.limits import Waiting

DEPTH = 10
#: In a choice of colour or of a fifth move, the answer's chance is better by this many points.
MARGIN = 25
_BUCKETS = 2**14
#: After a proof, a search goes this much deeper in case there is a quicker one.
_DEPTH_AFTER_PROOF = 2


def best_of(position, points=(), depth=DEPTH):
    """Return the best of these points, or of all, with its value for the side to move."""
    engine = get_engine(Waiting())
    engine.new_search(1, _BUCKETS)
    root = RootSearch(engine, EnginePosition.of(position), [to_cell(point) for point in points])
    proofs = 0
    for iteration in range(1, depth + 1):
        if not root.best_move(iteration).is_proved:
            root.try_vct(iteration)
        proofs += root.root_moves[0].is_proved
        if proofs > _DEPTH_AFTER_PROOF:
            break
    best = root.root_moves[0]
    return to_point(best.cell), best.value


def value_of(position, depth=DEPTH):
    """Return the value for the side to move, also of a game that is over."""
    if position.outcome:
        return WIN if position.outcome.winner is position.turn else -WIN
    return best_of(position, depth=depth)[1]


def is_won(value):
    return value > MIN_WIN


def is_lost(value):
    return value < -MIN_WIN


def chance(value):
    return 50 * (1 + math.tanh(value / UNIT / 2))


def _ranked(position, depth):
    """Yield the moves that are no fouls with their values, the best first."""
    points = list(fair_points(position))
    while points:
        point, value = best_of(position, points, depth)
        yield point, value
        points.remove(point)


def _as_long_as(holds, ranked):
    found = set()
    for point, value in ranked:
        if not holds(value):
            break
        found.add(Action.place(point))
    return found


def quickest_wins(position, depth=DEPTH):
    """Return the moves that win by proof, and in the fewest moves."""
    best = value_of(position, depth)
    return _as_long_as(lambda value: is_won(value) and value >= best, _ranked(position, depth))


def double_threats(position, depth=DEPTH):
    """Return the quickest wins, and any other move that makes an open three or more twice."""
    points = fair_points(position)
    doubles = (point for point in points if _makes(position, point, Shape.OPEN_THREE) > 1)
    return quickest_wins(position, depth) | set(map(Action.place, doubles))


def wins(position, depth=DEPTH):
    """Return the moves for which the search proves a win, however slow."""
    return _as_long_as(is_won, _ranked(position, depth))


def defences(position, depth=DEPTH):
    """Return the moves for which the search proves no loss. Each other move loses by proof."""
    return _as_long_as(lambda value: not is_lost(value), _ranked(position, depth))


def wins_by_fours(position, depth=None):
    """Return the moves that make five, or else each four that begins a win by fours alone.

    That search is complete, so it needs no depth.
    """
    fives = five_points(position, position.turn)
    if fives:
        return set(map(Action.place, fives))
    fours = (point for point in fair_points(position) if _makes(position, point, Shape.CLOSED_FOUR))
    return {Action.place(point) for point in fours if _goes_on_by_fours(position, point)}


def _goes_on_by_fours(position, four):
    after = position.play(Action.place(four))
    if five_points(after, after.turn):
        return False
    block, *others = five_points(after, position.turn)
    if others or after.variant.foul(after.board, block, after.turn):
        return True
    return FoursSearch(after.play(Action.place(block)), lambda: None).any_win() is not None


def five_points(position, colour):
    return FoursSearch(replace(position, turn=colour), lambda: None).five_points()


def open_threes(position, depth=None):
    """Return the moves that make an open three or more."""
    points = fair_points(position)
    return {Action.place(point) for point in points if _makes(position, point, Shape.OPEN_THREE)}


def _makes(position, point, shape):
    """Return on how many lines a stone here makes this shape, or a stronger one."""
    stone, exact = STONES[position.turn], position.turn in position.variant.exact
    return sum(shape_on(line, stone, exact) >= shape for line in position.board.lines(point))


def clear_choices(position, depth=DEPTH):
    """Return the colour, or the fifth move to keep, that is better than the other by `MARGIN`."""
    if isinstance(position.step, Keep):
        chances = {
            action: chance(value_of(position.play(action), depth))
            for action in position.legal_actions
        }
    else:
        stay = chance(value_of(position, depth))
        if position.to_move is not position.turn:
            stay = 100 - stay
        chances = {STAY: stay, SWAP: 100 - stay}
        if ADD in position.legal_actions:
            chances[ADD] = 50  # At best, since the opponent then chooses.
    best, second, *_ = sorted(chances, key=chances.get, reverse=True)
    return {best} if chances[best] - chances[second] >= MARGIN else set()
