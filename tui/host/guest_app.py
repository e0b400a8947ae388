"""The app as a guest has it: with a lobby, and with tables on the far side of a link."""

import asyncio
import gc
from contextvars import Context
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from textual import events
from textual.binding import BindingType
from textual.geometry import Size
from textual.widgets import Input, TextArea

from core.errors import Reason, StonehallError
from core.hall.chat.line import ChatLine
from core.hall.client.client import HallClient
from core.hall.client.remote_table import RemoteTable
from core.hall.club.member_key import MemberKey
from core.hall.games.conditions import CASUAL
from core.hall.lobby.lobby import LobbyListing, OwnGame
from core.hall.ratings.profile import PlayedGame
from core.storage.save import Save
from core.storage.unfinished import UnfinishedGame
from core.storage.user_data import UserData
from core.table.any_table import AnyTable
from core.table.notices import Notice
from tui import places
from tui.app import as_status
from tui.host.alerts import arrival_news, window_title
from tui.host.shared_boards_app import AppWithSharedBoards
from tui.i18n import N_, _
from tui.screens.base import BaseScreen
from tui.screens.board.in_the_hall import HallBoardScreen
from tui.screens.board.screen import BoardScreen
from tui.screens.lobby.base import HallScreen
from tui.screens.lobby.keys import ask_about_keys, show_key_code
from tui.screens.lobby.members import MembersScreen
from tui.screens.lobby.screen import RENAME_KEY, LobbyScreen
from tui.screens.tournament.board import TournamentBoardScreen, tournament_of
from tui.screens.tournament.screen import TournamentScreen
from tui.terminal.keymap import command
from tui.terminal.window_title import set_window_title
from tui.widgets.chat import ChatPane
from tui.wording.chat import word_line
from tui.wording.errors import word_as_sentence
from tui.wording.lobby import word_challenge, word_own_game, word_played
from tui.wording.notices import word_notice
from tui.wording.status_message import StatusMessage, Tone, Wording, lasting
from tui.wording.storage import settings_problems, unreadable_saves
from tui.wording.text import join_sentences

_REFRESH_SECONDS = 60  # For the time that is left in slow games.
_CLOSING_SECONDS = 1  # For a screen to be taken apart.


