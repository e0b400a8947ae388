"""What a typed line means: a command, or else a move."""

import re
import textwrap
from collections.abc import Awaitable, Callable
from typing import NamedTuple, Protocol

from core.errors import StonehallError, quoted
from core.game.document import write_entry
from core.game.game import Game
from core.rules.actions import Action, UnreadableText
from core.rules.names import nearest
from core.rules.notation import read_action
from core.storage.save import Save
from core.storage.slots import NUMBERS
from core.storage.unfinished import UnfinishedGame
from core.storage.user_data import UserData
from core.table import refusals
from core.table.table import Table
from tui.cli.output import say
from tui.plain import narration
from tui.plain.narrator import Narrator
from tui.wording.games import word_slot, word_summary
from tui.wording.moves import example_move
from tui.wording.rules import explain_rules
from tui.wording.times import word_age
from tui.wording.turns import word_draw_offer
from tui.wording.values import format_line, word_value

_LINE_WIDTH = 79
_ALIASES = {"?": "help", "exit": "quit", "q": "quit", "show": "board", "restart": "new"}


class CommandContext(Protocol):
    home: UserData
    table: Table
    narrator: Narrator

    async def agrees(self, question: str) -> bool: ...

    def start_again(self) -> None: ...

    def load(self, save: Save) -> None: ...

    def resume(self, unfinished_game: UnfinishedGame) -> None: ...


class Quit(Exception):
    pass


class PlainCommand(NamedTuple):
    help: str
    run: Callable[[CommandContext, str], Awaitable[None] | None]
    takes_number: bool = False


def read_line(game: Game, line: str) -> tuple[PlainCommand, str] | Action:
    """Raises `UnreadableText`."""
    words = re.fullmatch(r"([a-z?]+) ?(\S*)", line)
    name, number = words.groups() if words else ("", "")
    command = COMMANDS.get(_ALIASES.get(name, name))
    if command and (command.takes_number or not number):
        return command, number
    position = game.position
    if by_number := [it for it in position.decisions if str(it.number) == line]:
        return by_number[0]
    word = re.sub(r"^(offer|keep|count)[ :]*", r"\1:", line)
    word = re.sub(r"^([a-z]) (?=[0-9]+$)", r"\1", word)
    if not position.legal_points and line.isdecimal():
        raise UnreadableText(f"{quoted(line)} is not on offer. {narration.choices(game)}")
    if point := game.rules.grid.find(word):
        return position.action_at(point)
    try:
        return read_action(game.rules.grid, word)
    except UnreadableText as error:
        if re.fullmatch(r"([a-z]+:)?[a-z]?[0-9]+", word):
            raise UnreadableText(f"{error}.") from None
    near = nearest(line, [*COMMANDS, *(it.word for it in position.decisions)])
    advice = f"Did you mean {near[0]}?" if near else "Give one move a line, or type help."
    raise UnreadableText(f"{quoted(line)} is neither a move nor a command. {advice}")


def _help(context: CommandContext, _: str) -> None:
    game = context.table.state.game
    example = example_move(game.rules.grid, game.setup.start.legal_points)
    say(f"Type a move, such as {example}, or a decision that is on offer. The commands are:")
    for name, command in COMMANDS.items():
        say(f"{name}{' N' * command.takes_number}: {command.help}.")
    say("On the board, * is a legal move, ! is a foul, and ? is a move on offer.")


def _rules(context: CommandContext, _: str) -> None:
    for paragraph in explain_rules(context.table.state.game.rules):
        say(textwrap.fill(paragraph, _LINE_WIDTH))


def _telling(lines_on: Callable[[Game], list[str]]) -> Callable[[CommandContext, str], None]:
    return lambda it, _: it.narrator.tell(*lines_on(it.table.state.game))


def _history(game: Game) -> list[str]:
    words = " ".join(write_entry(game.rules.grid, entry) for entry in game.history)
    return [f"Played: {words or 'nothing yet'}."]


def _markers(context: CommandContext, _: str) -> None:
    context.table.toggle_markers()
    say(f"Markers are {'on' if context.table.state.markers else 'off'}.")


def _slot_number(text: str, verb: str) -> int:
    if text not in map(str, NUMBERS):
        raise UnreadableText(f"The slots are {NUMBERS[0]} to {NUMBERS[-1]}, as in: {verb} 1.")
    return int(text)


