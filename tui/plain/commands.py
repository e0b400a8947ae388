"""What a typed line means: a command, or else a move."""

import re
from collections.abc import Awaitable, Callable
from typing import NamedTuple, Protocol

from core.errors import N_, Reason, ReasonCode, StonehallError, quoted
from core.game.game import Game
from core.hall.reasons import HostProblem
from core.rules.actions import Action, UnreadableText
from core.rules.aliases import ANSWER_ALIASES, COMMAND_ALIASES, DECISION_ALIASES
from core.rules.names import nearest, unalias
from core.rules.notation import decision_words, read_typed_action
from core.rules.rules import Rules
from core.rules.typed_words import in_notation
from core.storage.save import Save
from core.storage.slots import NUMBERS, Slot
from core.storage.unfinished import UnfinishedGame
from core.storage.user_data import UserData
from core.table import refusals
from core.table.table import Table
from tui.cli.output import say
from tui.i18n import _
from tui.plain import narration
from tui.plain.activity import Learn, OpenLibrary, Quit, StudyGame, SwitchTo
from tui.plain.command_words import word_command
from tui.plain.narrator import Narrator
from tui.wording.coach import word_explanation
from tui.wording.games import word_slot, word_summary
from tui.wording.moves import example_move
from tui.wording.rules import explain_rules
from tui.wording.text import join_list, join_sentences, with_label, with_remark, wrap_to_cells
from tui.wording.times import word_age
from tui.wording.turns import word_draw_offer
from tui.wording.values import format_line, word_plain_value

_LINE_WIDTH = 79
_ANSWERS = {"y": True, "yes": True, "resume": True, "n": False, "no": False, "new": False}
_OTHER_NAMES = {"?": "help", "exit": "quit", "q": "quit", "show": "board", "restart": "new"}


class BadLine(ReasonCode):
    """Why a typed line cannot be carried out."""

    NOT_ON_OFFER = N_("{line} is not on offer. {choices}")
    MISSPELT = N_("{line} is neither a move nor a command. Did you mean {guess}?")
    UNKNOWN = N_("{line} is neither a move nor a command. Give one move a line, or type help.")
    NO_SUCH_SLOT = N_("The slots are {first} to {last}, as in: {command} 1.")
    EMPTY_SLOT = N_("Slot {number} is empty.")
    NO_SUCH_GAME = N_("There is no such unfinished game. Type games for a list.")


class CommandContext(Protocol):
    """What a command needs of the session."""

    user_data: UserData
    table: Table
    narrator: Narrator
    has_engines: bool
    #: Returns why a guest of a hall may not study a game now.
    refusal_to_study: Callable[[Rules], Reason | None]

    async def agrees(self, question: str) -> bool: ...

    def start_again(self) -> None: ...

    def load(self, save: Save) -> None: ...

    def resume(self, unfinished_game: UnfinishedGame) -> None: ...


class PlainCommand(NamedTuple):
    #: A sentence that is marked for the translators.
    help: str
    #: It is given the context, and the number as it was typed if it `takes_number`.
    run: Callable[..., Awaitable[None] | None]
    takes_number: bool = False
    needs_engine: bool = False


class CommandCall(NamedTuple):
    """A command as it was typed."""

    command: PlainCommand
    number: str

    async def run(self, context: CommandContext) -> None:
        if self.command.needs_engine and not context.has_engines:
            raise StonehallError(HostProblem.NO_ENGINES())
        arguments = (self.number,) if self.command.takes_number else ()
        pending = self.command.run(context, *arguments)
        if pending:
            await pending


def read_line(game: Game, line: str, has_engines: bool = True) -> CommandCall | Action:
    """Return the command or the action that a line spells, or raise `UnreadableText`."""
    return _read_command(line) or _read_action(game, line, has_engines)


def is_command(line: str) -> bool:
    return _read_command(line) is not None


def _read_command(line: str) -> CommandCall | None:
    words = re.fullmatch(r"([^\W\d]+|\?) ?(\S*)", line)
    name, number = words.groups() if words else ("", "")
    command = COMMANDS.get(command_name(name))
    if command and (command.takes_number or not number):
        return CommandCall(command, number)
    return None


def command_name(word: str) -> str:
    """Return the name of the command for which a word stands, or else the word itself."""
    return _OTHER_NAMES.get(word) or unalias(word, COMMAND_ALIASES)


def read_answer(line: str | None) -> bool | None:
    """Return True for a yes, False for a no, and None for any other line."""
    return _ANSWERS.get(unalias(line or "", COMMAND_ALIASES | ANSWER_ALIASES))


