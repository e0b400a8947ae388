"""Giving a guest a tournament's standings, pairings or games."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from core.errors import StonehallError
from core.hall.tournaments import export
from core.hall.tournaments.remote import RemoteTournaments
from core.hall.tournaments.view import TournamentListing
from core.records.writing import Format
from core.storage.library.export_file import stem_of
from tui.dialogs.choice import Choice, ChoiceDialog
from tui.i18n import _
from tui.screens.lobby.base import HallScreen
from tui.screens.sharing import give_out
from tui.wording import records
from tui.wording.errors import word_as_sentence
from tui.wording.status_message import StatusMessage, Tone


class _Offer(NamedTuple):
    title: str
    description: str
    write: Callable[[RemoteTournaments, TournamentListing], Awaitable[str]]
    #: What follows the tournament's name in a file's name.
    ending: str


def ask_to_export(screen: HallScreen, listing: TournamentListing) -> None:
    async def carry_out(offer: _Offer) -> None:
        try:
            text = await offer.write(screen.hall.tournaments, listing)
        except StonehallError as error:
            screen.say(StatusMessage(word_as_sentence(error)))
            return
        if text:
            give_out(screen, text.encode(), stem_of(listing.plan.name, "tournament"), offer.ending)
        else:
            screen.say(StatusMessage(_("No game has been played yet."), Tone.REFUSAL))

    def start(offer: _Offer) -> None:
        screen.run_worker(carry_out(offer), group="export", exclusive=True)

    offers = [
        _Offer("CSV", _("Standings"), _standings, "-standings.csv"),
        _Offer("CSV", _("Pairings"), _pairings, "-pairings.csv"),
    ]
    for file_format in export.formats_for(listing.plan.terms.rules.name):
        title, write = records.format_title(file_format), partial(_games, file_format)
        offers.append(_Offer(title, _("All the games"), write, file_format.suffix))
    choices = [
        Choice(offer, offer.title, str(number), offer.description)
        for number, offer in enumerate(offers, 1)
    ]
    dialog = ChoiceDialog(_("Export in which format?"), choices)
    screen.ask(dialog, start)


async def _standings(hall: RemoteTournaments, listing: TournamentListing) -> str:
    view = await hall.view_of(listing.number)
    return export.write_csv(export.STANDING_KEYS, map(export.standing_data, view.standings))


async def _pairings(hall: RemoteTournaments, listing: TournamentListing) -> str:
    views = [await hall.view_of(listing.number, round + 1) for round in range(listing.round)]
    rows = (export.pairing_data(pairing) for view in views for pairing in view.pairings)
    return export.write_csv(export.PAIRING_KEYS, rows)


async def _games(file_format: Format, hall: RemoteTournaments, listing: TournamentListing) -> str:
    games = await hall.games_of(listing.number)
    return "".join(file_format.write(export.as_record(listing.plan.name, *game)) for game in games)
