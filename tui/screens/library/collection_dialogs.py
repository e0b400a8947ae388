"""The list of collections, and the dialog that stays while one is exported or removed."""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from core.storage.database.collections import Collection
from tui.dialogs.dialog import Dialog, cancel_button, close_button
from tui.i18n import _
from tui.terminal.keymap import command, key_name
from tui.terminal.option_list import option_at
from tui.terminal.terminal_app import DOUBLE_CLICKS
from tui.widgets.buttons import ButtonRow, ButtonSpec
from tui.widgets.choice_list import ChoiceList
from tui.widgets.text import FittedText, TextLabel, plain, spread
from tui.wording.collections import word_collection
from tui.wording.library import word_game_count

_ROWS_AROUND_LIST = 6  # The border, two rows of buttons, and the gap above them.
_UPDATE_SECONDS = 0.25


class CollectionCommand(Enum):
    SHOW = "show"
    RENAME = "rename"
    EXPORT = "export"
    REMOVE = "remove"


class CollectionList(ChoiceList):
    """A click highlights a collection, and a click on the highlighted one shows it."""

    DEFAULT_CLASSES = DOUBLE_CLICKS

    def on_click(self, event: events.Click) -> None:
        index = option_at(event.style)
        if index is not None and index != self.highlighted:
            event.prevent_default()
            self.highlighted = index


class CollectionsDialog(Dialog[tuple[CollectionCommand, Collection]]):
    """Dismisses with what is to be done, and to which collection. It needs at least one."""

    AUTO_FOCUS = "CollectionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        command("title", "", "", action="choose('rename')"),
        command("export", "", "", action="choose('export')"),
        Binding("d", "choose('remove')", show=False),
        Binding("q", "dismiss", show=False),
    ]

    def __init__(
        self, collections: Sequence[Collection], shown: str, key_of: Callable[[str], str]
    ) -> None:
        """The collection that is `shown` in the table is highlighted."""
        super().__init__(_("Collections"))
        self._collections, self._shown, self._key_of = collections, shown, key_of

    def compose_body(self) -> ComposeResult:
        yield CollectionList(*(FittedText(partial(_row, each), 1) for each in self._collections))
        buttons = [
            ButtonSpec(_("Show"), "choose('show')", key_name("enter"), primary=True),
            ButtonSpec(_("Rename"), "choose('rename')", self._key_of("title")),
            ButtonSpec(_("Export"), "choose('export')", self._key_of("export")),
            ButtonSpec(_("Remove"), "choose('remove')", "d"),
            close_button(),
        ]
        yield ButtonRow(buttons, can_focus=False)

    def on_mount(self) -> None:
        names = [collection.name for collection in self._collections]
        index = names.index(self._shown) if self._shown in names else 0
        self.query_one(CollectionList).highlighted = index

    def on_resize(self, event: events.Resize) -> None:
        room = event.size.height - _ROWS_AROUND_LIST
        self.query_one(CollectionList).styles.max_height = max(room, 3)

    def on_option_list_option_selected(self) -> None:
        self.action_choose(CollectionCommand.SHOW.value)

    def action_choose(self, name: str) -> None:
        index = self.query_one(CollectionList).highlighted or 0
        self.dismiss((CollectionCommand(name), self._collections[index]))


class ProgressDialog(Dialog[None], inherit_bindings=False):
    """Shows how far some work is, until its owner closes it. Esc asks the work to stop."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "cancel", show=False),
        command("redraw", "", "", action="app.redraw"),
        command("quit", "", "", action="app.quit"),
    ]

    def __init__(
        self, title: str, progress: Callable[[], str], cancel: Callable[[], None] | None = None
    ) -> None:
        super().__init__(title)
        self._progress, self._cancel = progress, cancel
        self._label = TextLabel(plain(progress()))

    def compose_body(self) -> ComposeResult:
        yield self._label
        if self._cancel:
            yield ButtonRow([cancel_button()._replace(action="cancel")], can_focus=False)

    def on_mount(self) -> None:
        self.set_interval(_UPDATE_SECONDS, lambda: self._label.show(plain(self._progress())))

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()  # A click beside the box would close it.

    def action_cancel(self) -> None:
        if self._cancel:
            self._cancel()


def _row(collection: Collection, width: int) -> Content:
    count = plain(f"  {word_game_count(collection.games)}", "$text-muted")
    return spread(plain(word_collection(collection.name)), count, width)
