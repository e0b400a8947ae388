"""A list of things to take, in groups under headings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.widgets.option_list import Option

from tui.terminal.option_list import option_at
from tui.widgets.choice_list import ChoiceList
from tui.widgets.text import FittedText, plain, spread

_SHORTEST_TITLE = 12  # Columns.


@dataclass(frozen=True)
class LobbyEntry:
    #: Unique in its list.
    id: str
    #: The left and the right end of its row.
    title: str
    aside: str
    #: All about it, for the message line.
    description: str = ""
    #: The label of the button that takes it, and what that does.
    verb: str = ""
    take: Callable[[], object] | None = field(default=None, compare=False)
    #: Whether it waits for the user.
    is_urgent: bool = False


class EntryGroup(NamedTuple):
    heading: str
    entries: Sequence[LobbyEntry]
    #: What stands in place of no entries. Without it, an empty group is left out.
    if_empty: str = ""


class EntryList(ChoiceList):
    """A click highlights an entry, and a click on the highlighted one takes it.

    A list that `is_aside` has a highlight only while it has the focus.
    """

    def __init__(self, id: str | None = None, *, is_aside: bool = False) -> None:
        super().__init__(id=id)
        self._is_aside = is_aside
        self._groups: Sequence[EntryGroup] | None = None
        self.entries: dict[str, LobbyEntry] = {}

    @property
    def chosen(self) -> LobbyEntry | None:
        option = self.highlighted_option
        return self.entries.get(option.id or "") if option else None

    def show(self, groups: Sequence[EntryGroup]) -> None:
        """List these. If the chosen one has gone, none is chosen: Enter must take none unread."""
        if groups == self._groups:
            return
        entries = {entry.id: entry for group in groups for entry in group.entries}
        chosen = self.chosen if self.entries else next(iter(entries.values()), None)
        if self._is_aside and not self.has_focus:
            chosen = None
        self._groups, self.entries, scroll_y = groups, entries, self.scroll_y
        with self.prevent(self.OptionHighlighted):
            self.set_options(_options(groups))
            self.scroll_y = scroll_y
            if chosen:
                self.choose(chosen.id)

    def choose(self, id: str) -> None:
        if id in self.entries:
            self.highlighted = self.get_option_index(id)

    def on_focus(self) -> None:
        if self._is_aside and self.entries and not self.chosen:
            self.choose(next(iter(self.entries)))

    def on_blur(self) -> None:
        if self._is_aside:
            self.highlighted = None

    def on_click(self, event: events.Click) -> None:
        index = option_at(event.style)
        if index is not None and index != self.highlighted and index < self.option_count:
            event.prevent_default()
            if not self.options[index].disabled:
                self.highlighted = index


def _options(groups: Sequence[EntryGroup]) -> list[Option]:
    options: list[Option] = []
    for heading, entries, if_empty in groups:
        if not (entries or if_empty):
            continue
        if options:
            options.append(Option(plain(" "), disabled=True))
        if heading:
            options.append(Option(plain(heading, "bold $accent"), disabled=True))
        options += [Option(FittedText(partial(_row, entry), 1), entry.id) for entry in entries]
        if not entries:
            options.append(Option(plain(if_empty, "$text-muted"), disabled=True))
    return options


def _row(entry: LobbyEntry, width: int) -> Content:
    aside = plain(f" {entry.aside}", "bold $secondary" if entry.is_urgent else "")
    title = plain(entry.title, "bold")
    aside = aside.truncate(max(width - min(title.cell_length, _SHORTEST_TITLE), 1), ellipsis=True)
    return spread(title, aside, width)
