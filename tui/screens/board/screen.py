"""The board screen: what keys, clicks and commands do to a table."""

from functools import partial
from typing import ClassVar

from textual import events
from textual.binding import BindingType

from core.game.setup import Mode
from core.hall.reasons import HostProblem
from core.rules.actions import Action
from core.rules.aliases import COMMAND_ALIASES
from core.rules.names import unalias
from core.table.notices import Refused
from core.table.request import Request
from tui.i18n import _
from tui.screens.board import questions
from tui.screens.board.advice import advice_texts
from tui.screens.board.commands import BOARD_BINDINGS, is_offered, refusal_of
from tui.screens.board.display import BoardScreenBase
from tui.widgets.board.playable import PlayableBoard
from tui.widgets.move_list import MoveList
from tui.wording.errors import word_as_sentence
from tui.wording.moves import word_action
from tui.wording.notices import word_notice
from tui.wording.status_message import StatusMessage, Tone
from tui.wording.text import join_sentences

_TYPED_COMMANDS = ("undo", "resign", "draw", "hint", "save")


class BoardScreen(BoardScreenBase):
    BINDINGS: ClassVar[list[BindingType]] = BOARD_BINDINGS

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "music":
            return self.preferences.has_music
        if not is_offered(action, self.state, self.app.has_engines):
            return False
        return None if refusal_of(action, self.state) else True

    def explain_refusal(self, action: str) -> None:
        refusal = refusal_of(action, self.state)
        if action in ("hint", "values") and not self.app.has_engines:
            refusal = Refused(HostProblem.NO_ENGINES())
        applies = is_offered(action, self.state, self.app.has_engines)
        has_other_binding = action in ("undo", "ask_undo") and not applies
        if refusal and not has_other_binding:
            self.say(word_notice(refusal, self.game))

    def on_playable_board_input_changed(self, event: PlayableBoard.InputChanged) -> None:
        event.stop()
        move_input = self.board.move_input
        if self.looking_at is not None and move_input.cursor and not move_input.typed:
            self._look_at(None)  # An arrow has brought the cursor out, which is for the game.
        else:
            self.update_cursor()

    def on_playable_board_hovered(self, event: PlayableBoard.Hovered) -> None:
        self.hovered = event.point
        self.update_cursor()

    def on_playable_board_submitted(self, event: PlayableBoard.Submitted) -> None:
        if self.looking_at is not None and not event.action:
            self._look_at(None)
        elif event.action or self.state.stalled:
            self._play(event.action)
        elif not self.game.outcome:
            self.board.action_jump(1)

    async def on_playable_board_unreadable(self, event: PlayableBoard.Unreadable) -> None:
        command = unalias(event.typed, COMMAND_ALIASES)
        if command in _TYPED_COMMANDS:  # An input method types a word more easily than a key.
            self.update_cursor()
            is_asked_for = command == "undo" and self.state.remote_status is not None
            await self.app.run_action("ask_undo" if is_asked_for else command, self)
            return
        advice = _("For the keys, use {key}.").format(key=self.preferences.key_or_menu("help"))
        text = join_sentences(word_as_sentence(event.error, self.game), advice)
        self.say(StatusMessage(text, Tone.REFUSAL))

    def on_playable_board_clicked(self, event: PlayableBoard.Clicked) -> None:
        always_confirms = self.preferences.settings.switch("play.confirm_click")
        is_aimed = self.needs_aiming(event.point) and not self.game.setup.is_watched
        must_confirm = self._is_live and (always_confirms or is_aimed)
        if self.game.setup.mode is Mode.COMPUTERS:
            self.action_step()
        elif not self.aims_at(event.point, must_confirm=must_confirm):
            self._play(self.game.position.action_at(event.point))

    def on_move_list_clicked(self, event: MoveList.Clicked) -> None:
        self._look_at(event.length)

    def on_mouse_scroll_up(self) -> None:
        self.action_look(-1)

    def on_mouse_scroll_down(self) -> None:
        self.action_look(1)

    def on_key(self, event: events.Key) -> None:
        """Between two computers, have any key that is not a command's play the next move."""
        is_watching = self.game.setup.mode is Mode.COMPUTERS and not self.game.outcome
        if is_watching and event.key not in self.active_bindings:
            self.action_step()

    def action_look(self, step: int) -> None:
        self._look_at(len(self.shown.history) + step)

    def action_look_at(self, length: int) -> None:
        self._look_at(length)

    def action_return_to_game(self) -> None:
        self.board.move_input.replace_typed("")
        self._look_at(None)

    def action_step(self) -> None:
        """Have a computer that waits make its move, unless the user is still looking back."""
        if self.looking_at is None:
            self.say(None)
            self.table.step()
        else:
            self._look_at(None)

    def action_decide(self, index: int) -> None:
        decisions = self.game.position.decisions
        if index >= len(decisions):
            return  # The game has moved on from under the button.
        play = partial(self.table.play, decisions[index])
        outcome = self.game.position.play(decisions[index]).outcome
        if outcome and outcome.winner is None:
            questions.ask_to_end_in_a_draw(self, play)  # A slow double click on Pass would do it.
        else:
            play()

    def action_more_decisions(self) -> None:
        questions.ask_for_decision(self, self.table)

    def action_undo(self) -> None:
        self.table.undo()

    def action_ask_undo(self) -> None:
        self.table.undo()

    def action_save(self) -> None:
        questions.ask_for_slot(self, self.table)

    def action_restart(self) -> None:
        questions.ask_before_leaving(self, self.table, self.app.restart)

    def action_lobby(self) -> None:
        self.action_restart()

    def action_rematch(self) -> None:
        questions.ask_before_leaving(self, self.table, self.app.rematch)

    def action_review(self) -> None:
        questions.ask_before_leaving(self, self.table, self.app.review_the_game)

    def action_study_game(self) -> None:
        self.action_review()

    def action_resign(self) -> None:
        questions.ask_to_resign(self, self.table)

    def action_draw(self) -> None:
        questions.ask_for_draw(self, self.table)

    def action_agree(self) -> None:
        match self.state.asked_of_me:
            case Request.UNDO:
                self.table.undo()
            case Request.DRAW:
                self.table.agree_draw()
            case Request.REMATCH:
                self.app.rematch()

    def action_decline(self) -> None:
        self.table.decline()

    def action_keep_move(self) -> None:
        self.status = None
        self.table.decline()

    def action_markers(self) -> None:
        self.table.toggle_markers()

    def action_hint(self) -> None:
        self.table.give_hint()

    def action_values(self) -> None:
        self.table.toggle_values()

    def action_run(self) -> None:
        self.table.toggle_running()

    def action_numbers(self) -> None:
        self.shows_numbers = not self.shows_numbers
        self.update_view()

    def action_line(self) -> None:
        self.shows_line, self.status = not self.shows_line, None
        if self.shows_line and not advice_texts(self.state, with_line=True):
            text = _("The engine's depth and line are shown whenever it has one.")
            self.status = StatusMessage(text, Tone.PLAIN)
        self.update_view()

    def action_copy(self) -> None:
        from tui.screens.sharing import copy_moves

        copy_moves(self, self.game)

    def action_music(self) -> None:
        self.preferences.toggle_music()

    def _look_at(self, length: int | None) -> None:
        """Show the position after this many entries of the history, or with None the game's own."""
        is_past = length is not None and max(length, 0) < len(self.game.history)
        looking_at = max(length or 0, 0) if is_past else None
        if is_past:
            self.board.move_input.hide()
        if looking_at != self.looking_at and self.status and self.status.tone is Tone.REFUSAL:
            self.status = None
        self.looking_at = looking_at
        self.update_view()

    def _play(self, action: Action | None) -> None:
        """Play an action. While the computer is stalled, ask it to move instead."""
        if action and self.looking_at is not None:
            self.board.move_input.hide()
            text = _("{move} was not played, since you are looking back. Esc returns to the game.")
            move = word_action(self.game.rules.grid, action)
            self.say(StatusMessage(text.format(move=move), Tone.REFUSAL))
        elif action is None or self.state.stalled:
            self.action_step()
        else:
            self.status = None
            self.table.play(action)  # Its answer, a new state or a refusal, updates the view.