async def _save(context: CommandContext, text: str) -> None:
    slot = context.home.slots.read(_slot_number(text, "save"))
    question = f"Slot {slot.number} holds {word_slot(slot)[0]}. Overwrite it?"
    if refusals.to_saving(context.table.state) or not slot.save or await context.agrees(question):
        context.table.save_to_slot(slot.number)
    else:
        say("Not saved to the slot.")


def _load(context: CommandContext, text: str) -> None:
    slot = context.home.slots.read(_slot_number(text, "load"))
    if not slot.save:
        raise StonehallError(str(slot.problem or f"Slot {slot.number} is empty."))
    context.load(slot.save)


def _other_games(context: CommandContext) -> list[UnfinishedGame]:
    setup = context.table.state.game.setup
    return [
        it for it in context.home.unfinished_games.unfinished().games if it.save.game.setup != setup
    ]


def _games(context: CommandContext, _: str) -> None:
    for number, unfinished_game in enumerate(_other_games(context), 1):
        say(f"resume {number}: {describe(unfinished_game)}")
    for slot in context.home.slots.all():
        say(f"load {slot.number}: {', '.join(filter(None, word_slot(slot)))}.")


def _resume(context: CommandContext, text: str) -> None:
    games = {str(number): game for number, game in enumerate(_other_games(context), 1)}
    if not (unfinished_game := games.get(text or "1")):
        raise StonehallError("There is no such unfinished game. Type games for a list.")
    context.resume(unfinished_game)


def describe(unfinished_game: UnfinishedGame) -> str:
    save = unfinished_game.save
    text = f"{word_summary(save.game)}, played {word_age(save.played_at)}."
    text += (
        " It is open in another terminal, and resuming takes it over."
        * unfinished_game.open_elsewhere
    )
    return text + " This is the version before a damaged save." * unfinished_game.recovered


async def _draw(context: CommandContext, _: str) -> None:
    table, game = context.table, context.table.state.game
    if refusals.to_drawing(table.state) or await context.agrees(word_draw_offer(game)):
        table.agree_draw()
    else:
        say("No draw.")


async def _hint(context: CommandContext, _: str) -> None:
    table = context.table
    table.give_hint()
    while table.state.advice.working:
        await context.narrator.next_event()
    if analysis := table.state.advice.analysis:
        first, *rest = format_line(table.state.game.rules.grid, analysis.best).split()
        then = f" It expects {' '.join(rest)}." * bool(rest)
        say(f"Hint: {first}, {word_value(analysis.best)}.{then}")


def _quit(context: CommandContext, _: str) -> None:
    raise Quit


COMMANDS = {
    "board": PlainCommand("print the board again", lambda it, _: it.narrator.show(it.table.state)),
    "stones": PlainCommand("list each side's stones", _telling(narration.stones)),
    "moves": PlainCommand("list the legal moves", _telling(lambda game: [narration.choices(game)])),
    "history": PlainCommand("list the moves so far", _telling(_history)),
    "markers": PlainCommand("show the legal moves at each turn, or do not", _markers),
    "hint": PlainCommand("ask the engine for the best move", _hint),
    "undo": PlainCommand("take back your last move, and the reply", lambda it, _: it.table.undo()),
    "save": PlainCommand("save to slot 1, 2 or 3", _save, takes_number=True),
    "load": PlainCommand("load the game in a slot", _load, takes_number=True),
    "games": PlainCommand("list the slots and the other unfinished games", _games),
    "resume": PlainCommand("go on with one of those games", _resume, takes_number=True),
    "new": PlainCommand(
        "start again, and keep this game for later", lambda it, _: it.start_again()
    ),
    "resign": PlainCommand(
        "give the game up, at once", lambda it, _: it.table.resign(it.table.resigning_seat)
    ),
    "draw": PlainCommand("offer the other person a draw", _draw),
    "next": PlainCommand("have two computers make one move", lambda it, _: it.table.step()),
    "run": PlainCommand("have two computers play on", lambda it, _: it.table.toggle_running()),
    "rules": PlainCommand("explain the game", _rules),
    "help": PlainCommand("print this list", _help),
    "quit": PlainCommand("leave, with the game saved", _quit),
}
