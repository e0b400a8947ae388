"""Commands that take the rest of their line as it was typed, and finding one in a table."""

import re
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple

from core.errors import N_, ReasonCode, StonehallError, quoted
from core.hall.reasons import HostProblem
from core.rules.actions import UnreadableText
from core.rules.aliases import DECISION_ALIASES, STUDY_COMMAND_ALIASES
from core.rules.grid import Grid, Point
from core.rules.names import plain_form, unalias
from core.rules.notation import read_action
from core.rules.position import Colour
from tui.cli.output import say
from tui.i18n import _
from tui.plain.command_words import word_command
from tui.wording.text import with_label, with_remark

_NAME_AND_REST = re.compile(r"\s*([^\W\d]+|[?\N{FULLWIDTH QUESTION MARK}])(?=[\s\d]|$)(.*)", re.S)
_OTHER_NAMES = {
    "?": "help",
    "exit": "quit",
    "q": "quit",
    "show": "board",
    "next": "forward",
    "analyze": "analyse",
    "search": "find",
    "lessons": "lesson",
    "themes": "theme",
    "puzzle": "puzzles",
    "opening": "openings",
    "practice": "practise",
    "enroll": "enrol",
    "vcf": "fours",
    "vct": "threats",
}
_SIDES = {"black": Colour.BLACK, "x": Colour.BLACK, "white": Colour.WHITE, "o": Colour.WHITE}


class BadArgument(ReasonCode):
    """Why the rest of a command's line cannot be used."""

    NOT_A_NUMBER = N_("{text} is not a number from {least} to {most}.")
    NOT_A_POINT = N_("{text} is not a point.")
    NOT_A_SIDE = N_("{text} is not a side. Choices: black, white.")
    MISSING = N_("That needs more, as in: {usage}.")


class TextCommand(NamedTuple):
    #: A sentence that is marked for the translators.
    help: str
    #: It is given the session, and the rest of the line if it has `arguments`.
    run: Callable[..., Awaitable[None] | None]
    #: What the help shows after its name. Brackets mean that it can do without.
    arguments: str = ""
    needs_engine: bool = False
    #: The help in a hall that runs no engines, if it differs. It is shown without `arguments`.
    help_without_engines: str = ""

    def usage(self, name: str) -> str:
        arguments = _(self.arguments) if self.arguments else ""
        return f"{word_command(name)} {arguments}".rstrip()


def command_in(
    commands: Mapping[str, TextCommand], line: str, aliases: Mapping[str, str]
) -> tuple[str, str]:
    """Return the name of the command that a line begins with, and its rest. Both may be empty."""
    found = _NAME_AND_REST.fullmatch(line)
    if not found:
        return "", ""
    word = plain_form(found[1]).lower()
    name = word if word in commands else _OTHER_NAMES.get(word) or unalias(word, aliases)
    return (name, found[2].strip()) if name in commands else ("", "")


async def run_command(
    commands: Mapping[str, TextCommand],
    session: Any,
    line: str,
    aliases: Mapping[str, str] = STUDY_COMMAND_ALIASES,
) -> bool:
    """Carry a line out if it is one of these commands, and return whether it is."""
    name, rest = command_in(commands, line, aliases)
    command = commands.get(name)
    if not command or (rest and not command.arguments):
        return False
    if command.needs_engine and not session.has_engines:
        raise StonehallError(HostProblem.NO_ENGINES())
    if not rest and command.arguments and not command.arguments.startswith("["):
        raise UnreadableText(BadArgument.MISSING(usage=command.usage(name)))
    pending = command.run(session, rest) if command.arguments else command.run(session)
    if pending:
        await pending
    return True


def on_offer(commands: Mapping[str, TextCommand], has_engines: bool) -> Mapping[str, TextCommand]:
    """Return the commands as the help lists them, and as a misspelt word is matched to them."""
    if has_engines:
        return commands
    offered = {name: command for name, command in commands.items() if not command.needs_engine}
    for name, command in offered.items():
        if command.help_without_engines:
            offered[name] = command._replace(help=command.help_without_engines, arguments="")
    return offered


def list_commands(commands: Mapping[str, TextCommand]) -> None:
    for name, command in commands.items():
        usage = command.usage(name)
        if word_command(name) != name:
            usage = with_remark(usage, name)
        say(with_label(usage, _(command.help)))


def read_number(text: str, least: int, most: int) -> int:
    digits = plain_form(text)
    if not (re.fullmatch("[0-9]{1,9}", digits) and least <= int(digits) <= most):
        raise UnreadableText(BadArgument.NOT_A_NUMBER(text=quoted(text), least=least, most=most))
    return int(digits)


def read_point(grid: Grid, text: str) -> Point:
    point = read_action(grid, plain_form(text)).point
    if not point:
        raise UnreadableText(BadArgument.NOT_A_POINT(text=quoted(text)))
    return point


def side_named(text: str) -> Colour | None:
    return _SIDES.get(unalias(plain_form(text).lower(), DECISION_ALIASES))


def read_side(text: str) -> Colour:
    side = side_named(text)
    if not side:
        raise UnreadableText(BadArgument.NOT_A_SIDE(text=quoted(text)))
    return side
