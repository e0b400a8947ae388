"""The lobby's list of games and challenges, and the words for them."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.widgets.option_list import Option

from core.hall.lobby import Lobby, LobbyListing
from tui.i18n import _
from tui.terminal.option_list import option_at
from tui.widgets.choice_list import ChoiceList
from tui.widgets.text import FittedText, plain, spread
from tui.wording.games import word_title
from tui.wording.options import word_balanced_start, word_variant
from tui.wording.players import word_side_played, word_versus
from tui.wording.text import join_list, join_sentences

OFFER_KEY = "o"
_SHORTEST_NAMES = 12  # Columns.


class EntryKind(Enum):
    OWN_GAME = auto()
    CHALLENGE = auto()
    OWN_CHALLENGE = auto()
    OTHERS_GAME = auto()


class LobbyEntry(NamedTuple):
    listing: LobbyListing
    kind: EntryKind


def entries_of(lobby: Lobby, name: str) -> list[LobbyEntry]:
    """Return what the guest of this name can resume, accept, withdraw or watch."""
    entries = [LobbyEntry(game, EntryKind.OWN_GAME) for game in lobby.games if name in game.names]
    for challenge in lobby.challenges:
        kind = EntryKind.OWN_CHALLENGE if name in challenge.names else EntryKind.CHALLENGE
        entries.append(LobbyEntry(challenge, kind))
    others = (game for game in lobby.games if name not in game.names and not game.paused)
    return entries + [LobbyEntry(game, EntryKind.OTHERS_GAME) for game in others]


def describe_entry(entry: LobbyEntry) -> str:
    """Return an entry in full, since its row has no room for the options."""
    names, terms = entry.listing.names, entry.listing.terms
    clock = _("clock {clock}").format(clock=terms.clock) if terms.clock else _("no clock")
    start = word_balanced_start() if terms.balanced else ""
    game = join_list((word_title(terms.rules), word_variant(terms.rules), start, clock))
    if len(names) > 1:
        return _("{players}: {game}.").format(players=word_versus(*names), game=game)
    is_own = entry.kind is EntryKind.OWN_CHALLENGE
    offer = _("You offer {game}.") if is_own else _("{name} offers {game}.")
    colours = _("The colours go by lot.")
    if terms.colour:
        side = word_side_played(terms.rules, terms.colour if is_own else terms.colour.opponent)
        colours = _("You play {side}.").format(side=side)
    return join_sentences(offer.format(name=names[0], game=game), colours)


class EntryList(ChoiceList):
    """A click highlights an entry, and a click on the highlighted one takes it."""

    def __init__(self) -> None:
        super().__init__()
        self._entries: Sequence[LobbyEntry] | None = None

    @property
    def chosen(self) -> LobbyEntry | None:
        option = self.highlighted_option
        chosen = (
            entry for entry in self._entries or () if option and entry.listing.id == option.id
        )
        return next(chosen, None)

    def show(self, entries: Sequence[LobbyEntry]) -> None:
        """List these. If the chosen one has gone, none is chosen: Enter must take none unread."""
        if entries == self._entries:
            return
        chosen = self.chosen if self._entries else next(iter(entries), None)
        self._entries, scroll_y = entries, self.scroll_y
        with self.prevent(self.OptionHighlighted):
            self.set_options(_options(entries))
            self.scroll_y = scroll_y
            if chosen and any(entry.listing.id == chosen.listing.id for entry in entries):
                self.highlighted = self.get_option_index(chosen.listing.id)

    def reword(self) -> None:
        for index, option in enumerate(_options(self._entries or ()) if self.options else ()):
            self.replace_option_prompt_at_index(index, option.prompt)

    def on_click(self, event: events.Click) -> None:
        index = option_at(event.style)
        if index is not None and index != self.highlighted and index < self.option_count:
            event.prevent_default()
            if not self.options[index].disabled:
                self.highlighted = index


def _options(entries: Sequence[LobbyEntry]) -> list[Option]:
    no_challenge = _("None yet. Offer a game ({key}).").format(key=OFFER_KEY)
    groups = (
        (_("Your games"), {EntryKind.OWN_GAME}, ""),
        (_("Challenges"), {EntryKind.CHALLENGE, EntryKind.OWN_CHALLENGE}, no_challenge),
        (_("Games in play"), {EntryKind.OTHERS_GAME}, _("None yet.")),
    )
    options: list[Option] = []
    for heading, kinds, if_empty in groups:
        members = [entry for entry in entries if entry.kind in kinds]
        if not (members or if_empty):
            continue
        if options:
            options.append(Option(plain(" "), disabled=True))
        options.append(Option(plain(heading, "bold $accent"), disabled=True))
        options += [Option(FittedText(partial(_row, entry)), entry.listing.id) for entry in members]
        if not members:
            options.append(Option(plain(if_empty, "$text-muted"), disabled=True))
    return options


def _row(entry: LobbyEntry, width: int) -> Content:
    names, terms = entry.listing.names, entry.listing.terms
    who = word_versus(*names) if len(names) > 1 else names[0]
    if entry.kind is EntryKind.OWN_CHALLENGE:
        who = _("Your offer")
    paused = _("paused") if entry.listing.paused else ""
    what = plain(f" {join_list((word_title(terms.rules), str(terms.clock or ''), paused))}")
    what = what.truncate(max(width - _SHORTEST_NAMES, 1), ellipsis=True)
    return spread(plain(who, "bold"), what, width)
