"""The habits that a review ends with."""

from typing import TYPE_CHECKING

from core.game.game import Game
from core.study.explanations import SideHabit, habits_in
from core.study.review import Review
from tui.i18n import _, ngettext
from tui.wording.coach import word_habit
from tui.wording.players import word_side
from tui.wording.review import is_addressed
from tui.wording.text import join_sentences
from tui.wording.themes import word_theme

if TYPE_CHECKING:
    from core.learn.service import LearnService


def word_habit_to_work_on(found: SideHabit, game: Game) -> str:
    """Return a line that names a habit, and how many marked moves were about it."""
    count = found.habit.moves
    if is_addressed(game, found.colour):
        text = ngettext(
            "Habit to work on: {habit} ({count} move).",
            "Habit to work on: {habit} ({count} moves).",
            count,
        )
    else:
        text = ngettext(
            "{side}'s habit to work on: {habit} ({count} move).",
            "{side}'s habit to work on: {habit} ({count} moves).",
            count,
        )
    side = word_side(found.colour, game)
    return text.format(habit=word_habit(found.habit), side=side, count=count)


def word_main_habit(found: SideHabit, game: Game, summary_key: str) -> str:
    """Return a line that names a habit, and the way to its lesson. `summary_key` may be empty."""
    if is_addressed(game, found.colour):
        text = _("Costliest habit: {habit}.")
    else:
        text = _("{side}'s main habit: {habit}.")
    way = _("Press '{key}' to work on it.") if summary_key else _("See Summary, in the menu.")
    habit = text.format(habit=word_habit(found.habit), side=word_side(found.colour, game))
    return join_sentences(habit, way.format(key=summary_key))


def word_habits_in_plain(
    review: Review, learn_service: "LearnService", way_to_learn: str
) -> list[str]:
    """Return a line for each habit, with the commands of plain mode's Learn that practise it."""
    game, lines = review.game, []
    for found in habits_in(review):
        theme, ways = found.habit.theme, []
        if learn_service.lesson_for(game.rules.name, theme):
            ways.append(_("For its lesson, type in Learn: lesson {theme}"))
        if learn_service.has_puzzles_on(game.rules.name, theme):
            ways.append(_("For its puzzles, type in Learn: theme {theme}"))
        lines.append(word_habit_to_work_on(found, game))
        lines += [way.format(theme=word_theme(theme)) for way in ways]
    return [*lines, way_to_learn] if lines else []
