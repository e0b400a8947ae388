"""How many puzzles of each kind a set of Gomoku or Renju has."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from core.coach.theme import Theme
from core.learn.exercise import Goal
from core.learn.puzzle import Puzzle, Step

#: A long puzzle has at least so many of the solver's moves up to the five.
LONG = 7


class Kind(NamedTuple):
    theme: Theme
    goal: Goal
    is_long: bool = False


class Quota(NamedTuple):
    """How many there are in each game's full set, and how many stones their boards may have."""

    gomoku: int
    renju: int
    most_stones: int


_FOURS, _THREATS = Goal.WIN_BY_FOURS, Goal.WIN_BY_THREATS
QUOTAS = {
    Kind(Theme.FOURS_AND_THREES, _FOURS): Quota(32, 30, 24),
    Kind(Theme.FOURS_AND_THREES, Goal.DEFEND): Quota(12, 10, 22),
    Kind(Theme.BLOCKING, Goal.DEFEND): Quota(130, 105, 80),
    Kind(Theme.FOUR_THREE, _FOURS): Quota(105, 75, 30),
    Kind(Theme.DOUBLE_THREATS, _FOURS): Quota(20, 7, 80),
    Kind(Theme.DOUBLE_THREATS, _THREATS): Quota(45, 30, 80),
    Kind(Theme.WIN_BY_FOURS, _FOURS): Quota(105, 80, 80),
    Kind(Theme.WIN_BY_FOURS, _FOURS, is_long=True): Quota(40, 30, 80),
    Kind(Theme.WIN_BY_THREATS, _THREATS): Quota(50, 51, 80),
    Kind(Theme.WIN_BY_THREATS, _THREATS, is_long=True): Quota(16, 8, 80),
    Kind(Theme.FOULS, _FOURS): Quota(0, 40, 80),
    Kind(Theme.FOULS, _THREATS): Quota(0, 5, 80),
    Kind(Theme.FOUL_TRAPS, Goal.FORCE_FOUL): Quota(0, 80, 80),
}


def kind_of(theme: Theme, goal: Goal, length: int) -> Kind:
    return Kind(theme, goal, length >= LONG and Kind(theme, goal, is_long=True) in QUOTAS)


def wanted_kinds(game: str, count: int, kept: Sequence[Puzzle]) -> set[Kind]:
    """Return the kinds of which a set of `count` puzzles needs more."""
    shares = {kind: getattr(quota, game) for kind, quota in QUOTAS.items()}
    have = Counter(kind_of(each.theme, each.goal, length_of(each.solution)) for each in kept)
    total = sum(shares.values())
    return {kind for kind, share in shares.items() if have[kind] < math.ceil(share * count / total)}


def length_of(step: Step) -> int:
    """Return the number of the solver's moves in the best line, with any that are played out."""
    best = step.right_moves[0]
    ruling = step.rulings[best]
    return 1 + (len(ruling.replies) // 2 if ruling.is_last else length_of(step.next_steps[best]))
