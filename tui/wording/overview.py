"""A player's progress in one game, and the next step, in words."""

from collections.abc import Iterator
from datetime import date

from core.learn.attempt import Result
from core.learn.overview import (
    Due,
    LessonProgress,
    NextStep,
    Overview,
    PuzzleProgress,
    StepKind,
    Strength,
    ThemeProgress,
)
from tui.i18n import N_, _, ngettext, pgettext
from tui.wording.errors import word_as_sentence
from tui.wording.library import word_tally
from tui.wording.opponents import word_strategy
from tui.wording.text import join_list, with_label
from tui.wording.themes import word_theme

_STEP_REASONS = {
    StepKind.LESSON: N_("A lesson teaches one idea, in a few short tasks."),
    StepKind.DUE: N_("What you got wrong comes back just before you would forget it."),
    StepKind.PUZZLES: N_("Put what you know to use. The puzzles follow your rating."),
    StepKind.WEAK_THEME: N_("You do worse at this theme than at the others."),
    StepKind.DAILY: N_("Today's puzzle is the same for everyone."),
    StepKind.GAME: N_("Try it all in a game. Afterwards, the review says what to practise."),
    StepKind.REVIEW: N_("See where the game turned, and why."),
}
_MOST_THEMES = 2


def word_next_step(step: NextStep) -> str:
    """Return the next step as an order: `Solve 5 puzzles`."""
    if step.lesson:
        return _("Lesson: {title}").format(title=step.lesson.title)
    if step.lines:
        return _("Repeat {what}").format(what=_word_due_today(step.count, step.lines))
    if step.kind is StepKind.DUE:
        text = ngettext("Repeat {count} position", "Repeat {count} positions", step.count)
    elif step.kind is StepKind.PUZZLES:
        text = ngettext("Solve {count} puzzle", "Solve {count} puzzles", step.count)
    elif step.theme:
        return _("Puzzles: {theme}").format(theme=word_theme(step.theme))
    elif step.kind is StepKind.DAILY:
        text = _("Solve the daily puzzle")
    elif step.kind is StepKind.GAME:
        text = _("Play against {opponent}")
    else:
        text = _("Review your last game")
    return text.format(count=step.count, opponent=word_strategy(step.opponent))


def word_step_reason(step: NextStep) -> str:
    return _(_STEP_REASONS[step.kind])


def word_lesson_progress(lesson: LessonProgress) -> str:
    """Return `done`, `2 of 5`, or nothing for a lesson that has not been begun."""
    if lesson.is_done:
        return pgettext("a lesson", "done")
    return word_part(lesson.done, lesson.total) if lesson.done else ""


def word_part(done: int, total: int) -> str:
    return _("{done} of {total}").format(done=done, total=total)


def word_rating(puzzles: PuzzleProgress) -> str:
    text = _("{rating}, provisional") if puzzles.is_provisional else "{rating}"
    return text.format(rating=puzzles.rating)


def word_rating_history(puzzles: PuzzleProgress) -> str:
    """Return where the rating has come from. It is empty before the first rated puzzle."""
    if not puzzles.history:
        return ""
    first, best = puzzles.history[0], max(point.rating for point in puzzles.history)
    return _("It began at {rating}. Its best: {best}.").format(rating=first.rating, best=best)


def word_daily(puzzles: PuzzleProgress) -> str:
    if puzzles.daily is None:
        return pgettext("the daily puzzle", "new")
    if puzzles.daily is Result.FAILED:
        return pgettext("the daily puzzle", "tried")
    return pgettext("the daily puzzle", "solved")


def word_streak(puzzles: PuzzleProgress) -> str:
    if puzzles.running_streak:
        return _("at {count}").format(count=puzzles.running_streak)
    return _("best {count}").format(count=puzzles.best_streak) if puzzles.best_streak else ""


def word_due(due: Due) -> str:
    if due.today:
        return _word_due_today(due.today, due.lines)
    if not due.next_day:
        return pgettext("due today", "none")
    days = (due.next_day - date.today()).days
    return ngettext("none; more tomorrow", "none; more in {days} days", days).format(days=days)


def _word_due_today(count: int, lines: int) -> str:
    """Return such as `2 positions, 3 lines`. `count` includes the lines."""
    positions, parts = count - lines, []
    if positions:
        text = ngettext("{count} position", "{count} positions", positions)
        parts.append(text.format(count=positions))
    if lines:
        parts.append(ngettext("{count} line", "{count} lines", lines).format(count=lines))
    return join_list(parts)


def word_theme_progress(theme: ThemeProgress) -> str:
    """Return how a theme has gone: `90 puzzles, 3 solved in 5 tries, weak`."""
    total = ngettext("{count} puzzle", "{count} puzzles", theme.total).format(count=theme.total)
    if not theme.tried:
        return total
    strengths = {
        Strength.STRONG: pgettext("a theme", "strong"),
        Strength.WEAK: pgettext("a theme", "weak"),
        None: "",
    }
    text = ngettext(
        "{solved} solved in {tried} try", "{solved} solved in {tried} tries", theme.tried
    )
    return join_list(
        (total, text.format(solved=theme.solved, tried=theme.tried), strengths[theme.strength])
    )


def word_themes(overview: Overview) -> list[str]:
    """Return a line for the strong themes, and one for the weak."""
    labels = {Strength.STRONG: _("Strong"), Strength.WEAK: _("Weak")}
    lines = []
    for strength, label in labels.items():
        themes = overview.themes_that_are(strength)[:_MOST_THEMES]
        if themes:
            lines.append(with_label(label, join_list(word_theme(each.theme) for each in themes)))
    return lines or [_("None stands out yet.")]


def word_standings(overview: Overview) -> list[str]:
    """Return a line for each opponent that has been played, the strongest first."""
    lines = [
        with_label(word_strategy(standing.opponent), word_tally(standing.results))
        for standing in reversed(overview.standings)
    ]
    return lines or [_("No games yet.")]


def word_problems(overview: Overview) -> Iterator[str]:
    """Yield what is wrong with the stored progress, and with any lesson's file."""
    if overview.store_problem:
        yield word_as_sentence(overview.store_problem)
    yield from map(word_as_sentence, overview.lesson_problems)
