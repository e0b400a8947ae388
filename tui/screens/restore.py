"""The offer to go on with a game that was left unfinished, or was cleared."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Size

from core.errors import StonehallError
from core.storage.unfinished import CLEARED_KEPT, UnfinishedGame, UnfinishedGames
from core.table.events import TableState
from core.table.stopwatch import Stopwatch
from tui.preferences import Preferences
from tui.screens.navigator import Navigator
from tui.screens.page import Page
from tui.terminal import palette
from tui.terminal.repeats import Press
from tui.widgets.board.cells import cells_of
from tui.widgets.board.view import BoardView
from tui.widgets.commands import Command, buttons
from tui.widgets.players import player_rows
from tui.widgets.rows import Row, Sketch, Span, fitted, restyled, window, wrapped
from tui.wording.games import word_move_count, word_summary
from tui.wording.options import word_variant
from tui.wording.players import word_side
from tui.wording.status_message import StatusMessage, Tone
from tui.wording.times import word_age

_LIST_ROWS, _WIDTH_FOR_BOARD = 4, 68
_AROUND_BOARD, _DETAILS_HEIGHT = 7, 10
_SMALL_BOARD, _ROOMY_BOARD = Size(32, 12), Size(52, 22)


class RestoreScreen(Page):
    def __init__(
        self,
        go: Navigator,
        preferences: Preferences,
        unfinished_games: UnfinishedGames,
        games: Sequence[UnfinishedGame],
        *,
        after_restart: bool,
        notice: StatusMessage | None,
    ) -> None:
        super().__init__(go, preferences, notice)
        self._shelf, self._games, self._after_restart = unfinished_games, games, after_restart
        self._chosen = self._focused_answer = 0
        self._compact = False
        game = self._shelved.save.game
        self._board = BoardView(game.rules, cells_of(game), self.look)

    @property
    def _shelved(self) -> UnfinishedGame:
        return self._games[self._chosen]

    def heading(self) -> str:
        kind = "Cleared" if self._shelved.cleared else "Unfinished"
        return f"{kind} game{'s' * (len(self._games) > 1)}"

    def body(self) -> ComposeResult:
        with Vertical(id="body"), Vertical(id="card"):
            yield Sketch(self._question, id="question")
            with Horizontal(id="game"):
                yield self._board
                yield Sketch(self._details, id="details")
            yield Sketch(self._list, id="list")
            yield Sketch(lambda width, _: buttons(self._answers(), width, self._focused_answer))

    def sizes_needed(self) -> list[Size]:
        return [Size(30, 12)]

    def show_preferences(self) -> None:
        self._choose(self._chosen)

    def arrange_for(self, size: Size) -> None:
        self._compact = size.width < _WIDTH_FOR_BOARD or size.height < self._height_for_board
        self.set_class(self._compact, "compact")
        roomy = size.width >= 96 and size.height >= 36
        self.set_class(roomy, "roomy")
        self._board.fit(_ROOMY_BOARD if roomy else _SMALL_BOARD)
        rows = max(size.height - _AROUND_BOARD - self._list_height, _DETAILS_HEIGHT)
        board = self._board.crop_to(Size(_ROOMY_BOARD.width if roomy else 36, rows))
        height = "1fr" if self._compact else max(board.height, _DETAILS_HEIGHT)
        self.query_one("#game").styles.height = height

    @property
    def _height_for_board(self) -> int:
        return _AROUND_BOARD + _DETAILS_HEIGHT + self._list_height

    @property
    def _list_height(self) -> int:
        return min(len(self._games), _LIST_ROWS) + 1 if len(self._games) > 1 else 0

    def message(self) -> StatusMessage | None:
        advice = StatusMessage("Enter gives the marked answer; ← → mark another.", Tone.PLAIN)
        return self.notice or (None if self._compact else advice)

    def own_commands(self) -> list[Command]:
        return self._answers()

    def other_keys(self) -> list[tuple[str, str]]:
        return [
            ("↑ ↓", "Choose a game"),
            ("← → Tab", "Choose an answer"),
            ("Enter", "Give the chosen answer, which at first is Yes"),
        ]

    def press_other(self, press: Press) -> None:
        answers = self._answers()
        match press.key:
            case "up" | "down":
                self._step(1 if press.key == "down" else -1)
            case "left" | "right" | "tab" | "shift+tab":
                step = 1 if press.key in ("right", "tab") else -1
                self._focused_answer = (self._focused_answer + step) % len(answers)
                self.redraw()
            case "enter" | "space":
                answers[self._focused_answer].answer(press)
            # This is the first screen after a dropped link, where Esc may be half an arrow.
            case "escape" if self._shelved.cleared and not press.repeated:
                self.go.to_mode_select()

    def on_mouse_scroll_down(self) -> None:
        self._step(1)

    def on_mouse_scroll_up(self) -> None:
        self._step(-1)

    def _answers(self) -> list[Command]:
        yes = Command("y", "Yes", self._resume, "Go on with the game", in_footer=True)
        if self._shelved.cleared:
            back = Command("b", "Back", self.go.to_mode_select, "Leave it cleared", in_footer=True)
            return [yes, back]
        later = Command(
            "l",
            "Later",
            self.go.lobby or self.go.to_mode_select,
            "Keep it for later",
            in_footer=True,
        )
        if self._shelved.table:
            return [yes, later]
        kept = f"Clear the game; the last {CLEARED_KEPT} are kept"
        answers = [
            yes,
            Command("n", "No, clear it", self._clear, kept, in_footer=True),
            later,
        ]
        if self._after_restart:
            again = "Clear the game, and start again"
            answers.append(Command("s", "New game, same players", self._start_again, again))
        return answers

    def _step(self, step: int) -> None:
        self._choose(min(max(self._chosen + step, 0), len(self._games) - 1))

    def _choose(self, index: int) -> None:
        self._chosen = index
        game = self._shelved.save.game
        self._board.show(game.rules, cells_of(game), self.look)
        self.arrange_for(self.size)
        self.redraw()

    def _resume(self) -> None:
        try:
            self.go.resume(self._shelved)
        except StonehallError as error:
            self.go.to_mode_select(StatusMessage(str(error)))

    def _clear(self) -> None:
        done = f"Game cleared. To bring it back, use {self.keys.mention('cleared')}."
        self.go.to_mode_select(self._cleared_notice(done))

    def _start_again(self) -> None:
        way_back = f"To bring it back, use {self.keys.mention('cleared')} on the New game screen."
        done = f"The old game was cleared. {way_back}"
        elsewhere = self._shelved.open_elsewhere
        notice = None if elsewhere else self._cleared_notice(done)
        self.go.start(self._shelved.save.game.setup.again(), notice)

    def _cleared_notice(self, done: str) -> StatusMessage:
        try:
            self._shelf.clear(self._shelved)
        except StonehallError as error:
            return StatusMessage(str(error))
        return StatusMessage(done, Tone.PLAIN)

    def _question(self, width: int, height: int) -> list[Row]:
        question = "Bring this game back?" if self._shelved.cleared else "Resume this game?"
        return [[Span(question, palette.ACCENT)]]

    def _details(self, width: int, height: int) -> list[Row]:
        save = self._shelved.save
        game = save.game
        used = save.resumed(taken_over=self._shelved.open_elsewhere).turn_seconds
        state = TableState(game, save.markers, stopwatch=Stopwatch(used))
        moves = word_move_count(game.move_count)
        turn = f"{word_side(game.position.to_move, game)} to move, after {moves}"
        rows: list[Row] = [
            [
                Span(game.rules.title, palette.STRONG),
                Span(f"  {word_variant(game.rules, game.opening_name)}", palette.QUIET),
            ],
            (),
            *player_rows(game, state.time_left, width, self.look),
            (),
            [Span(turn)],
            [Span(f"Last played {word_age(save.played_at)}", palette.QUIET)],
        ]
        warnings: list[Row] = []
        if self._shelved.open_elsewhere:
            text = "Open in another terminal. Yes takes it over, and No clears it there too."
            warnings += wrapped(text, width, palette.KEY)
        if self._shelved.table:
            rows.pop()  # The hall does not say when it was last played.
        if self._shelved.is_awaited:
            text = "Your opponent is waiting. If you stay away, you lose."
            warnings += wrapped(text, width, palette.KEY)
        if self._shelved.recovered:
            text = "Its latest save is damaged. This is the previous good version."
            warnings += wrapped(text, width, palette.KEY)
        if len(rows + warnings) > height:
            rows = [row for row in rows if row][: max(height - len(warnings), 1)]
        return rows + warnings

    def _list(self, width: int, height: int) -> list[Row]:
        if len(self._games) == 1:
            return []
        shown = window(len(self._games), 1 if self._compact else _LIST_ROWS, self._chosen)
        rows: list[Row] = []
        for index in shown:
            unfinished_game, chosen = self._games[index], index == self._chosen
            aside = (
                "in the hall" if unfinished_game.table else word_age(unfinished_game.save.played_at)
            )
            aside = " open elsewhere " if unfinished_game.open_elsewhere else f" {aside} "
            text = f"{'▸' if chosen else ' '} {word_summary(unfinished_game.save.game)}"
            row = [Span(fitted(text, width - len(aside))), Span(aside, palette.QUIET)]
            style = palette.ON_SELECTED if chosen else palette.ON_RAISED
            rows.append(restyled(row, style, partial(self._choose, index)))
        more = f"↑ ↓ choose among {len(self._games)} games"
        further = partial(self._choose, shown.stop % len(self._games))
        return [*rows, [Span(more, palette.QUIET, further)]]
