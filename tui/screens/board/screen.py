"""The board screen. It lays out and shows a table's state."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.timer import Timer

from core.game.game import Game
from core.game.setup import Mode
from core.players.catalogue import has_engine
from core.table.any_table import AnyTable
from core.table.events import Event, TableState
from tui.preferences import Preferences
from tui.screens.board.advice import advice_rows, advice_texts
from tui.screens.board.commands import BoardCommands
from tui.screens.board.controls import Controls
from tui.screens.board.music import music_button, music_commands
from tui.screens.board.page import BoardPage
from tui.screens.board.picture import add_live_marks, still_cells
from tui.screens.board.status import standing_notice, status_rows
from tui.screens.navigator import Navigator
from tui.terminal import palette
from tui.terminal.repeats import Press
from tui.widgets.board.flip_animation import FlipAnimation
from tui.widgets.board.surfaces import PAINTERS
from tui.widgets.board.view import BoardView
from tui.widgets.commands import Command, buttons
from tui.widgets.move_list import move_rows
from tui.widgets.players import player_rows, score_bar
from tui.widgets.rows import Row, Sketch, Span, fitted
from tui.wording.moves import word_example_keys
from tui.wording.notices import word_notice
from tui.wording.options import word_variant
from tui.wording.players import word_matchup
from tui.wording.rules import explain_rules
from tui.wording.status_message import StatusMessage, Tone
from tui.wording.times import clock_face
from tui.wording.turns import word_warning

_CLOCK_SECONDS = 0.2  # How often a clock is looked at. It is painted only when its face changes.


class BoardScreen(BoardPage):
    def __init__(
        self, go: Navigator, preferences: Preferences, table: AnyTable, notice: StatusMessage | None
    ) -> None:
        super().__init__(go, preferences, notice)
        self._table, self._state, settings = table, table.state, preferences.settings
        self._numbers = settings.switch("display.numbers")
        self._with_line = settings.switch("display.line")
        confirm_click = settings.switch("play.confirm_click")
        self._controls = Controls(table, self, self.keys, confirm_click=confirm_click)
        self._commands = BoardCommands(self.app, go, self.keys, table, self.say)
        self._flipping = FlipAnimation(self, self._paint)
        self._still = still_cells(self._shown, self._state, self._numbers, self._warns)
        self._ticker: Timer | None = None
        self._face = ""
        self._players = Sketch(self._player_rows, id="players")
        self._prompt = Sketch(self._prompt_rows, id="prompt")
        self._buttons = Sketch(self._button_rows, id="buttons")
        self._board = BoardView(
            self._game.rules,
            self._still,
            self.look,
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

    @property
    def _is_live(self) -> bool:
        return self._controls.looking_at is None and not self._game.outcome

    @property
    def _warns(self) -> bool:
        return (
            self.preferences.settings.switch("display.warnings") and not self._state.remote_status
        )

    def heading(self) -> str:
        game, remote_status = self._game, self._state.remote_status
        parts = (
            game.rules.title,
            word_matchup(game.setup),
            word_variant(
                game.rules, self._shown.opening_name if self.has_class("compact") else None
            ),
            remote_status and remote_status.watchers and f"{remote_status.watchers} watching",
        )
        return "   ".join(it for it in parts if it)

    def alert(self) -> str:
        return "TAKEN OVER" if self._state.taken_over else "NOT SAVED" * bool(self._state.unsaved)

    def corner(self, room: int) -> Row:
        return music_button(self.preferences, room)

    def message(self) -> StatusMessage | None:
        if self.notice:
            return self.notice
        compact = self.has_class("compact")
        advice = advice_texts(self._state, self._with_line) if compact and self._is_live else []
        warning = word_warning(self._game) if self._warns and self._is_live else ""
        return standing_notice(self._state, self.keys, ". ".join(advice), warning, compact=compact)

    def explanation(self) -> tuple[str, ...]:
        rules = self._game.rules
        return (*explain_rules(rules), PAINTERS[rules.surface].legend)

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
        self._ticker = self.set_interval(_CLOCK_SECONDS, self._tick, pause=not self._ticks)

    @property
    def _counts_down(self) -> bool:
        return bool(self._state.remote_status and self._state.remote_status.loses_at)

    @property
    def _ticks(self) -> bool:
        return bool(self._game.setup.clock) or self._counts_down

    def _tick(self) -> None:
        seconds = self._state.time_left(self._game.seat_to_move)
        if self._counts_down:
            self.redraw()
        elif self._game.setup.clock and (face := clock_face(seconds)) != self._face:
            self._face = face
            self._players.redraw()

    def show_preferences(self) -> None:
        self.show()

    def hear(self, event: Event) -> None:
        """The table's listener."""
        if not isinstance(event, TableState):
            self.say(word_notice(event, self._game))
            return
        before, self._state = self._state, event
        self._commands = BoardCommands(self.app, self.go, self.keys, self._table, self.say)
        self._face = ""
        if event.game is not before.game:
            self._game_changed(before)
        if event.taken_over or (event.unsaved and not before.unsaved) or _has_news(before, event):
            self.notice = None
        if self._ticker:
            self._ticker.resume() if self._ticks else self._ticker.pause()
        self.show()

    def own_commands(self) -> list[Command]:
        commands = [*self._commands.all, *music_commands(self.preferences)]
        if PAINTERS[self._game.rules.surface].numbers_stones:
            what = "Number the stones, or do not"
            commands.append(Command(self.keys["numbers"], "Numbers", self._toggle_numbers, what))
        if has_engine(self._game.rules) and not self._state.remote_status:
            what = "Show or hide the engine's line"
            commands.append(Command(self.keys["line"], "Line", self._toggle_line, what))
        return commands

    def takes_as_text(self, press: Press) -> bool:
        return self._controls.is_spelling(press)

    def other_keys(self) -> list[tuple[str, str]]:
        example = word_example_keys(self._game.rules.grid, self._game.setup.start.legal_points)
        return [
            (example, "Play a move by its name; a click does too"),
            ("← → ↑ ↓ Tab", "Move the cursor; Tab jumps between legal moves"),
            ("Enter Space", "Play at the cursor"),
            ("PgUp PgDn", "Look back without undoing; the wheel does too"),
        ]

    def acts_on(self, press: Press) -> bool:
        return self._controls.acts_on(press) or bool(press.text and self.command_for(press))

    def press_other(self, press: Press) -> None:
        self._controls.press(press)

    def on_mouse_scroll_up(self) -> None:
        self._controls.look(-1)

    def on_mouse_scroll_down(self) -> None:
        self._controls.look(1)

    def _toggle_numbers(self) -> None:
        self._numbers = not self._numbers
        self.show()

    def _toggle_line(self) -> None:
        self._with_line = not self._with_line
        text = "The engine's depth and line are shown whenever it has one."
        nothing_yet = self._with_line and not advice_texts(self._state, with_line=True)
        super().say(StatusMessage(text, Tone.PLAIN) if nothing_yet else None)

    def _game_changed(self, before: TableState) -> None:
        """A move that nobody asked for takes neither a message nor a look back from the user."""
        went_on = len(self._game.history) > len(before.game.history)
        unasked = (
            went_on
            and not self._game.outcome
            and (before.thinking or before.game.player_to_move.remote)
        )
        if not unasked:
            self._controls.looking_at = None
            self._controls.aim.hide()
        if self.notice and (self.notice.tone is Tone.REFUSAL or not unasked):
            self.notice = None
        self._flipping.stop()
        moved = went_on and self._game.position is not before.game.position
        if moved and self.preferences.animation and self._controls.looking_at is None:
            self._flipping.start()

    def show(self) -> None:
        self._still = still_cells(self._shown, self._state, self._numbers, self._warns)
        self._paint()
        self.redraw()

    def say(self, notice: StatusMessage | None) -> None:
        if notice or self.notice:
            super().say(notice)

    def show_aim(self) -> None:
        self._paint()
        self._prompt.redraw()
        if self._game.position.decisions:
            self._buttons.redraw()

    def _paint(self) -> None:
        controls, cells = self._controls, dict(self._still)
        if controls.looking_at is None:
            cells = self._flipping.apply_to(cells)
            add_live_marks(cells, self._state, controls.aim.cursor, controls.hovered)
        self._board.show(self._game.rules, cells, self.look)

    def _player_rows(self, width: int, height: int) -> list[Row]:
        game = self._shown
        return [
            *player_rows(game, self._state.time_left, width, self.look),
            score_bar(game.position, width, self.look),
        ]

    def _status_rows(self, width: int, height: int) -> list[Row]:
        compact = self.has_class("compact")
        rows = status_rows(self._state, self._controls.looking_at, width, compact)
        if self._is_live and not compact:
            rows += advice_rows(self._state, self._with_line, width)
        return rows

    def _move_rows(self, width: int, height: int) -> list[Row]:
        name: list[Row] = [
            [Span(fitted(f" {it}", width), palette.QUIET)] for it in [self._shown.opening] if it
        ]
        shown, look_at = len(self._shown.history), self._controls.look_at
        return [*name, *move_rows(self._game, shown, width, height - len(name), look_at)]

    def _button_rows(self, width: int, height: int) -> list[Row]:
        words = [decision.word for decision in self._game.position.decisions]
        aimed_at = self._controls.aim.typed in words and self._game.player_to_move.is_person
        return buttons(
            self._commands.buttons,
            width,
            words.index(self._controls.aim.typed) if aimed_at else None,
        )

    def _prompt_rows(self, width: int, height: int) -> list[Row]:
        if (
            self._game.outcome
            or self._game.setup.mode is Mode.COMPUTERS
            or self._game.setup.is_watched
        ):
            return [[Span(" PgUp and PgDn look back", palette.QUIET)]]
        return [
            [Span(" Move: ", palette.QUIET), Span(self._controls.aim.text.ljust(4), palette.FOCUS)]
        ]


def _has_news(before: TableState, now: TableState) -> bool:
    """Of the other player, which an older message must not hide."""
    was, remote_status = before.remote_status, now.remote_status
    return bool(
        was and remote_status and (was.asked, was.away) != (remote_status.asked, remote_status.away)
    )
