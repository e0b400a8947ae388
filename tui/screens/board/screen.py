"""The board screen. It shows a table's state, and turns keys and clicks into its commands."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Size, clamp

from core.game.game import Game
from core.game.setup import Mode
from core.rules.actions import Action, UnreadableText
from core.rules.grid import Point
from core.storage.settings.settings import Settings
from core.table.events import Event, Notice, TableState, Tone
from core.table.table import Table
from tui import wording
from tui.screens.board.aim import Aim
from tui.screens.board.commands import BoardCommands
from tui.screens.board.picture import add_live_marks, still_cells
from tui.screens.board.status import standing_notice, status_rows
from tui.screens.navigator import Navigator
from tui.screens.page import Page
from tui.terminal import palette
from tui.terminal.repeats import Press
from tui.widgets.board.flipping import Flipping
from tui.widgets.board.surfaces import PAINTERS
from tui.widgets.board.view import BoardView
from tui.widgets.commands import Command, buttons
from tui.widgets.move_list import move_rows
from tui.widgets.players import player_rows, score_bar
from tui.widgets.rows import Row, Sketch, Span

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
#: All that is not board: the narrowest panel and its margin; header, message and footer.
_AROUND_BOARD = Size(30, 4)
_WIDEST_PANEL, _LOWEST_PANEL = 40, 17
_CLOCK_SECONDS = 0.2  # How often a clock is looked at. It is painted only when its face changes.


class BoardScreen(Page):
    def __init__(
        self,
        go: Navigator,
        table: Table,
        *,
        settings: Settings,
        notice: Notice | None,
        ascii_only: bool,
    ) -> None:
        super().__init__(go, notice, ascii_only)
        self._table, self._state, self._settings = table, table.state, settings
        self._numbers = settings.switch("display.numbers")
        self._aim = Aim(self._game.rules.grid)
        self._commands = BoardCommands(self.app, go, table, self.say)
        self._flipping = Flipping(self, self._paint)
        #: How many entries of the history are shown, while that is not all of them.
        self._looking_at: int | None = None
        self._hovered: Point | None = None
        self._still = still_cells(self._shown, self._state, self._numbers)
        self._players = Sketch(self._player_rows, id="players")
        self._prompt = Sketch(self._prompt_rows, id="prompt")
        self._buttons = Sketch(self._button_rows, id="buttons")
        self._board = BoardView(
            self._game.rules,
            self._still,
            ascii_only=ascii_only,
            on_choose=self._click,
            on_hover=self._hover,
        )

    @property
    def _game(self) -> Game:
        return self._state.game

    @property
    def _shown(self) -> Game:
        return self._game if self._looking_at is None else self._game.rewound_to(self._looking_at)

    def heading(self) -> str:
        game = self._game
        parts = game.rules.title, wording.matchup(game.setup), wording.variant(game.rules)
        return "   ".join(filter(None, (*parts, self._shown.position.caption)))

    def alert(self) -> str:
        return "TAKEN OVER" if self._state.taken_over else "NOT SAVED" * bool(self._state.unsaved)

    def message(self) -> Notice | None:
        if notice := self.notice:
            return replace(notice, text=wording.in_looks(self._game, notice.text))
        return standing_notice(self._state)

    def explanation(self) -> tuple[str, ...]:
        rules = self._game.rules
        return (*rules.explanation, PAINTERS[rules.surface].legend)

    def body(self) -> ComposeResult:
        with Horizontal(id="body"):
            yield self._board
            with Vertical(id="panel"):
                yield self._players
                yield Sketch(self._status_rows, id="status")
                yield Sketch(self._move_rows, id="moves")
                yield self._prompt
                yield self._buttons
                yield self.side_message

    def on_mount(self) -> None:
        if self._game.setup.clock:
            self.set_interval(_CLOCK_SECONDS, self._players.redraw)

    def arrange_for(self, size: Size) -> None:
        board = self._board.fit(size - _AROUND_BOARD)
        rows = size.height - _AROUND_BOARD.height
        spare_rows = rows - max(board.height, _LOWEST_PANEL)
        # A board that needs the rows of the message line sends it into the panel.
        self.put_message_aside(aside := board.height > rows)
        if aside:
            rows += 2
            board = self._board.fit(Size(size.width - _AROUND_BOARD.width, rows))
        self.query_one("#body").styles.padding = (int(spare_rows >= 1), 0, 0, 0)
        # Its height is fixed, so that a message never moves the board from under the mouse.
        self.query_one("Page > MessageLine").styles.height = 3 if spare_rows >= 2 else 2
        panel = self.query_one("#panel").styles
        panel.width = clamp(size.width - board.width - 4, 1, _WIDEST_PANEL)
        panel.height = min(max(board.height - 1, _LOWEST_PANEL), max(rows, 1))

    def hear(self, event: Event) -> None:
        """The table's listener."""
        if isinstance(event, Notice):
            self.say(event)
            return
        before, self._state = self._state, event
        self._commands = BoardCommands(self.app, self.go, self._table, self.say)
        if event.game is not before.game:
            self._game_changed(before)
        if event.taken_over or (event.unsaved and not before.unsaved):
            self.notice = None
        self._show()

    def own_commands(self) -> list[Command]:
        if not PAINTERS[self._game.rules.surface].numbers_stones:
            return self._commands.all
        numbers = Command("ctrl+u", "Numbers", self._toggle_numbers, "Number the stones, or do not")
        return [*self._commands.all, numbers]

    def other_keys(self) -> list[tuple[str, str]]:
        return [
            (self._example_move(), "Play a move by its name; a click does too"),
            ("← → ↑ ↓ Tab", "Move the cursor; Tab jumps between legal moves"),
            ("Enter Space", "Play at the cursor"),
            ("PgUp PgDn", "Look back without undoing; the wheel does too"),
        ]

    def _example_move(self) -> str:
        return wording.typed_move(self._game.rules.grid, self._game.setup.start.legal_points)

    def acts_on(self, press: Press) -> bool:
        aims = press.steers or press.text.isalnum()
        return not aims or self._game.setup.mode is Mode.COMPUTERS

    def press_other(self, press: Press) -> None:
        if press.key in ("pageup", "pagedown"):
            self._look(-1 if press.key == "pageup" else 1)
        elif press.key == "home":
            self._look_at(0)
        elif self._looking_at is not None and press.key in ("escape", "end", "enter", "space"):
            self._look_at(len(self._game.history))
        elif self._game.setup.mode is Mode.COMPUTERS and not self._game.outcome:
            # Esc may be the first byte of an arrow, whose rest then makes the move.
            if not press.repeated and press.key != "escape":
                self._step()
        elif press.key in ("enter", "space"):
            if not press.repeated:
                self._place()
        else:
            self._take_aim(press)

    def on_mouse_scroll_up(self) -> None:
        self._look(-1)

    def on_mouse_scroll_down(self) -> None:
        self._look(1)

    def _take_aim(self, press: Press) -> None:
        position = self._game.position
        if press.key in _ARROWS and not position.legal_points:
            self._aim.jump(position, sum(_ARROWS[press.key]))
        elif press.key in _ARROWS:
            self._aim.move(*_ARROWS[press.key])
        elif press.key in ("tab", "shift+tab"):
            self._aim.jump(position, 1 if press.key == "tab" else -1)
        elif press.key == "backspace":
            self._aim.replace_typed(self._aim.typed[:-1])
        elif press.key == "escape":
            self._aim.replace_typed("")
        elif press.key == "paste":
            self._aim.replace_typed(press.text)
        elif press.text.isalnum() or press.text == ":":
            self._aim.type(press.text, position)
        else:
            return
        if self._looking_at is not None:
            self._look_at(len(self._game.history))
        if self._aim.typed_a_whole_move and not press.repeated:
            self._place()
        self._paint()
        self._prompt.redraw()
        if position.decisions:
            self._buttons.redraw()

    def _place(self) -> None:
        try:
            action = self._aim.take(self._game.position)
        except UnreadableText as error:
            self.say(Notice(f"{error}. For the keys, press ?.", Tone.REFUSAL))
            return
        if action is None and not (self._state.stalled or self._game.outcome):
            self._aim.jump(self._game.position, 1)
            self._show()
        else:
            self._play(action)

    def _click(self, point: Point) -> None:
        if self._looking_at is not None:
            self._look_at(len(self._game.history))
        elif self._game.setup.mode is Mode.COMPUTERS:
            self._step()
        elif self._settings.switch("play.confirm_click") and self._aim.cursor != point:
            self._aim.point_to(point)
            self.notice = Notice("Click there again to play it.", Tone.PLAIN)
            self._show()
        else:
            self._aim.point_to(point, visible=False)
            self._play(self._game.position.action_at(point))

    def _play(self, action: Action | None) -> None:
        self.notice = None
        if self._state.stalled:
            self._table.step()
        elif action:
            self._table.play(action)
        self._show()

    def _step(self) -> None:
        self.notice = None
        self._look_at(len(self._game.history))
        self._table.step()

    def _toggle_numbers(self) -> None:
        self._numbers = not self._numbers
        self._show()

    def _hover(self, point: Point | None) -> None:
        if point != self._hovered:
            self._hovered = point
            self._paint()

    def _look(self, step: int) -> None:
        self._look_at(len(self._shown.history) + step)

    def _look_at(self, length: int) -> None:
        self._looking_at = max(length, 0) if max(length, 0) < len(self._game.history) else None
        self._flipping.stop()
        self._show()

    def _game_changed(self, before: TableState) -> None:
        """A move that nobody asked for takes neither a message nor a look back from the user."""
        went_on = len(self._game.history) > len(before.game.history)
        unasked = went_on and before.thinking and not self._game.outcome
        if not unasked:
            self._looking_at = None
            self._aim.hide()
        if self.notice and (self.notice.tone is Tone.REFUSAL or not unasked):
            self.notice = None
        self._flipping.stop()
        moved = went_on and self._game.position is not before.game.position
        if moved and self._settings.switch("display.animation") and self._looking_at is None:
            self._flipping.start()

    def _show(self) -> None:
        self._still = still_cells(self._shown, self._state, self._numbers)
        self._paint()
        self.redraw()

    def _paint(self) -> None:
        cells = self._flipping.dress(self._still)
        if self._looking_at is None:
            add_live_marks(cells, self._state, self._aim.cursor, self._hovered)
        self._board.show(self._game.rules, cells)

    def _player_rows(self, width: int, height: int) -> list[Row]:
        game = self._shown
        return [
            *player_rows(game, self._state.time_left, width, self.ascii_only),
            score_bar(game.position, width),
        ]

    def _status_rows(self, width: int, height: int) -> list[Row]:
        return status_rows(self._state, self._looking_at, width)

    def _move_rows(self, width: int, height: int) -> list[Row]:
        return move_rows(self._game, len(self._shown.history), width, height, self._look_at)

    def _button_rows(self, width: int, height: int) -> list[Row]:
        words = [decision.word for decision in self._game.position.decisions]
        aimed_at = self._aim.typed in words and self._game.player_to_move.is_person
        return buttons(
            self._commands.buttons, width, words.index(self._aim.typed) if aimed_at else None
        )

    def _prompt_rows(self, width: int, height: int) -> list[Row]:
        if self._game.outcome or self._game.setup.mode is Mode.COMPUTERS:
            return [[Span(" PgUp and PgDn look back", palette.QUIET)]]
        return [[Span(" Move: ", palette.QUIET), Span(self._aim.text.ljust(4), palette.FOCUS)]]