def read_move(game: Game, line: str) -> Action | None:
    """Return a line's action, or None if it looks like none. Raises `UnreadableText`."""
    position = game.position
    # `offer g7` means `offer:g7`, and `f 5` means `f5`.
    word = re.sub(r"^(offer|keep|count)[ :]*", r"\1:", line)
    word = re.sub(r"^([a-z]) (?=[0-9]+$)", r"\1", word)
    try:
        return read_typed_action(game.rules.grid, position, word)
    except UnreadableText:
        if not position.legal_points and line.isdecimal():
            raise UnreadableText(
                BadLine.NOT_ON_OFFER(line=quoted(line), choices=narration.choices(game))
            ) from None
        word = in_notation(word)
        looks_like_a_point = re.fullmatch(r"([a-z]+:)?[a-z]?[0-9]+", word)
        if looks_like_a_point or word in DECISION_ALIASES:
            raise
    return None


def _on_offer(has_engines: bool) -> dict[str, PlainCommand]:
    return {name: each for name, each in COMMANDS.items() if has_engines or not each.needs_engine}


def _read_action(game: Game, line: str, has_engines: bool) -> Action:
    action = read_move(game, line)
    if action:
        return action
    names = [*_on_offer(has_engines), *decision_words(game.position)]
    guesses = nearest(line, names, COMMAND_ALIASES | DECISION_ALIASES)
    if guesses:
        raise UnreadableText(BadLine.MISSPELT(line=quoted(line), guess=guesses[0]))
    raise UnreadableText(BadLine.UNKNOWN(line=quoted(line)))


def describe(unfinished_game: UnfinishedGame) -> str:
    """Return an unfinished game's summary, with what to know before resuming it."""
    save = unfinished_game.save
    text = _("{summary}, played {when}.")
    sentences = [text.format(summary=word_summary(save.game), when=word_age(save.played_at))]
    if unfinished_game.open_elsewhere:
        sentences.append(_("It is open in another terminal, and resuming takes it over."))
    if unfinished_game.recovered:
        sentences.append(_("This is the version before a damaged save."))
    return join_sentences(*sentences)


def _board(context: CommandContext) -> None:
    context.narrator.show(context.table.state)


def _stones(context: CommandContext) -> None:
    context.narrator.tell(*narration.stones(context.table.state.game))


def _moves(context: CommandContext) -> None:
    context.narrator.tell(narration.choices(context.table.state.game))


def _history(context: CommandContext) -> None:
    context.narrator.tell(narration.history(context.table.state.game))


def _markers(context: CommandContext) -> None:
    context.table.toggle_markers()
    say(_("Markers are on.") if context.table.state.markers else _("Markers are off."))


async def _hint(context: CommandContext) -> None:
    table = context.table
    table.give_hint()
    while table.state.advice.working:
        await context.narrator.next_event()
    analysis = table.state.advice.analysis
    if not analysis:
        return
    move, *expected = format_line(table.state.game.rules.grid, analysis.best).split()
    text = (
        _("Hint: {move}, {value}. It expects {line}.") if expected else _("Hint: {move}, {value}.")
    )
    say(text.format(move=move, value=word_plain_value(analysis.best), line=" ".join(expected)))
    if analysis.from_book:
        say(_("That move is from the opening book."))
    if table.state.advice.explanation:
        say(word_explanation(table.state.advice.explanation, table.state.game, addressed=True))


def _read_slot(context: CommandContext, number: str, command: str) -> Slot:
    if number not in map(str, NUMBERS):
        raise UnreadableText(
            BadLine.NO_SUCH_SLOT(first=NUMBERS[0], last=NUMBERS[-1], command=word_command(command))
        )
    return context.user_data.slots.read(int(number))


async def _save(context: CommandContext, number: str) -> None:
    slot = _read_slot(context, number, "save")
    content, _since = word_slot(slot)
    question = _("Slot {number} holds {content}. Overwrite it?").format(
        number=slot.number, content=content
    )
    if refusals.to_saving(context.table.state) or not slot.save or await context.agrees(question):
        context.table.save_to_slot(slot.number)
    else:
        say(_("Not saved to the slot."))


def _load(context: CommandContext, number: str) -> None:
    slot = _read_slot(context, number, "load")
    if not slot.save:
        raise slot.problem or StonehallError(BadLine.EMPTY_SLOT(number=slot.number))
    context.load(slot.save)


