"""A dialog with a list to choose from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import OptionList

from tui.dialogs.dialog import Answer, Dialog, close_button
from tui.terminal.environment import on_touch_screen
from tui.terminal.keymap import key_name
from tui.widgets.buttons import ButtonRow
from tui.widgets.choice_list import ChoiceList
from tui.widgets.text import FittedText, TextLabel, fitted, lines, plain, two_columns

_ROWS_AROUND_LIST = 4  # The border, the button and the gap above it.
_LEAST_DETAIL_WIDTH = 16


@dataclass(frozen=True)
class Choice(Generic[Answer]):
    value: Answer
    label: str
    #: A key that chooses it at once.
    key: str = ""
    detail: str = ""


class ChoiceDialog(Dialog[Answer]):
    """Dismisses with the value of the choice that is taken."""

    AUTO_FOCUS = "ChoiceList"

    def __init__(
        self, title: str, choices: Sequence[Choice[Answer]], text: str = "", highlighted: int = 0
    ) -> None:
        super().__init__(title)
        self._choices, self._text, self._highlighted = choices, text, highlighted

    def compose_body(self) -> ComposeResult:
        if self._text:
            yield TextLabel(plain(self._text), id="text")
        yield ChoiceList(*map(self._row, self._choices))
        yield ButtonRow([close_button()])

    def on_mount(self) -> None:
        choice_list = self.query_one(ChoiceList)
        choice_list.highlighted = self._highlighted
        choice_list.display = bool(self._choices)

    def on_resize(self, event: events.Resize) -> None:
        """Have a long list scroll by itself, under the text and above the button."""
        text_rows = sum(label.outer_size.height + 1 for label in self.query("#text"))
        room = event.size.height - _ROWS_AROUND_LIST - text_rows
        self.query_one(ChoiceList).styles.max_height = max(room, 3)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self._choices[event.option_index].value)

    def on_key(self, event: events.Key) -> None:
        for choice in self._choices:
            if choice.key == event.key:
                event.stop()
                self.dismiss(choice.value)
                return

    def _row(self, choice: Choice[Answer]) -> FittedText:
        """Return a choice's row, in which key, label and detail line up with the other rows'."""
        key_width = max(plain(key_name(other.key)).cell_length for other in self._choices)
        label_width = max(plain(other.label).cell_length for other in self._choices)
        key = Content()
        if key_width and not on_touch_screen():
            key = fitted(plain(key_name(choice.key), "$accent"), key_width + 2)
        label, detail = plain(choice.label), plain(choice.detail, "$text-muted")

        def lay_out(width: int) -> Content:
            if detail and on_touch_screen():  # Two rows are easier to hit.
                return lines(label.stylize("bold"), detail)
            first = key + fitted(label, label_width)
            if width - first.cell_length < _LEAST_DETAIL_WIDTH:
                return key + label + (plain("  ") + detail if detail else "")
            return two_columns([(first, detail)], width)

        return FittedText(lay_out)
