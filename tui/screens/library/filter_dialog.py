"""The dialog with the filters that are typed."""

from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid
from textual.widgets import Input

from core.errors import StonehallError
from core.rules.position import Colour
from core.storage.database.query import GameFilter
from tui.dialogs.dialog import Dialog, cancel_button
from tui.i18n import _
from tui.library.filters import read_years
from tui.terminal.keymap import key_name
from tui.widgets.buttons import ButtonRow, ButtonSpec
from tui.widgets.picker import Picker, PickerOption
from tui.widgets.text import TextLabel, plain
from tui.widgets.text_input import TextInput
from tui.wording.errors import word_error
from tui.wording.library import word_years
from tui.wording.players import word_side

_LONGEST = 200  # Characters.


class FilterDialog(Dialog[GameFilter]):
    """Dismisses with the filter that it was given, changed by its fields."""

    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", show=False),
        Binding("up", "app.focus_previous", show=False),
        Binding("down", "app.focus_next", show=False),
    ]
    DEFAULT_CSS = """
    FilterDialog {
        Grid { grid-size: 2; grid-columns: auto 1fr; grid-rows: 1; height: auto; }
        .label { width: auto; padding-right: 1; color: $text-muted; }
        Picker { background: $selected; padding: 0; }
        Picker:focus { background: $highlight; }
        #problem { color: $error; min-height: 1; }
        #box ButtonRow { margin: 0; }
    }
    """

    def __init__(self, wanted: GameFilter) -> None:
        super().__init__(_("Find"))
        self._wanted = wanted
        self._player = TextInput(wanted.player, _LONGEST)
        self._event = TextInput(wanted.event, _LONGEST)
        self._years = TextInput(word_years(wanted.years), _LONGEST)
        self._opening = TextInput(wanted.opening, _LONGEST)
        options = [PickerOption(plain(_("Either colour")), None)]
        options += [PickerOption(plain(word_side(colour)), colour) for colour in Colour]
        self._colour = Picker(options, wanted.colour, "colour")

    def compose_body(self) -> ComposeResult:
        text = _(
            "Part of a name is enough. Player finds a study by its title too. "
            "Years are such as 2019, 1990-1999 or 2010-."
        )
        yield TextLabel(plain(text), id="text")
        fields = [
            (_("Player"), self._player),
            (_("Playing as"), self._colour),
            (_("Event"), self._event),
            (_("Years"), self._years),
            (_("Opening"), self._opening),
        ]
        with Grid():
            for label, field in fields:
                yield TextLabel(plain(label), classes="label")
                yield field
        yield TextLabel(id="problem")
        use = ButtonSpec(_("OK"), "submit", key_name("enter"), primary=True)
        yield ButtonRow([use, cancel_button()])

    def on_picker_picked(self, event: Picker.Picked) -> None:
        self._colour.show(self._colour.options, event.value)

    def on_input_changed(self) -> None:
        self.query_one("#problem", TextLabel).show(plain(""))

    def on_input_submitted(self) -> None:
        self.action_submit()

    def action_submit(self) -> None:
        try:
            years = read_years(self._years.value)
        except StonehallError as error:
            self.query_one("#problem", TextLabel).show(plain(word_error(error)))
            self.set_focus(self._years)
            return
        colour = self._colour.value
        wanted = replace(
            self._wanted,
            player=_text_of(self._player),
            colour=colour if isinstance(colour, Colour) else None,
            event=_text_of(self._event),
            years=years,
            opening=_text_of(self._opening),
        )
        self.dismiss(wanted)


def _text_of(field: Input) -> str:
    return " ".join(field.value.split())
