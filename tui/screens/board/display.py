"""The half of the board screen that shows a table's state. `screen.py` adds what the user does."""

import asyncio
from functools import partial

from textual.app import ComposeResult

from core.game.game import Game
from core.game.setup import Mode
from core.rules.grid import Point
from core.table.any_table import AnyTable
from core.table.events import Event, TableState
from tui.i18n import _, ngettext
from tui.screens.board.advice import advice_texts, hint_reason
from tui.screens.board.commands import buttons_for
from tui.screens.board.header import alert_of, music_button
from tui.screens.board.marks import add_live_marks, game_cells
from tui.screens.board.remote_status import has_remote_news
from tui.screens.board.status import default_message, status_of
from tui.screens.board_and_panel import BoardAndPanelScreen
from tui.widgets.board.cells import Cell, cells_of
from tui.widgets.board.flip_animation import FlipAnimation
from tui.widgets.board.playable import PlayableBoard
from tui.widgets.board.surfaces import PAINTERS
from tui.widgets.buttons import ActionButton, ButtonRow, ButtonSpec
from tui.widgets.move_list import MoveList
from tui.widgets.players import PlayersView
from tui.widgets.text import TextLabel, fitted, lines, plain
from tui.wording.games import word_title
from tui.wording.moves import word_example_keys, word_move
from tui.wording.notices import word_notice
from tui.wording.options import word_balanced_start, word_opening, word_variant
from tui.wording.players import word_matchup
from tui.wording.rules import explain_rules
from tui.wording.status_message import StatusMessage, Tone, lasting
from tui.wording.text import join_clauses
from tui.wording.turns import word_warning

_COUNTDOWN_SECONDS = 0.2  # How often the time of a guest who is away is looked at.
_TIMER_SLACK = 0.01  # Seconds, so that a timer never goes off just before a clock's face changes.
_PANEL_FOR_RESULT = 17  # Rows, besides any message: the card, and a few of the moves.
_PANEL_FOR_RESULT_ALONE = 15  # On a phone, its large buttons matter more than the moves.
_HEADER_WIDTH_TAKEN = 17  # Columns: the app's name, and the gaps.
_AROUND_LABEL = 3  # Columns: the padding and the margin of a button in the header.


