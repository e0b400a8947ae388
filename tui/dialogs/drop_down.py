"""The open list of a `Picker`."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Region
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tui.dialogs.dialog import Dialog
from tui.widgets.choice_list import ChoiceList
from tui.widgets.picker import PickerOption

_WIDEST = 76
_AROUND_TEXT, _BORDER_ROWS = 6, 2  # Columns: the border, the pointer, a scroll bar and a gap.


class DropDown(Dialog[PickerOption]):
    """A picker's list, opened under its field as far as the window allows."""

    AUTO_FOCUS = "ChoiceList"
    DEFAULT_CSS = """
    DropDown { align: left top; }
    DropDown #box { padding: 0; constrain: inside inside; }
    """

    def __init__(self, options: Sequence[PickerOption], highlighted: int, field: Region) -> None:
        super().__init__("")
        self._options, self._highlighted, self._field = options, highlighted, field

    def compose_body(self) -> ComposeResult:
        yield ChoiceList(
            *(Option(option.text, disabled=option.is_heading) for option in self._options)
        )

    def on_mount(self) -> None:
        self.query_one(ChoiceList).highlighted = self._highlighted
        widths = (
            option.text.cell_length + _AROUND_TEXT if isinstance(option.text, Content) else _WIDEST
            for option in self._options
        )
        box = self.query_one("#box").styles
        box.width, box.offset = max(self._field.width, *widths), self._field.bottom_left

    def on_resize(self, event: events.Resize) -> None:
        self.query_one(ChoiceList).styles.max_height = max(event.size.height - _BORDER_ROWS, 1)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self._options[event.option_index])
