"""The app as a guest has it: with a lobby, and with tables on the far side of a link."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from textual import events
from textual.geometry import Size

from core.errors import Reason
from core.hall.client import HallClient
from core.hall.remote_table import RemoteTable
from core.storage.save import Save
from core.storage.unfinished import UnfinishedGame
from core.storage.user_data import UserData
from core.table import notices
from tui.app import StonehallApp, told
from tui.screens.lobby.screen import LobbyScreen
from tui.screens.page import Page
from tui.wording.errors import word_reason
from tui.wording.notices import word_notice
from tui.wording.status_message import StatusMessage, Tone


class GuestApp(StonehallApp):
    def __init__(self, home: UserData, visit: HallClient, largest: tuple[int, int]) -> None:
        super().__init__(home, engine_client=visit.engine_client)
        self._visit, self._largest = visit, Size(*largest)

    @property
    def failure(self) -> Exception | None:
        return self._exception

    @property
    def lobby(self) -> Callable[[], None]:
        return self.to_lobby

    def begin(self) -> None:
        visit, listing = self._visit, self._home.unfinished_games.unfinished()
        notice = told([*map(str, listing.problems), *self._home.settings.problems])
        if visit.is_first:
            notice = StatusMessage(
                f"Welcome! You are called {visit.name} here; n changes that.", Tone.SUCCESS
            )
        games = [*map(_shelved, sorted(visit.games, key=_has_no_countdown)), *listing.games]
        self.offer_to_resume(games, notice) if games else self.to_lobby(notice)
        self.run_worker(self._listen())

    async def on_event(self, event: events.Event) -> None:
        """A terminal can report its size among the keys, where the server does not see it."""
        if isinstance(event, events.Resize):
            size = Size(*map(min, event.size, self._largest))
            event.size = event.virtual_size = event.container_size = size
        await super().on_event(event)

    def to_lobby(self, notice: StatusMessage | None = None) -> None:
        self._visit.stand()
        self._switch_to(LobbyScreen(self, self._preferences, self._visit, self._lineup, notice))

    def resume(self, unfinished_game: UnfinishedGame) -> None:
        if (
            unfinished_game.table
        ):  # If the game has ended meanwhile, the lobby is where that is said.
            self.to_lobby()
            self._visit.sit(unfinished_game.table)
        else:
            super().resume(unfinished_game)

    def restart(self) -> None:
        self.to_lobby() if isinstance(self.table, RemoteTable) else super().restart()

    def rematch(self) -> None:
        self.table.ask_for_rematch() if isinstance(self.table, RemoteTable) else super().rematch()

    def return_to_board(self, save: Save) -> None:
        self.come_to(self._visit.table) if self._visit.table else super().return_to_board(save)

    def show_lobby(self) -> None:
        for page in self._pages:
            if isinstance(page, LobbyScreen):
                page.show_preferences()

    def come_to(self, table: RemoteTable) -> None:
        while self.screen is not self._pages[0]:
            self.pop_screen()
        self._sit_at(table)

    def say(self, notice: StatusMessage) -> None:
        self._pages[-1].say(notice)

    def show_notice(self, notice: notices.Notice) -> None:
        self.say(word_notice(notice, self.table.state.game if self.table else None))

    def refuse_name(self, reason: Reason) -> None:
        if isinstance(self.screen, LobbyScreen):
            self.screen.ask_for_name(word_reason(reason))
        else:
            self.say(StatusMessage(word_reason(reason)))

    def asked_for_rematch(self) -> None:
        if self.study:
            self.say(
                StatusMessage(
                    "You are asked for a rematch. Esc leads back to the board.", Tone.SUCCESS
                )
            )

    def _open(self, *arguments: Any, **options: Any) -> None:
        self._visit.stand()
        super()._open(*arguments, **options)

    def _switch_to(self, page: Page) -> None:
        self._visit.look_at_lobby(isinstance(page, LobbyScreen))
        super()._switch_to(page)

    def _print_error_renderables(self) -> None:
        """Textual's report would show the guest the host's paths."""

    async def _listen(self) -> None:
        await self._visit.listen(self)
        self.exit()


def _has_no_countdown(table: RemoteTable) -> bool:
    return not (table.state.remote_status and table.state.remote_status.loses_at)


def _shelved(table: RemoteTable) -> UnfinishedGame:
    state = table.state
    save = Save(state.game, state.markers, turn_seconds=state.stopwatch.seconds)
    return UnfinishedGame(Path(), save, table=table.id, is_awaited=not _has_no_countdown(table))
