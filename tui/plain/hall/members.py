"""Who is here, the leaderboard, and a member's profile."""

from contextlib import suppress

from core.errors import N_, StonehallError
from core.hall.ratings.profile import Profile, ranked
from core.rules.actions import UnreadableText
from core.rules.games import GAMES, game_named
from tui.i18n import _, ngettext
from tui.plain.hall import narration
from tui.plain.hall.context import HallContext
from tui.plain.hall.names import split_name
from tui.plain.study.command_table import TextCommand
from tui.wording.games import word_title
from tui.wording.lobby import word_activity, word_played, word_tally
from tui.wording.text import join_list, join_sentences

_RECENT_GAMES = 5
_RATINGS_TOLD = 6  # In place of the graph.


async def _who(context: HallContext) -> None:
    client, here = context.client, (await context.lobby()).here
    for name in sorted(here, key=str.casefold):
        text = _("Guest {name} is {activity}.")
        if name == client.name:
            text = _("You are here as {name}.")
        doing = text.format(name=name, activity=word_activity(here[name]))
        context.tell(join_sentences(doing, narration.word_ratings(client.ratings_of(name))))


async def _members(context: HallContext) -> None:
    names = sorted((member.name for member in await context.client.members()), key=str.casefold)
    context.tell(_("The members are {names}.").format(names=join_list(names)))


async def _leaderboard(context: HallContext, text: str) -> None:
    game = game_named(text or context.game_in_mind())
    members = ranked(await context.client.members(), game.name)
    heading = (
        _("The leaderboard of {game}:") if members else _("Nobody has a rating in {game} yet.")
    )
    context.tell(heading.format(game=word_title(game)))
    for place, member in enumerate(members, 1):
        rating = member.ratings[game.name]
        line = ngettext(
            "Place {place}: {name}, rated {rating} after {count} game.",
            "Place {place}: {name}, rated {rating} after {count} games.",
            rating.games,
        )
        shown = narration.word_rating(rating)
        context.tell(line.format(place=place, name=member.name, rating=shown, count=rating.games))


async def _profile(context: HallContext, text: str) -> None:
    client = context.client
    name, game = await _whose_profile(context, text)
    profile = await client.profile(name, game_named(game or context.game_in_mind()).name)
    title = word_title(GAMES[profile.game])
    heading = _("The profile of {name} in {game}.").format(name=profile.name, game=title)
    context.tell(join_sentences(heading, narration.word_ratings(profile.ratings)))
    context.tell(*_record(profile))
    for played in profile.recent[:_RECENT_GAMES]:
        text = _("Game {number}: {text}")
        context.tell(text.format(number=context.numbers.of(played.id), text=word_played(played)))


async def _whose_profile(context: HallContext, text: str) -> tuple[str, str]:
    """Return a member and the rest of the text. One that names only a game means the guest."""
    if not text:
        return context.client.name, ""
    try:
        return await split_name(context.client, text)
    except StonehallError:
        with suppress(UnreadableText):
            return context.client.name, game_named(text).name
        raise


def _record(profile: Profile) -> list[str]:
    if not any(profile.tally):
        return [_("No game has been finished yet.")]
    lines = [_("In all: {tally}.").format(tally=word_tally(profile.tally))]
    if any(profile.head_to_head):
        text = _("Your games against {name}: {tally}.")
        lines.append(text.format(name=profile.name, tally=word_tally(profile.head_to_head)))
    history = profile.history
    if history:
        text = _("The rating has lately gone {ratings}. Its lowest was {low}, its highest {high}.")
        latest = join_list(map(str, history[-_RATINGS_TOLD:]))
        lines.append(text.format(ratings=latest, low=min(history), high=max(history)))
    return lines


COMMANDS = {
    "who": TextCommand(N_("list who is here, with their ratings."), _who),
    "members": TextCommand(N_("list all members."), _members),
    "leaderboard": TextCommand(N_("list the members by rating."), _leaderboard, N_("[GAME]")),
    "profile": TextCommand(
        N_("hear a member's record, and yours against them."), _profile, N_("[NAME] [GAME]")
    ),
}
