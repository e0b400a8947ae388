"""The habits that a review ends with."""

from core.game.game import Game
from core.study.explanations import SideHabit, habits_in
from core.study.review import Review
from tui.i18n import _, ngettext
from tui.wording.coach import word_habit
from tui.wording.players import word_side
from tui.wording.review import is_addressed
from tui.wording.text import join_sentences
from tui.wording.themes import word_theme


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
    return text.format(habit=word_habit(found.habit.theme), side=side, count=count)


def word_main_habit(found: SideHabit, game: Game, summary_key: str) -> str:
    """Return a line that names a habit, and the key that leads to its lesson and puzzles."""
    if is_addressed(game, found.colour):
        text = _("Costliest habit: {habit}. To work on it, use {key}.")
    else:
        text = _("{side}'s main habit: {habit}. To work on it, use {key}.")
    side = word_side(found.colour, game)
    return text.format(habit=word_habit(found.habit.theme), side=side, key=summary_key)


def word_habits_in_plain(review: Review, *, can_type: bool = False) -> list[str]:
    """Return a line for each habit, and one on how to reach their lessons and puzzles."""
    game, habits = review.game, habits_in(review)
    lines = [
        join_sentences(
            word_habit_to_work_on(found, game),
            _("Its theme is {theme}.").format(theme=word_theme(found.habit.theme)),
        )
        for found in habits
    ]
    if habits and can_type:
        lines.append(_("To work on a theme, type learn, and then lesson or theme with its name."))
    elif habits:
        text = _("For a theme's lesson and puzzles, run: stonehall learn {game}")
        lines.append(text.format(game=game.rules.name))
    return lines
