"""The app: which screen comes next, and the game that is open.

A screen is imported when it is first needed, so the first frame waits only for what it shows.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from textual import events

from core.game.game import Game
from core.game.setup import Mode, Setup
from core.players.balanced_start import new_game
from core.storage.autosave import Autosave
from core.storage.save import Save
from core.storage.settings.lineup import Lineup
from core.storage.studies.folders import is_any_left_open
from core.storage.unfinished import UnfinishedGame
from core.storage.user_data import UserData
from tui import places
from tui.learn_app import AppWithLearn
from tui.screens.base import BaseScreen
from tui.terminal.page import PageState
from tui.terminal.repeats import REPEAT_SECONDS
from tui.wording.status_message import StatusMessage, Wording
from tui.wording.storage import settings_problems, unreadable_saves

if TYPE_CHECKING:
    from core.players.engine_client import AnyEngineClient
    from core.players.precompiler import Precompiler
    from core.records.record import Record
    from core.storage.studies.studies import OpenedStudy
    from core.table.any_table import AnyTable
    from tui.screens.board.screen import BoardScreen
    from tui.screens.library.selection import LibrarySelection

#: Opens a first screen, which shows the message.
Opener = Callable[["StonehallApp", StatusMessage | None], None]
#: Long enough for mode select's first frame to be out.
_PRELOAD_AFTER_SECONDS = 0.2


class StonehallApp(AppWithLearn):
    #: Whether this is a guest's app, which has a lobby.
    HAS_LOBBY = False

    def __init__(
        self,
        user_data: UserData,
        first: "Game | Record | OpenedStudy | Opener | None" = None,
        remarks: Wording = tuple,
        engine_client: "AnyEngineClient | None" = None,
    ) -> None:
        """`first` is a game to play, a record to review or a study, with `remarks` on it.

        It may also be a function that opens the first screen.
        """
        super().__init__(user_data, engine_client)
        self.table: AnyTable | None = None
        self._first, self._remarks = first, remarks
        self._markers = user_data.settings.switch("display.markers")
        self._coach_setting = user_data.settings.switch("play.coach")
        #: Tables that were left while their games could not be saved.
        self._abandoned: list[AnyTable] = []
        self._precompiler: Precompiler | None = None
        self.place = self.page.first_place if self.page else ""

    @property
    def unsaved_games(self) -> list[Game]:
        """The games that the disk would not take, and that would be lost with the process."""
        return [table.state.game for table in self._tables if table.state.unsaved]

    @property
    def is_playing(self) -> bool:
        return self.table is not None and not self.table.state.game.outcome

    def show_first_screen(self) -> None:
        problems = partial(settings_problems, self.user_data.settings)
        if isinstance(self._first, Game):
            self.open_game(Save(self._first, self._markers), as_status(problems))
        elif isinstance(self._first, tuple):  # An `OpenedStudy`, which a game need not import.
            self.open_study(*self._first, status=as_status(problems, self._remarks))
        elif callable(self._first):
            self._first(self, as_status(problems))
        elif self._first:
            self.review(self._first, as_status(problems, self._remarks))
        elif not self.to_first_place(problems):
            self.to_lost_study(lambda remarks: self.to_restore(problems=remarks), problems)

    def to_first_place(self, problems: Wording) -> bool:
        """Go to the place that a browser's address names, and return whether there is one."""
        if not self.place:
            return False
        from tui.first_place import go_to

        if not go_to(self, self.place):
            return False
        status = as_status(problems)
        if status:
            self.main_screens[-1].say(status)
        return True

    def page_state(self) -> PageState:
        return super().page_state()._replace(place=self.place)

    def switch_to(self, screen: BaseScreen) -> None:
        super().switch_to(screen)
        self.place = ""

    def show_library(self, selection: "LibrarySelection", pasted: str = "") -> None:
        super().show_library(selection, pasted)
        self.place = places.LIBRARY

    def to_lost_study(self, otherwise: Callable[[Wording], None], problems: Wording) -> None:
        """Reopen the study that a kill or a hang-up has left open. Esc leads to `otherwise`.

        Without such a study, `otherwise` is called at once, with what there is to say.
        """
        if is_any_left_open(self.user_data.folders):
            from tui.screens.lost_study import reopen_lost_study

            reopen_lost_study(self, otherwise, problems)
        else:
            otherwise(problems)

    def precompile(self, game: str) -> None:
        """Have a game's engine compiled in the background, if the game stays the wanted one."""
        from core.players.precompiler import Precompiler

        self._precompiler = self._precompiler or Precompiler(self.user_data.folders.logs)
        self._precompiler.want(game)

    async def on_unmount(self) -> None:
        if self._precompiler:
            self._precompiler.close()
        self.close_what_is_open()
        self.close_learn_service()
        await self.close_library()
        if self._engine_client:
            await self._engine_client.close()
        await self.preferences.music.close()

    def accepts_input(self, event: events.Event) -> bool:
        """After a flag has fallen, swallow the next key or click, unless it quits."""
        is_used_up = self.table is not None and self.table.note_input()
        if is_used_up:
            return isinstance(event, events.Key) and self.is_quit_key(event)
        return super().accepts_input(event)

    def repeat_seconds(self, key: events.Key) -> float:
        """Count a held arrow once while any key makes one of two computers move."""
        seconds = super().repeat_seconds(key)
        is_on_board = self.table and self.screen is self.main_screens[0]
        if is_on_board and self.table and self.table.state.game.setup.mode is Mode.COMPUTERS:
            return seconds or (0.0 if key.key in ("pageup", "pagedown") else REPEAT_SECONDS)
        return seconds

    def show_preferences(self, status: StatusMessage | None) -> None:
        markers_before = self._markers
        self._markers = self.user_data.settings.switch("display.markers")
        self._follow_coach_setting()
        if self.table:
            self.table.use_settings(self.user_data.settings)
            has_changed = self._markers != markers_before
            if has_changed and self._markers != self.table.state.markers:
                self.table.toggle_markers()
        super().show_preferences(status)

    def _follow_coach_setting(self) -> None:
        """Have a change of the setting hold for the game that mode select is about to start."""
        coached = self.user_data.settings.switch("play.coach")
        if coached != self._coach_setting:
            self._coach_setting, self.lineup = coached, replace(self.lineup, coached=coached)

    def close_screens_above(self, screen: BaseScreen) -> None:
        super().close_screens_above(screen)
        self.preferences.allow_music(bool(self.table))

    def close_question_over(self, screen: BaseScreen) -> None:
        """Close the dialog on this screen without its answer, unless it is only to be read."""
        from tui.dialogs.dialog import Dialog

        *below, top = self.screen_stack
        if isinstance(top, Dialog) and top.IS_QUESTION and below[-1] is screen:
            self.pop_screen()

    def action_settings(self) -> None:
        from tui.screens.settings.screen import SettingsScreen

        self.push_screen(SettingsScreen())

    def to_front_screen(self) -> None:
        """Go to where games are begun: mode select, or a guest's lobby."""
        self.to_mode_select()

    def to_mode_select(self, status: StatusMessage | None = None) -> None:
        from tui.screens.mode_select.screen import ModeSelectScreen

        screen = ModeSelectScreen(self.lineup, status)
        self.switch_to(screen)
        if not self.HAS_LOBBY:  # In a hall, each guest's memory counts for more.
            screen.set_timer(_PRELOAD_AFTER_SECONDS, self.preload_library)

    def to_restore(
        self, *, cleared: bool = False, after_restart: bool = False, problems: Wording = tuple
    ) -> None:
        """Offer the unfinished games, or the cleared ones. Without any, go to mode select."""
        stored = self.user_data.unfinished_games
        listing = stored.cleared() if cleared else stored.listing()
        status = as_status(partial(unreadable_saves, listing.problems), problems)
        if not listing.games:
            self.to_mode_select(status)
            return
        if after_restart and self.table:
            just_left = self.table.state.game.setup
            listing.games.sort(key=lambda game: game.save.game.setup != just_left)
        self.offer_to_resume(listing.games, status, after_restart=after_restart)

    def offer_to_resume(
        self,
        games: Sequence[UnfinishedGame],
        status: StatusMessage | None,
        *,
        after_restart: bool = False,
    ) -> None:
        from tui.screens.restore import RestoreScreen

        self.switch_to(RestoreScreen(games, status, after_restart=after_restart))

    def review_the_game(self) -> None:
        """Open the review of the game on the board, which leads back there."""
        from core.storage.library.summary import record_of

        assert self.table
        save = Save(self.table.state.game, self.table.state.markers)
        self.open_review(record_of(save), lambda: self.return_to_board(save))

    def return_to_board(self, save: Save) -> None:
        self.open_game(save)

    def play_on(self, game: Game) -> None:
        self.open_game(Save(game, self._markers))

    def start(self, setup: Setup, status: StatusMessage | None = None) -> None:
        self.open_game(Save(new_game(setup), self._markers), status)

    def resume(self, unfinished: UnfinishedGame) -> None:
        """Go on with a game. Raises `StonehallError` if it is no longer to be had."""
        for table in self._abandoned:
            if table.state.game.setup == unfinished.save.game.setup and not table.state.taken_over:
                self._abandoned.remove(table)  # It has moves that the disk lacks.
                self.show_table(table)
                return
        save, autosave = self.user_data.unfinished_games.resume(unfinished)
        self.open_game(save, autosave=autosave)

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

    def open_game(
        self,
        save: Save,
        status: StatusMessage | None = None,
        *,
        autosave: Autosave | None = None,
        in_slot: bool = False,
    ) -> None:
        """Set a table up for a game in this process, and show it."""
        from core.table.table import Table

        data = self.user_data
        autosave = autosave or Autosave(data.folders)
        table = Table(
            save, autosave, data.slots, self.engine_client, data.settings, data.read_engines
        )
        self.show_table(table, status, in_slot=in_slot)

    def show_table(
        self, table: "AnyTable", status: StatusMessage | None = None, *, in_slot: bool = False
    ) -> None:
        settings, setup = self.user_data.settings, table.state.game.setup
        if not table.state.remote_status:
            self.lineup = Lineup.of(setup, otherwise=settings.lineup(setup.rules.name))
        screen = self.board_screen_for(table, status)
        self.switch_to(screen)
        self.table, table.settings = table, settings
        self.place = places.game_place(table.state.game)
        self.preferences.allow_music(True)
        table.open(screen.show_event, in_slot=in_slot)

    def board_screen_for(self, table: "AnyTable", status: StatusMessage | None) -> "BoardScreen":
        from tui.screens.board.screen import BoardScreen

        return BoardScreen(table, status)

    @property
    def _tables(self) -> "list[AnyTable]":
        return [*self._abandoned, self.table] if self.table else self._abandoned

    def close_what_is_open(self) -> None:
        """Close the table too. One that is not on disk is kept, for another try."""
        super().close_what_is_open()
        for table in self._tables:
            table.close()
        self._abandoned = [table for table in self._tables if table.state.unsaved]
        self.table = None


def as_status(*problems: Wording) -> StatusMessage | None:
    """Return one message with a line for each problem, or None if there are none."""
    text = "\n".join(line for word in problems for line in word())
    return StatusMessage(text, reword=partial(as_status, *problems)) if text else None
