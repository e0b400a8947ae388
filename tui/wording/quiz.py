"""Retrying mistakes: the hints, and the score."""

from core.rules.actions import Action
from core.rules.grid import Grid
from core.strategies.analysis import Line
from core.study.explanations import clue_at, explanation_at
from core.study.quiz import Quiz
from core.study.review import Review
from core.study.verdict import Verdict
from tui.i18n import _, ngettext
from tui.wording.moves import word_entry
from tui.wording.review import word_for_the_reader
from tui.wording.text import join_sentences


def word_quiz_score(quiz: Quiz) -> str:
    total = len(quiz.questions)
    text = ngettext(
        "You found {found} of {total} better move.",
        "You found {found} of {total} better moves.",
        total,
    )
    return text.format(found=quiz.solved, total=total)


def word_clue(review: Review, at: int, attempt: Verdict | None = None) -> str:
    """Return what is wrong with the game's move or an attempt, unless that tells the answer."""
    return word_for_the_reader(clue_at(review, at, attempt), review.game)


def word_what_was_wrong(review: Review, at: int) -> str:
    """Return what was wrong with the game's move, once the answer is known. It may be empty."""
    game = review.game
    reason = word_for_the_reader(explanation_at(review, at), game)
    played = _("The game had {move}.").format(move=word_entry(game.rules.grid, game.history[at]))
    return join_sentences(played, reason) if reason else ""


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
