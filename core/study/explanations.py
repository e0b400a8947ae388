"""The coach's reasons for a review's marks, and the habits that they add up to."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from core.coach.explanation import Explanation
from core.coach.habits import Habit, costliest_habits
from core.rules.position import Colour, Position
from core.rules.rules import Rules
from core.study.review import Review
from core.study.verdict import Verdict


@dataclass(frozen=True)
class _Question:
    """All that a reason depends on, as the key of a cache."""

    rules: Rules = field(hash=False)
    position: Position
    verdict: Verdict


@lru_cache(maxsize=512)
def _explain_once(question: _Question) -> Explanation | None:
    """Return a reason. A study asks at every step, and verdicts are made anew at every search."""
    from core.coach.explain import explain  # Neither the library nor a study should wait for it.

    verdict = question.verdict
    return explain(question.rules, question.position, verdict.played, verdict.best)


class SideHabit(NamedTuple):
    """A habit, and whose it is."""

    colour: Colour
    habit: Habit


def explanation_at(review: Review, at: int, verdict: Verdict | None = None) -> Explanation | None:
    """Return why the game's move in a position has its mark, or why another `verdict` there has."""
    verdict = verdict or review.verdicts.get(at)
    if not (verdict and verdict.mark):
        return None
    return _explain_once(_Question(review.game.rules, review.game.positions[at], verdict))


def clue_at(review: Review, at: int, verdict: Verdict | None = None) -> Explanation | None:
    """Return `explanation_at`, unless that points to the move which a retry is asking for."""
    explanation = explanation_at(review, at, verdict)
    answer = review.verdicts[at].best.actions[0]
    if explanation and explanation.points_to(answer):
        return None
    return explanation


def own_colours(review: Review) -> tuple[Colour, ...]:
    """Return the colours of the people who played the game here, or else both."""
    own = tuple(colour for colour in Colour if review.game.player_of(colour).is_person)
    return own or tuple(Colour)


def habits_in(review: Review) -> list[SideHabit]:
    """Return the one person's two costliest habits, or else the costliest of each side."""
    colours, found = own_colours(review), []
    for colour in colours:
        marked = (at for at in review.marked() if review.mover(at) is colour)
        habits = costliest_habits(
            (explanation_at(review, at), review.verdicts[at].loss) for at in marked
        )
        found += [SideHabit(colour, habit) for habit in habits[: 2 // len(colours)]]
    return found
