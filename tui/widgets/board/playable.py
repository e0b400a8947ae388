"""A board that takes moves: typed, clicked, or chosen with a cursor."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message

from core.rules.actions import Action, UnreadableText
from core.rules.grid import Point
from core.rules.names import plain_form
from core.rules.position import Position
from core.rules.rules import Rules
from tui.i18n import N_
from tui.terminal.repeats import REPEAT_SECONDS
from tui.widgets.board.cells import Cell
from tui.widgets.board.move_input import MoveInput
from tui.widgets.board.view import BoardView

#: They name no column, and so can be a command's key.
_FREE_LETTERS = "uvwxz"


class PlayableBoard(BoardView, can_focus=True):
    """A board that posts the moves chosen on it. It knows only the `position` of the game."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "left",
            "cursor(-1, 0)",
            show=False,
            key_display="← → ↑ ↓",
            tooltip=N_("Move the cursor"),
        ),
        Binding("right", "cursor(1, 0)", show=False),
        Binding("up", "cursor(0, -1)", show=False),
        Binding("down", "cursor(0, 1)", show=False),
        Binding("tab", "jump(1)", show=False, tooltip=N_("Jump to the next legal move")),
        Binding("shift+tab", "jump(-1)", show=False),
        Binding("enter", "submit", show=False, tooltip=N_("Play at the cursor; Space does too")),
        Binding("space", "submit", show=False),
        Binding("backspace", "erase", show=False),
    ]

    class InputChanged(Message):
        """Posted when the cursor or the typed text has changed."""

    @dataclass
    class Hovered(Message):
        point: Point | None

    @dataclass
    class Clicked(Message):
        point: Point

    @dataclass
    class Submitted(Message):
        """Posted at Enter. The action is None if nothing was aimed at."""

        action: Action | None

    @dataclass
    class Unreadable(Message):
        """Posted at Enter, if what was typed is no move."""

        error: UnreadableText
        typed: str

    def __init__(self, rules: Rules, cells: Mapping[Point, Cell], position: Position) -> None:
        super().__init__(rules, cells)
        self.position, self.move_input = position, MoveInput(rules.grid)
        #: While this is off, keys are left to the screen.
        self.takes_keys = True
        #: While this is off and the cursor is hidden, the arrows are left to the screen.
        self.takes_arrows = True
        #: Characters that begin no move, and are left to the screen while nothing is typed.
        self.spare_characters = ""
        self._grid = rules.grid
        self._hovered: Point | None = None
        self._aimed: Point | None = None
        self._last_click: tuple[float, Point] | None = None

    def change_rules(self, rules: Rules, cells: Mapping[Point, Cell]) -> None:
        """Become a board of another size, or of another game."""
        self._grid, self.move_input, self._last_click = rules.grid, MoveInput(rules.grid), None
        self.show(rules, cells)

    def aim_at(self, point: Point, *, visible: bool) -> None:
        """Put the cursor on a clicked point. While it shows there, the point counts as hovered."""
        self.move_input.point_to(point, visible=visible)
        if visible and not self.mouse_hover:  # A finger does not hover by itself.
            self._aimed = point
            self._hover(point)

    def show(self, rules: Rules, cells: Mapping[Point, Cell]) -> None:
        if self._aimed and self._aimed != self.move_input.cursor:
            self._aimed = None
            self._hover(None)
        super().show(rules, cells)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "cursor" and not (self.takes_arrows or self.move_input.cursor):
            return False
        return self.takes_keys

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Return whether a key is part of a longer move, and so is no command's."""
        character = plain_form(character or "")
        if not (self.takes_keys and character) or self._grid.find(character):
            return False
        if character in self.spare_characters and not self.move_input.typed:
            return False
        if character.lower() in _FREE_LETTERS:
            return self.move_input.continues_a_word(character, self.position)
        return character.isalnum() or character == ":"

    def on_key(self, event: events.Key) -> None:
        character = plain_form(event.character or "")
        if not (self.takes_keys and (character.isalnum() or character == ":")):
            return
        is_free = not self.check_consume_key(event.key, character)
        if is_free and event.key in self.screen.active_bindings:
            return
        event.stop()
        self.move_input.type(character, self.position)
        # Where one character names a point, there is no need to wait for Enter.
        if self.move_input.typed == character and self._grid.find(character):
            self.action_submit()
        else:
            self.post_message(self.InputChanged())

    def on_paste(self, event: events.Paste) -> None:
        if self.takes_keys:
            self.move_input.paste(event.text, self.position)
            self.post_message(self.InputChanged())

    def on_mouse_down(self, event: events.MouseDown) -> None:
        point = self.point_at(event.offset)
        if point is None:
            return
        # A tap beside the aim may be meant to correct it, and must not play it.
        last_click = None if self._aimed else self._last_click
        if last_click and event.time - last_click[0] < REPEAT_SECONDS:
            last_point = last_click[1]
            if self.region_of(last_point).grow((0, 1, 0, 1)).contains_point(event.offset):
                point = last_point  # The hand has drifted during a double click.
        self._last_click = event.time, point
        self.post_message(self.Clicked(point))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._hover(self.point_at(event.offset))

    def on_leave(self) -> None:
        self._hover(None)

    def action_cursor(self, across: int, down: int) -> None:
        self.move_input.move(*self.orientation.inverse.step(across, down), self.position)
        self.post_message(self.InputChanged())

    def action_jump(self, step: int) -> None:
        self.move_input.jump(self.position, step)
        self.post_message(self.InputChanged())

    def action_erase(self) -> None:
        self.move_input.replace_typed(self.move_input.typed[:-1])
        self.post_message(self.InputChanged())

    def action_submit(self) -> None:
        typed = self.move_input.typed
        try:
            self.post_message(self.Submitted(self.move_input.take(self.position)))
        except UnreadableText as error:
            self.post_message(self.Unreadable(error, typed))

    def _hover(self, point: Point | None) -> None:
        if point != self._hovered:
            self._hovered = point
            self.post_message(self.Hovered(point))
