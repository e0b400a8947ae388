"""Retrying mistakes: the hints, and the score."""

from core.rules.actions import Action
from core.rules.grid import Grid
from core.strategies.analysis import Line
from core.study.quiz import Quiz
from tui.i18n import _, ngettext


def word_quiz_score(quiz: Quiz) -> str:
    total = len(quiz.questions)
    text = ngettext(
        "You found {found} of {total} better move.",
        "You found {found} of {total} better moves.",
        total,
    )
    return text.format(found=quiz.solved, total=total)


def word_hint(grid: Grid, best: Line) -> str:
    return word_area(grid, best.actions[0])


def word_area(grid: Grid, move: Action) -> str:
    """Return a hint at where a move is."""
    point = move.point
    if not point:
        return _("Hint: it is no move on the board.")
    label = grid.column_label(point.column)
    if label:
        return _("Hint: look at column {column}.").format(column=label)
    unlabelled = (
        _("Hint: look at the left column."),
        _("Hint: look at the middle column."),
        _("Hint: look at the right column."),
    )
    return unlabelled[point.column]
