"""A review's summary: the habits with their lessons and puzzles, and then the mistakes."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from rich.cells import set_cell_size

from core.study.game_review import GameReview
from tui.dialogs.choice import Choice, ChoiceDialog
from tui.i18n import _
from tui.wording.habits import word_habit_to_work_on
from tui.wording.known_play import word_known_play
from tui.wording.moves import numbered_move
from tui.wording.players import word_side
from tui.wording.review import MARK_SIGNS, word_harm, word_review_summary, word_why
from tui.wording.text import join_sentences
from tui.wording.themes import word_theme

if TYPE_CHECKING:
    from tui.app import StonehallApp

_MOVE_CELLS = 11
#: What choosing a row does.
RowAction = Callable[[], None]


def summary_dialog(
    app: "StonehallApp",
    game_review: GameReview,
    go_to: Callable[[int], None],
    come_back: Callable[[], None],
) -> ChoiceDialog[RowAction]:
    """Return the summary, with the person's own mistakes before the opponent's.

    Choosing a mistake calls `go_to` with the position after it. Leaving a lesson or puzzles
    calls `come_back`.
    """
    review, game, own = game_review.review, game_review.record.game, game_review.learners_marks
    marked = [*own, *(at for at in review.marked() if at not in own)]
    ways = _ways_to_practise(app, game_review, come_back)
    choices = [
        Choice(action, label, str(key), theme) for key, (action, label, theme) in enumerate(ways, 1)
    ]
    turning_point = game_review.turning_point
    highlighted = 0 if choices or own or turning_point is None else marked.index(turning_point)
    for at in marked:
        verdict, side = review.verdicts[at], word_side(review.mover(at), game)
        move = set_cell_size(numbered_move(game, at) + MARK_SIGNS[verdict.mark], _MOVE_CELLS)
        detail = join_sentences(word_harm(verdict), word_why(review, at))
        choices.append(Choice(partial(go_to, at + 1), move + side, detail=detail))
    title = _("Summary") if game_review.analyst.is_done else _("Summary, so far")
    habits = (word_habit_to_work_on(found, game) for found in game_review.habits)
    known_play = word_known_play(game_review.known_play, game)
    text = "\n".join([*word_review_summary(game_review.record, review), *known_play, *habits])
    return ChoiceDialog(title, choices, text, highlighted)


def _ways_to_practise(
    app: "StonehallApp", game_review: GameReview, come_back: Callable[[], None]
) -> Iterator[tuple[RowAction, str, str]]:
    """Yield a row for each lesson and each set of puzzles that a habit has."""
    name = game_review.record.game.rules.name
    for theme in dict.fromkeys(found.habit.theme for found in game_review.habits):
        if app.learn_service.lesson_for(name, theme):
            take = partial(app.open_lesson_on, name, theme, come_back)
            yield take, _("Take the lesson"), word_theme(theme)
        if app.learn_service.has_puzzles_on(name, theme):
            solve = partial(app.open_puzzles_on, name, theme, come_back)
            yield solve, _("Solve puzzles"), word_theme(theme)
