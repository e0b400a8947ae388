"""Tournaments, standings and pairings as the entries of lists."""

from collections.abc import Callable
from functools import partial

from textual.content import Content

from core.hall.tournaments.standings import Standing
from core.hall.tournaments.tournament import Pairing, Stage, Status
from core.hall.tournaments.view import TournamentListing
from tui.i18n import _, pgettext
from tui.screens.lobby.base import HallScreen
from tui.screens.lobby.entry_list import EntryGroup, LobbyEntry
from tui.widgets.text import plain, spread
from tui.wording.games import word_title
from tui.wording.text import cell_width, join_list
from tui.wording.tournaments import (
    figures_of,
    word_listing,
    word_name_in,
    word_pairing,
    word_players_of,
    word_score_of,
    word_stage,
    word_standing,
)

_LEAST_COLUMN = 4  # Cells, as for 12.5.


def tournament_groups(screen: HallScreen) -> tuple[EntryGroup, EntryGroup]:
    """Return the lobby's groups of the tournaments that are on, and of those that are over."""

    def entry(listing: TournamentListing) -> LobbyEntry:
        aside = join_list((word_title(listing.plan.terms.rules), word_stage(listing)))
        show = partial(screen.app.to_tournament, listing.number)
        is_own = listing.stage is Stage.RUNNING and listing.own_status is Status.ACTIVE
        id, name = f"tournament {listing.number}", listing.plan.name
        return LobbyEntry(id, name, aside, word_listing(listing), _("Show"), show, is_own)

    listings = screen.hall.tournaments.listings
    on = [entry(listing) for listing in listings if not listing.stage.is_over]
    over = [entry(listing) for listing in listings if listing.stage.is_over]
    return EntryGroup(_("Tournaments"), on), EntryGroup(_("Past tournaments"), over)


def standing_entries(rows: list[Standing], own_name: str, columns: int | None) -> list[LobbyEntry]:
    """Return the standings with so many figures each. None is all, and 0 lists the entrants."""

    def entry(row: Standing) -> LobbyEntry:
        is_own = row.player == own_name
        if columns == 0:
            you = pgettext("guest", "you") if is_own else ""
            aside = f"{you} {row.rating:4}"
            return LobbyEntry(row.player, row.player, aside, is_urgent=is_own)
        figures = list(figures_of(row).items())[:columns]
        aside = " ".join(_in_column(figure, heading) for heading, figure in figures)
        title = f"{row.rank}. {word_name_in(row)}"
        return LobbyEntry(row.player, title, aside, word_standing(row), is_urgent=is_own)

    return list(map(entry, rows))


def standings_heading(rows: list[Standing], columns: int | None, width: int) -> Content:
    """Return the line above `standing_entries`."""
    title = _("Entrants") if columns == 0 else _("Standings")
    headings = list(figures_of(rows[0]))[:columns] if rows else []
    aside = " ".join(_in_column(heading, heading) for heading in headings)
    return spread(plain(title, "bold $accent"), plain(aside, "$text-muted"), width)


def pairing_entries(
    pairings: list[Pairing], own_name: str, go_to: Callable[[Pairing], None]
) -> list[LobbyEntry]:
    """Return a round's pairings. An entry's id is its board, in whichever round."""
    entries = []
    for board, pairing in enumerate(pairings, 1):
        is_own, verb = own_name in pairing.players, ""
        if not pairing.score:
            verb = _("Play") if is_own else _("Watch")
        elif pairing.has_record:
            verb = _("Show")
        texts = word_players_of(pairing), word_score_of(pairing), word_pairing(pairing)
        take = partial(go_to, pairing) if verb else None
        entries.append(LobbyEntry(str(board), *texts, verb, take, is_own))
    return entries


def _in_column(text: str, heading: str) -> str:
    return " " * (max(cell_width(heading), _LEAST_COLUMN) - cell_width(text)) + text