def _other_games(context: CommandContext) -> dict[str, UnfinishedGame]:
    """Return the unfinished games besides the one in play, by the number that resumes each."""
    setup, listing = context.table.state.game.setup, context.user_data.unfinished_games.listing()
    others = (unfinished for unfinished in listing.games if unfinished.save.game.setup != setup)
    return {str(number): unfinished for number, unfinished in enumerate(others, 1)}


def _games(context: CommandContext) -> None:
    for number, unfinished_game in _other_games(context).items():
        say(with_label(f"{word_command('resume')} {number}", describe(unfinished_game)))
    for slot in context.user_data.slots.all():
        content = _("{clause}.").format(clause=join_list(word_slot(slot)))
        say(with_label(f"{word_command('load')} {slot.number}", content))


def _resume(context: CommandContext, number: str) -> None:
    unfinished_game = _other_games(context).get(number or "1")
    if not unfinished_game:
        raise StonehallError(BadLine.NO_SUCH_GAME())
    context.resume(unfinished_game)


def _resign(context: CommandContext) -> None:
    context.table.resign(context.table.resigning_seat)


async def _draw(context: CommandContext) -> None:
    table, game = context.table, context.table.state.game
    if refusals.to_drawing(table.state) or await context.agrees(word_draw_offer(game)):
        table.agree_draw()
    else:
        say(_("No draw."))


def _rules(context: CommandContext) -> None:
    tell_rules(context.table.state.game.rules)


def tell_rules(rules: Rules) -> None:
    for paragraph in explain_rules(rules):
        say("\n".join(wrap_to_cells(paragraph, _LINE_WIDTH)))


def _help(context: CommandContext) -> None:
    game = context.table.state.game
    example = example_move(game.rules.grid, game.setup.start.legal_points)
    text = _("Type a move, such as {move}, or a decision that is on offer. The commands are:")
    say(text.format(move=example))
    for name, command in _on_offer(context.has_engines).items():
        word = word_command(name)
        usage = f"{word} N" if command.takes_number else word
        if word != name:
            usage = with_remark(usage, name)
        say(with_label(usage, _(command.help)))
    say(_("On the board, * is a legal move, ! is a foul, and ? is a move on offer."))


def _study(context: CommandContext) -> None:
    refusal = context.refusal_to_study(context.table.state.game.rules)
    if refusal:
        raise StonehallError(refusal)
    raise SwitchTo(StudyGame(context.table.state.game))


def _learn(context: CommandContext) -> None:
    raise SwitchTo(Learn(context.table.state.game.rules.name))


def _library(context: CommandContext) -> None:
    raise SwitchTo(OpenLibrary(context.table.state.game.rules.name))


def _quit(context: CommandContext) -> None:
    raise Quit


COMMANDS = {
    "board": PlainCommand(N_("print the board again."), _board),
    "stones": PlainCommand(N_("list each side's stones."), _stones),
    "moves": PlainCommand(N_("list the legal moves."), _moves),
    "history": PlainCommand(N_("list the moves so far."), _history),
    "markers": PlainCommand(N_("show the legal moves at each turn, or do not."), _markers),
    "hint": PlainCommand(N_("ask the engine for the best move."), _hint, needs_engine=True),
    "undo": PlainCommand(
        N_("take back your last move, and the reply."), lambda context: context.table.undo()
    ),
    "save": PlainCommand(N_("save to slot 1, 2 or 3."), _save, takes_number=True),
    "load": PlainCommand(N_("load the game in a slot."), _load, takes_number=True),
    "games": PlainCommand(N_("list the slots and the other unfinished games."), _games),
    "resume": PlainCommand(N_("go on with one of those games."), _resume, takes_number=True),
    "new": PlainCommand(
        N_("start again, and keep this game for later."), lambda context: context.start_again()
    ),
    "resign": PlainCommand(N_("give the game up, at once."), _resign),
    "draw": PlainCommand(N_("offer the other person a draw."), _draw),
    "next": PlainCommand(
        N_("have two computers make one move."),
        lambda context: context.table.step(),
        needs_engine=True,
    ),
    "run": PlainCommand(
        N_("have two computers play on."),
        lambda context: context.table.toggle_running(),
        needs_engine=True,
    ),
    "study": PlainCommand(N_("leave the game, saved, and go through it."), _study),
    "learn": PlainCommand(N_("leave the game, saved, for lessons and puzzles."), _learn),
    "library": PlainCommand(N_("leave the game, saved, for the library."), _library),
    "rules": PlainCommand(N_("explain the game."), _rules),
    "help": PlainCommand(N_("print this list."), _help),
    "quit": PlainCommand(N_("leave, with the game saved."), _quit),
}
