"""Dialogs with a text field."""

from collections.abc import Callable
from os.path import commonprefix
from pathlib import PurePath
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input

from core.errors import StonehallError
from tui.dialogs.dialog import Answer, Dialog, cancel_button
from tui.i18n import _
from tui.terminal.keymap import key_name
from tui.widgets.buttons import ButtonRow, ButtonSpec
from tui.widgets.text import TextLabel, plain
from tui.widgets.text_input import TextInput
from tui.wording.errors import word_error

_LONGEST = 4096  # Characters.
_MOST_LISTED = 12  # Names of files.


class PromptDialog(Dialog[Answer]):
    """Dismisses with what `read` makes of the text.

    If `read` raises `StonehallError`, the dialog shows why and stays open.
    """

    AUTO_FOCUS = "Input"
    DEFAULT_CSS = """
    PromptDialog #problem { color: $error; min-height: 1; }
    PromptDialog #box ButtonRow { margin: 0; }
    """

    def __init__(
        self, title: str, text: str, read: Callable[[str], Answer], value: str = ""
    ) -> None:
        super().__init__(title)
        self._text, self._read, self._first_value = text, read, value

    def compose_body(self) -> ComposeResult:
        yield TextLabel(plain(self._text), id="text")
        yield self.compose_field()
        yield TextLabel(id="problem")
        use = ButtonSpec(_("OK"), "submit", key_name("enter"), primary=True)
        yield ButtonRow([use, cancel_button()])

    def compose_field(self) -> Input:
        return TextInput(self._first_value, _LONGEST)

    def on_input_changed(self) -> None:
        self.query_one("#problem", TextLabel).show(plain(""))

    def on_input_submitted(self) -> None:
        self.action_submit()

    def action_submit(self) -> None:
        self.submit(self.query_one(Input).value)

    def submit(self, text: str) -> None:
        try:
            answer = self._read(text)
        except StonehallError as error:
            self.query_one("#problem", TextLabel).show(plain(word_error(error)))
        else:
            self.dismiss(answer)


class PathDialog(PromptDialog[Answer]):
    """Asks for the name of a file. Tab completes it, as far as all its completions agree."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab", "complete", show=False)]

    def action_complete(self) -> None:
        from core.storage.library.typed_paths import completions

        field = self.query_one(Input)
        found = completions(field.value) if field.has_focus else []
        if not found:
            self.focus_next()
            return
        field.value = commonprefix(found)  # noqa: RUF071
        field.action_end()
        names = [PurePath(path).name for path in found[:_MOST_LISTED]]
        if len(found) > _MOST_LISTED:
            names.append("…")
        listing = "  ".join(names) if len(found) > 1 else self._text
        self.query_one("#text", TextLabel).show(plain(listing))


class _FieldWithoutPaste(TextInput):
    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()  # It would keep only the first line. The dialog takes it instead.


class PasteDialog(PromptDialog[Answer]):
    """Takes a paste whole and at once, since it may have many lines."""

    def compose_field(self) -> Input:
        return _FieldWithoutPaste(max_length=_LONGEST)

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        self.submit(event.text)
