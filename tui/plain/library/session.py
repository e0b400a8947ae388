"""The library line by line: reading a line, and carrying it out."""

from dataclasses import replace
from typing import NoReturn

from core.errors import N_, ReasonCode, StonehallError, quoted
from core.explorer.indexing import index_new_games
from core.players.balanced_start import new_game
from core.players.catalogue import why_unplayable
from core.rules.actions import UnreadableText
from core.rules.aliases import LIBRARY_COMMAND_ALIASES
from core.rules.names import nearest, plain_form
from tui.i18n import _
from tui.library.filters import Filters
from tui.library.suggested_game import suggested_game
from tui.plain import questions
from tui.plain.activity import Learn, OpenLibrary, PlayGame, Quit, SwitchTo
from tui.plain.learn.session import BadLearnLine
from tui.plain.library import browsing, collecting, rows
from tui.plain.library.context import LibraryContext
from tui.plain.study.command_table import TextCommand, list_commands, on_offer, run_command
from tui.plain.study.session import BadStudyLine
from tui.wording.errors import word_as_sentence
from tui.wording.storage import unreadable_saves

#: With more files to read than this, the wait is announced.
_READ_UNNOTICED = 300


class BadLibraryLine(ReasonCode):
    NO_WAY_BACK = N_("The library was not opened from a study. Type play for a game.")


async def browse(context: LibraryContext, activity: OpenLibrary) -> NoReturn:
    """Take commands until one raises `SwitchTo` or `Quit`. The end of the input raises `Quit`."""
    context.usual_game = activity.game_name
    comes_back = activity.study is not None and activity.study.document is context.opened
    if activity.filter:
        context.filters, context.way_back = Filters(activity.filter), activity.study
    elif not comes_back:
        anywhere = replace(context.filters.games, reached=None)
        context.filters, context.way_back = replace(context.filters, games=anywhere), activity.study
    await _introduce(context, is_same_list=comes_back and not activity.filter)
    while True:
        line = await questions.next_line(context.keyboard, context.narrator)
        if line is None:
            raise Quit
        _drop_unfair_position(context)
        try:
            await _carry_out(context, line)
        except StonehallError as error:
            context.tell(word_as_sentence(error))


async def _introduce(context: LibraryContext, is_same_list: bool) -> None:
    """Catch up with the files, and list the rows among which the user was."""
    library = context.library
    context.tell(_("The library. Type help for the commands."))
    library.scan()
    if len(library.unindexed) > _READ_UNNOTICED:
        context.tell(_("Reading the games, which takes a while the first time."))
    await index_new_games(library)
    context.tell(*unreadable_saves([*library.problems, *context.studies.listing().problems]))
    _drop_unfair_position(context)
    browsing.tell_list(context, context.start + 1 if is_same_list else 1)


def _drop_unfair_position(context: LibraryContext) -> None:
    """Stop listing the games that reach a position, if a guest has begun to play that game."""
    reached = context.filters.games.reached
    refusal = context.refusal_to_study(reached.rules) if reached else None
    if refusal:
        context.filters, context.rows, context.rows_gone, context.start = Filters(), {}, 0, 0
        context.tell(word_as_sentence(refusal))


async def _carry_out(context: LibraryContext, typed: str) -> None:
    line = plain_form(typed).strip().lower()
    if not line:
        if context.keyboard.is_terminal:
            await run_command(COMMANDS, context, "more")
    elif line.isdecimal():
        await run_command(COMMANDS, context, f"open {line}")
    elif not await run_command(COMMANDS, context, typed, LIBRARY_COMMAND_ALIASES):
        first = line.split()[0]
        if first in COMMANDS:
            raise UnreadableText(BadStudyLine.TAKES_NOTHING(command=quoted(first)))
        guesses = nearest(first, on_offer(COMMANDS, context.has_engines), LIBRARY_COMMAND_ALIASES)
        if guesses:
            raise UnreadableText(BadLearnLine.MISSPELT(line=quoted(line), guess=guesses[0]))
        raise UnreadableText(BadLearnLine.UNKNOWN(line=quoted(line)))


def _play(context: LibraryContext) -> None:
    setup = suggested_game(context.library, context.user_data.settings, context.game)
    reason = why_unplayable(setup)
    if reason:
        raise StonehallError(reason)
    raise SwitchTo(PlayGame(new_game(setup), lambda game: game.rules.name == context.game))


def _return(context: LibraryContext) -> None:
    if not context.way_back:
        raise StonehallError(BadLibraryLine.NO_WAY_BACK())
    context.require_fair_play(context.way_back.document.record.tree.rules)
    raise SwitchTo(context.way_back)


def _learn(context: LibraryContext) -> None:
    raise SwitchTo(Learn(context.game))


def _help(context: LibraryContext) -> None:
    list_commands(on_offer(COMMANDS, context.has_engines))


def _quit(context: LibraryContext) -> None:
    raise Quit


COMMANDS = {
    **browsing.COMMANDS,
    **rows.COMMANDS,
    **collecting.COMMANDS,
    "play": TextCommand(
        N_("go on with a game, or play the suggested opponent."),
        _play,
        help_without_engines=N_("go on with a game, or begin one for two people."),
    ),
    "return": TextCommand(N_("go back to the study."), _return),
    "learn": TextCommand(N_("leave the library for lessons and puzzles."), _learn),
    "help": TextCommand(N_("print this list."), _help),
    "quit": TextCommand(N_("leave."), _quit),
}
