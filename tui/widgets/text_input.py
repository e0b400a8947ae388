"""A text field that writes nothing while idle, and takes no control characters."""

from textual.widgets import Input

from core.files.text import printable
from tui.terminal.terminal_app import DOUBLE_CLICKS


class TextInput(Input):
    def __init__(self, value: str = "", max_length: int = 0) -> None:
        super().__init__(
            value, max_length=max_length, select_on_focus=False, compact=True, classes=DOUBLE_CLICKS
        )
        self.cursor_blink = False

    def validate_value(self, value: str) -> str:
        return printable(value)

    def replace(self, text: str, start: int, end: int) -> None:
        """Put text in place of a range. What does not fit is left off, and not refused whole."""
        room = self.max_length - len(self.value) + abs(end - start) if self.max_length else None
        super().replace(text[:room], start, end)
