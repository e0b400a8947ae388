"""The lobby's rows: its games and challenges, and who is here."""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import partial
from typing import NamedTuple

from rich.style import Style

from core.hall.lobby import Lobby, LobbyListing
from tui.terminal import palette
from tui.widgets.rows import Row, Span, fitted, restyled, window, wrapped
from tui.wording.lobby import word_activity
from tui.wording.options import word_variant
from tui.wording.players import word_side_under

_OWN, _CHALLENGES, _GAMES = "Your games", "Challenges", "Games in play"
_EMPTY = {_CHALLENGES: "None yet. Offer a game (o).", _GAMES: "None yet."}
_ROOM_FOR_DOING = 26  # Columns.


class Deed(Enum):
    """What Enter does with an entry."""

    RESUME = "Resume"
    ACCEPT = "Accept"
    WITHDRAW = "Withdraw"
    WATCH = "Watch"


_HEADINGS = {
    Deed.RESUME: _OWN,
    Deed.ACCEPT: _CHALLENGES,
    Deed.WITHDRAW: _CHALLENGES,
    Deed.WATCH: _GAMES,
}


class Entry(NamedTuple):
    listed: LobbyListing
    action: Deed


def entries_of(lobby: Lobby, name: str) -> list[Entry]:
    return [
        *(Entry(it, Deed.RESUME) for it in lobby.games if name in it.names),
        *(Entry(it, Deed.WITHDRAW if name in it.names else Deed.ACCEPT) for it in lobby.challenges),
        *(Entry(it, Deed.WATCH) for it in lobby.games if name not in it.names and not it.paused),
    ]


def entry_rows(
    entries: Sequence[Entry],
    chosen: Entry | None,
    size: tuple[int, int],
    click: Callable[[Entry], None],
) -> list[Row]:
    (width, height), at = size, 0
    rows: list[Row] = []
    for heading in (_OWN, _CHALLENGES, _GAMES):
        under = [it for it in entries if _HEADINGS[it.action] == heading]
        if not (under or heading in _EMPTY):
            continue
        rows.append([Span(f" {heading}", palette.ACCENT)])
        for entry in under:
            at = len(rows) if entry == chosen else at
            style = palette.ON_SELECTED if entry == chosen else Style()
            rows.append(restyled(_row(entry, entry == chosen, width), style, partial(click, entry)))
        rows += [[Span(f"   {_EMPTY[heading]}", palette.QUIET)]] if not under else []
        rows.append(())
    return [rows[n] for n in window(len(rows), height, at)]


def _row(entry: Entry, is_chosen: bool, width: int) -> Row:
    listed, terms = entry.listed, entry.listed.terms
    who = "You" if entry.action is Deed.WITHDRAW else " vs ".join(listed.names)
    what = ", ".join(
        filter(None, (terms.rules.title, str(terms.clock or ""), "paused" * listed.paused))
    )
    room = min(len(what) + 2, max(width // 2, width - 20))
    return [
        Span(f" {'▸' if is_chosen else ' '} ", palette.FOCUS),
        Span(fitted(who, width - 3 - room), palette.STRONG),
        Span(fitted(f" {what}", room)),
    ]


def about(entry: Entry) -> str:
    """In full, since a row has no room for the options."""
    names, terms = entry.listed.names, entry.listed.terms
    rules = terms.rules
    clock = f"clock {terms.clock}" if terms.clock else "no clock"
    game = ", ".join(filter(None, (rules.title, word_variant(rules), clock)))
    if len(names) > 1:
        return f"{' vs '.join(names)}: {game}."
    who = "You offer" if entry.action is Deed.WITHDRAW else f"{names[0]} offers"
    if not terms.colour:
        return f"{who} {game}. The colours go by lot."
    own = terms.colour if entry.action is Deed.WITHDRAW else terms.colour.opponent
    return f"{who} {game}. You play {word_side_under(rules, own)}."


def guest_rows(lobby: Lobby, name: str, width: int, height: int) -> list[Row]:
    rows: list[Row] = [[Span(" Here", palette.ACCENT)]]
    for guest in sorted(lobby.here, key=lambda it: (it != name, it.casefold())):
        doing = ("you" if guest == name else word_activity(lobby.here[guest])) * (
            width >= _ROOM_FOR_DOING
        )
        shown = fitted(f" {guest}", width - len(doing) - 2)
        rows.append([Span(shown, palette.STRONG), Span(f" {doing}", palette.QUIET)])
    if len(rows) > height > 1:
        rows[height - 1 :] = wrapped(f" and {len(rows) - height + 1} more", width, palette.QUIET)
    return rows
