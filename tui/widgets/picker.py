"""A `Select` for forms: ← and → step through its values, and Space opens the list."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, cast

from rich.console import RenderableType
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList, Select

from tui.i18n import N_
from tui.widgets.text import FittedText


class PickerOption(NamedTuple):
    text: Content | FittedText
    value: Hashable
    #: A heading stands over a group of options, and cannot be chosen.
    is_heading: bool = False
    #: Whether ← and → pass over it, as they do over an option that opens a dialog.
    only_in_list: bool = False


class Picker(Select[Hashable], inherit_bindings=False):
    """Enter is left to the screen, where it starts the game or closes the form."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", show=False, key_display="← →", tooltip=N_("Change the value")),
        Binding("right", "step(1)", show=False),
        Binding("space", "open_or_choose", show=False, tooltip=N_("List all the values")),
    ]
    DEFAULT_CSS = """
    Picker.-textual-compact {
        & > SelectCurrent {
            padding: 0 1;
            background: $panel;
        }
        & > SelectCurrent .arrow { color: $text-muted; }
        &:focus > SelectCurrent { background: $highlight; }
        &:focus > SelectCurrent.-has-value Static#label, &:focus > SelectCurrent .arrow {
            color: $on-bright;
            text-style: bold;
        }
        &:disabled { opacity: 1; }
        &:disabled > SelectCurrent { background: $surface; }
        &:disabled > SelectCurrent.-has-value Static#label { color: $text-muted; }
        &:disabled .arrow { display: none; }
        & > SelectOverlay {
            max-height: 100vh;
            max-width: 100vw;
            constrain: inside inside;
            background: $panel;
        }
        & > SelectOverlay.-textual-compact { border: round $accent !important; }
        & > SelectOverlay.-textual-compact > .option-list--option { padding: 0 1; }
        & > SelectOverlay > .option-list--option-disabled { color: $accent; }
    }
    """

    @dataclass
    class Picked(Message):
        """Posted when the user has chosen another value."""

        picker: "Picker"
        value: Any

        @property
        def control(self) -> "Picker":
            return self.picker

    def __init__(
        self,
        options: Sequence[PickerOption],
        value: Hashable,
        *,
        id: str | None = None,
        name: str | None = None,
        disabled: bool = False,
    ) -> None:
        self._offered, self._shown_value = list(options), value
        super().__init__(
            _for_select(options),
            value=value,
            allow_blank=False,
            type_to_search=False,
            compact=True,
            id=id,
            name=name,
            disabled=disabled,
        )

    def show(self, options: Sequence[PickerOption], value: Hashable) -> None:
        """Offer these options, with this value chosen. No message is posted."""
        self._shown_value = value
        with self.prevent(Select.Changed):
            if _identity(options) != _identity(self._offered):
                self._offered = list(options)
                self.set_options(_for_select(options))
            self.value = value

    def watch_expanded(self, expanded: bool) -> None:
        if expanded:
            overlay = self.query_one(OptionList)
            for index, option in enumerate(self._offered):
                if option.is_heading:
                    overlay.disable_option_at_index(index)

    def on_select_changed(self, event: Select.Changed) -> None:
        event.stop()
        if event.value != self._shown_value and event.value == self.value:
            self._shown_value = event.value
            self.post_message(self.Picked(self, event.value))

    def action_step(self, step: int) -> None:
        values = [
            option.value
            for option in self._offered
            if not (option.is_heading or option.only_in_list)
        ]
        self.value = values[(values.index(self.value) + step) % len(values)]

    def action_open_or_choose(self) -> None:
        if self.expanded:
            self.query_one(OptionList).action_select()
        else:
            self.action_show_overlay()


def _for_select(options: Sequence[PickerOption]) -> list[tuple[RenderableType, Hashable]]:
    # `Select` takes any visual, although its annotation names only Rich's.
    return [(cast(RenderableType, option.text), option.value) for option in options]


def _identity(options: Sequence[PickerOption]) -> list[tuple[Hashable, str]]:
    """Return what tells one list of options from another: the values, and the plain texts."""
    return [
        (option.value, option.text.plain if isinstance(option.text, Content) else "")
        for option in options
    ]
