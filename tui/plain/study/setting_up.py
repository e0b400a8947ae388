"""The position editor, line by line."""

from dataclasses import dataclass
from functools import partial

from core.errors import N_, ReasonCode, StonehallError, quoted
from core.game.arrangement import Arrangement, PositionEditor
from core.game.tree import Tree
from core.records.pasted_position import read_pasted
from core.records.tree_record import TreeRecord
from core.rules.actions import UnreadableText
from core.rules.names import plain_form
from core.rules.position import Colour
from core.study.document import StudyDocument
from tui.i18n import _
from tui.plain import narration
from tui.plain.activity import OpenStudy, Quit, SwitchTo
from tui.plain.study import playing_on
from tui.plain.study.command_table import (
    TextCommand,
    list_commands,
    on_offer,
    read_point,
    read_side,
    run_command,
)
from tui.plain.study.context import StudyContext
from tui.wording import editor as wording
from tui.wording.errors import word_as_sentence
from tui.wording.records import note_sentence
from tui.wording.text import join_clauses, join_sentences


class BadEditorLine(ReasonCode):
    UNKNOWN = N_("{line} is no command of the editor. Type help, or cancel.")


@dataclass
class _Setup:
    """The editor's commands."""

    context: StudyContext
    editor: PositionEditor
    is_open: bool = True

    @property
    def arrangement(self) -> Arrangement:
        return self.editor.arrangement

    def tell(self) -> None:
        arrangement = self.arrangement
        facts = join_clauses([wording.word_counts(arrangement), wording.word_to_move(arrangement)])
        summary = join_sentences(
            _("{clause}.").format(clause=facts), wording.word_verdict(arrangement)
        )
        self.context.narrator.tell(summary, *wording.explain(arrangement))

    def change_to(self, arrangement: Arrangement) -> None:
        self.editor.change_to(arrangement)
        self.tell()

    def place(self, text: str, colour: Colour | None) -> None:
        names = plain_form(text).replace(",", " ").split()
        points = [read_point(self.arrangement.rules.grid, name) for name in names]
        self.change_to(self.arrangement.with_stones(dict.fromkeys(points, colour)))

    def turn(self, text: str) -> None:
        self.change_to(self.arrangement.with_to_move(read_side(text)))

    def clear(self) -> None:
        self.change_to(self.arrangement.cleared())

    def start(self) -> None:
        self.change_to(self.arrangement.at_usual_start())

    async def paste(self, text: str) -> None:
        text = text or await self.context.next_text() or ""
        pasted = read_pasted(self.arrangement.rules, text)
        self.context.narrator.tell(*map(note_sentence, pasted.notes))
        self.change_to(pasted.arrangement)

    def undo(self) -> None:
        self.editor.undo()
        self.tell()

    def redo(self) -> None:
        self.editor.redo()
        self.tell()

    def board(self) -> None:
        self.context.narrator.tell(*wording.diagram_rows(self.arrangement))
        self.tell()

    def stones(self) -> None:
        rules, stones = self.arrangement.rules, self.arrangement.stones
        named_by = self.arrangement.at_usual_start().game
        self.context.narrator.tell(*narration.stones_of(rules.grid, stones.get, named_by))

    def position(self) -> None:
        self.context.narrator.tell(self.arrangement.line)

    def study(self) -> None:
        tree = Tree(self.arrangement.rules, self.arrangement.game.setup.start)
        raise SwitchTo(OpenStudy(StudyDocument.of_tree(TreeRecord(tree)), from_editor=True))

    def play(self, text: str) -> None:
        playing_on.play_on(self.context, self.arrangement.game, text)

    def cancel(self) -> None:
        self.is_open = False

    def help(self) -> None:
        list_commands(on_offer(COMMANDS, self.context.has_engines))

    def quit(self) -> None:
        raise Quit


COMMANDS = {
    "black": TextCommand(
        N_("put the first player's stones there."),
        partial(_Setup.place, colour=Colour.BLACK),
        N_("POINTS"),
    ),
    "white": TextCommand(
        N_("put the second player's stones there."),
        partial(_Setup.place, colour=Colour.WHITE),
        N_("POINTS"),
    ),
    "remove": TextCommand(
        N_("empty those points."), partial(_Setup.place, colour=None), N_("POINTS")
    ),
    "turn": TextCommand(N_("say who moves: black or white."), _Setup.turn, N_("SIDE")),
    "clear": TextCommand(N_("remove every stone."), _Setup.clear),
    "start": TextCommand(N_("set the board up for a new game."), _Setup.start),
    "paste": TextCommand(
        N_("take a position or moves, or else a diagram from the lines that follow."),
        _Setup.paste,
        N_("[TEXT]"),
    ),
    "undo": TextCommand(N_("undo the last edit."), _Setup.undo),
    "redo": TextCommand(N_("make an edit again that was undone."), _Setup.redo),
    "board": TextCommand(N_("print the board."), _Setup.board),
    "stones": TextCommand(N_("list each side's stones."), _Setup.stones),
    "position": TextCommand(N_("print the position as --position takes it."), _Setup.position),
    "study": TextCommand(N_("begin a new study at this position."), _Setup.study),
    "play": playing_on.command(_Setup.play),
    "cancel": TextCommand(N_("go back to the study, which is as it was."), _Setup.cancel),
    "help": TextCommand(N_("print this list."), _Setup.help),
    "quit": TextCommand(N_("leave."), _Setup.quit),
}


async def set_up(context: StudyContext) -> None:
    """Edit the position on the board. Stones that come to no use are printed at the end."""
    game = context.study.game
    first = Arrangement.of(game.rules, game.position)
    setup = _Setup(context, PositionEditor(first))
    context.narrator.tell(
        _("The editor. Type black, white or remove with some points, and then study. Or help.")
    )
    setup.tell()
    try:
        while setup.is_open:
            await _take_line(setup)
    except (Quit, StonehallError):
        _tell_unused(setup, first)
        raise
    _tell_unused(setup, first)
    context.tell_position()


async def _take_line(setup: _Setup) -> None:
    line = await setup.context.next_line()
    if line is None:
        raise Quit
    try:
        if line.strip() and not await run_command(COMMANDS, setup, line):
            raise UnreadableText(BadEditorLine.UNKNOWN(line=quoted(line.strip())))
    except StonehallError as error:
        setup.context.narrator.tell(word_as_sentence(error, setup.context.study.game))


def _tell_unused(setup: _Setup, first: Arrangement) -> None:
    if setup.arrangement != first:
        text = _("You had set up: {position}").format(position=setup.arrangement.line)
        setup.context.narrator.tell(text)
