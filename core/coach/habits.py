"""The ideas whose neglect has cost a player most in a game."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from core.coach.explanation import Explanation
from core.coach.theme import Theme
from core.coach.why import Why

#: A second habit is named only if it has cost at least this share of what the first has.
_SHARE_FOR_THE_SECOND = 0.25
#: Each of these is a habit by itself, since that of its theme would not describe it.
HABITS_BY_THEMSELVES = frozenset({Why.FAR_FROM_PLAY, Why.STARTS_NEAR_EDGE})


class Habit(NamedTuple):
    """A theme, the number of marked moves that were about it, and what they cost together."""

    theme: Theme
    moves: int
    cost: float
    #: The reason of all those moves, if that is a habit by itself.
    why: Why | None = None


def costliest_habits(mistakes: Iterable[tuple[Explanation | None, float]]) -> tuple[Habit, ...]:
    """Return at most two habits, the worse first, from each marked move's reason and cost."""
    costs: dict[tuple[Theme, Why | None], list[float]] = defaultdict(list)
    for explanation, cost in mistakes:
        if explanation and cost > 0:
            why = explanation.why if explanation.why in HABITS_BY_THEMSELVES else None
            costs[explanation.theme, why].append(cost)
    habits = [Habit(theme, len(each), sum(each), why) for (theme, why), each in costs.items()]
    habits.sort(key=lambda habit: (-habit.cost, -habit.moves))
    return tuple(
        habit for habit in habits[:2] if habit.cost >= habits[0].cost * _SHARE_FOR_THE_SECOND
    )
