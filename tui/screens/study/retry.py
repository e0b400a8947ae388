"""What the panel says while mistakes are retried. It keeps the answer back until that is due."""

from core.coach.explanation import Explanation
from core.study.explanations import clue_at
from core.study.game_review import GameReview
from core.study.quiz import Quiz, Stage
from tui.i18n import _
from tui.screens.study.panel import Remark
from tui.widgets.text import lines, plain
from tui.wording.moves import word_entry
from tui.wording.players import word_side
from tui.wording.quiz import word_clue, word_hint, word_what_was_wrong
from tui.wording.review import word_harm
from tui.wording.text import join_sentences, with_remark
from tui.wording.values import format_line, word_rough_value

_ANSWER_MOVES = 7


def comment_on_quiz(game_review: GameReview, quiz: Quiz) -> Remark:
    review = game_review.review
    game, original = game_review.record.game, review.verdicts[quiz.at]
    grid, verdict = game.rules.grid, quiz.verdict
    line = format_line(grid, original.best, _ANSWER_MOVES)
    best = with_remark(line, word_rough_value(original.best))
    hint = word_hint(grid, original.best) if quiz.hinted and not quiz.is_answered else ""
    side = word_side(review.mover(quiz.at), game)
    headline, kind = _("Find a better move for {side}").format(side=side), "trying"
    if quiz.stage is Stage.JUDGING:
        text = _("Thinking…")
    elif quiz.stage is Stage.WRONG and verdict:
        headline, kind = _("Not that. Try again"), "wrong"
        text = join_sentences(word_harm(verdict), word_clue(review, quiz.at, verdict))
    elif quiz.stage is Stage.RIGHT and verdict:
        headline, kind, text = _("Yes, that is the move"), "right", best
        if verdict.played.actions[0] != original.best.actions[0]:
            headline, text = (
                _("Yes, that is good too"),
                _("The engine had {line}").format(line=best),
            )
    elif quiz.stage is Stage.TOLD:
        headline, kind, text = _("The answer"), "doubtful", best
    else:
        played = _("The game had {move}.").format(move=word_entry(grid, game.history[quiz.at]))
        clue = word_clue(review, quiz.at) if quiz.hinted else ""
        text = join_sentences(played, word_harm(original), clue)
    reason = word_what_was_wrong(review, quiz.at) if quiz.is_answered else ""
    return Remark(headline, kind, lines(plain(hint, "bold $secondary"), plain(text), plain(reason)))


def clue_on_show(game_review: GameReview, quiz: Quiz) -> Explanation | None:
    """Return the reason that `comment_on_quiz` gives while the question is open."""
    if quiz.stage is Stage.WRONG:
        return clue_at(game_review.review, quiz.at, quiz.verdict)
    is_hinted = quiz.stage is Stage.ASKING and quiz.hinted
    return clue_at(game_review.review, quiz.at) if is_hinted else None
