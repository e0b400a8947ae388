"""What keys and clicks on the board mean: aiming, playing, and looking back."""

from typing import Protocol

from core.game.game import Game
from core.game.setup import Mode
from core.rules.actions import Action, UnreadableText
from core.rules.grid import Point
from core.table.any_table import AnyTable
from tui.screens.board.aim import Aim
from tui.terminal.keymap import Keymap
from tui.terminal.repeats import Press
from tui.wording.status_message import StatusMessage, Tone


class View(Protocol):
    def say(self, notice: StatusMessage | None) -> None: ...

    def show(self) -> None:
        """Draw everything anew."""

    def show_aim(self) -> None:
        """Draw only what the cursor and the pointer change, which is much quicker."""


class Controls:
    def __init__(self, table: AnyTable, view: View, keys: Keymap, *, confirm_click: bool) -> None:
        self._keys = keys
        self._table, self._view, self._confirm_click = table, view, confirm_click
        self.aim = Aim(self._game.rules.grid)
        #: How many entries of the history are shown, while that is not all of them.
        self.looking_at: int | None = None
        self.hovered: Point | None = None

    @property
    def shown(self) -> Game:
        return self._game if self.looking_at is None else self._game.rewound_to(self.looking_at)

    def acts_on(self, press: Press) -> bool:
        return self._only_watching or not (press.steers or press.text.isalnum())

    def is_spelling(self, press: Press) -> bool:
        """Whether the key goes on with a word such as `swap`, and so is no command's."""
        word = self.aim.typed + press.text.lower()
        decisions = self._game.position.decisions if self.aim.typed and press.text else ()
        return any(decision.word.startswith(word) for decision in decisions)

    def press(self, press: Press) -> None:
        if press.key in ("pageup", "pagedown"):
            self.look(-1 if press.key == "pageup" else 1)
        elif press.key == "home":
            self.look_at(0)
        elif self.looking_at is not None and press.key in ("escape", "end", "enter", "space"):
            self._return()
        elif self._only_watching and not self._game.outcome:
            # Esc may be the first byte of an arrow, whose rest then makes the move.
            if not press.repeated and press.key != "escape":
                self._return()
                self._play(None)
        elif press.key in ("enter", "space"):
            if not press.repeated:
                self._place()
        elif self.aim.steer(press, self._game.position):
            self._return()
            if self.aim.typed_a_whole_move:
                self.aim.hide() if press.repeated else self._place()
            self._view.show_aim()

    def click(self, point: Point) -> None:
        if self.looking_at is not None:
            self._return()
        elif self._only_watching:
            self._play(None)
        elif self._confirm_click and self.aim.cursor != point and not self._game.outcome:
            self.aim.point_to(point)
            self._view.say(StatusMessage("Click there again to play it.", Tone.PLAIN))
            self._view.show_aim()
        else:
            self.aim.point_to(point, visible=False)
            self._play(self._game.position.action_at(point))

    def click_again(self, point: Point) -> None:
        """A double click is one action, unless a second click is what has been asked for."""
        if self._confirm_click and self.aim.cursor == point:
            self.click(point)

    def hover(self, point: Point | None) -> None:
        if point != self.hovered:
            self.hovered = point
            self._view.show_aim()

    def look(self, step: int) -> None:
        self.look_at(len(self.shown.history) + step)

    def look_at(self, length: int) -> None:
        length = max(length, 0)
        self.looking_at = length if length < len(self._game.history) else None
        self._view.show()

    @property
    def _game(self) -> Game:
        return self._table.state.game

    @property
    def _only_watching(self) -> bool:
        return self._game.setup.mode is Mode.COMPUTERS

    def _return(self) -> None:
        if self.looking_at is not None:
            self.look_at(len(self._game.history))

    def _place(self) -> None:
        game = self._game
        try:
            action = self.aim.take(game.position)
        except UnreadableText as error:
            self._view.say(
                StatusMessage(
                    f"{error}. For the keys, use {self._keys.mention('help')}.", Tone.REFUSAL
                )
            )
            return
        if action or self._table.state.stalled:
            self._play(action)
        elif not game.outcome:
            self.aim.jump(game.position, 1)
            self._view.show_aim()

    def _play(self, action: Action | None) -> None:
        """Without an action, or while the computer is stalled, that is asked to move."""
        self._view.say(None)
        if action is None or self._table.state.stalled:
            self._table.step()
        else:
            self._table.play(action)
        self._view.show_aim()
