"""A field with a list of values: ← and → step through them, and Space or a click opens the list.

It does the job of Textual's `Select`, which is six widgets where this is one. With four of those,
the first frame took longer than it may (docs/performance.md). The list is a stock `OptionList`.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from tui.i18n import N_
from tui.widgets.text import FittedText, plain, spread


class PickerOption(NamedTuple):
    text: Content | FittedText
    value: Hashable
    #: A heading stands over a group of options, and cannot be chosen.
    is_heading: bool = False
    #: Whether ← and → pass over it, as they do over an option that opens a dialog.
    only_in_list: bool = False


class Picker(Widget, can_focus=True):
    """A one-line field that posts `Picked`. Its owner calls `show`, and Enter is the screen's."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", show=False, key_display="← →", tooltip=N_("Change the value")),
        Binding("right", "step(1)", show=False),
        Binding("space", "open_list", show=False, tooltip=N_("List all the values")),
    ]
    DEFAULT_CSS = """
    Picker {
        height: 1;
        padding: 0 1;
        background: $panel;

        &:hover { background: $selected; }
        &:focus { color: $on-bright; background: $highlight; text-style: bold; }
        &:disabled { color: $text-muted; background: $surface; }
    }
    """

    @dataclass
    class Picked(Message):
        """Posted when the user has chosen another value."""

        picker: "Picker"
        value: Any

    def __init__(
        self, options: Sequence[PickerOption], value: Hashable, name: str, disabled: bool = False
    ) -> None:
        super().__init__(name=name, disabled=disabled)
        self.auto_links = False
        self.options, self.value = options, value

    def show(self, options: Sequence[PickerOption], value: Hashable) -> None:
        self.options, self.value = options, value
        self.refresh()

    def get_content_height(self, container: object, viewport: object, width: int) -> int:
        return 1  # A grid asks for this, and Textual would render the field to find out.

    def render(self) -> Content:
        arrow = plain("" if self.disabled else " ▼")
        text = self.options[self._index].text
        if isinstance(text, FittedText):
            text = text.lay_out(self.size.width - arrow.cell_length)
        return spread(text.without_spans, arrow, self.size.width)

    def on_click(self) -> None:
        self.action_open_list()

    def action_step(self, step: int) -> None:
        values = [
            option.value
            for option in self.options
            if not (option.is_heading or option.only_in_list)
        ]
        self._pick(values[(values.index(self.value) + step) % len(values)])

    def action_open_list(self) -> None:
        from tui.dialogs.drop_down import DropDown

        def chosen(option: PickerOption | None) -> None:
            # The options may have changed while the list was open.
            if option and any(option.value == other.value for other in self.options):
                self._pick(option.value)

        self.app.push_screen(DropDown(self.options, self._index, self.region), chosen)

    @property
    def _index(self) -> int:
        return [option.value for option in self.options].index(self.value)

    def _pick(self, value: Hashable) -> None:
        if value != self.value:
            self.post_message(self.Picked(self, value))
