"""The offer to go on with a game that was left unfinished, or was cleared."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Size
from textual.widgets import OptionList

from core.errors import StonehallError
from core.storage.unfinished import UnfinishedGame
from core.table.stopwatch import Stopwatch
from tui.i18n import N_, _, ngettext
from tui.screens.base import BaseScreen
from tui.terminal.keymap import key_name
from tui.widgets.board.cells import cells_of
from tui.widgets.board.view import BoardView
from tui.widgets.buttons import ButtonRow, ButtonSpec
from tui.widgets.choice_list import ChoiceList
from tui.widgets.players import PlayersView
from tui.widgets.text import FittedText, TextLabel, lines, plain, spread
from tui.wording.errors import word_error
from tui.wording.games import word_summary, word_title
from tui.wording.options import word_variant
from tui.wording.players import word_coached, word_side
from tui.wording.status_message import StatusMessage, Tone
from tui.wording.times import word_age

_LIST_ROWS, _WIDTH_FOR_BOARD = 4, 68
_ROWS_AROUND_BOARD, _DETAILS_HEIGHT = 8, 9
#: On an upright phone the board stands over the details, if it gets so many rows.
_AROUND_UPRIGHT_BOARD, _LOWEST_UPRIGHT_BOARD = Size(2, 17), 10
_UPRIGHT_DETAILS_HEIGHT = 8
_SMALL_BOARD, _ROOMY_BOARD, _ROOMY_WINDOW = Size(34, 12), Size(52, 22), Size(96, 36)


class RestoreScreen(BaseScreen):
    AUTO_FOCUS = "ActionButton"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "resume", N_("Yes"), tooltip=N_("Go on with the game")),
        Binding("n", "clear", N_("No"), tooltip=N_("Clear the game; it can be brought back")),
        Binding("l", "later", N_("Later"), tooltip=N_("Keep it for later")),
        Binding("s", "again", show=False, tooltip=N_("Clear the game, and start again")),
        Binding("escape", "back", N_("Back"), tooltip=N_("Leave the game cleared")),
        Binding("up", "step(-1)", show=False, key_display="↑ ↓", tooltip=N_("Choose a game")),
        Binding("down", "step(1)", show=False),
        Binding(
            "left",
            "app.focus_previous",
            show=False,
            key_display="← →",
            tooltip=N_("Mark an answer"),
        ),
        Binding("right", "app.focus_next", show=False),
    ]
    DEFAULT_CSS = """
    RestoreScreen {
        #body { align: center middle; }
        #card { width: 76; max-width: 100%; height: auto; }
        #question { margin-bottom: 1; }
        #details { width: 1fr; margin-left: 3; overflow-y: auto; }
        PlayersView { margin: 1 0; }
        ChoiceList { max-height: 4; background: $panel; }
        ButtonRow { margin-top: 1; }
        & > MessageLine { height: auto; max-height: 4; }
        &.roomy #card { width: 92; }
        &.compact {
            #card { height: 100%; max-height: 18; }
            BoardView { display: none; }
            #question, #details, PlayersView, ButtonRow { margin: 0; }
            ChoiceList { max-height: 2; }
        }
        &.touch #card { padding: 0 1; }
        &.spaced #card ButtonRow { grid-gutter: 1 3; }
        &.upright {
            #game { layout: vertical; }
            #details { height: 1fr; margin: 1 0 0 0; }
            PlayersView { margin: 0; }
        }
    }
    """

    def __init__(
        self, games: Sequence[UnfinishedGame], status: StatusMessage | None, *, after_restart: bool
    ) -> None:
        super().__init__(status)
        self._games, self._chosen, self._after_restart = games, games[0], after_restart
        game = self._chosen.save.game
        self._board = BoardView(game.rules, cells_of(game))

    def heading(self) -> str:
        count = len(self._games)
        if self._chosen.cleared:
            return ngettext("{count} cleared game", "{count} cleared games", count).format(
                count=count
            )
        return ngettext("{count} unfinished game", "{count} unfinished games", count).format(
            count=count
        )

    def wanted_game(self) -> str:
        return self._chosen.save.game.rules.name

    def compose_body(self) -> ComposeResult:
        with Vertical(id="body"), Vertical(id="card"):
            yield TextLabel(self._question(), id="question")
            with Horizontal(id="game"):
                yield self._board
                with Vertical(id="details"):
                    yield TextLabel(id="title")
                    yield PlayersView()
                    yield TextLabel(id="progress")
            if len(self._games) > 1:
                rows = (FittedText(partial(_row, game), height=1) for game in self._games)
                games = ChoiceList(*rows)
                games.can_focus = False
                yield games
            yield ButtonRow(self._answers())

    def fit_to(self, window: Size) -> None:
        list_rows = min(len(self._games), _LIST_ROWS) if len(self._games) > 1 else 0
        room = window - _AROUND_UPRIGHT_BOARD - Size(0, list_rows)
        is_narrow_phone = self.has_class("touch") and window.width < _WIDTH_FOR_BOARD
        if is_narrow_phone and room.height >= _LOWEST_UPRIGHT_BOARD:
            self._put_board_above(room)
        else:
            self._put_board_beside(window, list_rows)

    def _put_board_above(self, room: Size) -> None:
        self.remove_class("compact", "roomy").add_class("upright")
        self._board.fit(room)
        board = self._board.crop_to(room)
        self._board.styles.margin = (0, 0, 0, (room.width - board.width) // 2)
        self.query_one("#game").styles.height = board.height + _UPRIGHT_DETAILS_HEIGHT

    def _put_board_beside(self, window: Size, list_rows: int) -> None:
        self.remove_class("upright")
        self._board.styles.margin = 0
        rows = window.height - _ROWS_AROUND_BOARD - list_rows
        is_compact = window.width < _WIDTH_FOR_BOARD or rows < _DETAILS_HEIGHT
        is_roomy = window.width >= _ROOMY_WINDOW.width and window.height >= _ROOMY_WINDOW.height
        self.set_class(is_compact, "compact")
        self.set_class(is_roomy, "roomy")
        room = _ROOMY_BOARD if is_roomy else _SMALL_BOARD
        self._board.fit(room)
        board = self._board.crop_to(Size(room.width, max(rows, _DETAILS_HEIGHT)))
        height = max(board.height, _DETAILS_HEIGHT) + (1 if list_rows else 0)
        self.query_one("#game").styles.height = "1fr" if is_compact else height

    def update_body(self) -> None:
        save = self._chosen.save
        game = save.game
        self._board.show(game.rules, cells_of(game))
        variant = plain(f"  {word_variant(game.rules, game.opening_name)}", "$text-muted")
        title = word_title(game.rules)
        if game.setup.coached:
            title = word_coached(title)
        self.query_one("#title", TextLabel).show(plain(title, "bold") + variant)
        used = save.resumed(taken_over=self._chosen.open_elsewhere).turn_seconds
        self.query_one(PlayersView).show(game, partial(Stopwatch(used).time_left, game))
        self.query_one("#progress", TextLabel).show(_progress(self._chosen))
        self.query_one(ButtonRow).show(self._answers())

    def reword(self) -> None:
        self.query_one("#question", TextLabel).show(self._question())
        for games in self.query(ChoiceList):
            games.reword()
        super().reword()

    def message(self) -> StatusMessage | None:
        if self.status or self.has_class("compact"):
            return self.status
        if len(self._games) > 1:
            return StatusMessage(_("↑ ↓ choose a game. Enter gives the marked answer."), Tone.PLAIN)
        return StatusMessage(_("Enter gives the marked answer; ← → mark another."), Tone.PLAIN)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_own = not (self._chosen.cleared or self._chosen.table)
        applies = {
            "clear": is_own,
            "again": is_own and self._after_restart,
            "later": not self._chosen.cleared,
            # After a dropped link this is the first screen, and Esc may be half an arrow.
            "back": self._chosen.cleared,
            "step": len(self._games) > 1,
        }
        return applies.get(action, True)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._chosen = self._games[event.option_index]
        self.update_view()
        self.fit_to(self.app.size)

    def on_mouse_scroll_down(self) -> None:
        self.action_step(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_step(-1)

    def action_step(self, step: int) -> None:
        for games in self.query(ChoiceList):
            games.highlighted = (games.highlighted or 0) + step

    def action_resume(self) -> None:
        try:
            self.app.resume(self._chosen)
        except StonehallError as error:
            self.app.to_mode_select(StatusMessage(word_error(error)))

    def action_clear(self) -> None:
        self.app.to_mode_select(self._clear(_("Game cleared. To bring it back, use {key}.")))

    def action_again(self) -> None:
        done = _("The old game was cleared. To bring it back, use {key} on the New game screen.")
        status = None if self._chosen.open_elsewhere else self._clear(done)
        self.app.start(self._chosen.save.game.setup.again(), status)

    def action_later(self) -> None:
        self.app.to_front_screen()

    def action_back(self) -> None:
        self.app.to_mode_select()

    def _question(self) -> Content:
        question = _("Bring this game back?") if self._chosen.cleared else _("Resume this game?")
        return plain(question, "bold $accent")

    def _answers(self) -> list[ButtonSpec]:
        answers = [
            ButtonSpec(_("Yes"), "resume", "y"),
            ButtonSpec(_("No, clear it"), "clear", "n"),
            ButtonSpec(_("Later"), "later", "l"),
            ButtonSpec(_("New game, same players"), "again", "s"),
            ButtonSpec(_("Back"), "back", key_name("escape")),
        ]
        return [answer for answer in answers if self.check_action(answer.action, ())]

    def _clear(self, done: str) -> StatusMessage:
        """Clear the chosen game, and return `done` with its key filled in, or else the problem."""
        try:
            self.app.user_data.unfinished_games.clear(self._chosen)
        except StonehallError as error:
            return StatusMessage(word_error(error))
        return StatusMessage(done.format(key=self.preferences.key_or_menu("cleared")), Tone.PLAIN)


def _row(unfinished: UnfinishedGame, width: int) -> Content:
    if unfinished.open_elsewhere:
        aside = _("open elsewhere")
    elif unfinished.table:
        aside = _("in the hall")
    else:
        aside = word_age(unfinished.save.played_at)
    summary = plain(word_summary(unfinished.save.game))
    return spread(summary, plain(f" {aside}", "$text-muted"), width)


def _progress(unfinished: UnfinishedGame) -> Content:
    game = unfinished.save.game
    turn = ngettext(
        "{side} to move, after {count} move", "{side} to move, after {count} moves", game.move_count
    ).format(side=word_side(game.position.to_move, game), count=game.move_count)
    age = _("Last played {when}").format(when=word_age(unfinished.save.played_at))
    if unfinished.table:
        age = ""  # The hall does not say.
    warnings = (plain(warning, "$accent") for warning in _warnings(unfinished))
    return lines(*warnings, plain(turn), plain(age, "$text-muted"))


def _warnings(unfinished: UnfinishedGame) -> list[str]:
    warnings = []
    if unfinished.open_elsewhere:
        warnings.append(
            _("Open in another terminal. Yes takes it over, and No clears it there too.")
        )
    if unfinished.is_awaited:
        warnings.append(_("Your opponent is waiting. If you stay away, you lose."))
    if unfinished.recovered:
        warnings.append(_("Its latest save is damaged. This is the previous good version."))
    return warnings
