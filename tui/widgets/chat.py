"""The lines of a room's chat, over a field to type in.

While the field has the focus, every character goes to it, until Esc. So no message plays a move.
"""

import math
import re
import time
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.geometry import Size
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import Input

from core.errors import StonehallError
from core.hall.chat.line import LONGEST_LINE, ChatLine
from core.hall.chat.remote import RemoteChat
from core.hall.reasons import ChatRefusal
from tui.i18n import _
from tui.screens.base import BaseScreen
from tui.terminal.environment import on_touch_screen
from tui.terminal.input_decoder import may_be_alt
from tui.widgets.chat_lines import ChatLines
from tui.widgets.text_input import TextInput
from tui.wording.errors import word_as_sentence
from tui.wording.status_message import StatusMessage, Tone
from tui.wording.text import with_remark

#: The CSS class of a screen whose chat has the focus. Its rules take effect only if the screen is
#: compact, or the pane `rearranges` it.
CHATTING = "chatting"
#: The CSS class of a screen whose chat has lines. It may style only the pane and its siblings.
_HAS_CHAT = "has-chat"
_PAUSE_SECONDS = 10  # For so long after their last key, someone counts as typing.


class ChatField(TextInput):
    """Takes the focus only when its pane opens, and gives it up only at Esc."""

    KEEPS_THE_FOOTER = True  # See `KeyFooter.bindings_changed`.
    # The stock one has the whole screen laid out again at each character.
    virtual_size = reactive(Size(), layout=False)

    def on_key(self, event: events.Key) -> None:
        if may_be_alt(event) or event.key in ("tab", "shift+tab"):
            event.stop()

    def on_paste(self, event: events.Paste) -> None:
        """Join the lines of a paste, of which `Input` would keep only the first."""
        event.stop()
        event.prevent_default()
        self.replace(re.sub(r"\s+", " ", event.text[: 10 * LONGEST_LINE]), *self.selection)


class ChatPane(Vertical):
    """Shows a room, and says what is typed there. `returns_to` gets the focus at Esc."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close", show=False),
        Binding("up", "scroll_lines(-1)", show=False),
        Binding("down", "scroll_lines(1)", show=False),
    ]
    DEFAULT_CSS = """
    ChatPane {
        background: $surface;
        ChatLines { height: 1fr; padding-left: 1; }
        ChatField.-textual-compact { dock: bottom; padding-left: 1; }
        ChatField > .input--placeholder { color: $text-muted; }
    }
    """

    @dataclass
    class Toggled(Message):
        is_open: bool

    def __init__(
        self, chat: RemoteChat, room: str, returns_to: Widget, *, rearranges: bool = False
    ) -> None:
        """With `rearranges`, opening it changes even a layout that is not compact."""
        super().__init__()
        self._chat, self.room, self.returns_to = chat, room, returns_to
        self._field, self._said = ChatField(max_length=LONGEST_LINE), ChatLines()
        self._shown: list[ChatLine] | None = None
        self._typed_at = -math.inf
        self._field.can_focus = False
        self._rearranges = rearranges

    @property
    def is_open(self) -> bool:
        return self.screen.focused is self._field

    @property
    def has_room_for_lines(self) -> bool:
        return self.is_open or not self.screen.has_class("compact")

    @property
    def draft(self) -> str | None:
        """The message that the user is in the middle of, if they are. It may be empty."""
        is_typing = self._field.value or time.monotonic() - self._typed_at < _PAUSE_SECONDS
        return self._field.value if self.is_open and is_typing else None

    def compose(self) -> ComposeResult:
        yield self._said
        yield self._field

    def on_mount(self) -> None:
        self.show_lines()
        if self._chat.draft is not None:
            self._field.insert_text_at_cursor(self._chat.draft)
            self.open()

    def open(self) -> None:
        """Give the field the focus."""
        self._mark_open(is_open=True)
        self.screen.set_focus(self._field, scroll_visible=False)

    def show_lines(self) -> None:
        """Bring the lines up to date with the chat."""
        lines = self._chat.lines_in(self.room)
        self._show_placeholder()
        if lines != self._shown:
            self._shown = lines
            self._said.show(lines)
        if bool(lines) != self.screen.has_class(_HAS_CHAT):
            self.screen.set_class(bool(lines), _HAS_CHAT, update=False)
            self.app.stylesheet.update_nodes([self, *self.siblings])

    def reword(self) -> None:
        self._shown = None
        self.show_lines()

    def on_descendant_focus(self) -> None:
        self._typed_at = time.monotonic()
        self._toggled(is_open=True)

    def on_descendant_blur(self) -> None:
        self._toggled(is_open=self.is_open)

    def on_click(self) -> None:
        self.open()

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        self._typed_at = time.monotonic()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        self._field.clear()
        self._said.show_newest()
        if event.value.strip():
            self.run_worker(self._say(event.value))

    def action_close(self) -> None:
        self._said.show_newest()
        self.returns_to.can_focus = True
        self._mark_open(is_open=False)  # Before the footer looks for the keys that apply.
        self.screen.set_focus(self.returns_to, scroll_visible=False)

    def action_scroll_lines(self, rows: int) -> None:
        self._said.look_back(-rows)

    async def _say(self, text: str) -> None:
        try:
            await self._chat.say(self.room, text)
        except StonehallError as error:
            if not self._field.value:  # So that it need not be typed again.
                self._field.insert_text_at_cursor(text)
            assert isinstance(self.screen, BaseScreen)
            self.screen.say(StatusMessage(word_as_sentence(error), Tone.REFUSAL))

    def _toggled(self, *, is_open: bool) -> None:
        self._mark_open(is_open=is_open)
        self._show_placeholder()
        self.post_message(self.Toggled(is_open))

    def _mark_open(self, *, is_open: bool) -> None:
        self._field.can_focus = is_open
        # Styling a whole screen again takes longer than several moves.
        needs_restyling = self._rearranges or self.screen.has_class("compact")
        self.screen.set_class(is_open, CHATTING, update=needs_restyling)

    def _show_placeholder(self) -> None:
        assert isinstance(self.screen, BaseScreen)
        key = self.screen.preferences.key_of("chat")
        text = with_remark(_("Chat"), key) if key and not on_touch_screen() else _("Chat")
        if self.is_open:
            text = _("Enter sends, Esc leaves")
        if self._chat.is_closed:
            text = word_as_sentence(ChatRefusal.LOBBY_CLOSED())
        self._field.placeholder = text
