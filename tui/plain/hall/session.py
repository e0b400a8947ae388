"""The hall line by line: reading a line, and carrying it out if it still means what it did."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from core.errors import N_, ReasonCode, StonehallError, quoted
from core.rules.actions import UnreadableText
from core.rules.aliases import DECISION_ALIASES, HALL_COMMAND_ALIASES
from core.rules.names import nearest, plain_form
from core.rules.notation import decision_words, is_a_move
from tui.i18n import _
from tui.plain import questions
from tui.plain.activity import EnterHall, Quit, SwitchTo
from tui.plain.commands import BadLine, read_move
from tui.plain.hall import account, challenges, chat, members, places, playing, tournaments
from tui.plain.hall.context import HallContext
from tui.plain.learn.session import BadLearnLine
from tui.plain.study.command_table import (
    TextCommand,
    command_in,
    list_commands,
    on_offer,
    run_command,
)
from tui.plain.study.session import BadStudyLine
from tui.wording.errors import word_as_sentence
from tui.wording.moves import example_move
from tui.wording.text import join_sentences

#: Their effect depends on the position, or on what the opponent asks for.
_ABOUT_THE_POSITION = ("undo", "draw", "decline")
#: Of the commands that work outside the hall too, these need not lead into it.
_IN_PASSING = (
    *("decline", "withdraw", "members", "leaderboard", "profile", "mute", "unmute", "name"),
    *tournaments.COMMANDS,
)


class BadHallLine(ReasonCode):
    UNKNOWN = N_("{line} is not a command. To chat, put say before it. Type help for the commands.")


class Overtaken(ReasonCode):
    """Why a line is not carried out, though it would have been when it was begun."""

    BY_A_GAME = N_("A game began while you were typing, so this was not carried out: {line}")
    BY_THE_OPPONENT = N_("The game changed while you were typing, so this was not done: {line}")


async def visit(context: HallContext, activity: EnterHall) -> NoReturn:
    """Take commands until one raises `SwitchTo` or `Quit`. The end of the input raises `Quit`."""
    context.enter_hall()
    try:
        line: str | None = activity.first_command
        while line is not None:
            with _telling_errors(context):
                await _carry_out(context, line)
            await context.client.catch_up()  # So that the hall's answer stands before the prompt.
            context.expected_table = ""
            line = await questions.next_line(context.keyboard, context.narrator)
    except SwitchTo:
        context.leave_hall()
        raise
    _quit(context)


async def intercept(context: HallContext) -> bool:
    """Carry out the line that waits at the keyboard, if it is for the hall though typed outside it.

    Return whether it was. Raises `SwitchTo` for a command that leads into the hall.
    """
    keyboard = context.keyboard
    if context.is_in_hall or await keyboard.peek() is None:
        return False
    line = keyboard.as_typed
    name, _rest = command_in(_LOBBY_COMMANDS, line, HALL_COMMAND_ALIASES)
    if name == "help":
        context.tell(_("Type lobby for the other guests, their challenges and the chat."))
    if name not in FROM_ANYWHERE:
        return False
    await keyboard.take()
    if name not in _IN_PASSING:
        if name not in ("lobby", "join", "computer"):
            way_back = places.how_to_play_the_computer(context)
            context.tell(join_sentences(_("You go to the lobby."), way_back))
        raise SwitchTo(EnterHall(line))
    with _telling_errors(context):
        await _carry_out(context, line)
    await context.client.catch_up()
    return True


@contextmanager
def _telling_errors(context: HallContext) -> Iterator[None]:
    try:
        yield
    except StonehallError as error:
        game = context.open_table.table.state.game if context.open_table else None
        context.tell(word_as_sentence(error, game))


async def _carry_out(context: HallContext, typed: str) -> None:
    line = " ".join(plain_form(typed).lower().split())
    if not line:
        return
    if context.editor.began_at < context.called_at:
        raise StonehallError(Overtaken.BY_A_GAME(line=typed.strip()))
    name, rest = command_in(COMMANDS, typed, HALL_COMMAND_ALIASES)
    if name in _ABOUT_THE_POSITION and not rest:
        _check_position_unchanged(context, line)
    if await run_command(COMMANDS, context, typed, HALL_COMMAND_ALIASES):
        return
    if name:
        raise UnreadableText(BadStudyLine.TAKES_NOTHING(command=quoted(line.split()[0])))
    if context.open_table or is_a_move(line):
        _play(context, line)
        return
    guesses = nearest(
        line.split()[0], on_offer(_LOBBY_COMMANDS, context.has_engines), HALL_COMMAND_ALIASES
    )
    if guesses:
        raise UnreadableText(BadLearnLine.MISSPELT(line=quoted(line), guess=guesses[0]))
    raise UnreadableText(BadHallLine.UNKNOWN(line=quoted(line)))


def _play(context: HallContext, line: str) -> None:
    table = context.at_table().table
    action = read_move(table.state.game, line)
    if action:
        _check_position_unchanged(context, line)
        table.play(action)
        return
    names = [*on_offer(COMMANDS, context.has_engines), *decision_words(table.state.game.position)]
    guesses = nearest(line, names, DECISION_ALIASES | HALL_COMMAND_ALIASES)
    if guesses:
        raise UnreadableText(BadLine.MISSPELT(line=quoted(line), guess=guesses[0]))
    raise UnreadableText(BadHallLine.UNKNOWN(line=quoted(line)))


def _check_position_unchanged(context: HallContext, line: str) -> None:
    if context.open_table and context.editor.began_at < context.open_table.narrator.changed_at:
        raise StonehallError(Overtaken.BY_THE_OPPONENT(line=line))


def _help(context: HallContext) -> None:
    if context.open_table:
        game = context.open_table.table.state.game
        example = example_move(game.rules.grid, game.setup.start.legal_points)
        text = _("Type a move, such as {move}, or a decision that is on offer. The commands are:")
        context.tell(text.format(move=example))
        list_commands(playing.COMMANDS)
    list_commands(on_offer(_LOBBY_COMMANDS, context.has_engines))


def _quit(context: HallContext) -> NoReturn:
    context.close_table(is_quitting=True)
    raise Quit


#: Each needs its words in `HALL_COMMAND_ALIASES` and `word_command`.
_LOBBY_COMMANDS = {
    **challenges.COMMANDS,
    **chat.COMMANDS,
    **members.COMMANDS,
    **tournaments.COMMANDS,
    **places.COMMANDS,
    **account.COMMANDS,
    "help": TextCommand(N_("print this list."), _help),
    "quit": TextCommand(N_("leave."), _quit),
}
COMMANDS = playing.COMMANDS | playing.REFUSED | _LOBBY_COMMANDS
#: Those that work in a guest's own game, a study, Learn and the library, which have the others.
FROM_ANYWHERE = _LOBBY_COMMANDS.keys() - {"games", "learn", "library", "remove", "help", "quit"}
