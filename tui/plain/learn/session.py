"""Learning line by line: reading a line, and carrying it out."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NoReturn

from core.errors import N_, ReasonCode, StonehallError, quoted
from core.rules.actions import UnreadableText
from core.rules.aliases import DECISION_ALIASES, LEARN_COMMAND_ALIASES
from core.rules.names import nearest, plain_form
from core.rules.notation import decision_words, is_a_move
from tui.i18n import _
from tui.plain import questions
from tui.plain.activity import Quit
from tui.plain.commands import BadLine, read_move
from tui.plain.learn import answering, choosing, openings
from tui.plain.learn.context import LearnContext
from tui.plain.study.command_table import TextCommand, list_commands, on_offer, run_command
from tui.wording.errors import word_as_sentence


class BadLearnLine(ReasonCode):
    UNKNOWN = N_("{line} is not a command. Type help for the commands.")
    MISSPELT = N_("{line} is not a command. Did you mean {guess}?")


async def learn(context: LearnContext, first_command: str) -> NoReturn:
    """Take commands until one raises `SwitchTo` or `Quit`. The end of the input raises `Quit`."""
    if context.on_return:
        with _telling_errors(context):
            context.on_return()
    else:
        choosing.introduce(context)
    while True:
        line = first_command or await questions.next_line(context.keyboard, context.narrator)
        first_command = ""
        if line is None:
            raise Quit
        with _telling_errors(context):
            await _carry_out(context, line)


@contextmanager
def _telling_errors(context: LearnContext) -> Iterator[None]:
    try:
        yield
    except StonehallError as error:
        attempt = context.trainer.attempt if context.trainer else None
        context.tell(word_as_sentence(error, attempt.game if attempt else None))


async def _carry_out(context: LearnContext, typed: str) -> None:
    line = " ".join(plain_form(typed).lower().split())
    if not line:
        if context.keyboard.is_terminal:
            await run_command(COMMANDS, context, "next")
        return
    if await run_command(COMMANDS, context, typed, LEARN_COMMAND_ALIASES):
        return
    attempt = context.trainer.attempt if context.trainer else None
    offered = on_offer(COMMANDS, context.has_engines)
    if not attempt:
        _refuse_without_exercise(line, offered)
    action = read_move(attempt.game, line)
    if action:
        await answering.play(context, action)
        return
    names = [*offered, *decision_words(attempt.game.position)]
    guesses = nearest(line, names, DECISION_ALIASES | LEARN_COMMAND_ALIASES)
    if guesses:
        raise UnreadableText(BadLine.MISSPELT(line=quoted(line), guess=guesses[0]))
    raise UnreadableText(BadLine.UNKNOWN(line=quoted(line)))


def _refuse_without_exercise(line: str, offered: Mapping[str, TextCommand]) -> NoReturn:
    if is_a_move(line):
        raise StonehallError(answering.BadMoment.NO_EXERCISE())
    guesses = nearest(line, offered, LEARN_COMMAND_ALIASES)
    if guesses:
        raise UnreadableText(BadLearnLine.MISSPELT(line=quoted(line), guess=guesses[0]))
    raise UnreadableText(BadLearnLine.UNKNOWN(line=quoted(line)))


def _help(context: LearnContext) -> None:
    list_commands(
        on_offer(choosing.COMMANDS | openings.COMMANDS | _OWN_COMMANDS, context.has_engines)
    )
    context.tell(_("In a lesson or a puzzle, type your move. Or:"))
    list_commands(answering.COMMANDS)


def _quit(context: LearnContext) -> None:
    raise Quit


_OWN_COMMANDS = {
    "help": TextCommand(N_("print this list."), _help),
    "quit": TextCommand(N_("leave, with your progress saved."), _quit),
}
COMMANDS = choosing.COMMANDS | openings.COMMANDS | answering.COMMANDS | _OWN_COMMANDS
