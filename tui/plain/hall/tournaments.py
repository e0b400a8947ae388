"""Listing tournaments, joining and leaving one, and hearing its standings and pairings."""

from core.errors import N_, ReasonCode, StonehallError
from core.hall.tournaments.tournament import Stage
from core.hall.tournaments.view import TournamentListing
from tui.i18n import _
from tui.plain import questions
from tui.plain.command_words import word_command
from tui.plain.hall.context import HallContext
from tui.plain.hall.numbers import BadNumber
from tui.plain.study.command_table import TextCommand, read_number
from tui.wording.text import join_sentences
from tui.wording.tournaments import word_listing, word_pairing, word_round, word_standing


class BadTournament(ReasonCode):
    WHICH = N_("Give the tournament's number. Type tournaments for a list.")


def tournament_line(listing: TournamentListing) -> str:
    line = _("Tournament {number}, {description}")
    how = _("Type enter {number} to play in it.") if listing.may_join else ""
    return join_sentences(line, how).format(
        number=listing.number, description=word_listing(listing)
    )


def _chosen(context: HallContext, text: str) -> TournamentListing:
    """Return the tournament with this number, or else the only one that is on, or the latest."""
    tournaments = context.client.tournaments
    if not text:
        on = [listing for listing in tournaments.listings if not listing.stage.is_over]
        if len(on) > 1 or not tournaments.listings:
            raise StonehallError(BadTournament.WHICH())
        return tournaments.listings[0]
    number = read_number(text, 1, 999_999)
    listing = tournaments.listing_of(number)
    if not listing:
        command = word_command("tournaments")
        raise StonehallError(BadNumber.NOT_LISTED(number=number, command=command))
    return listing


def _tournaments(context: HallContext) -> None:
    lines = map(tournament_line, context.client.tournaments.listings)
    context.tell(*list(lines) or [_("There has been no tournament yet.")])


async def _enter(context: HallContext, text: str) -> None:
    number = _chosen(context, text).number
    await context.client.tournaments.join(number)
    context.tell(tournament_line(_chosen(context, str(number))))


async def _drop_out(context: HallContext, text: str) -> None:
    listing = _chosen(context, text)
    if listing.may_withdraw and listing.stage is Stage.RUNNING:
        warning = _("You forfeit a game in which you have not moved yet. You can join again later.")
        question = join_sentences(warning, _("Withdraw from the tournament?"))
        if not await questions.agrees(context.keyboard, context.narrator, question):
            context.tell(_("You stay in {tournament}.").format(tournament=listing.plan.name))
            return
    await context.client.tournaments.withdraw(listing.number)
    context.tell(_("You have withdrawn from {tournament}.").format(tournament=listing.plan.name))


async def _standings(context: HallContext, text: str) -> None:
    listing = _chosen(context, text)
    view = await context.client.tournaments.view_of(listing.number)
    context.tell(tournament_line(listing), *map(word_standing, view.standings))


async def _pairings(context: HallContext, text: str) -> None:
    listing = _chosen(context, text)
    view = await context.client.tournaments.view_of(listing.number, max(listing.round, 1))
    context.tell(word_round(view.round))
    for pairing in view.pairings:
        how = ""
        if pairing.has_record or not pairing.score:
            how = _("Type join {number} to go to its table.")
            how = how.format(number=context.numbers.of(pairing.id))
        context.tell(join_sentences(word_pairing(pairing), how))


COMMANDS = {
    "tournaments": TextCommand(N_("list the tournaments."), _tournaments),
    "enter": TextCommand(N_("sign up for a tournament, or come back to it."), _enter, "[N]"),
    "dropout": TextCommand(N_("withdraw from a tournament."), _drop_out, "[N]"),
    "standings": TextCommand(N_("hear a tournament's standings."), _standings, "[N]"),
    "pairings": TextCommand(N_("hear who plays whom in its latest round."), _pairings, "[N]"),
}
