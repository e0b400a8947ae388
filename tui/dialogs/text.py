"""A dialog with a text to read."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content

from tui.dialogs.dialog import Dialog, close_button
from tui.terminal.keymap import key_name
from tui.widgets.buttons import ButtonRow
from tui.widgets.text import FittedText, TextLabel

_ROWS_AROUND_TEXT = 4  # The border, the button and the gap above it.


class TextDialog(Dialog[None]):
    IS_QUESTION = False
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,space,q", "dismiss", show=False)]
    DEFAULT_CSS = """
    TextDialog #box { width: 78; }
    TextDialog VerticalScroll { height: auto; }
    """

    def __init__(self, title: str, text: Content | FittedText, opened_by: str = "") -> None:
        """The key that it was `opened_by` closes it too."""
        super().__init__(title)
        self._text, self._opened_by = text, opened_by

    def compose_body(self) -> ComposeResult:
        with VerticalScroll():
            yield TextLabel(self._text)
        yield ButtonRow([close_button()], can_focus=False)

    def on_resize(self, event: events.Resize) -> None:
        """Have the text scroll by itself, above the button."""
        room = event.size.height - _ROWS_AROUND_TEXT
        self.query_one(VerticalScroll).styles.max_height = max(room, 1)

    def on_key(self, event: events.Key) -> None:
        if key_name(event.key) == self._opened_by:
            event.stop()
            self.dismiss(None)