class BoardScreenBase(BoardAndPanelScreen):
    #: Whether the result's card takes the other buttons too, besides the next steps.
    CARD_HAS_ALL_BUTTONS = False
    DEFAULT_CSS = """
    BoardScreenBase {
        #alert { width: auto; height: 1; }
        PlayersView { height: 3; }
        #headline { color: $accent; text-style: bold; }
        #headline.banner { padding-left: 1; color: $on-bright; background: $banner; }
        #detail { min-height: 2; }
        #opening { padding-left: 1; color: $text-muted; background: $surface; }
        #typed { margin-bottom: 1; }
        ButtonRow { min-height: 1; }
        ResultCard { display: none; }
        &.over {
            ResultCard { display: block; }
            #headline, #detail, #opening, #typed { display: none; }
        }
        &.compact {
            PlayersView { height: 2; }
            #detail { height: 1fr; min-height: 0; }
            #opening { display: none; }
            #typed { margin: 0; }
        }
    }
    """

    def __init__(self, table: AnyTable, status: StatusMessage | None) -> None:
        game = table.state.game
        super().__init__(PlayableBoard(game.rules, cells_of(game), game.position), status)
        self.table, self.state = table, table.state
        #: How many entries of the history are on the board, while that is not all of them.
        self.looking_at: int | None = None
        self.hovered: Point | None = None
        self.shows_numbers = self.preferences.settings.switch("display.numbers")
        self.shows_line = self.preferences.settings.switch("display.line")
        self._cells: dict[Point, Cell] = {}
        self._flip_animation = FlipAnimation(self, self._paint_board)
        self._clock_timer: asyncio.TimerHandle | None = None
        self.players, self._typed = PlayersView(), TextLabel(id="typed")

    @property
    def game(self) -> Game:
        return self.state.game

    @property
    def shown(self) -> Game:
        """The game as far as it is on the board."""
        return self.game if self.looking_at is None else self.game.rewound_to(self.looking_at)

    def wanted_game(self) -> str:
        return self.game.rules.name

    def heading(self) -> str:
        game, remote = self.game, self.state.remote_status
        opening = self.shown.opening_name if self.has_class("compact") else None
        parts = [
            word_title(game.rules),
            word_matchup(game.setup),
            word_balanced_start() if game.setup.balanced else "",
            word_variant(game.rules, opening),
        ]
        if remote and remote.watchers:
            watching = ngettext("{count} watching", "{count} watching", remote.watchers)
            parts.append(watching.format(count=remote.watchers))
        return "   ".join(filter(None, parts))

    def help_text(self) -> list[str]:
        rules = self.game.rules
        example = word_example_keys(rules.grid, self.game.setup.start.legal_points)
        typing = _("To play a move, click it, or type its name: {example}.").format(example=example)
        return [*explain_rules(rules), _(PAINTERS[rules.surface].legend), typing]

    def message(self) -> StatusMessage | None:
        is_compact = self.has_class("compact")
        return self.status or default_message(
            self.state,
            way_to_cleared=self.preferences.key_or_menu("cleared"),
            advice=self._advice_in_brief() if is_compact else "",
            warning=word_warning(self.game) if self._shows_warnings and self._is_live else "",
            with_instruction=is_compact,
        )

    def compose_header(self) -> ComposeResult:
        yield TextLabel(id="alert")
        if self.preferences.has_music:
            yield ActionButton(music_button(self.preferences, 0), id="music", can_focus=False)

    def compose_panel(self) -> ComposeResult:
        yield self.players
        yield TextLabel(id="headline")
        yield TextLabel(id="detail")
        yield TextLabel(id="opening")
        yield MoveList()
        yield self._typed
        yield ButtonRow(self._buttons(), can_focus=False)

    def show_event(self, event: Event) -> None:
        """Take in what the table tells: a notice, or its new state."""
        if not isinstance(event, TableState):
            self.say(lasting(partial(word_notice, event, self.game)))
            return
        before, self.state = self.state, event
        if event.game is not before.game:
            self._game_changed(before)
        has_become_unsaved = event.unsaved and not before.unsaved
        if event.taken_over or has_become_unsaved or has_remote_news(before, event):
            self.status = None
        self._close_dialogs_if_ended(before)
        self.update_view()

    def update_body(self) -> None:
        game, shown = self.game, self.shown
        self.board.position = game.position
        self.board.takes_keys = game.setup.mode is not Mode.COMPUTERS
        self._cells = game_cells(
            shown,
            markers=self.state.markers,
            numbers=self.shows_numbers,
            warnings=self._shows_warnings,
        )
        self.update_cursor()
        self._update_header()
        self._update_status()
        self.players.show(shown, self.state.time_left)
        self.query_one("#opening", TextLabel).show(plain(word_opening(shown.opening_name)))
        self.query_one(MoveList).show(game, len(shown.history))
        self._update_buttons()
        self._run_clock_timer()

    def update_cursor(self) -> None:
        """Show only what the cursor and the mouse change, which is much quicker than all."""
        self._paint_board()
        setup = self.game.setup
        if self.game.outcome or setup.mode is Mode.COMPUTERS or setup.is_watched:
            self._typed.show(plain(" " + _("PgUp and PgDn look back"), "$text-muted"))
        else:
            typed = plain(word_move(self.board.move_input.text).ljust(4), "bold $secondary")
            self._typed.show(plain(" " + _("Move:") + " ", "$text-muted") + typed)
        if self.game.position.decisions:
            self._update_buttons()

    @property
    def _is_live(self) -> bool:
        return self.looking_at is None and not self.game.outcome

    @property
    def _shows_warnings(self) -> bool:
        return self.preferences.settings.switch("display.warnings") and not self.state.remote_status

    def _advice(self) -> list[str]:
        return advice_texts(self.state, self.shows_line) if self._is_live else []

    def _hint_reason(self) -> str:
        return hint_reason(self.state) if self._is_live else ""

    def _advice_in_brief(self) -> str:
        """Return the advice for the message line, where the panel has no room for it."""
        return "\n".join(filter(None, (join_clauses(self._advice()), self._hint_reason())))

    def _buttons(self) -> list[ButtonSpec]:
        typed, looking_back = self.board.move_input.word, self.looking_at is not None
        is_compact = self.has_class("compact")
        return buttons_for(
            self.state,
            typed,
            looking_back,
            self.preferences.key_of,
            is_compact,
            self.app.has_engines,
        )

    def _update_buttons(self) -> None:
        """Show the buttons. Those that follow a game's end go with its result, if there is room."""
        buttons = self._buttons()
        next_steps = [
            button for button in buttons if button.action in ("rematch", "review", "study_game")
        ]
        is_card_alone = self.has_class("touch") and not self.state.remote_status
        needed = _PANEL_FOR_RESULT_ALONE if is_card_alone else _PANEL_FOR_RESULT
        has_card = bool(next_steps) and self.panel_height >= needed
        self.set_class(has_card, "over")
        if has_card:
            others = [button for button in buttons if button not in next_steps]
            self._show_result(next_steps, others if self.CARD_HAS_ALL_BUTTONS else [])
            buttons = [] if self.CARD_HAS_ALL_BUTTONS else others
        self.query_one(ButtonRow).show(buttons)

    def _show_result(self, next_steps: list[ButtonSpec], others: list[ButtonSpec]) -> None:
        from tui.screens.board.result_card import ResultCard, result_of

        status = status_of(self.state, self.game, with_instruction=False)
        is_large = self.app.profile.has_blocks
        result = result_of(self.game, status, next_steps, others, is_large=is_large)
        if not self.query(ResultCard):
            self.query_one("#panel").mount(ResultCard(result), after="#detail")
        self.query_one(ResultCard).show(result)

    def _paint_board(self) -> None:
        cells = self._cells
        if self.looking_at is None:
            cells = self._flip_animation.apply_to(cells)
            add_live_marks(cells, self.state, self.board.move_input.cursor, self.hovered)
        if cells:
            self.board.show(self.game.rules, cells)

    def _update_header(self) -> None:
        alert = alert_of(self.state)
        self.query_one("#alert", TextLabel).show(alert)
        if self.preferences.has_music:
            room = self.app.size.width - _HEADER_WIDTH_TAKEN - plain(self.heading()).cell_length
            button = self.query_one("#music", ActionButton)
            spec = music_button(self.preferences, room)
            # On a phone the players' names come first. The menu has the music too.
            fits = spec.text.cell_length + _AROUND_LABEL <= self.columns_beside_heading
            button.display = not alert and (fits or not self.has_class("touch"))
            button.show(spec)

    def _update_status(self) -> None:
        is_compact = self.has_class("compact")
        status = status_of(self.state, self.shown, with_instruction=not is_compact)
        headline = self.query_one("#headline", TextLabel)
        headline.set_class(status.is_banner, "banner")
        headline.show(plain(status.headline))
        advice = [] if is_compact else self._advice()
        parts = [plain(status.detail), *(plain(text, "bold $secondary") for text in advice[:1])]
        if not is_compact:
            parts.append(plain(self._hint_reason()))
        # The engine's line is as long as it has searched. Its start is what matters.
        parts += [fitted(plain(line, "$text-muted"), self.panel_width) for line in advice[1:]]
        self.query_one("#detail", TextLabel).show(lines(*parts))

    def _run_clock_timer(self) -> None:
        """Set a timer for when a clock or a countdown next shows another second, if any runs."""
        if self._clock_timer:
            self._clock_timer.cancel()
        state, remote = self.state, self.state.remote_status
        delays = []
        if self.game.setup.clock and state.stopwatch.running_since is not None:
            delays.append(state.time_left(self.game.seat_to_move) % 1 or 1)
        if remote and remote.loses_at:
            delays.append(_COUNTDOWN_SECONDS)
        if delays and not self.game.outcome:
            # `set_timer` takes a task and a message for each tick, which adds up in a full hall.
            loop = asyncio.get_running_loop()
            self._clock_timer = loop.call_later(min(delays) + _TIMER_SLACK, self._update_clocks)

    def _update_clocks(self) -> None:
        if self.players.is_attached:  # It is not while the screen closes.
            self.players.show(self.shown, self.state.time_left)
            if self.state.remote_status and self.state.remote_status.loses_at:
                self._update_status()
            self._run_clock_timer()

    def _game_changed(self, before: TableState) -> None:
        """Follow a move. The opponent's takes neither a message nor a look back from the user."""
        game = self.game
        went_on = len(game.history) > len(before.game.history)
        opponent_was_to_move = before.thinking or before.game.player_to_move.remote
        is_opponents_move = went_on and opponent_was_to_move and not game.outcome
        if not is_opponents_move:
            self.looking_at = None
            self.board.move_input.hide()
        if self.status and (self.status.tone is Tone.REFUSAL or not is_opponents_move):
            self.status = None
        self._flip_animation.stop()
        has_moved = went_on and game.position is not before.game.position
        if has_moved and self.preferences.animation and self.looking_at is None:
            self._flip_animation.start()

    def _close_dialogs_if_ended(self, before: TableState) -> None:
        """Close what covers the board when a flag falls, and any question when the game ends."""
        flag_has_fallen = self.state.flag_fell and not before.flag_fell
        has_ended = self.game.outcome and not before.game.outcome
        if flag_has_fallen:
            self.looking_at = None
        # With a clock, a game in the hall or a computer's may have ended by a flag too.
        if flag_has_fallen or (has_ended and self.game.setup.clock):
            self.app.close_screens_above(self)
        elif has_ended or (self.state.taken_over and not before.taken_over):
            self.app.close_question_over(self)
