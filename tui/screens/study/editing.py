"""The study screen's commands that change the tree, or how it is shown."""

from functools import partial
from typing import ClassVar

from textual.binding import BindingType

from core.errors import StonehallError
from core.game.tree import Judgement
from core.rules.grid import Point
from core.rules.symmetry import HALF_TURN, MIRROR, QUARTER_TURN
from tui.dialogs.prompt import PromptDialog
from tui.i18n import N_, _, ngettext
from tui.screens.study import questions
from tui.screens.study.marking import Pen, Tool, mark_for, pen_dialog
from tui.screens.study.reviewing import ReviewingScreen
from tui.terminal.keymap import command
from tui.wording.errors import word_as_sentence
from tui.wording.status_message import StatusMessage, Tone

_BINDINGS = [
    command("comment", N_("Comment"), N_("Write on this move"), show=True),
    command("judge", N_("Judge"), N_("Give this move a sign such as ! or ?")),
    command("mark", N_("Mark points"), N_("Put shapes and labels on the board")),
    command("promote", N_("Promote"), N_("Make this variation the first")),
    command("delete", N_("Delete"), N_("Delete this move, and all after it")),
    command("take_back", N_("Undo edit"), N_("Undo the last edit")),
    command("redo", N_("Redo"), N_("Make an edit again that was undone")),
    command("fold", N_("Fold"), N_("Hide these variations, or show them")),
    command("title", N_("Title"), N_("Name the study")),
    command("turn", N_("Turn"), N_("Turn the board clockwise")),
    command("mirror", N_("Mirror"), N_("Exchange the board's left and right")),
    command("number_from", N_("Numbers"), N_("Number the stones, from the start or from here")),
]
_ACTIONS = {binding.action for binding in _BINDINGS}


class EditingScreen(ReviewingScreen):
    BINDINGS: ClassVar[list[BindingType]] = [*_BINDINGS]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in _ACTIONS:
            return not self.quiz
        return super().check_action(action, parameters)

    def action_comment(self) -> None:
        from tui.dialogs.text_editor import TextEditorDialog

        self.say(None)
        title = _("Comment on {move}").format(move=questions.word_node(self.study))
        width = self.size.width - (0 if self.has_class("stacked") else self.board.region.right)
        comment, keep = self.study.node.comment, self.study.comment_writer()
        self.app.push_screen(TextEditorDialog(title, comment, keep, width))

    def action_judge(self) -> None:
        node = self.study.node  # A shared board may move on under the dialog.

        def judge(sign: str) -> None:
            self.do(partial(self.study.set_judgement, Judgement(sign) if sign else None, node))

        if node.parent:
            self.ask(questions.judgement_dialog(self.study), judge)
        else:
            judge("")  # It is refused, with the reason.

    def action_mark(self) -> None:
        def take(pen: Pen) -> None:
            self.pen, self.status = pen, None
            self.update_view()

        self.ask(pen_dialog(), take)

    def mark_point(self, pen: Pen, point: Point) -> None:
        node = self.study.node
        if pen is Tool.TEXT:
            title = _("Label for {point}").format(point=self.study.tree.rules.grid.name(point))
            text = _("The board shows as much of it as there is room for.")
            label = partial(self.study.set_mark, point, node=node)
            self.app.push_screen(PromptDialog(title, text, label, node.labels.get(point, "")))
            return
        try:
            self.study.set_mark(point, mark_for(pen, node, point))
        except StonehallError as error:
            self.say(StatusMessage(word_as_sentence(error), Tone.REFUSAL))

    def action_promote(self) -> None:
        self.do(self.study.promote)

    def action_delete(self) -> None:
        def delete() -> None:
            count = self.study.delete()
            text = ngettext(
                "{count} move deleted. To bring it back, use {key}.",
                "{count} moves deleted. To bring them back, use {key}.",
                count,
            )
            text = text.format(count=count, key=self.preferences.key_or_menu("take_back"))
            self.status = StatusMessage(text, Tone.PLAIN)

        self.do(delete)

    def action_take_back(self) -> None:
        self.do(self.study.undo)

    def action_redo(self) -> None:
        self.do(self.study.redo)

    def action_fold(self) -> None:
        def fold() -> None:
            if not self.tree_list.toggle_fold():
                self.status = StatusMessage(_("This move has no variations."), Tone.PLAIN)

        self.do(fold)

    def action_title(self) -> None:
        text, title = _("The study's name in the library."), self.study.document.record.title
        self.app.push_screen(PromptDialog(_("Title"), text, self.study.set_title, title))

    def action_turn(self) -> None:
        grid = self.study.tree.rules.grid
        self.do(partial(self.study.turn, QUARTER_TURN if grid.width == grid.height else HALF_TURN))

    def action_mirror(self) -> None:
        self.do(partial(self.study.turn, MIRROR))

    def action_number_from(self) -> None:
        def number(choice: questions.Numbering) -> None:
            self.do(partial(self.study.number_after, choice.moves))

        self.ask(questions.numbers_dialog(self.study), number)
