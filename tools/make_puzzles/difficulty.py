"""Estimates a puzzle's difficulty from which levels solve it."""

import math
from functools import cache

from core.game.game import Game
from core.game.setup import PERSON, Setup
from core.learn.puzzle import Step
from core.players.catalogue import find_opponent
from core.rules.games import rules_for
from core.rules.position import Position
from core.rules.rules import Rules
from core.strategies.limits import Limits
from core.strategies.strategy import Strategy, Turn

LEVELS = range(1, 10)
#: The ratings of a puzzle that every try solves, and of one that none does. A level is then worth
#: 222 points, which is about the step between levels that docs/opponents.md has measured.
EASIEST, HARDEST = 400, 2400
_NO_TIME_LIMIT = Limits(seconds=math.inf, threads=1)


@cache
def level(game: str, number: int) -> Strategy:
    return find_opponent(rules_for(game), f"level-{number}").load()


def play_turn(strategy: Strategy, game: Game) -> Game:
    """Return the game after the strategy's move, which depends on the game's seed and no clock."""
    return game.play(strategy(Turn(game, _NO_TIME_LIMIT)).action)


def solves(strategy: Strategy, game: Game, step: Step) -> bool:
    """Return whether a strategy finds a right move at every step."""
    while True:
        action = strategy(Turn(game, _NO_TIME_LIMIT)).action
        ruling = step.rulings.get(action)
        if ruling is None or not ruling.is_right:
            return False
        if ruling.is_last:
            return True
        for each in (action, *ruling.replies):
            game = game.play(each)
        step = step.next_steps[action]


def rate(rules: Rules, start: Position, solution: Step, tries: int = 6) -> int:
    """Return a puzzle's rating, from so many seeded tries of each level at its whole solution.

    The levels are evenly spaced, so the share of tries that fail says how far up the ladder
    a player solves it half of the time. That is the Spearman-Kärber estimate of the midpoint.
    """
    failures = 0
    for number in LEVELS:
        for attempt in range(tries):
            game = Game.replay(Setup(rules, start, (PERSON, PERSON), seed=100 * number + attempt))
            failures += not solves(level(rules.name, number), game, solution)
    return round(EASIEST + (HARDEST - EASIEST) * failures / (len(LEVELS) * tries))
