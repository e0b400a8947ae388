"""Copying a tournament's standings, pairings or games to a guest's clipboard."""

from collections.abc import Awaitable, Callable
from functools import partial

from core.errors import StonehallError
from core.hall.tournaments import export
from core.hall.tournaments.remote import RemoteTournaments
from core.hall.tournaments.view import TournamentListing
from core.records.writing import Format
from tui.dialogs.choice import Choice, ChoiceDialog
from tui.i18n import _
from tui.screens.lobby.base import HallScreen
from tui.wording import records
from tui.wording.errors import word_as_sentence
from tui.wording.status_message import StatusMessage, Tone

_Writer = Callable[[RemoteTournaments, TournamentListing], Awaitable[str]]


def ask_to_export(screen: HallScreen, listing: TournamentListing) -> None:
    async def copy(write: _Writer) -> None:
        try:
            text = await write(screen.hall.tournaments, listing)
        except StonehallError as error:
            screen.say(StatusMessage(word_as_sentence(error)))
            return
        if text:
            screen.app.copy_to_clipboard(text)
            screen.say(StatusMessage(records.exported(None, ""), Tone.SUCCESS))
        else:
            screen.say(StatusMessage(_("No game has been played yet."), Tone.REFUSAL))

    def start_copying(write: _Writer) -> None:
        screen.run_worker(copy(write), group="export", exclusive=True)

    offers: list[tuple[_Writer, str, str]] = [
        (_standings, "CSV", _("Standings")),
        (_pairings, "CSV", _("Pairings")),
    ]
    for file_format in export.formats_for(listing.plan.terms.rules.name):
        title = records.format_title(file_format)
        offers.append((partial(_games, file_format), title, _("All the games")))
    choices = [
        Choice(write, title, str(number), description)
        for number, (write, title, description) in enumerate(offers, 1)
    ]
    dialog = ChoiceDialog(_("Export in which format?"), choices)
    screen.ask(dialog, start_copying)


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
