"""What the panel says while mistakes are retried. It keeps the answer back until that is due."""

from core.game.document import write_entry
from core.rules.grid import Grid
from core.strategies.analysis import Line
from core.study.quiz import Quiz, Stage
from core.study.study import Study
from tui import wording
from tui.terminal import palette
from tui.widgets.rows import Row, Span, fitted, wrapped
from tui.wording.players import word_side
from tui.wording.review import word_harm
from tui.wording.values import format_line, word_rough_value


def quiz_rows(study: Study, quiz: Quiz, width: int) -> list[Row]:
    game, original = study.record.game, study.review.verdicts[quiz.at]
    grid, verdict = game.rules.grid, quiz.verdict
    who = word_side(study.review.mover(quiz.at), game)
    best = f"{format_line(grid, original.best, most=7)} ({word_rough_value(original.best)})"
    title, style = f"Find a better move for {who}", palette.FOCUSED
    text = f"The game had {write_entry(grid, game.history[quiz.at])}. {word_harm(original)}"
    if quiz.stage is Stage.JUDGING:
        text = "Thinking…"
    elif quiz.stage is Stage.WRONG and verdict:
        title, style, text = "Not that. Try again", palette.WARNING, word_harm(verdict)
    elif quiz.stage is Stage.RIGHT and verdict:
        is_best = verdict.played.actions[0] == original.best.actions[0]
        title, style = (
            "Yes, that is the move" if is_best else "Yes, that is good too",
            palette.PRIMARY,
        )
        text = best if is_best else f"The engine had {best}"
    elif quiz.stage is Stage.TOLD:
        title, style, text = "The answer", palette.BANNER, best
    hint = _hint(grid, original.best) * (quiz.hinted and not quiz.is_answered)
    return [
        [Span(fitted(f" {title}", width), style)],
        *wrapped(hint, width, palette.FOCUS),
        *wrapped(text, width, palette.PLAIN),
    ]


def _hint(grid: Grid, best: Line) -> str:
    if not (point := best.actions[0].point):
        return "Hint: it is no move on the board."
    column = grid.column_label(point.column) or ("left", "middle", "right")[point.column]
    return f"Hint: look at {f'column {column}' if len(column) == 1 else f'the {column} column'}."


def score_of(quiz: Quiz) -> str:
    return f"You found {quiz.solved} of {wording.count(len(quiz.questions), 'better move')}."
