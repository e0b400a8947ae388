"""The app as a guest has it: with a lobby, and with tables on the far side of a link."""

from functools import partial
from pathlib import Path
from typing import Any

from textual import events
from textual.geometry import Size

from core.errors import Reason
from core.hall.client import HallClient
from core.hall.club.member_key import MemberKey
from core.hall.listener import HallListener
from core.hall.remote_table import RemoteTable
from core.storage.save import Save
from core.storage.unfinished import UnfinishedGame
from core.storage.user_data import UserData
from core.table.notices import Notice
from tui.app import as_status
from tui.host.fair_play_app import AppWithFairPlay
from tui.i18n import _
from tui.screens.base import BaseScreen
from tui.screens.lobby.keys import ask_about_keys, show_key_code
from tui.screens.lobby.screen import RENAME_KEY, LobbyScreen
from tui.wording.errors import word_as_sentence
from tui.wording.notices import word_notice
from tui.wording.status_message import StatusMessage, Tone, Wording, lasting
from tui.wording.storage import settings_problems, unreadable_saves


class GuestApp(AppWithFairPlay, HallListener):
    HAS_LOBBY = True
    REPORTS_CRASH = False  # The report would show the guest the host's paths.

    def __init__(self, user_data: UserData, hall: HallClient, largest: tuple[int, int]) -> None:
        super().__init__(user_data, hall)
        self._largest = Size(*largest)

    def show_first_screen(self) -> None:
        problems = partial(settings_problems, self.user_data.settings)
        if self._hall.games:  # They come first, since an opponent may be waiting.
            self._offer_games(self._hall.games, problems)
        else:
            self.to_lost_study(partial(self._offer_games, []), problems)
        self.run_worker(self._listen())

    def _offer_games(self, tables: list[RemoteTable], problems: Wording) -> None:
        hall, listing = self._hall, self.user_data.unfinished_games.listing()
        status = as_status(partial(unreadable_saves, listing.problems), problems)
        if hall.is_first:
            status = lasting(self._welcome)
        in_hall = sorted(map(_as_unfinished, tables), key=lambda game: not game.is_awaited)
        if in_hall or listing.games:
            self.offer_to_resume(in_hall + listing.games, status)
        else:
            self.to_lobby(status)

    async def on_event(self, event: events.Event) -> None:
        """Crop a size that the terminal reports among the keys, where the server cannot see it."""
        if isinstance(event, events.Resize):
            size = Size(*map(min, event.size, self._largest))
            event.size = event.virtual_size = event.container_size = size
        await super().on_event(event)

    def to_front_screen(self) -> None:
        self.to_lobby()

    def to_lobby(self, status: StatusMessage | None = None) -> None:
        self._hall.stand()
        self.switch_to(LobbyScreen(self._hall, status))

    def resume(self, unfinished: UnfinishedGame) -> None:
        if unfinished.table:  # If the game has ended meanwhile, the lobby is where that is said.
            self.to_lobby()
            self._hall.sit(unfinished.table)
        else:
            super().resume(unfinished)

    def restart(self) -> None:
        if isinstance(self.table, RemoteTable):
            self.to_lobby()
        else:
            super().restart()

    def rematch(self) -> None:
        if isinstance(self.table, RemoteTable):
            self.table.ask_for_rematch()
        else:
            super().rematch()

    def return_to_board(self, save: Save) -> None:
        if self._hall.table:
            self.show_table(self._hall.table)
        else:
            super().return_to_board(save)

    def open_game(self, *arguments: Any, **options: Any) -> None:
        self._hall.stand()
        super().open_game(*arguments, **options)

    def switch_to(self, screen: BaseScreen) -> None:
        self._hall.look_at_lobby(isinstance(screen, LobbyScreen))
        super().switch_to(screen)

    def show_lobby(self) -> None:
        for screen in self.main_screens:
            if isinstance(screen, LobbyScreen):
                screen.update_view()

    def show_personal(self) -> None:
        self.leave_what_could_help()

    def come_to(self, table: RemoteTable) -> None:
        self.show_table(table)

    def show_notice(self, notice: Notice) -> None:
        game = self.table.state.game if self.table else None
        self.main_screens[-1].say(lasting(partial(word_notice, notice, game)))

    def refuse_name(self, reason: Reason) -> None:
        if isinstance(self.screen, LobbyScreen):
            self.screen.ask_for_name(word_as_sentence(reason))
        else:
            self.main_screens[-1].say(StatusMessage(word_as_sentence(reason)))

    def show_keys(self, keys: list[MemberKey], in_use: str) -> None:
        if isinstance(self.screen, LobbyScreen):
            ask_about_keys(self.screen, self._hall, keys, in_use)

    def show_key_code(self, command: str) -> None:
        if isinstance(self.screen, LobbyScreen):
            show_key_code(self.screen, command)

    def asked_for_rematch(self) -> None:
        if self.study:
            text = _("You are asked for a rematch. Esc leads back to the board.")
            self.main_screens[-1].say(StatusMessage(text, Tone.SUCCESS))

    def _welcome(self) -> StatusMessage:
        text = _("Welcome! You are called {name} here. To change that, press {key}.")
        text = text.format(name=self._hall.name, key=RENAME_KEY)
        return StatusMessage(text, Tone.SUCCESS)

    async def _listen(self) -> None:
        await self._hall.listen(self)
        if self.study and not self.study.has_unsaved_edits:
            self.study = None  # It stays marked as open, so that the next visit leads back to it.
        self.exit()


def _as_unfinished(table: RemoteTable) -> UnfinishedGame:
    """Return a game of the hall in the form that the restore screen lists."""
    state = table.state
    save = Save(state.game, state.markers, turn_seconds=state.stopwatch.seconds)
    is_awaited = bool(state.remote_status and state.remote_status.loses_at)
    return UnfinishedGame(Path(), save, table=table.id, is_awaited=is_awaited)