class GuestApp(AppWithSharedBoards):
    HAS_LOBBY = True
    REPORTS_CRASH = False  # The report would show the guest the host's paths.
    WRITES_AT_ONCE = True  # A slow link holds up only this guest's app.
    BINDINGS: ClassVar[list[BindingType]] = [
        command("chat", N_("Chat"), N_("Say something to the others here"), show=True),
        *AppWithSharedBoards.BINDINGS,  # The footer goes by this order.
    ]

    def __init__(self, user_data: UserData, hall: HallClient, largest: tuple[int, int]) -> None:
        super().__init__(user_data, hall)
        self._largest = Size(*largest)
        #: Those of the guest's last challenge.
        self.last_conditions = CASUAL
        #: The round that a tournament's screen showed, by the id of the game that was chosen there.
        self.round_left_at: dict[str, int] = {}
        self._window_title = ""
        #: Whether a closed screen's memory is freed soon, so that the next one can use it. That is
        #: quick only in a guest's own process, where the collector skips all that was preloaded.
        self.collects_closed_screens = False

    def show_first_screen(self) -> None:
        problems = partial(settings_problems, self.user_data.settings)
        if not self.to_first_place(problems):
            self._to_usual_first_screen(problems)
        self._show_window_title()
        self.run_worker(self._listen())
        # A timer of the lobby's own would keep that screen in memory after it has closed.
        self.set_interval(_REFRESH_SECONDS, self.show_lobby)

    def to_first_place(self, problems: Wording) -> bool:
        """Go to the address's place, unless the guest is about to lose a game by staying away."""
        place, games = self.place, self._hall.games
        is_own_table = place in [places.table_place(table.id) for table in games]
        if not is_own_table and any(map(_is_awaited, games)):
            return False
        kind, _hyphen, id = place.partition("-")
        if kind == places.TABLE:
            self.to_lobby(as_status(problems))  # The hall's news need a screen meanwhile.
            self.place = place
            self.run_worker(self._sit_or_begin_as_usual(id, problems))
            return True
        for listing in self._hall.tournaments.listings:
            if place == places.tournament_place(listing.number):
                self.to_tournament(listing.number, as_status(problems))
                return True
        return super().to_first_place(problems)

    async def _sit_or_begin_as_usual(self, table: str, problems: Wording) -> None:
        try:
            await self._hall.messenger.ask("sit", id=table)
        except StonehallError as error:
            refusal = partial(word_as_sentence, error)
            self._to_usual_first_screen(lambda: [refusal(), *problems()])

    def _to_usual_first_screen(self, problems: Wording) -> None:
        if self._hall.games:  # They come first, since an opponent may be waiting.
            self._offer_games(self._hall.games, problems)
        else:
            self.to_lost_study(partial(self._offer_games, []), problems)

    def _offer_games(self, tables: list[RemoteTable], problems: Wording) -> None:
        hall, listing = self._hall, self.user_data.unfinished_games.listing()
        status = as_status(partial(unreadable_saves, listing.problems), problems)
        if hall.is_first:
            status = lasting(self._welcome)
        in_hall = sorted(map(_as_unfinished, tables), key=lambda game: not game.is_awaited)
        if in_hall or listing.games:
            status = status or as_status(partial(arrival_news, hall))
            self.offer_to_resume(in_hall + listing.games, status)
        else:
            self.to_lobby(status)

    async def on_event(self, event: events.Event) -> None:
        """Crop a size that the terminal reports among the keys, where the server cannot see it."""
        if isinstance(event, events.Resize):
            size = Size(*map(min, event.size, self._largest))
            event.size = event.virtual_size = event.container_size = size
        await super().on_event(event)

    def accepts_input(self, event: events.Event) -> bool:
        self._hall.chat.draft = None  # Input waits for a new screen, which has taken any draft.
        return super().accepts_input(event)

    def to_front_screen(self) -> None:
        self.to_lobby()

    def to_lobby(self, status: StatusMessage | None = None) -> None:
        self._hall.stand()
        self.switch_to(LobbyScreen(self._hall, status))

    def to_members(self, name: str, game: str) -> None:
        """Go to a game's leaderboard, with this member chosen."""
        self.switch_to(MembersScreen(self._hall, name, game))

    def to_tournament(
        self, number: int, status: StatusMessage | None = None, round: int = 0
    ) -> None:
        listing = self._hall.tournaments.listing_of(number)
        if listing:
            self._hall.stand()
            self._hall.tournaments.follow(number, round)
            self.switch_to(TournamentScreen(self._hall, listing, status, round))
            self.place = places.tournament_place(number)

    def show_table(
        self, table: AnyTable, status: StatusMessage | None = None, *, in_slot: bool = False
    ) -> None:
        super().show_table(table, status, in_slot=in_slot)
        if isinstance(table, RemoteTable):
            self.place = places.table_place(table.id)

    def board_screen_for(self, table: AnyTable, status: StatusMessage | None) -> BoardScreen:
        if not isinstance(table, RemoteTable):
            return super().board_screen_for(table, status)
        screen = TournamentBoardScreen if tournament_of(self._hall, table) else HallBoardScreen
        return screen(self._hall, table, status)

    def resume(self, unfinished: UnfinishedGame) -> None:
        if unfinished.table:  # If the game has ended meanwhile, the lobby is where that is said.
            self.to_lobby()
            self._hall.sit(unfinished.table)
        else:
            super().resume(unfinished)

    def restart(self) -> None:
        if isinstance(self.table, RemoteTable):
            self._go_back_from(self.table)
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
        self._hall.look_at_lobby(isinstance(screen, HallScreen))
        if not isinstance(screen, TournamentScreen):
            self._hall.tournaments.follow(None)
        if self.collects_closed_screens and self.main_screens:
            # In an empty context, since the present one refers to the screen that is closing.
            asyncio.get_running_loop().call_later(_CLOSING_SECONDS, gc.collect, context=Context())
        super().switch_to(screen)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "chat":
            return self._chat_pane is not None and self._chat_pane.screen is self.screen
        return super().check_action(action, parameters)

    def action_chat(self) -> None:
        if self._chat_pane:
            self._chat_pane.open()

    def show_preferences(self, status: StatusMessage | None) -> None:
        super().show_preferences(status)
        self._show_window_title()
        if self._chat_pane:
            self._chat_pane.reword()

    def show_lobby(self) -> None:
        for screen in self.main_screens:
            if isinstance(screen, HallScreen):
                screen.update_view()

    def show_personal(self) -> None:
        self._keep_what_is_typed()
        self.leave_what_could_help()
        self._show_window_title()
        self.show_lobby()

    def tell_turn(self, game: OwnGame) -> None:
        self._ring()
        is_in_sight = self._hall.table and self._hall.table.id == game.listing.id
        if game.listing.terms.conditions.is_slow and not is_in_sight:
            self._say(StatusMessage(word_own_game(game), Tone.SUCCESS))

    def tell_challenge(self, challenge: LobbyListing) -> None:
        self._ring()
        text = _("{name} challenges you.").format(name=challenge.names[0])
        if not isinstance(self.screen, LobbyScreen):
            where = _("You can answer in the lobby.")
            text = join_sentences(word_challenge(challenge, self._hall.name), where)
        self._say(StatusMessage(text, Tone.SUCCESS))

    def tell_result(self, game: PlayedGame) -> None:
        self._say(StatusMessage(word_played(game)))

    def show_chat(self, new_line: ChatLine | None) -> None:
        """Show the chat. Where its lines are out of sight, the newest is said as a message."""
        chat = self._chat_pane
        if chat:
            chat.show_lines()
        if new_line and not (chat and chat.has_room_for_lines):
            is_at_a_table = self._hall.table is not None or self.is_at_shared_board
            if is_at_a_table and new_line.name not in (None, self._hall.name):
                self._say(StatusMessage(word_line(new_line), Tone.PLAIN))

    def show_tournaments(self) -> None:
        self.show_lobby()

    def come_to(self, table: RemoteTable) -> None:
        game = table.state.game
        if table.conditions.tournament and not (game.own_choices or game.setup.is_watched):
            self._ring()
        self._keep_what_is_typed()
        self.show_table(table)

    def leave_table(self, table: RemoteTable) -> None:
        status = StatusMessage(_("That game has been called off."))
        if self.table is table:
            self._keep_what_is_typed()
            self._go_back_from(table, status)

    def board_closed(self, reason: Reason, *, is_barred: bool) -> None:
        self._keep_what_is_typed()
        super().board_closed(reason, is_barred=is_barred)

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

    def show_key_code(self, command: str, link: str) -> None:
        if isinstance(self.screen, LobbyScreen):
            show_key_code(self.screen, command, link)

    def asked_for_rematch(self) -> None:
        if self.study:
            text = _("You are asked for a rematch. Esc leads back to the board.")
            self.main_screens[-1].say(StatusMessage(text, Tone.SUCCESS))

    @property
    def _chat_pane(self) -> ChatPane | None:
        """The chat of the screen under any dialogs, if it has one and is ready."""
        pane = self.main_screens[0].query_one_optional(ChatPane) if self.main_screens else None
        return pane if pane and pane.is_mounted else None

    def _keep_what_is_typed(self) -> None:
        """Have the next keys go to the chat if the hall changes the screen, and so play no move."""
        if self._chat_pane and self._chat_pane.is_open:
            self._hall.chat.draft = self._chat_pane.draft
        elif isinstance(self.focused, Input | TextArea):
            self._hall.chat.draft = ""

    def _go_back_from(self, table: RemoteTable, status: StatusMessage | None = None) -> None:
        tournament = tournament_of(self._hall, table)
        if tournament:
            self.to_tournament(tournament.number, status, self.round_left_at.get(table.id, 0))
        else:
            self.to_lobby(status)

    def _say(self, status: StatusMessage) -> None:
        self.main_screens[-1].say(status)

    def _ring(self) -> None:
        if self.user_data.settings.switch("play.bell"):
            self.bell()

    def _show_window_title(self) -> None:
        title = window_title(self._hall)
        if title != self._window_title:
            self._window_title = title
            set_window_title(self, title)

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
    return UnfinishedGame(Path(), save, table=table.id, is_awaited=_is_awaited(table))


def _is_awaited(table: RemoteTable) -> bool:
    status = table.state.remote_status
    return bool(status and status.loses_at)
