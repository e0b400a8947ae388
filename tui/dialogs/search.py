"""A dialog with a long list, which typing narrows."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from tui.dialogs.choice import Choice
from tui.dialogs.dialog import Answer, Dialog, close_button
from tui.i18n import _
from tui.widgets.buttons import ButtonRow
from tui.widgets.choice_list import ChoiceList
from tui.widgets.text import FittedText, TextLabel, fitted, plain, two_columns
from tui.widgets.text_input import TextInput

_ROWS_AROUND_LIST = 6  # The border, the help, the field, the button and the gap above it.
_LONGEST_SEARCH = 100
_MOST_ROWS = 30


class SearchDialog(Dialog[Answer]):
    """Dismisses with the value of the choice that is taken. `groups` has them under headings."""

    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move('cursor_up')", show=False, priority=True),
        Binding("down", "move('cursor_down')", show=False, priority=True),
        Binding("pageup", "move('page_up')", show=False, priority=True),
        Binding("pagedown", "move('page_down')", show=False, priority=True),
    ]
    DEFAULT_CSS = """
    SearchDialog #how { height: 1; text-wrap: nowrap; text-overflow: ellipsis; }
    """

    def __init__(
        self,
        title: str,
        groups: dict[str, Sequence[Choice[Answer]]],
        matches: Callable[[Answer, str], bool],
    ) -> None:
        super().__init__(title)
        self._groups, self._matches = groups, matches
        self._list = ChoiceList()
        self._list.can_focus = False
        #: The choice of each row. A heading has none.
        self._rows: list[Choice[Answer] | None] = []

    def compose_body(self) -> ComposeResult:
        how = plain(_("Type to search. ↑ ↓ choose, and Enter goes on."), "$text-muted")
        yield TextLabel(how, id="how")
        yield TextInput("", _LONGEST_SEARCH)
        yield self._list
        yield ButtonRow([close_button()])

    def on_mount(self) -> None:
        self._show("")

    def on_resize(self, event: events.Resize) -> None:
        """Give the list one height, so that the box stays where it is while one types."""
        rows = sum(len(choices) + 1 for choices in self._groups.values() if choices)
        room = min(event.size.height - _ROWS_AROUND_LIST, rows, _MOST_ROWS)
        self._list.styles.height = self._list.styles.max_height = max(room, 3)

    def on_input_changed(self, event: Input.Changed) -> None:
        self._show(event.value)

    def on_input_submitted(self) -> None:
        self._list.action_select()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if event.option_index == 1:  # Its heading is above it.
            self._list.scroll_home(animate=False)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        choice = self._rows[event.option_index]
        if choice:
            self.dismiss(choice.value)

    async def action_move(self, action: str) -> None:
        await self._list.run_action(action)

    def _show(self, text: str) -> None:
        options: list[Option] = []
        self._rows = []
        for heading, choices in self._groups.items():
            found = [choice for choice in choices if self._matches(choice.value, text)]
            if found:
                options += [Option(plain(heading, "bold $accent"), disabled=True)]
                options += map(_option_of, found)
                self._rows += [None, *found]
        self._list.set_options(options or [Option(plain(_("Nothing matches.")), disabled=True)])
        self._list.highlighted = 1 if options else None


def _option_of(choice: Choice[Answer]) -> Option:
    """Return a row whose detail begins before the middle, or else follows a long label."""
    label, detail = plain(choice.label), plain(choice.detail, "$text-muted")

    def lay_out(width: int) -> Content:
        room = width * 2 // 5
        if label.cell_length > room:
            return label + plain("  ") + detail
        return two_columns([(fitted(label, room), detail)], width)

    return Option(FittedText(lay_out))
