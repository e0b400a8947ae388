"""Studying line by line: reading a line, and carrying it out."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NoReturn

from core.errors import N_, Reason, ReasonCode, StonehallError, quoted
from core.explorer.explorer import Explorer
from core.learn.practice.repertoire import STUDY_PREFIX
from core.players.engine_client import AnyEngineClient
from core.rules.actions import Action, UnreadableText
from core.rules.aliases import DECISION_ALIASES, STUDY_COMMAND_ALIASES
from core.rules.names import nearest, plain_form
from core.rules.notation import decision_words, is_a_move, read_moves, split_words
from core.rules.rules import Rules
from core.rules.typed_words import in_notation
from core.storage.database.query import GameFilter
from core.storage.library.library import Library
from core.storage.live_analysis import live_analysis_for
from core.storage.studies.studies import Studies
from core.storage.user_data import UserData
from core.study.study import Study
from tui.i18n import _
from tui.plain import questions
from tui.plain.activity import Learn, OpenStudy, Quit, SwitchTo
from tui.plain.commands import BadLine, read_move
from tui.plain.keyboard import Keyboard
from tui.plain.narrator import Narrator
from tui.plain.study import (
    analysing,
    editing,
    exploring,
    exporting,
    narration,
    playing_on,
    reviewing,
    walking,
)
from tui.plain.study.command_table import (
    TextCommand,
    list_commands,
    on_offer,
    read_side,
    run_command,
)
from tui.plain.study.context import StudyContext
from tui.plain.study.setting_up import set_up
from tui.wording.errors import word_as_clause, word_as_sentence
from tui.wording.moves import example_move


class BadStudyLine(ReasonCode):
    UNKNOWN = N_("{line} is neither moves nor a command. Type help for the commands.")
    SIGN_ON_A_MOVE = N_("Give the move alone, and then its sign, as in: judge ?!")
    TAKES_NOTHING = N_("{command} takes nothing after it.")


@dataclass
class StudySession:
    user_data: UserData
    engine_client: AnyEngineClient
    keyboard: Keyboard
    narrator: Narrator
    refusal_to_study: Callable[[Rules], Reason | None]

    async def run(self, activity: OpenStudy) -> NoReturn:
        """Study until the study is left, which raises `SwitchTo` or `Quit`."""
        study = Study(activity.document, activity.store or Studies(self.user_data.folders).new())
        if activity.from_editor and study.tree.start != study.tree.rules.start:
            study.save()  # Setting it up was work, even if no move follows.
        analysis = live_analysis_for(self.engine_client, self.user_data, study.tree.rules)
        library = Library(self.user_data.folders)
        context = StudyContext(
            self.user_data,
            self.engine_client,
            self.keyboard,
            self.narrator,
            self.refusal_to_study,
            study,
            analysis,
            Explorer(library),
            explorer_filter=activity.explorer_filter or GameFilter(),
            way_back=activity.way_back,
        )
        try:
            await _take_commands(context, activity.first_command)
        finally:
            self._close(study)
            library.close()

    def _close(self, study: Study) -> None:
        """Close a study. If the disk will not take it, print it, for the terminal to keep."""
        if study.unsaved:
            study.save()
        if study.unsaved:
            self.narrator.tell(_("This study could not be saved. Here it is, as PGN:"))
            self.narrator.tell(exporting.as_pgn(study))
        elif study.is_stored:
            self.narrator.tell(_("The study is saved. To go on, run stonehall study --plain."))
        study.close()


async def _take_commands(context: StudyContext, first_command: str) -> NoReturn:
    """Take commands until one raises `SwitchTo` or `Quit`. The end of the input raises `Quit`."""
    study, tell = context.study, context.narrator.tell
    tell(narration.introduction(study), _("Type help for the commands."))
    tell(*narration.board(study.game))
    context.tell_position()
    told_unsaved = None
    while True:
        tell(*map(word_as_sentence, study.take_notices()))
        if study.unsaved and study.unsaved != told_unsaved:
            text = _("NOT SAVED: {reason}. The study is saved as soon as that can be done.")
            tell(text.format(reason=word_as_clause(study.unsaved)))
        told_unsaved = study.unsaved
        line = first_command or await questions.next_line(context.keyboard, context.narrator)
        first_command = ""
        if line is None:
            raise Quit
        try:
            await _carry_out(context, line)
        except StonehallError as error:
            tell(word_as_sentence(error, study.game))


async def _carry_out(context: StudyContext, line: str) -> None:
    if await run_command(_ALWAYS_FAIR, context, line):
        return
    context.require_fair_play()
    if not line.strip():
        if context.keyboard.is_terminal:
            await run_command(COMMANDS, context, "forward")
    elif not await run_command(COMMANDS, context, line):
        context.study.play(*_read_actions(context, line))
        context.tell_position()


def _read_actions(context: StudyContext, typed: str) -> list[Action]:
    """Return the move or the moves that a line spells, or raise `StonehallError`."""
    game, line = context.study.game, " ".join(plain_form(typed).lower().split())
    words = split_words(game.rules.grid, in_notation(line))
    are_moves = all(game.rules.grid.find(word) or is_a_move(word) for word in words)
    if words and are_moves and re.search("[!?]", line):
        raise UnreadableText(BadStudyLine.SIGN_ON_A_MOVE())
    if len(words) > 1 and are_moves:
        return [action for action, _after in read_moves(game.rules, line, game.position)]
    action = read_move(game, line)
    if action:
        return [action]
    first = line.split()[0]
    if first in COMMANDS:
        raise UnreadableText(BadStudyLine.TAKES_NOTHING(command=quoted(first)))
    names = [*on_offer(COMMANDS, context.has_engines), *decision_words(game.position)]
    guesses = nearest(first, names, DECISION_ALIASES | STUDY_COMMAND_ALIASES)
    if guesses:
        raise UnreadableText(BadLine.MISSPELT(line=quoted(line), guess=guesses[0]))
    raise UnreadableText(BadStudyLine.UNKNOWN(line=quoted(line)))


def _play(context: StudyContext, text: str) -> None:
    playing_on.play_on(context, context.study.game, text)


def _help(context: StudyContext) -> None:
    game = context.study.game
    example = example_move(game.rules.grid, game.position.legal_points)
    text = _("Type a move, such as {move}, or several. New ones become a variation. Or:")
    context.narrator.tell(text.format(move=example))
    list_commands(on_offer(COMMANDS, context.has_engines))


def _learn(context: StudyContext) -> None:
    raise SwitchTo(Learn(context.study.tree.rules.name))


def _practise(context: StudyContext, side: str) -> None:
    colour, study = read_side(side), context.study
    command = f"practise {STUDY_PREFIX}{study.stored_id()} {colour.value}"
    raise SwitchTo(Learn(study.tree.rules.name, command))


def _quit(context: StudyContext) -> None:
    raise Quit


def _needing_an_engine(commands: dict[str, TextCommand]) -> dict[str, TextCommand]:
    return {name: command._replace(needs_engine=True) for name, command in commands.items()}


COMMANDS = {
    **walking.COMMANDS,
    **editing.COMMANDS,
    **_needing_an_engine(analysing.COMMANDS),
    **exploring.COMMANDS,
    **_needing_an_engine(reviewing.COMMANDS),
    **exporting.COMMANDS,
    "setup": TextCommand(N_("set up a position, beginning with this one."), set_up),
    "play": playing_on.command(_play),
    "learn": TextCommand(N_("leave the study, saved, for lessons and puzzles."), _learn),
    "practise": TextCommand(N_("practise this study's lines for a side."), _practise, N_("SIDE")),
    "help": TextCommand(N_("print this list."), _help),
    "quit": TextCommand(N_("leave, with the study saved."), _quit),
}
#: What is left to a guest who has begun to play this game on another connection.
_ALWAYS_FAIR = {name: COMMANDS[name] for name in ("library", "learn", "help", "quit")}
