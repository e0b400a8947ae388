"""The part of the exercise screen that shows an attempt. `screen.py` adds what the user does."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll

from core.game.game import Game
from core.learn.attempt import Attempt, AttemptStage, Hint
from core.learn.trainer import Trainer
from core.rules.grid import Point
from tui.i18n import _, pgettext
from tui.screens.board_and_panel import BoardAndPanelScreen
from tui.screens.exercise import panel
from tui.screens.exercise.cells import exercise_cells
from tui.screens.exercise.playback import Playback
from tui.terminal.keymap import key_name
from tui.widgets.board.cells import Cell, cells_of
from tui.widgets.board.flip_animation import FlipAnimation
from tui.widgets.board.playable import PlayableBoard
from tui.widgets.buttons import ButtonRow, ButtonSpec, step_buttons
from tui.widgets.text import TextLabel, plain
from tui.wording.attempt import AttemptWords, word_attempt
from tui.wording.errors import word_as_sentence
from tui.wording.games import word_title
from tui.wording.moves import word_move
from tui.wording.options import word_variant
from tui.wording.rules import explain_rules
from tui.wording.status_message import StatusMessage, Tone
from tui.wording.training import word_training
from tui.wording.turns import word_decision


class ExerciseScreenBase(BoardAndPanelScreen):
    HAS_LARGE_PANEL = True
    DEFAULT_CSS = """
    ExerciseScreenBase {
        #count { height: 1; text-wrap: nowrap; }
        #headline { padding: 0 1; color: $on-bright; background: $highlight; text-style: bold; }
        #headline.wrong { color: $on-deep; background: $alarm; }
        #headline.right { color: $on-deep; background: $primary; }
        #remark { height: 1fr; margin-top: 1; }
        &.compact #remark { margin: 0; }
    }
    """

    def __init__(self, trainer: Trainer, status: StatusMessage | None) -> None:
        game = self._line_of(trainer)
        super().__init__(PlayableBoard(game.rules, cells_of(game), game.position), status)
        self.trainer = trainer
        self.playback = Playback(self, game, self._show_next_move)
        self.hovered: Point | None = None
        self._flip_animation = FlipAnimation(self, self.update_board)
        self._cells: dict[Point, Cell] = {}
        #: The attempt that the playback goes by.
        self._followed = trainer.attempt

    @property
    def attempt(self) -> Attempt | None:
        return self.trainer.attempt

    @property
    def stage(self) -> AttemptStage | None:
        return self.attempt.stage if self.attempt else None

    @property
    def is_line_shown(self) -> bool:
        """Whether the board has a refutation or a solution, and not a position to move in."""
        return self.stage in (AttemptStage.WRONG, AttemptStage.FINISHED)

    def wanted_game(self) -> str:
        return self.trainer.training.game

    def heading(self) -> str:
        rules, training = self.playback.line.rules, self.trainer.training
        parts = word_title(rules), word_training(training), word_variant(rules, None)
        return "   ".join(filter(None, parts))

    def help_text(self) -> list[str]:
        if self.trainer.training.is_at_line:
            how = _(
                "Play the moves of the line, and the other side answers by itself. After a slip "
                "the right move is shown, and you play it. That line comes again in this "
                "sitting, and then on later days. A hint gives the column, and then the move."
            )
            return [how, *explain_rules(self.playback.line.rules)]
        how = _(
            "Play the move that is asked for. Every right move is accepted, and the other side "
            "answers by itself. A wrong move is answered too, so that you see what is wrong "
            "with it. A hint gives the idea, then the column, and then the move."
        )
        rating = _(
            "In a puzzle, only the first try counts for your rating. Its difficulty is an "
            "estimate, from which of the computer's levels solve it."
        )
        return [how, rating, *explain_rules(self.playback.line.rules)]

    def message(self) -> StatusMessage | None:
        if self.status:
            return self.status
        problem = self.trainer.failure or self.trainer.training.store_problem
        if problem:
            return StatusMessage(word_as_sentence(problem))
        return StatusMessage(self._guidance(), Tone.PLAIN)

    def compose_panel(self) -> ComposeResult:
        yield TextLabel(id="count")
        yield TextLabel(id="headline")
        with VerticalScroll(id="remark", can_focus=False):
            yield TextLabel(id="text")
        yield ButtonRow(self._buttons(), can_focus=False)
        yield TextLabel(id="typed")

    def on_mount(self) -> None:
        """Have the message follow whether the text scrolls, which shows only after its layout."""
        text = self.query_one("#remark")
        self.watch(text, "show_vertical_scrollbar", self._update_message, init=False)

    def update_body(self) -> None:
        rules_before = self.playback.line.rules
        self._follow_attempt()
        attempt, shown = self.attempt, self.playback.shown
        if shown.rules != rules_before:
            self.board.change_rules(shown.rules, cells_of(shown))
            self.hovered = None
            self.fit_to(self.app.size)
        self.board.position = (attempt.game if attempt else shown).position
        self.board.takes_arrows = not self.is_line_shown
        markers = self.preferences.settings.switch("display.markers")
        self._cells = (
            exercise_cells(attempt, shown, markers=markers) if attempt else cells_of(shown)
        )
        self.update_board()
        count = panel.count_line(self.trainer, shown, self.app.profile, self.panel_width)
        self.query_one("#count", TextLabel).show(count)
        words = word_attempt(attempt) if attempt else AttemptWords(_("Thinking…"))
        headline = self.query_one("#headline", TextLabel)
        headline.set_classes(panel.headline_class(attempt) if attempt else "asking")
        headline.show(plain(words.headline))
        self.query_one("#text", TextLabel).show(panel.panel_text(self.trainer, words))
        self.query_one(ButtonRow).show(self._buttons())
        self.call_after_refresh(self._update_message)

    def update_board(self) -> None:
        """Show only what the cursor, the mouse and the turning discs change."""
        if not self._cells:
            return
        cells, shown = self._flip_animation.apply_to(self._cells), self.playback.shown
        cursor, hovered = self.board.move_input.cursor, self.hovered
        if cursor:
            cells[cursor] = cells[cursor]._replace(cursor=True)
        is_asking = self.stage is AttemptStage.ASKING and not self.playback.is_playing
        if hovered and is_asking and hovered in shown.position.legal_points:
            cells[hovered] = cells[hovered]._replace(preview=shown.position.next_stone)
        self.board.show(shown.rules, cells)
        typed = plain(word_move(self.board.move_input.text).ljust(4), "bold $secondary")
        self.query_one("#typed", TextLabel).show(
            plain(" " + _("Move:") + " ", "$text-muted") + typed
        )

    @staticmethod
    def _line_of(trainer: Trainer) -> Game:
        if trainer.attempt:
            return trainer.attempt.line
        assert trainer.preparing
        return trainer.preparing.new_game()

    def _follow_attempt(self) -> None:
        """After a move, play the replies out. After any other change, show the line at once."""
        before, attempt = self._followed, self.attempt
        line = self.playback.line if self.trainer.is_over else self._line_of(self.trainer)
        if attempt is before and line.setup == self.playback.line.setup:
            return
        self._followed = attempt
        self._flip_animation.stop()
        self.query_one("#remark").scroll_home(animate=False)
        ruling = attempt.ruling if attempt else None
        if not (before and ruling and ruling is not before.ruling) or ruling.instead:
            self.playback.show(line)
            return
        self.playback.play(line, len(before.game.history) + 1)
        if not self.preferences.animation:
            self.playback.finish()
        elif before.stage is not AttemptStage.JUDGING:
            self._flip_animation.start()

    def _update_message(self) -> None:
        self.message_line.show(self.message())

    def _show_next_move(self) -> None:
        self._flip_animation.start()
        self.update_view()

    def _guidance(self) -> str:
        if any(text.max_scroll_y for text in self.query("#remark")):
            return _("The text goes on: PgDn or the wheel shows the rest.")
        if self.stage is AttemptStage.WRONG:
            return _("Enter takes the move back. ← → step through the line.")
        if self.stage is AttemptStage.FINISHED:
            return _("Enter goes on. ← → step through the line.")
        if self.stage is not AttemptStage.ASKING:
            return _("The engine is at work. The first time, it has to be compiled.")
        if not self.board.position.legal_points:
            return _("Click your choice, or choose it with the arrows and Enter.")
        return _("Click a move, type it, or use the arrows and Enter.")

    def _buttons(self) -> list[ButtonSpec]:
        attempt, key_of, enter = self.attempt, self.preferences.key_of, key_name("enter")
        study = ButtonSpec(_("Study"), "study_position", key_of("study_position"))
        skip = ButtonSpec(_("Skip"), "skip", key_of("skip"))
        if not attempt:
            return [skip]
        if attempt.stage is AttemptStage.FINISHED:
            go_on = ButtonSpec(pgettext("exercise", "Next"), "go_on", enter, primary=True)
            return [go_on, study, *step_buttons()]
        if attempt.stage is AttemptStage.WRONG:
            again = ButtonSpec(_("Try again"), "take_back", enter, primary=True)
            return [again, study, *step_buttons()]
        position, typed = attempt.game.position, self.board.move_input.word
        buttons = [
            ButtonSpec(
                word_decision(attempt.game, each), f"decide({index})", is_default=each.word == typed
            )
            for index, each in enumerate(position.decisions if position.instruction else ())
        ]
        if self.trainer.can_hint and attempt.hint is not Hint.MOVE:
            label = _("Answer") if attempt.hint is Hint.AREA else _("Hint")
            buttons.append(ButtonSpec(label, "clue", key_of("clue")))
        return [*buttons, skip] if self.trainer.can_skip else buttons
