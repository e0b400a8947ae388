"""The review screen. It lays out and shows a study."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from core.rules.grid import Point
from core.rules.position import Colour
from core.study.quiz import Stage
from core.study.study import Study
from tui import wording
from tui.preferences import Preferences
from tui.screens.board.page import BoardPage
from tui.screens.navigator import Navigator
from tui.screens.review import panel
from tui.screens.review.commands import ReviewCommands
from tui.screens.review.controls import Controls
from tui.screens.review.retry import quiz_rows
from tui.terminal import palette
from tui.terminal.repeats import Press
from tui.widgets.board.cells import Cell, cells_of
from tui.widgets.board.view import BoardView
from tui.widgets.commands import Command, buttons
from tui.widgets.graph import graph_rows
from tui.widgets.move_list import move_rows
from tui.widgets.rows import Row, Sketch, Span
from tui.wording.notices import word_compiling
from tui.wording.players import word_side
from tui.wording.review import word_record_matchup, word_study_failure, word_turning_point
from tui.wording.status_message import StatusMessage, Tone

_TALL_PANEL = 24  # Rows, from which the graph is higher.
_EXPLANATION = (
    "?! marks an inaccuracy, ? a mistake and ?? a blunder. A star on the board shows the better "
    "move. A value is for the side that moves: discs ahead at the end, or points from 100 games.",
    "The graph rises where the first player leads. Exact values are gold, on a heavy line. All "
    "others are estimates, and say 'about'. Click the graph or a move to go there.",
)


class ReviewScreen(BoardPage):
    def __init__(
        self,
        go: Navigator,
        preferences: Preferences,
        study: Study,
        leave: Callable[[], None],
        notice: StatusMessage | None,
    ) -> None:
        super().__init__(go, preferences, notice)
        self._study, self._controls = study, Controls(study, self)
        self._commands = ReviewCommands(self, study, self._controls, leave)
        self._prompt = Sketch(self._prompt_rows, id="prompt")
        rules = study.record.game.rules
        self._board = BoardView(rules, self._cells(), self.look, on_choose=self._controls.click)

    def heading(self) -> str:
        record, quiz = self._study.record, self._study.quiz
        rules = record.game.rules
        title = f"Retry {quiz.done + 1} of {len(quiz.questions)}" if quiz else "Review"
        parts = (title, rules.title, word_record_matchup(record), record.details.date)
        return "   ".join(filter(None, parts))

    def message(self) -> StatusMessage | None:
        study, analyst = self._study, self._study.analyst
        if self.notice or study.failure:
            return (
                StatusMessage(word_study_failure(study.failure)) if study.failure else self.notice
            )
        if analyst.compiling:
            return StatusMessage(word_compiling(), Tone.PLAIN)
        if self._controls.is_asked:
            return StatusMessage("Click a move, type it, or use the arrows and Enter.", Tone.PLAIN)
        if study.trial:
            return StatusMessage(
                "→ follows the engine's line, and ← takes a move back.", Tone.PLAIN
            )
        how = "← → step, ↑ ↓ go to the mistakes. Click or type a move to try it."
        if not analyst.is_done:
            return StatusMessage(f"Analysing {wording.bar(analyst.progress)}\n{how}", Tone.PLAIN)
        return StatusMessage(
            f"{word_turning_point(study.record, study.review)}\n{how}".strip(), Tone.PLAIN
        )

    def explanation(self) -> tuple[str, ...]:
        return _EXPLANATION

    def body(self) -> ComposeResult:
        with Horizontal(id="body"):
            yield self._board
            with Vertical(id="panel"):
                yield Sketch(lambda width, _: panel.player_rows(self._study, width, self.look))
                yield Sketch(self._verdict_rows, id="verdict")
                yield Sketch(self._graph_rows, id="graph")
                yield Sketch(self._move_rows, id="moves")
                yield self._prompt
                yield self.side_message

    def own_commands(self) -> list[Command]:
        return self._commands.all()

    def other_keys(self) -> list[tuple[str, str]]:
        return [
            ("← → Home End", "Step through the game; the wheel does too"),
            ("↑ ↓", "Go to the mistake before, or the next"),
            ("Tab Enter", "Bring out a cursor, and try the move under it"),
        ]

    def acts_on(self, press: Press) -> bool:
        return not (press.steers or press.text.isalnum()) or bool(self.command_for(press))

    def press_other(self, press: Press) -> None:
        self._controls.press(press)

    def on_mouse_scroll_up(self) -> None:
        self._controls.step(-1)

    def on_mouse_scroll_down(self) -> None:
        self._controls.step(1)

    def show_preferences(self) -> None:
        self.show()

    def show(self) -> None:
        self.set_class(bool(self._study.quiz), "retry")
        self.show_aim()
        self.redraw()

    def show_aim(self) -> None:
        self._board.show(self._study.record.game.rules, self._cells(), self.look)
        self._prompt.redraw()

    def _cells(self) -> dict[Point, Cell]:
        study, settings = self._study, self.preferences.settings
        markers, numbers = settings.switch("display.markers"), settings.switch("display.numbers")
        game = study.asked if study.quiz and study.quiz.stage is Stage.WRONG else study.shown
        cells = cells_of(game, markers=markers, numbers=numbers)
        verdict = None if study.trial or study.quiz else study.review.verdicts.get(study.at - 1)
        better = verdict.best.actions[0].point if verdict and verdict.mark else None
        if better and not cells[better].stone:
            cells[better] = cells[better]._replace(hinted=True)
        if cursor := self._controls.aim.cursor:
            cells[cursor] = cells[cursor]._replace(cursor=True)
        return cells

    def _verdict_rows(self, width: int, height: int) -> list[Row]:
        study = self._study
        rows = (
            quiz_rows(study, study.quiz, width) if study.quiz else panel.verdict_rows(study, width)
        )
        if not (offered := self._commands.buttons()):
            return rows
        below = buttons(offered, width)
        return [*[*rows, *[()] * height][: max(height - len(below), 1)], *below]

    def _graph_rows(self, width: int, height: int) -> list[Row]:
        study, game = self._study, self._study.record.game
        first, second = (word_side(colour, game) for colour in Colour)
        half = 3 if self.query_one("#panel").size.height >= _TALL_PANEL else 2
        samples, go_to = panel.samples_of(study.review), self._controls.go_to
        return graph_rows(samples, study.at, (first, second), width, half, self.look, go_to)

    def _move_rows(self, width: int, height: int) -> list[Row]:
        study, signs = self._study, panel.signs_of(self._study.review)
        return move_rows(study.record.game, study.at, width, height, self._controls.go_to, signs)

    def _prompt_rows(self, width: int, height: int) -> list[Row]:
        label = " Move: " if self._controls.is_asked else " Try: "
        return [[Span(label, palette.QUIET), Span(self._controls.aim.text.ljust(4), palette.FOCUS)]]
