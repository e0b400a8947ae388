"""The study screen's live analysis: its lines, their preview, and forced wins."""

from functools import cached_property, partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from core.files.confinement import is_guest
from core.game.tree import Node
from core.players.catalogue import find_analyst, is_row_game, why_no_analyst
from core.protocols.external_engine import PROTOCOLS
from core.rules.grid import Point
from core.rules.position import Colour
from core.strategies.analysis import Line
from core.strategies.forced_win import WinBy
from core.study.game_review import GameReview
from core.study.live import LiveAnalysis, Stage
from core.study.preview import LinePreview
from tui.i18n import N_, _
from tui.screens.board.advice import add_values
from tui.screens.study.editing import EditingScreen
from tui.screens.study.engine_panel import EnginePanel
from tui.screens.study.engine_questions import analyst_dialog, whose_win_dialog
from tui.terminal.keymap import command, key_name
from tui.widgets.board.cells import Cell, cells_of
from tui.widgets.buttons import ButtonSpec
from tui.wording.analysis import word_analysis_failure, word_defences, worth_showing
from tui.wording.errors import word_reason
from tui.wording.notices import word_compiling
from tui.wording.status_message import StatusMessage, Tone

_BINDINGS = [
    command("engine", N_("Engine"), N_("Turn the live analysis on or off"), show=True),
    command("preview", N_("Preview"), N_("Show the engine's next line on the board")),
    command("add_line", N_("Add line"), N_("Add the previewed line, or the best, to the study")),
    command("more_lines", N_("More lines"), N_("Have the engine show one more")),
    command("fewer_lines", N_("Fewer lines"), N_("Have the engine show one less")),
    command("win_by_fours", N_("Win by fours"), N_("Find a VCF, or the moves that stop one")),
    command("win_by_threats", N_("Win by threats"), N_("Find a VCT, or the moves that stop one")),
    command("solve", N_("Solve"), N_("Value every move, until all are exact")),
    command("analyst", N_("Analyst"), N_("Choose the engine that analyses")),
]
_LINES_IN_PLACE_OF_GRAPH = 3
_ACTIONS = {binding.action for binding in _BINDINGS}
#: Rows of the panel that the engine's lines leave to the rest, with three for the tree.
_ROWS_FOR_THE_REST, _ROWS_FOR_THE_REST_IF_COMPACT = 12, 5


