"""Going to the lobby, to a table, or away from both."""

from core.errors import N_, ReasonCode, StonehallError
from core.game.setup import Mode
from core.hall.reasons import HallRefusal
from core.players.balanced_start import new_game
from core.rules.games import game_named
from core.storage.settings.settings import Settings
from tui.i18n import _, ngettext
from tui.plain.activity import Learn, OpenLibrary, PlayGame, SwitchTo
from tui.plain.command_words import word_command
from tui.plain.hall import narration
from tui.plain.hall.challenges import open_challenges
from tui.plain.hall.context import HallContext
from tui.plain.study.command_table import TextCommand
from tui.wording.text import join_list, join_sentences


class BadTable(ReasonCode):
    NONE_WAITS = N_("No game waits for your move. Type games for a list.")
    NOT_BEGUN = N_("That is a challenge. Type accept {number} to play.")


def own_game(settings: Settings, game: str | None = None) -> PlayGame:
    """Return a game as the guest's settings have it. An unfinished one is offered first."""
    lineup = settings.lineup(game or settings.word("play.game"))
    return PlayGame(new_game(lineup.new_setup()), lambda old: game in (None, old.rules.name))


def lacks_an_engine(context: HallContext, activity: PlayGame) -> bool:
    return not (context.has_engines or activity.game.setup.mode is Mode.TWO_PEOPLE)


def how_to_play_the_computer(context: HallContext) -> str:
    return _("Type computer for a game of your own.") if context.has_engines else ""


async def _lobby(context: HallContext) -> None:
    context.leave_table()
    challenges = len(await open_challenges(context))
    guests, games = len((await context.lobby()).here), len(context.client.games_to_move_in)
    counts = [
        ngettext("{count} guest", "{count} guests", guests).format(count=guests),
        ngettext("{count} challenge", "{count} challenges", challenges).format(count=challenges),
    ]
    if games:
        text = ngettext("{count} game with your move", "{count} games with your move", games)
        counts.append(text.format(count=games))
    advice = _("Type who, challenges or games for a list, seek to offer a game, or help.")
    advice = join_sentences(advice, how_to_play_the_computer(context))
    if context.waiting_table:
        advice = _("A game of yours has begun. Type join to go to its table.")
    context.tell(join_sentences(_("The lobby: {counts}.").format(counts=join_list(counts)), advice))


async def _games(context: HallContext) -> None:
    client, numbers, lobby = context.client, context.numbers, await context.lobby()
    own = sorted(client.personal.games, key=lambda game: not game.is_own_turn)
    others = [game for game in lobby.games if client.name not in game.names and not game.paused]
    for game in own:
        context.tell(narration.own_game_line(numbers.of(game.listing.id), game))
    for listing in others:
        context.tell(narration.others_game_line(client, numbers.of(listing.id), listing))
    if own or others:
        context.tell(_("Type join and a number to play on, or to watch."))
    else:
        context.tell(_("No game is in play."))


async def _join(context: HallContext, number: str) -> None:
    id = context.numbers.read(number, word_command("games")) if number else _next_game(context)
    if context.client.table and context.client.table.id == id:
        context.show_table(context.client.table)
        return
    if id in [challenge.id for challenge in await open_challenges(context)]:
        raise StonehallError(BadTable.NOT_BEGUN(number=context.numbers.of(id)))
    context.expected_table = id
    context.client.sit(id)


def _next_game(context: HallContext) -> str:
    """Return the id of the game that needs the guest most: a live one, or the first that is due."""
    if context.waiting_table:
        return context.waiting_table.id
    games = [game for game in context.client.personal.games if game.listing.id != context.room]
    waiting = [
        game for game in games if game.is_own_turn or not game.listing.terms.conditions.is_slow
    ]
    if not waiting:
        raise StonehallError(BadTable.NONE_WAITS())
    return min(waiting, key=lambda game: game.due_at or 0).listing.id


def _computer(context: HallContext, game: str) -> None:
    name = game_named(game).name if game else None
    game_of_ones_own = own_game(context.user_data.settings, name)
    setup = game_of_ones_own.game.setup
    if setup.mode is not Mode.TWO_PEOPLE and context.client.refusal_to_study(setup.rules):
        raise StonehallError(HallRefusal.NO_COMPUTER())
    raise SwitchTo(game_of_ones_own)


def _learn(context: HallContext) -> None:
    raise SwitchTo(Learn(context.game_in_mind()))


def _library(context: HallContext) -> None:
    raise SwitchTo(OpenLibrary(context.game_in_mind()))


COMMANDS = {
    "lobby": TextCommand(N_("go to the lobby."), _lobby),
    "games": TextCommand(N_("list your games against guests, and those to watch."), _games),
    "join": TextCommand(
        N_("go to a game's table, or without a number to the next that waits for you."),
        _join,
        "[N]",
    ),
    "watch": TextCommand(N_("watch a game."), _join, "N"),
    "computer": TextCommand(
        N_("play the computer. Your challenges stay open."),
        _computer,
        N_("[GAME]"),
        needs_engine=True,
    ),
    "learn": TextCommand(N_("go to lessons and puzzles."), _learn),
    "library": TextCommand(N_("go to the library."), _library),
}
