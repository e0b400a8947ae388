"""The study screen: going through the tree, and playing moves in it."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType

from core.errors import StonehallError
from core.game.tree import Node
from core.rules.actions import PASS, Action
from core.rules.notation import read_moves, split_words
from core.study.game_review import GameReview
from core.study.study import Study
from tui.i18n import N_, _
from tui.screens.sharing import ask_to_export_study, copy_moves
from tui.screens.study import questions
from tui.screens.study.exploring import ExploringScreen
from tui.screens.study.summary import summary_dialog
from tui.terminal.keymap import command
from tui.widgets.board.playable import PlayableBoard
from tui.widgets.tree_list import TreeList
from tui.wording.errors import word_as_sentence
from tui.wording.status_message import StatusMessage, Tone

_LONGEST_MOVE = 14  # Characters, as the board takes them.
_WALKING = ("up_or_down", "aside", "start", "end", "find", "transposition")


class StudyScreen(ExploringScreen):
    """The arrows walk the tree, unless the cursor is out, or a point is being asked for."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", N_("Back"), tooltip=N_("Leave the study, or what is open in it")),
        # It comes after Back, which a narrow footer is to keep.
        command("explorer", N_("Explorer"), N_("Show what was played here, or hide it"), show=True),
        command("pass_move", N_("Pass"), N_("Make no move")),
        command("find", N_("Find"), N_("Search the comments")),
        command("transposition", N_("Transposition"), N_("Go to another line with this position")),
        command("play_on", N_("Play on"), N_("Begin a new game at this position"), show=True),
        command("practise", N_("Practise"), N_("Practise this study's lines from memory")),
        command("editor", N_("Editor"), N_("Set up a position, beginning with this one")),
        command("export", N_("Export"), N_("Give the study out as a file")),
        command("copy_record", N_("Copy moves"), N_("Put those up to here on the clipboard")),
        Binding(
            "left",
            "step(-1)",
            show=False,
            key_display="← →",
            tooltip=N_("Step; the wheel does too"),
        ),
        Binding("pageup", "step(-1)", show=False),
        Binding("right,pagedown", "step(1)", show=False),
        Binding(
            "up",
            "up_or_down(-1)",
            show=False,
            key_display="↑ ↓",
            tooltip=N_("Go from variation to variation"),
        ),
        Binding("down", "up_or_down(1)", show=False),
        Binding("shift+up", "aside(-1)", show=False),
        Binding("shift+down", "aside(1)", show=False),
        Binding("home", "start", show=False, tooltip=N_("Go to the start")),
        Binding("end", "end", show=False, tooltip=N_("Go to the end of this line")),
    ]

    def __init__(
        self,
        study: Study,
        game_review: GameReview | None,
        leave: Callable[[], None],
        status: StatusMessage | None,
    ) -> None:
        super().__init__(study, game_review, leave, status)
        self._last_search = ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "pass_move":
            return not self.pen and self.asked.position.allows(PASS)
        if action == "step":
            return not self.is_asking
        return not self.quiz if action in _WALKING else super().check_action(action, parameters)

    def on_playable_board_input_changed(self) -> None:
        if self.game_review and self.game_review.attempt:
            self.game_review.take_back_attempt()  # A wrong answer gives way to the next try.
        if self.pointed_row is not None:
            self.put_pointer_away()  # Enter is to play what is typed, and the board shows that.
        if self.preview and self.board.move_input.text:
            self.leave_preview()
            self.update_view()
        elif self.asked.position.instruction:
            self.update_view()  # A decision's button may have been chosen.
        else:
            self.update_cursor()

    def on_playable_board_submitted(self, event: PlayableBoard.Submitted) -> None:
        if event.action:
            self._choose(event.action)
        elif self.preview:
            self.action_add_line()
        elif self.pointed_row is not None:
            self.choose_row(self.pointed_row)
        elif self.quiz and not self.is_asking:
            self.action_next_question()
        else:
            self.board.action_jump(1)

    def on_playable_board_unreadable(self, event: PlayableBoard.Unreadable) -> None:
        self.say(StatusMessage(word_as_sentence(event.error, self.shown), Tone.REFUSAL))

    def on_playable_board_clicked(self, event: PlayableBoard.Clicked) -> None:
        # A second tap takes a mark off again, so that needs no aiming.
        must_confirm = not self.pen and self.needs_aiming(event.point)
        if not self.aims_at(event.point, must_confirm=must_confirm):
            self._choose(self.asked.position.action_at(event.point))

    def on_paste(self, event: events.Paste) -> None:
        """Play pasted moves from here if they fit, or else open the paste as a record."""
        text, game = event.text.strip(), self.study.game
        is_one_move = len(text) <= _LONGEST_MOVE and len(split_words(game.rules.grid, text)) < 2
        if self.quiz or self.pen or is_one_move:
            return  # The board has taken it as a typed move.
        try:
            actions = [action for action, _after in read_moves(game.rules, text, game.position)]
        except StonehallError:
            self.app.to_library(text)
        else:
            self.do(partial(self.study.play, *actions), Tone.REFUSAL)

    def on_tree_list_clicked(self, event: TreeList.Clicked) -> None:
        if event.node is self.study.node:
            self.do(self.tree_list.toggle_fold)
        else:
            self._go_to(event.node)

    async def on_mouse_scroll_up(self) -> None:
        await self.run_action("step(-1)")

    async def on_mouse_scroll_down(self) -> None:
        await self.run_action("step(1)")

    def action_step(self, by: int) -> None:
        if self.preview:
            self.do(partial(self.preview.step, by))
        elif self.game_review and self.quiz:
            self.do(partial(self.game_review.step_along_answer, by))
        else:
            self.do(partial(self.study.step, by))

    def action_up_or_down(self, by: int) -> None:
        if self.is_exploring and not self.preview:
            self.move_pointer(by)
        else:
            self.action_aside(by)

    def action_aside(self, by: int) -> None:
        def step_aside() -> None:
            if not self.study.step_aside(by):
                self.status = StatusMessage(_("No move up to here has a variation."), Tone.PLAIN)

        if self.preview:
            self.action_preview(by)
        else:
            self.do(step_aside)

    def action_start(self) -> None:
        self._go_to(self.study.tree.root)

    def action_end(self) -> None:
        self._go_to(self.study.node.end())

    def action_find(self) -> None:
        def search(text: str) -> list[Node]:
            self._last_search = text
            return self.study.find(text)

        def list_them(found: list[Node]) -> None:
            self.ask(questions.found_dialog(self.study, found, self._last_search), self._go_to)

        self.ask(questions.search_dialog(search, self._last_search), list_them)

    def action_summary(self) -> None:
        assert self.game_review  # `check_action` offers it only in a review.
        dialog = summary_dialog(self.app, self.game_review, self.go_to_position, self.come_back)
        self.ask(dialog, self.do)

    def action_transposition(self) -> None:
        self.do(self.study.go_to_transposition)

    def action_back(self) -> None:
        if self.pen:
            self.pen = None
            self.do()
        elif self.board.move_input.text:
            self.do()
        elif self.preview or self.live.forced_win:
            self.do(self.leave_preview)
        elif self.pointed_row is not None:
            self.put_pointer_away()
        elif self.game_review and self.quiz:
            self.do(partial(self.game_review.go_to, self.quiz.at))
        else:
            self.leave()

    def action_pass_move(self) -> None:
        self._choose(PASS)

    def action_decide(self, index: int) -> None:
        decisions = self.asked.position.decisions
        if index < len(decisions):
            self._choose(decisions[index])

    def action_play_on(self) -> None:
        if self.shown.position.outcome:
            text = _("The game is over here. Step back first, with ←.")
            self.say(StatusMessage(text, Tone.REFUSAL))
        else:
            questions.ask_to_play_on(self, self.shown)

    def action_practise(self) -> None:
        self.app.practise_study(self.study.document)

    def action_editor(self) -> None:
        self.app.open_editor(self.shown.rules, self.shown.position)

    def action_export(self) -> None:
        ask_to_export_study(self, self.study.document)

    def action_copy_record(self) -> None:
        copy_moves(self, self.shown)

    def _go_to(self, node: Node) -> None:
        self.do(partial(self.study.go_to, node))

    def _choose(self, action: Action) -> None:
        """Mark the action's point, answer the retry with it, or play it in the tree."""
        game_review = self.game_review
        if self.pen:
            if action.point:
                self.mark_point(self.pen, action.point)
        elif self.preview and self.preview.at:
            self.do(self.leave_preview)  # The board has not shown the position to move in.
        elif game_review and game_review.quiz:
            self.do(partial(game_review.answer, action), Tone.REFUSAL)
        elif game_review and action == game_review.better_move and self._is_starred(action):
            self.do(game_review.play_better)
        else:
            self.do(partial(self.study.play, action), Tone.REFUSAL)

    def _is_starred(self, action: Action) -> bool:
        is_hinted = action.point is not None and self.board.cells[action.point].hinted
        return is_hinted and not self.live.forced_win  # Its stars are defences.