class EngineScreen(EditingScreen):
    """While a line is previewed, the arrows go along it and the tree stays where it is."""

    BINDINGS: ClassVar[list[BindingType]] = [*_BINDINGS]
    DEFAULT_CSS = """
    EngineScreen {
        &.analysing.reviewed LeadGraph { display: none; }
        &.analysing.reviewed.tall LeadGraph { display: block; height: 5; }
        &.analysing.tall #comment { height: 15%; }
        &.analysing.previewing #remark { height: 3; }
        &.analysing.compact #remark { height: 1fr; }
        &.analysing.compact #players { display: none; }
    }
    """

    preview: LinePreview | None = None
    #: The line that `preview` was made of, and the node that it goes on from.
    _previewed: tuple[Line, Node] | None = None
    #: The forced win that has last been put on the board unasked.
    _announced_win: Line | None = None
    _paused_review: GameReview | None = None

    @cached_property
    def live(self) -> LiveAnalysis:
        live = self.app.new_live_analysis(self.study.tree.rules)
        live.changed = self.update_view
        return live

    @cached_property
    def _engine_panel(self) -> EnginePanel:
        return EnginePanel()

    @property
    def has_room_to_explain(self) -> bool:
        """Whether there is, with the engine's lines. In a low panel they replace the graph."""
        live = self.live
        needs_more = live.forced_win or live.solves or live.lines > _LINES_IN_PLACE_OF_GRAPH
        is_crowded = live.is_on and needs_more and not self.has_class("tall")
        return super().has_room_to_explain and not (is_crowded or self.preview)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action not in _ACTIONS:
            return super().check_action(action, parameters)
        rules = self.study.tree.rules
        match action:
            case "win_by_fours" | "win_by_threats":
                applies = is_row_game(rules)
            case "solve":
                applies = not is_row_game(rules)
            case "analyst":
                has_protocol = any(rules.name in each.games for each in PROTOCOLS.values())
                applies = has_protocol and not is_guest()
            case "engine":
                applies = True
            case _:
                applies = self.live.is_on
        return applies and self.app.has_engines and not self.quiz

    def compose_panel(self) -> ComposeResult:
        for widget in super().compose_panel():
            if widget is self.tree_list:
                yield self._engine_panel
            yield widget

    def on_unmount(self) -> None:
        self.live.turn_off()

    def help_text(self) -> list[str]:
        engine = _(
            "The engine's lines have the value for the side to move, and the depth, such as d12. "
            "An exact value says so, and has a thick bar. Click a line to preview it."
        )
        return [*super().help_text(), engine] if self.app.has_engines else super().help_text()

    def message(self) -> StatusMessage | None:
        live, win = self.live, self.live.forced_win
        if self.status or self.study.unsaved or self.pen:
            return super().message()
        failure = win.failure if win else live.failure
        if failure:
            return StatusMessage(word_analysis_failure(failure))
        if self.preview:
            text = _("Preview, move {at} of {total}. ← → step, ↑ ↓ go to the other lines.")
            if win:
                text = _("Preview, move {at} of {total}. ← → step.")
            text = text.format(at=self.preview.at, total=self.preview.length)
            return StatusMessage(
                "\n".join([text, *(word_defences(win) if win else ())]), Tone.PLAIN
            )
        if live.stage is Stage.COMPILING:
            return StatusMessage(word_compiling(), Tone.PLAIN)
        review = self._paused_review
        if review and not (review.analyst.is_done or self.study.node.comment):
            text = _("The review goes on once the engine has stopped, or is turned off.")
            return StatusMessage(text, Tone.PLAIN)
        return super().message()

    def update_body(self) -> None:
        live = self.live
        if self.quiz:
            live.turn_off()  # It would give the answer away.
        live.follow(self.study.game)
        self._update_preview()
        self._share_the_worker()
        self.set_class(live.is_on, "analysing")
        self.set_class(self.preview is not None, "previewing")
        self._engine_panel.display = live.is_on
        if live.is_on:
            rest = (
                _ROWS_FOR_THE_REST_IF_COMPACT if self.has_class("compact") else _ROWS_FOR_THE_REST
            )
            chosen = self._previewed[0] if self._previewed else None
            self._engine_panel.show(live, chosen, self.panel_height - rest)
        super().update_body()

    def board_cells(self) -> dict[Point, Cell]:
        win, analysis = self.live.forced_win, self.live.analysis
        if self.preview:
            cells = cells_of(self.preview.shown)
            for point, number in self.preview.numbers.items():
                cells[point] = cells[point]._replace(number=number)
        else:
            cells = super().board_cells()
        if win and win.defences:
            for defence in worth_showing(win.defences):
                if defence.point and not cells[defence.point].stone:
                    cells[defence.point] = cells[defence.point]._replace(hinted=True)
        elif analysis and not (win or self.preview or self.pen):
            add_values(cells, analysis)
        return cells

    def on_engine_panel_line_clicked(self, event: EnginePanel.LineClicked) -> None:
        if event.index < len(self._previewable) or self.live.forced_win:
            self.do(partial(self._show_line, 0 if self.live.forced_win else event.index))

    async def on_engine_panel_heading_clicked(self) -> None:
        await self.run_action("analyst")

    def action_engine(self) -> None:
        def switch() -> None:
            if self.live.is_on:
                self.live.turn_off()
                return
            self.live.turn_on()
            if self.live.is_busy:
                text = _("Click a line, or use '{key}', to see it on the board. The menu has more.")
                text = text.format(key=self.preferences.key_or_menu("preview"))
                self.status = StatusMessage(text, Tone.PLAIN)

        self.do(switch)

    def action_more_lines(self) -> None:
        self._set_lines(self.live.lines + 1)

    def action_fewer_lines(self) -> None:
        self._set_lines(self.live.lines - 1)

    def action_preview(self, by: int = 1) -> None:
        moves = [line.actions[0] for line in self._previewable]
        move = self._previewed[0].actions[0] if self._previewed else None
        self.do(partial(self._show_line, moves.index(move) + by if move in moves else 0))

    def action_add_line(self) -> None:
        def add() -> None:
            if not self.preview:
                self._show_line(0)
                if self.preview:
                    self.preview.at = 1
            if self.preview:
                self.preview.add_to(self.study)
                self.leave_preview()
                text = _("The line is in the study. To take it out again, use {key}.")
                text = text.format(key=self.preferences.key_or_menu("take_back"))
                self.status = StatusMessage(text, Tone.PLAIN)

        self.do(add, Tone.REFUSAL)

    def action_win_by_fours(self) -> None:
        self._ask_whose_win(WinBy.FOURS)

    def action_win_by_threats(self) -> None:
        self._ask_whose_win(WinBy.THREATS)

    def action_solve(self) -> None:
        def solve() -> None:
            self.leave_preview()
            self.live.solve()

        self.do(solve)

    def action_analyst(self) -> None:
        rules = self.study.tree.rules
        engines = [each for each in self.app.user_data.read_engines() if each.game == rules.name]

        def choose(name: str) -> None:
            analyst = find_analyst(rules, name, engines)
            refusal = why_no_analyst(analyst) if analyst else None
            if refusal:
                self.say(StatusMessage(word_reason(refusal), Tone.REFUSAL))
                return
            self.live.analyst = analyst
            self.do(self.live.turn_on)
            self.preferences.change({f"{rules.name}.analyst": name})

        self.ask(analyst_dialog(engines, self.live.analyst), choose)

    def leave_preview(self) -> None:
        """Put away a previewed line, and any question about a forced win."""
        self.preview = self._previewed = None
        self.live.forget_win()

    def _buttons(self) -> list[ButtonSpec]:
        if not self.preview:
            return super()._buttons()
        return [
            ButtonSpec(_("Add"), "add_line", key_name("enter"), primary=True),
            ButtonSpec(_("Close"), "back", key_name("escape")),
        ]

    @property
    def _previewable(self) -> tuple[Line, ...]:
        """The lines that can be previewed."""
        win, analysis = self.live.forced_win, self.live.analysis
        if win:
            return (win.search.line,) if win.search and win.search.line else ()
        return analysis.lines if analysis else ()

    def _show_line(self, index: int) -> None:
        """Preview a line as it is now. The index goes round."""
        lines, win = self._previewable, self.live.forced_win
        if not (lines and self.live.game):
            self.status = StatusMessage(_("The engine has no line here."), Tone.PLAIN)
            return
        line, self.pen = lines[index % len(lines)], None
        self.preview = LinePreview(self.live.game, line, win.attacker if win else None)
        self._previewed = line, self.study.node

    def _update_preview(self) -> None:
        """End a preview that no longer belongs to the board, and begin that of a new win."""
        has_moved = self._previewed and self._previewed[1] is not self.study.node
        if has_moved or self.pen or not self.live.is_on:
            self.preview = self._previewed = None
        if (
            self.live.forced_win
            and self._previewable
            and self._previewable[0] is not self._announced_win
        ):
            self._announced_win = self._previewable[0]
            if not (self.pen or self.board.move_input.text):
                self._show_line(0)

    def _share_the_worker(self) -> None:
        """Have a review wait while the live analysis needs the worker."""
        waiting = self.game_review if self.live.is_busy else None
        if waiting and waiting is not self._paused_review:
            waiting.pause()
        elif not waiting and self.game_review and self.game_review is self._paused_review:
            self.game_review.resume()
        self._paused_review = waiting

    def _set_lines(self, count: int) -> None:
        self.leave_preview()
        self.do(partial(self.live.set_lines, count))
        self.preferences.change({"analysis.lines": self.live.lines})

    def _ask_whose_win(self, by: WinBy) -> None:
        def find(attacker: Colour) -> None:
            self.leave_preview()
            self.do(partial(self.live.find_win, attacker, by), Tone.REFUSAL)

        assert self.live.game
        self.ask(whose_win_dialog(self.live.game, by), find)
