"""Making challenges, and answering them."""

from core.errors import N_, ReasonCode, StonehallError
from core.hall.lobby.lobby import LobbyListing
from tui.i18n import _
from tui.plain.command_words import word_command
from tui.plain.hall import narration
from tui.plain.hall.context import HallContext
from tui.plain.hall.names import split_name
from tui.plain.hall.terms import read_terms
from tui.plain.study.command_table import TextCommand


class BadChallenge(ReasonCode):
    NOT_YOURS = N_("That is no open challenge of yours.")
    NONE_OFFERED = N_("You have offered no game.")
    NOT_TO_YOU = N_("That is no open challenge to you.")
    NOTHING_ASKED = N_("Nothing is asked here. For a challenge, give its number, as in: decline 1.")


async def open_challenges(context: HallContext) -> list[LobbyListing]:
    """Return those to the guest, their own, and those to anyone."""
    await context.lobby()
    client = context.client
    return [*client.challenges_received, *client.own_challenges, *client.challenges_to_anyone]


def _read_id(context: HallContext, number: str) -> str:
    return context.numbers.read(number, word_command("challenges"))


async def _challenges(context: HallContext) -> None:
    challenges = await open_challenges(context)
    for challenge in challenges:
        number = context.numbers.of(challenge.id)
        context.tell(narration.challenge_line(context.client, number, challenge))
    if not challenges:
        context.tell(_("No challenge is open. Type seek to offer anyone a game."))


def _seek(context: HallContext, terms: str, to: str | None = None) -> None:
    context.client.offer(read_terms(terms, context.user_data.settings, context.game_in_mind()), to)


async def _challenge(context: HallContext, text: str) -> None:
    name, terms = await split_name(context.client, text)
    _seek(context, terms, name)


def _accept(context: HallContext, number: str) -> None:
    context.expected_table = _read_id(context, number)
    context.client.accept(context.expected_table)


def _decline(context: HallContext, number: str) -> None:
    if not number:
        status = context.open_table.table.state.remote_status if context.open_table else None
        if not (status and status.asked):
            raise StonehallError(BadChallenge.NOTHING_ASKED())
        context.at_table().table.decline()
        return
    id = _read_id(context, number)
    if id not in [challenge.id for challenge in context.client.challenges_received]:
        raise StonehallError(BadChallenge.NOT_TO_YOU())
    context.client.turn_down(id)


def _withdraw(context: HallContext, number: str) -> None:
    own = [challenge.id for challenge in context.client.own_challenges]
    id = _read_id(context, number) if number else None
    if not own:
        raise StonehallError(BadChallenge.NONE_OFFERED())
    if id and id not in own:
        raise StonehallError(BadChallenge.NOT_YOURS())
    context.client.withdraw(id)


COMMANDS = {
    "challenges": TextCommand(N_("list the open challenges."), _challenges),
    "seek": TextCommand(
        N_("offer anyone a game, as in: seek renju opening rif 10m+5s white rated."),
        _seek,
        N_("[TERMS]"),
    ),
    "challenge": TextCommand(
        N_("offer one member a game. A slow one has days, as in: challenge Ann reversi 3 days."),
        _challenge,
        N_("NAME [TERMS]"),
    ),
    "accept": TextCommand(N_("accept a challenge."), _accept, "N"),
    "decline": TextCommand(
        N_("decline a challenge, or without a number what is asked at the table."), _decline, "[N]"
    ),
    "withdraw": TextCommand(N_("withdraw a challenge of yours, or all."), _withdraw, "[N]"),
}
