"""The study screen's commands for the explorer. Its panel is imported when it is first opened."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from core.rules.grid import Point
from core.study.game_review import GameReview
from core.study.study import Study
from tui.i18n import N_, _
from tui.screens.study.engine import EngineScreen
from tui.terminal.keymap import command
from tui.widgets.board.cells import Cell
from tui.wording.status_message import StatusMessage, Tone
from tui.wording.text import join_sentences

if TYPE_CHECKING:
    from core.storage.database.query import GameFilter
    from tui.screens.study.explorer_panel import ExplorerPanel

_GAME_KEYS = "123456789"
_ROOMY_PANEL = 36  # Rows, from which the explorer leaves room for all else.


class ExploringScreen(EngineScreen):
    """While the explorer is open, ↑ and ↓ point at its rows, and the digits open its games."""

    BINDINGS: ClassVar[list[BindingType]] = [
        command("limit_games", N_("Limit games"), N_("Explore a collection, a player or your own")),
        command("games_here", N_("Games here"), N_("List the games that reach this position")),
        Binding(
            "1", "open_game(0)", show=False, key_display="1-9", tooltip=N_("Open a listed game")
        ),
        *(Binding(key, f"open_game({int(key) - 1})", show=False) for key in _GAME_KEYS[1:]),
    ]
    DEFAULT_CSS = """
    ExploringScreen {
        &.exploring TreeList { height: 2; }
        &.exploring.tall TreeList { height: 1fr; }
        &.exploring.tall #comment, &.exploring.analysing.tall #comment { height: 3; }
        &.crowded #players, &.crowded LeadGraph { display: none !important; }
        &.crowded.reviewed #remark { height: 6; }
        &.crowded.reviewed.analysing #remark { height: 4; }
        &.exploring.compact #remark { height: 1 !important; }
    }
    """

    def __init__(
        self,
        study: Study,
        game_review: GameReview | None,
        leave: Callable[[], None],
        status: StatusMessage | None,
    ) -> None:
        super().__init__(study, game_review, status)
        self.leave = leave
        self._explorer_panel: ExplorerPanel | None = None

    @property
    def come_back(self) -> Callable[[], None]:
        """A function that opens this study again, where it is now."""
        return partial(self.app.open_study, self.study.document, self.study.store, self.leave)

    @property
    def is_exploring(self) -> bool:
        """Whether the panel is shown. In a retry it would give the answer away."""
        return self.app.is_explorer_open and self._explorer_panel is not None and not self.quiz

    @property
    def pointed_row(self) -> int | None:
        return self._panel.pointed if self.is_exploring else None

    @property
    def has_room_to_explain(self) -> bool:
        return super().has_room_to_explain and not self._is_crowded

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "open_game":
            return self.is_exploring and self._panel.has_game_keys
        if action in ("explorer", "limit_games", "games_here"):
            return not self.quiz
        return super().check_action(action, parameters)

    def compose_panel(self) -> ComposeResult:
        for widget in super().compose_panel():
            if widget.id == "typed" and self.app.is_explorer_open:
                yield self._new_panel()
            yield widget

    def help_text(self) -> list[str]:
        explorer = _(
            "The explorer lists the moves that the library's games have here: how often, how many "
            "in 100 each side won, and the book's value for the side that moves. While it is open, "
            "↑ ↓ and Enter choose a move or a game, and Shift with ↑ ↓ goes to the variations."
        )
        return [*super().help_text(), explorer]

    def message(self) -> StatusMessage | None:
        if not self.is_exploring or self.status or self.study.unsaved or self.pen or self.preview:
            return super().message()
        return self._panel.message() or super().message()

    def guidance(self) -> str:
        if not self.is_exploring or self.game_review or self.pen or self.study.node.comment:
            return super().guidance()
        return self._explorer_keys()

    def update_body(self) -> None:
        is_exploring = self.is_exploring
        self.set_class(is_exploring, "exploring")
        self.set_class(self._is_crowded, "crowded")
        if self._explorer_panel:
            self._explorer_panel.display = is_exploring
        if is_exploring:
            self._panel.follow(self._filter)
        has_game_keys = is_exploring and self._panel.has_game_keys
        self.board.spare_characters = "0:" + (_GAME_KEYS if has_game_keys else "")
        super().update_body()

    def board_cells(self) -> dict[Point, Cell]:
        cells, game = super().board_cells(), self.study.game
        point = self._panel.pointed_point if self.is_exploring and not self.preview else None
        if point:
            stone = game.looks_of(game.position.next_stone)
            cells[point] = cells[point]._replace(preview=stone, cursor=True, value=None)
        return cells

    def on_explorer_panel_changed(self) -> None:
        if self.pointed_row is not None:
            self.status = None
        self.update_view()

    def on_explorer_panel_row_clicked(self, event: "ExplorerPanel.RowClicked") -> None:
        self.choose_row(event.row)

    def action_explorer(self) -> None:
        self.do(partial(self._set_open, not self.app.is_explorer_open))

    def action_limit_games(self) -> None:
        from tui.screens.study.explorer_questions import ask_for_limit

        def limit(filter: "GameFilter") -> None:
            self.app.explorer_filter = filter
            self.do(partial(self._set_open, True))

        ask_for_limit(self, self._filter, self.study.game, limit)

    def action_games_here(self) -> None:
        from core.explorer.explorer import games_reaching

        filter = self._filter if self.is_exploring else None
        self.app.to_library(filter=games_reaching(self.study.game, filter), leave=self.come_back)

    def action_open_game(self, index: int) -> None:
        from tui.wording.explorer import word_turned

        def open_game() -> None:
            latest = self._panel.up_to_date_report().latest
            if index >= len(latest):
                text = _("The explorer lists no game {number}.").format(number=index + 1)
                self.status = StatusMessage(text, Tone.REFUSAL)
                return
            document = self._panel.explorer.game_at(latest[index], self.study)
            text = join_sentences(
                _("→ follows this game. Esc leads back to the study."),
                word_turned(document, self.study.document.look.orientation),
            )
            status = StatusMessage(text, Tone.PLAIN)
            self.app.open_study(document, leave=self.come_back, status=status)

        self.do(open_game, Tone.REFUSAL)

    def choose_row(self, row: int) -> None:
        """Play the move in one of the explorer's rows, or open the game."""
        report = self._panel.up_to_date_report()
        if row >= len(report.continuations):
            self.action_open_game(row - len(report.continuations))
            return
        self.pen = None
        self.leave_preview()
        action = report.action_for(report.continuations[row])
        self.do(partial(self.study.play, action), Tone.REFUSAL)

    def move_pointer(self, by: int) -> None:
        self.do(partial(self._panel.move_pointer, by))

    def put_pointer_away(self) -> None:
        self._panel.point_at(None)

    @property
    def _panel(self) -> "ExplorerPanel":
        assert self._explorer_panel  # It is there while `is_exploring`.
        return self._explorer_panel

    @property
    def _filter(self) -> "GameFilter":
        from core.storage.database.query import GameFilter

        return self.app.explorer_filter or GameFilter()

    @property
    def _is_crowded(self) -> bool:
        return self.is_exploring and self.panel_height < _ROOMY_PANEL

    def _new_panel(self) -> "ExplorerPanel":
        from core.explorer.explorer import Explorer
        from tui.screens.study.explorer_panel import ExplorerPanel

        explorer = Explorer(self.app.library)
        self._explorer_panel = ExplorerPanel(explorer, self.study, self._filter, self.preferences)
        return self._explorer_panel

    def _set_open(self, is_open: bool) -> None:
        self.app.is_explorer_open = is_open
        if is_open and not self._explorer_panel:
            self.query_one("#panel").mount(self._new_panel(), before="#typed")
        if is_open:
            self.status = StatusMessage(self._explorer_keys(), Tone.PLAIN)

    def _explorer_keys(self) -> str:
        text = _(
            "← → step. ↑ ↓ and Enter, or a click, play a move or open a game. "
            "'{limit}' limits the games, and '{close}' closes the explorer."
        )
        key_of = self.preferences.key_or_menu
        return text.format(limit=key_of("limit_games"), close=key_of("explorer"))
