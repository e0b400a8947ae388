"""The editor: placing and removing stones, and going on to study or play the position."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from core.errors import StonehallError
from core.game.arrangement import Arrangement, PositionEditor
from core.game.game import Game
from core.game.tree import Tree
from core.records.pasted_position import Pasted, read_pasted
from core.records.tree_record import TreeRecord
from core.rules.grid import Point
from core.rules.position import Position
from core.rules.rules import Rules
from core.study.document import BoardLook, StudyDocument
from tui.dialogs.choice import Choice, ChoiceDialog
from tui.dialogs.prompt import PasteDialog
from tui.i18n import N_, _
from tui.screens.editor.board import EditorBoard
from tui.screens.editor.brush import Brush
from tui.screens.editor.display import EditorScreenBase
from tui.screens.study.questions import ask_to_play_on
from tui.terminal.keymap import command
from tui.widgets.board.playable import PlayableBoard
from tui.wording.editor import diagram_text
from tui.wording.errors import word_as_sentence
from tui.wording.records import note_sentence, text_copied
from tui.wording.status_message import StatusMessage, Tone
from tui.wording.text import join_sentences


class EditorScreen(EditorScreenBase):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", N_("Back"), tooltip=N_("Leave; the stones are remembered")),
        command("study_position", N_("Study"), N_("Begin a study at this position"), show=True),
        command("take_back", N_("Undo edit"), N_("Take back the last change"), show=True),
        command("redo", N_("Redo"), N_("Make an edit again that was undone")),
        command("play_on", N_("Play on"), N_("Begin a new game at this position")),
        command("other_side", N_("Side to move"), N_("Give the turn to the other side")),
        command("clear_board", N_("Clear"), N_("Remove every stone")),
        Binding(
            "home",
            "usual_start",
            N_("Usual start"),
            show=False,
            tooltip=N_("Set the board up for a new game"),
        ),
        command("paste_position", N_("Paste"), N_("Take a position, a diagram or moves")),
        command("copy_record", N_("Copy"), N_("Put the position on the clipboard")),
        Binding("delete", "remove", show=False, tooltip=N_("Remove the stone at the cursor")),
        Binding("pagedown", "scroll_flaws(1)", show=False, tooltip=N_("Scroll the explanation")),
        Binding("pageup", "scroll_flaws(-1)", show=False),
    ]

    def __init__(
        self, editor: PositionEditor, leave: Callable[[], object], status: StatusMessage | None
    ) -> None:
        super().__init__(editor, status)
        self._leave = leave

    @classmethod
    def at(
        cls,
        editors: list[PositionEditor],
        rules: Rules,
        position: Position,
        leave: Callable[[], object],
    ) -> "EditorScreen":
        """Return the screen for a position. What was set up earlier is then one undo away."""
        arrangement = Arrangement.of(rules, position)
        editor = next((each for each in editors if each.arrangement.rules == rules), None)
        if not editor:
            editor = PositionEditor(arrangement)
            editors.append(editor)
        status = None
        if editor.can_undo and editor.arrangement != arrangement:
            status = StatusMessage(_("Undo brings back what you set up before."), Tone.PLAIN)
        editor.change_to(arrangement)
        return cls(editor, leave, status)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "take_back":
                return self.editor.can_undo or None
            case "redo":
                return self.editor.can_redo or None
        return True

    def explain_refusal(self, action: str) -> None:
        self._do(self.editor.redo if action == "redo" else self.editor.undo)

    def on_playable_board_input_changed(self) -> None:
        self.update_cursor()

    def on_playable_board_submitted(self, event: PlayableBoard.Submitted) -> None:
        if not event.action:
            self.board.action_cursor(0, 0)
        elif event.action.point:
            self._paint(self.brush, event.action.point)
        else:
            self.say(StatusMessage(_("Only points can be typed here."), Tone.REFUSAL))

    def on_playable_board_unreadable(self, event: PlayableBoard.Unreadable) -> None:
        self.say(StatusMessage(word_as_sentence(event.error), Tone.REFUSAL))

    def on_playable_board_clicked(self, event: PlayableBoard.Clicked) -> None:
        self.board.move_input.point_to(event.point, visible=False)
        self._paint(self.brush, event.point)

    def on_editor_board_pasted(self, event: EditorBoard.Pasted) -> None:
        self._do(lambda: self._take(self._read(event.text)))

    def action_back(self) -> None:
        if self.board.move_input.text:
            self.board.move_input.hide()
            self.update_cursor()
        else:
            self._leave()

    def action_choose_brush(self, value: int) -> None:
        self.brush, self.status = Brush(value), None
        self.update_view()

    def action_next_brush(self, step: int) -> None:
        self.action_choose_brush(self.brush.following(step).value)

    def action_remove(self) -> None:
        cursor = self.board.move_input.cursor
        if cursor:
            self.board.move_input.point_to(cursor)
            self._paint(Brush.REMOVE, cursor)

    def action_scroll_flaws(self, pages: int) -> None:
        explanation = self.query_one("#explanation")
        explanation.scroll_relative(
            y=pages * explanation.size.height, animate=False, immediate=True
        )

    def action_other_side(self) -> None:
        self._change_to(self.arrangement.with_to_move(self.arrangement.to_move.opponent))

    def action_clear_board(self) -> None:
        self._change_to(self.arrangement.cleared())

    def action_usual_start(self) -> None:
        self._change_to(self.arrangement.at_usual_start())

    def action_take_back(self) -> None:
        self._do(self.editor.undo)

    def action_redo(self) -> None:
        self._do(self.editor.redo)

    def action_paste_position(self) -> None:
        text = _("Paste or type a position, a diagram, or a game's moves.")
        self.ask(PasteDialog(_("Paste"), text, self._read), self._take)

    def action_copy_record(self) -> None:
        choices = [
            Choice(self.arrangement.line, _("One line"), "1", _("As --position takes it")),
            Choice(diagram_text(self.arrangement), _("Diagram"), "2", _("For a message or a note")),
        ]
        self.ask(ChoiceDialog(_("Copy in which form?"), choices), self._copy)

    def action_study_position(self) -> None:
        self._do(lambda: self._study(self.arrangement.game))

    def action_play_on(self) -> None:
        self._do(lambda: self._play_on(self.arrangement.game))

    def _study(self, game: Game) -> None:
        tree = Tree(game.rules, game.setup.start)
        look = BoardLook(self.board.orientation)
        self.app.open_study(StudyDocument(TreeRecord(tree), tree.root, look))
        study = self.app.study  # A guest with a game in play gets none.
        if study and study.tree is tree and tree.start != game.rules.start:
            study.save()  # Setting it up was work, even if no move follows.

    def _play_on(self, game: Game) -> None:
        if game.outcome:
            self.status = StatusMessage(_("The game is over in this position."), Tone.REFUSAL)
        else:
            ask_to_play_on(self, game)

    def _copy(self, text: str) -> None:
        self.app.copy_to_clipboard(text)
        self.say(StatusMessage(text_copied(text), Tone.SUCCESS))

    def _read(self, text: str) -> Pasted:
        return read_pasted(self.arrangement.rules, text)

    def _take(self, pasted: Pasted) -> None:
        self._change_to(pasted.arrangement)
        if pasted.notes:
            self.say(StatusMessage(join_sentences(*map(note_sentence, pasted.notes)), Tone.PLAIN))

    def _paint(self, brush: Brush, point: Point) -> None:
        self._change_to(brush.applied(self.arrangement, point))

    def _change_to(self, arrangement: Arrangement) -> None:
        self._do(partial(self.editor.change_to, arrangement))

    def _do(self, editor_command: Callable[[], None]) -> None:
        """Put the last message away, and run a command, or say why it is refused."""
        self.status = None
        try:
            editor_command()
        except StonehallError as error:
            named_by = self.arrangement.at_usual_start().game
            self.status = StatusMessage(word_as_sentence(error, named_by), Tone.REFUSAL)
        self.update_view()
