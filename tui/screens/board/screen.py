"""The board screen. It lays out and shows a table's state."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Size, clamp

from core.game.game import Game
from core.game.setup import Mode
from core.storage.settings.settings import Settings
from core.table.events import Event, Notice, TableState, Tone
from core.table.table import Table
from tui import wording
from tui.screens.board.commands import BoardCommands
from tui.screens.board.controls import Controls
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
        self._controls = Controls(table, self, confirm_click=settings.switch("play.confirm_click"))
        self._commands = BoardCommands(self.app, go, table, self.say)
        self._flipping = Flipping(self, self._paint)
        self._still = still_cells(self._shown, self._state, self._numbers)
        self._players = Sketch(self._player_rows, id="players")
        self._prompt = Sketch(self._prompt_rows, id="prompt")
        self._buttons = Sketch(self._button_rows, id="buttons")
        self._board = BoardView(
            self._game.rules,
            self._still,
            ascii_only=ascii_only,
            on_choose=self._controls.click,
            on_choose_again=self._controls.click_again,
            on_hover=self._controls.hover,
        )

    @property
    def _game(self) -> Game:
        return self._state.game

    @property
    def _shown(self) -> Game:
        return self._controls.shown

    def heading(self) -> str:
        game = self._game
        parts = (
            game.rules.title,
            wording.matchup(game.setup),
            wording.variant(game.rules, self._shown.position.caption),
        )
        return "   ".join(filter(None, parts))

    def alert(self) -> str:
        return "TAKEN OVER" if self._state.taken_over else "NOT SAVED" * bool(self._state.unsaved)

    def message(self) -> Notice | None:
        if notice := self.notice:
            return replace(notice, text=wording.in_looks(self._game, wording.sentence(notice.text)))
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
        self.show()

    def own_commands(self) -> list[Command]:
        if not PAINTERS[self._game.rules.surface].numbers_stones:
            return self._commands.all
        numbers = Command("ctrl+u", "Numbers", self._toggle_numbers, "Number the stones, or do not")
        return [*self._commands.all, numbers]

    def other_keys(self) -> list[tuple[str, str]]:
        example = wording.typed_move(self._game.rules.grid, self._game.setup.start.legal_points)
        return [
            (example, "Play a move by its name; a click does too"),
            ("← → ↑ ↓ Tab", "Move the cursor; Tab jumps between legal moves"),
            ("Enter Space", "Play at the cursor"),
            ("PgUp PgDn", "Look back without undoing; the wheel does too"),
        ]

    def acts_on(self, press: Press) -> bool:
        return self._controls.acts_on(press)

    def press_other(self, press: Press) -> None:
        self._controls.press(press)

    def on_mouse_scroll_up(self) -> None:
        self._controls.look(-1)

    def on_mouse_scroll_down(self) -> None:
        self._controls.look(1)

    def _toggle_numbers(self) -> None:
        self._numbers = not self._numbers
        self.show()

    def _game_changed(self, before: TableState) -> None:
        """A move that nobody asked for takes neither a message nor a look back from the user."""
        went_on = len(self._game.history) > len(before.game.history)
        unasked = went_on and before.thinking and not self._game.outcome
        if not unasked:
            self._controls.looking_at = None
            self._controls.aim.hide()
        if self.notice and (self.notice.tone is Tone.REFUSAL or not unasked):
            self.notice = None
        self._flipping.stop()
        moved = went_on and self._game.position is not before.game.position
        if (
            moved
            and self._settings.switch("display.animation")
            and self._controls.looking_at is None
        ):
            self._flipping.start()

    def show(self) -> None:
        self._still = still_cells(self._shown, self._state, self._numbers)
        self._paint()
        self.redraw()

    def show_aim(self) -> None:
        self._paint()
        self._prompt.redraw()
        if self._game.position.decisions:
            self._buttons.redraw()

    def _paint(self) -> None:
        controls, cells = self._controls, dict(self._still)
        if controls.looking_at is None:
            cells = self._flipping.dress(cells)
            add_live_marks(cells, self._state, controls.aim.cursor, controls.hovered)
        self._board.show(self._game.rules, cells)

    def _player_rows(self, width: int, height: int) -> list[Row]:
        game = self._shown
        return [
            *player_rows(game, self._state.time_left, width, self.ascii_only),
            score_bar(game.position, width),
        ]

    def _status_rows(self, width: int, height: int) -> list[Row]:
        return status_rows(self._state, self._controls.looking_at, width)

    def _move_rows(self, width: int, height: int) -> list[Row]:
        return move_rows(
            self._game, len(self._shown.history), width, height, self._controls.look_at
        )

    def _button_rows(self, width: int, height: int) -> list[Row]:
        words = [decision.word for decision in self._game.position.decisions]
        aimed_at = self._controls.aim.typed in words and self._game.player_to_move.is_person
        return buttons(
            self._commands.buttons,
            width,
            words.index(self._controls.aim.typed) if aimed_at else None,
        )

    def _prompt_rows(self, width: int, height: int) -> list[Row]:
        if self._game.outcome or self._game.setup.mode is Mode.COMPUTERS:
            return [[Span(" PgUp and PgDn look back", palette.QUIET)]]
        return [
            [Span(" Move: ", palette.QUIET), Span(self._controls.aim.text.ljust(4), palette.FOCUS)]
        ]
