"""The exercise screen: answering a lesson's task or a puzzle."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll

from core.errors import StonehallError
from core.learn.attempt import AttemptStage
from core.learn.trainer import Trainer
from core.records.tree_record import TreeRecord
from core.rules.actions import PASS, Action
from core.study.document import StudyDocument
from tui.i18n import N_, _, current_language
from tui.screens.exercise.display import ExerciseScreenBase
from tui.terminal.keymap import command
from tui.widgets.board.playable import PlayableBoard
from tui.wording.errors import word_as_sentence
from tui.wording.status_message import StatusMessage, Tone
from tui.wording.training import word_training, word_training_end


class ExerciseScreen(ExerciseScreenBase):
    """The arrows move the cursor while a move is asked for, and otherwise step along the line."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", N_("Back"), tooltip=N_("To the lessons and puzzles")),
        command("clue", N_("Hint"), N_("The idea, then the column, then the move")),
        command("take_back", N_("Try again"), N_("Take the wrong move back")),
        command("skip", N_("Skip"), N_("Go on to the next exercise")),
        command("pass_move", N_("Pass"), N_("Make no move")),
        command("study_position", N_("Study"), N_("Open this position on the study board")),
        Binding(
            "left", "step(-1)", show=False, key_display="← →", tooltip=N_("Step through the line")
        ),
        Binding("right", "step(1)", show=False),
        Binding("pageup", "scroll_text(-1)", show=False),
        Binding("pagedown", "scroll_text(1)", show=False, tooltip=N_("Read on in a long text")),
    ]

    def __init__(
        self, trainer: Trainer, status: StatusMessage | None, leave: Callable[[], None]
    ) -> None:
        super().__init__(trainer, status)
        self._leave = leave

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        attempt = self.attempt
        applies = {
            "clue": self.trainer.can_hint,
            "skip": self.trainer.can_skip,
            "take_back": self.stage in (AttemptStage.JUDGING, AttemptStage.WRONG),
            "step": self.is_line_shown,
            "pass_move": self.stage is AttemptStage.ASKING and self.board.position.allows(PASS),
            # The study board has an engine, which would give the answer away.
            "study_position": attempt is not None and attempt.result is not None,
        }
        return applies.get(action, True)

    def reword(self) -> None:
        """Read a lesson again, since its file has the texts."""
        with suppress(StonehallError):  # A teacher's file may have gone since.
            self.trainer.reword(current_language())
        self._followed = None  # The moves are not new, so they are not played out again.
        super().reword()

    def on_unmount(self) -> None:
        if self.stage is AttemptStage.JUDGING:
            self.trainer.take_back()
        self.trainer.close()

    def on_playable_board_input_changed(self) -> None:
        if self.stage is AttemptStage.FINISHED:
            self.board.move_input.hide()
        elif self.stage is AttemptStage.WRONG:
            self.trainer.take_back()  # A wrong answer gives way to the next try.
        elif self.playback.is_playing or self.board.position.instruction:
            self.playback.finish()
            self.update_view()
        else:
            self.update_board()

    def on_playable_board_submitted(self, event: PlayableBoard.Submitted) -> None:
        if self.stage is AttemptStage.FINISHED:
            if not event.action:
                self.action_go_on()
        elif event.action:
            self._play(event.action)
        elif self.stage is AttemptStage.WRONG:
            self.action_take_back()
        else:
            self.board.action_jump(1)

    def on_playable_board_unreadable(self, event: PlayableBoard.Unreadable) -> None:
        self.say(StatusMessage(word_as_sentence(event.error, self.playback.line), Tone.REFUSAL))

    def on_playable_board_hovered(self, event: PlayableBoard.Hovered) -> None:
        self.hovered = event.point
        self.update_board()

    def on_playable_board_clicked(self, event: PlayableBoard.Clicked) -> None:
        """Play a point, unless the board has not yet shown the position to move in."""
        is_asking = self.stage is AttemptStage.ASKING and not self.playback.is_playing
        if self.aims_at(event.point, must_confirm=is_asking and self.needs_aiming(event.point)):
            return
        if self.playback.is_playing:
            self._do(self.playback.finish)
        elif self.stage is AttemptStage.WRONG:
            self.action_take_back()
        elif self.stage is AttemptStage.ASKING:
            self._play(self.board.position.action_at(event.point))

    def action_decide(self, index: int) -> None:
        decisions = self.board.position.decisions
        if index < len(decisions):
            self._play(decisions[index])

    def action_pass_move(self) -> None:
        self._play(PASS)

    def action_take_back(self) -> None:
        self._do(self.trainer.take_back)

    def action_clue(self) -> None:
        self._do(self.trainer.hint)

    def action_step(self, by: int) -> None:
        self._do(partial(self.playback.step, by))

    def action_scroll_text(self, direction: int) -> None:
        text = self.query_one("#remark", VerticalScroll)
        text.scroll_relative(y=direction * max(text.size.height - 1, 1), animate=False)

    def action_skip(self) -> None:
        self.action_go_on()

    def action_go_on(self) -> None:
        training = self.trainer.training
        self._do(self.trainer.go_on)
        if self.trainer.is_over:
            count, app = training.count, self.app
            has_gone_well = not count.skipped and (count.solved or training.lesson_id)
            self._leave()
            tone = Tone.SUCCESS if has_gone_well else Tone.PLAIN
            app.main_screens[-1].say(StatusMessage(word_training_end(training), tone))

    def action_study_position(self) -> None:
        assert self.attempt
        how = StatusMessage(_("Esc leads back to the exercise."), Tone.PLAIN)
        back = partial(self.app.show_trainer, self.trainer, None, self._leave)
        try:
            opened = self.app.learn_service.study_of(self.attempt.exercise, self.playback.shown)
        except StonehallError as error:
            self.say(StatusMessage(word_as_sentence(error)))
            return
        if opened:
            self.app.open_study(*opened, back, how)
            return
        tree = self.attempt.as_tree()
        node = tree.root
        for entry in self.playback.shown.history:
            assert isinstance(entry.action, Action)
            node = tree.play(node, entry.action)
        document = StudyDocument(TreeRecord(tree, word_training(self.trainer.training)), node)
        self.app.open_study(document, None, back, how)

    def action_back(self) -> None:
        if self.board.move_input.text:
            self._do(self.playback.finish)
        else:
            self._leave()

    def _play(self, action: Action) -> None:
        self._do(partial(self.trainer.play, action), Tone.REFUSAL)

    def _do(self, trainer_command: Callable[[], None], tone: Tone = Tone.PROBLEM) -> None:
        """Put the cursor and the last message away, and run a command, or say why it is refused."""
        self.board.move_input.hide()
        self.status = None
        with self.one_update():
            try:
                trainer_command()
            except StonehallError as error:
                self.status = StatusMessage(word_as_sentence(error, self.playback.line), tone)
