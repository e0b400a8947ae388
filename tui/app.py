"""Which screen comes next.

Each is imported when it is first needed, so the first frame waits only for what it shows.
"""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from core.game.game import Game
from core.game.setup import Setup
from core.players.engine_client import AnyEngineClient, EngineClient
from core.storage.autosave import Autosave
from core.storage.save import Save
from core.storage.settings.lineup import Lineup
from core.storage.unfinished import UnfinishedGame
from core.storage.user_data import UserData
from core.table import events as table_events
from tui.preferences import Preferences
from tui.screens.page import Page
from tui.terminal.base_app import BaseApp
from tui.wording.status_message import StatusMessage, Tone

if TYPE_CHECKING:
    from textual.types import CSSPathType

    from core.records.record import Record
    from core.study.study import Study
    from core.table.any_table import AnyTable
    from tui.screens.library.view import View


class StonehallApp(BaseApp):
    TITLE = "Stonehall"
    # All are named here, since a sheet that comes with its screen has the others parsed again.
    CSS_PATH: ClassVar["CSSPathType"] = [
        Path(__file__).parent / f"screens/{name}.tcss"
        for name in (
            "page",
            "dialogs",
            "restore",
            "mode_select/screen",
            "board/screen",
            "settings/screen",
            "library/screen",
            "lobby/screen",
            "review/screen",
        )
    ]

    def __init__(
        self,
        home: UserData,
        first: "Game | Record | None" = None,
        remarks: Iterable[str] = (),
        engine_client: AnyEngineClient | None = None,
    ) -> None:
        """It begins with a game to play or a record to review, if there is one."""
        self._preferences = Preferences(home, self._show_preferences)
        super().__init__(look=self._preferences.look, keys=self._preferences.keys)
        self._markers = home.settings.switch("display.markers")
        self._home, self._first, self._remarks = home, first, remarks
        self._lineup = home.settings.lineup(home.settings.word("play.game"))
        self._engine_client = engine_client or EngineClient(home.folders.logs)
        #: Tables that were left while their games could not be saved.
        self._abandoned: list[AnyTable] = []
        self.table: AnyTable | None = None
        self.study: Study | None = None
        self._library: View | None = None

    @property
    def unsaved_games(self) -> list[Game]:
        """The games that the disk would not take, and that would be lost with the process."""
        return [it.state.game for it in (*self._abandoned, self.table) if it and it.state.unsaved]

    @property
    def lobby(self) -> Callable[[], None] | None:
        return None

    def on_mount(self) -> None:
        self.begin()

    def begin(self) -> None:
        problems = self._home.settings.problems
        if isinstance(self._first, Game):
            self._open(Save(self._first, self._markers), told(problems))
        elif self._first:
            self.review(self._first, told([*problems, *self._remarks]))
        else:
            self.to_restore(problems=problems)

    async def on_unmount(self) -> None:
        self._leave_table()
        await self._engine_client.close()
        await self._preferences.music.close()

    def heard_from_user(self) -> bool:
        if used_up := self.table is not None and self.table.note_input():
            while self.screen is not self._pages[0]:  # The game has ended under something else.
                self.pop_screen()
        return used_up

    def to_mode_select(self, notice: StatusMessage | None = None) -> None:
        from tui.screens.mode_select.screen import ModeSelectScreen

        self._switch_to(ModeSelectScreen(self, self._preferences, self._home, self._lineup, notice))

    def to_restore(
        self, *, cleared: bool = False, after_restart: bool = False, problems: Iterable[str] = ()
    ) -> None:
        unfinished_games = self._home.unfinished_games
        listing = unfinished_games.cleared() if cleared else unfinished_games.listing()
        notice = told([*map(str, listing.problems), *problems])
        if not listing.games:
            self.to_mode_select(notice)
            return
        games = listing.games
        if after_restart and self.table:
            left = self.table.state.game.setup
            games.sort(key=lambda unfinished_game: unfinished_game.save.game.setup != left)
        self.offer_to_resume(games, notice, after_restart=after_restart)

    def offer_to_resume(
        self,
        games: Sequence[UnfinishedGame],
        notice: StatusMessage | None,
        *,
        after_restart: bool = False,
    ) -> None:
        from tui.screens.restore import RestoreScreen

        given = self, self._preferences, self._home.unfinished_games, games
        self._switch_to(RestoreScreen(*given, after_restart=after_restart, notice=notice))

    def to_library(self, pasted: str = "") -> None:
        from core.storage.library.library import Library
        from tui.screens.library.screen import LibraryScreen
        from tui.screens.library.view import View

        self._library = self._library or View(Library(self._home.folders), self._lineup.rules.name)
        self._switch_to(LibraryScreen(self, self._preferences, self._library, pasted))

    def review(self, record: "Record", notice: StatusMessage | None = None) -> None:
        self._study(record, self.to_library, notice)

    def review_the_game(self) -> None:
        from core.storage.library.summary import record_of

        assert self.table
        save = Save(self.table.state.game, self.table.state.markers)
        self._study(record_of(save), lambda: self.return_to_board(save))

    def return_to_board(self, save: Save) -> None:
        self._open(save)

    def play_on(self, game: Game) -> None:
        self._open(Save(game, self._markers))

    def to_settings(self) -> None:
        from tui.screens.settings.screen import SettingsScreen

        self.push_screen(SettingsScreen(self, self._preferences, over_music=bool(self.table)))

    def back(self) -> None:
        self.pop_screen()
        self._preferences.allow_music(bool(self.table))

    def start(self, setup: Setup, notice: StatusMessage | None = None) -> None:
        self._open(Save(Game.replay(setup), self._markers), notice)

    def load(self, save: Save) -> None:
        self._open(save, in_slot=True)

    def resume(self, unfinished_game: UnfinishedGame) -> None:
        for table in self._abandoned:
            if (
                table.state.game.setup == unfinished_game.save.game.setup
                and not table.state.taken_over
            ):
                self._abandoned.remove(table)  # It has moves that the disk lacks.
                self._sit_at(table)
                return
        save, autosave = self._home.unfinished_games.resume(unfinished_game)
        self._open(save, autosave=autosave)

    def rematch(self) -> None:
        assert self.table
        self.start(self.table.state.game.setup.again())

    def restart(self) -> None:
        assert self.table
        self.table.close()
        if self.table.is_unfinished:
            self.to_restore(after_restart=True)
        else:
            self.to_mode_select()

    def _study(
        self, record: "Record", leave: Callable[[], None], notice: StatusMessage | None = None
    ) -> None:
        from core.storage.library.reviews import analyst_for
        from core.study.study import Study
        from tui.screens.review.screen import ReviewScreen

        analyst = analyst_for(
            record.game, self._engine_client, self._home.folders, self._home.settings
        )
        study = Study(record, analyst)
        self._switch_to(screen := ReviewScreen(self, self._preferences, study, leave, notice))
        self.study = study
        study.open(screen.show)

    def _open(
        self,
        save: Save,
        notice: StatusMessage | None = None,
        *,
        autosave: Autosave | None = None,
        in_slot: bool = False,
    ) -> None:
        from core.table.table import Table

        home = self._home
        autosave = autosave or Autosave(home.folders)
        table = Table(
            save, autosave, home.slots, self._engine_client, home.settings, home.read_engines
        )
        self._sit_at(table, notice, in_slot=in_slot)

    def _sit_at(
        self, table: "AnyTable", notice: StatusMessage | None = None, *, in_slot: bool = False
    ) -> None:
        from tui.screens.board.screen import BoardScreen

        settings, setup = self._home.settings, table.state.game.setup
        if not table.state.remote_status:
            self._lineup = Lineup.of(setup, otherwise=settings.lineup(setup.rules.name))
        self._switch_to(screen := BoardScreen(self, self._preferences, table, notice))
        self.table, table.settings = table, settings
        self._preferences.allow_music(True)
        table.open(screen.hear, in_slot=in_slot)

    @property
    def _pages(self) -> list[Page]:
        return [screen for screen in self.screen_stack if isinstance(screen, Page)]

    def _show_preferences(self, told: table_events.Notice | None) -> None:
        notice = StatusMessage(told.text, Tone[told.tone.name]) if told else None
        settings, markers = self._home.settings, self._markers
        self._markers = settings.switch("display.markers")
        self.change_look(self._preferences.look)
        if self.table:
            self.table.settings = settings
            if markers != self._markers != self.table.state.markers:
                self.table.toggle_markers()
        for page in self._pages:
            page.show_preferences()
        if notice and self._pages:
            self._pages[-1].say(notice)

    def _switch_to(self, page: Page) -> None:
        self._leave_table()
        self._preferences.allow_music(False)
        if isinstance(self.screen, Page):
            self.switch_screen(page)
        else:
            self.push_screen(page)

    def _leave_table(self) -> None:
        if self.study:
            self.study.close()
            self.study = None
        tables = [table for table in (*self._abandoned, self.table) if table]
        for table in tables:
            table.close()
        self._abandoned, self.table = [table for table in tables if table.state.unsaved], None


def told(problems: Iterable[str]) -> StatusMessage | None:
    return StatusMessage(text) if (text := "\n".join(problems)) else None
