"""The server's state, in its parts. This hands each guest's messages to them, and tells of changes.

A message is a command, whose refusal comes as a notice, or a question, which always gets an answer.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from core.errors import StonehallError, reason_of
from core.files.atomic import make_folder
from core.files.temporary import delete_abandoned
from core.game.document import Document
from core.hall.chat.log import ChatLog
from core.hall.chat.rooms import ChatRooms
from core.hall.club.club import Club
from core.hall.club.reasons import ClubRefusal
from core.hall.collection.updater import CollectionUpdater
from core.hall.connections import Connections
from core.hall.database import ClubFileError
from core.hall.engines.pool import EnginePool
from core.hall.engines.requests import EngineRequests
from core.hall.games.archive import GameArchive
from core.hall.games.hall_table import HallTable
from core.hall.games.tables import Tables
from core.hall.guest_connection import GuestConnection
from core.hall.house_rules import HouseRules
from core.hall.lobby.challenges import Challenges
from core.hall.lobby.slow_challenges import SlowChallenges
from core.hall.lobby.views import LobbyViews
from core.hall.members.register import Register
from core.hall.members.requests import Members
from core.hall.ratings.results import Results
from core.hall.shared_study.boards import SharedBoards
from core.hall.tournaments.arbiter import Arbiter
from core.hall.tournaments.director import Director
from core.hall.tournaments.requests import TournamentRequests
from core.hall.tournaments.store import TournamentStore
from core.players.messages import write_reason
from core.storage.library.club_names import CLUB_GAMES_FILE
from core.table.notices import Refused

#: Acts on a message if it is of its kinds, and returns any answer. It raises `StonehallError`.
Handler = Callable[[GuestConnection, Document], Document | None]

_LOBBY_SECONDS = 0.1  # Changes within this time are shown together.
#: Frequent messages, after which there is no need to look for changes in the lobby or the chat.
_WITHOUT_UPDATES = ("play", "think", "stop", "say", "ping", "board change")
log = logging.getLogger(__name__)


class Hall:
    """Joins the parts. Raises `StonehallError` if the club's file cannot be read."""

    def __init__(self, folder: Path, rules: HouseRules) -> None:
        make_folder(folder)
        for written_to in (folder, folder / "guests", folder / "games"):
            delete_abandoned(written_to)
        self.rules, self.club = rules, Club(folder, rules)
        self.register = register = Register(folder / "guests", rules.guests)
        self.connections = connections = Connections()
        self.results = results = Results(self.club.file)
        self.tables = tables = Tables(
            GameArchive(folder / "games", register, results), register, rules
        )
        self._chat = ChatRooms(
            ChatLog(self.club.file), register, connections, tables, rules.chat_rate, self._changed
        )
        self._challenges = Challenges(
            SlowChallenges(self.club.file), register, connections, tables, self._chat, self._changed
        )
        self._members = Members(self.club, results, register, connections, tables)
        self.collection = CollectionUpdater(folder / CLUB_GAMES_FILE, results, register)
        self._boards = SharedBoards(register, connections, tables, self._chat, rules, self._changed)
        self._pool = EnginePool(rules, folder / "logs")
        self._engines = EngineRequests(self._pool, tables)
        self._views = LobbyViews(
            register, results, connections, tables, self._challenges, self._chat
        )
        store = TournamentStore(self.club.file)
        arbiter = Arbiter(store, connections, tables, rules.return_time, self._changed)
        self._director = Director(store, self.club.accounts, connections, tables, arbiter)
        self._tournaments = TournamentRequests(
            store, self._director, results, register, connections, tables, self._chat
        )
        self._handlers: list[Handler] = [
            self._handle_lobby,
            tables.handle,
            self._challenges.handle,
            self._chat.handle,
            self._members.handle,
            self._engines.handle,
            self._tournaments.handle,
            self._boards.handle,
        ]
        self._lobby_is_due = False
        tables.on_change.append(self._table_changed)
        tables.on_end.append(lambda table: self._changed())
        tables.on_end.append(lambda table: self.collection.note_result())
        tables.load()
        self._director.reload()

    async def receive(self, connection: GuestConnection, is_new: bool) -> None:
        """Handle a guest's messages until the connection closes."""
        self.connections.add(connection)
        try:
            self._welcome(connection, is_new)
            self._changed()
            async for message in connection.link.messages():
                self._handle(connection, message)
        finally:
            self._engines.stop(connection)
            self._challenges.connection_closed(connection)
            self._boards.leave(connection)
            self.connections.remove(connection)
            self.tables.seat(connection, None)
            self._changed()

    def waits_for_a_move(self, connection: GuestConnection) -> bool:
        """Return whether this guest waits for their opponent or a round, and so is not idle."""
        if self._director.keeps_waiting(connection.guest):
            return True
        table = connection.table
        if not table or table.game.outcome or connection.guest not in table.guests:
            return False
        is_opponents_turn = table.guests[table.game.seat_to_move] != connection.guest
        return not table.conditions.is_slow and (bool(table.away) or is_opponents_turn)

    async def tick(self) -> None:
        """Do what waits for no message. Call it each second."""
        self.tables.tick()
        self._chat.pass_on_host_lines()
        self._challenges.remove_stale(self.club.accounts.banned)
        self._boards.tick()
        self.collection.update_soon()
        self._director.run_once()
        self._tournaments.show_changes()
        await self._pool.retire()

    def pause(self) -> None:
        """Pause every game, so that none goes on while the guests are being disconnected."""
        for table in self.tables:
            table.pause()

    async def close(self) -> None:
        await self.collection.close()
        await self._pool.retire(idle_for=0)

    def _welcome(self, connection: GuestConnection, is_new: bool) -> None:
        guest = connection.guest
        live = [table for table in self.tables.games_of(guest) if not table.conditions.is_slow]
        connection.personal = self._views.personal(guest)
        url = ""
        with suppress(ClubFileError):  # The guest then lacks only the links to games.
            url = self.club.address.url
        connection.link.send(
            "welcome",
            name=self.register.name_of(guest),
            new=is_new,
            url=url,
            engines=self.rules.engines,
            games=[table.view_for(guest) for table in live],
            personal=connection.personal.write(),
            news=self._members.take_news(guest),
            tournaments=self._tournaments.listings_for(connection),
        )

    def _handle(self, connection: GuestConnection, message: Document) -> None:
        answer: Document = {}
        refusal = None
        try:
            for handler in self._handlers:
                answer |= handler(connection, message) or {}
        except ClubFileError as error:
            log.warning("%s", error)
            refusal = ClubRefusal.OUT_OF_ORDER()
        except StonehallError as error:
            refusal = reason_of(error)
        if "question" in message:
            reply = {"refusal": write_reason(refusal)} if refusal else {"content": answer}
            connection.link.send("answer", question=message["question"], **reply)
        elif refusal:
            connection.notify(Refused(refusal))
        if message["kind"] not in _WITHOUT_UPDATES:
            self._chat.update(connection)
            is_for_all = message["kind"] == "rename"  # Anyone's games and mutes may have the name.
            self._changed(*self.connections.guests if is_for_all else [connection.guest])

    def _handle_lobby(self, connection: GuestConnection, message: Document) -> None:
        if message["kind"] == "lobby":
            connection.in_lobby, connection.lobby = message["open"] is True, None

    def _table_changed(self, table: HallTable) -> None:
        for guest in table.guests:
            self._show_personal(guest)
            for connection in self.connections.of(guest):
                self._chat.update(connection)

    def _changed(self, *guests: str) -> None:
        """Tell these guests now what concerns them, and those in the lobby soon."""
        for guest in guests:
            self._show_personal(guest)
        if not self._lobby_is_due:
            self._lobby_is_due = True
            asyncio.get_running_loop().call_later(_LOBBY_SECONDS, self._show_lobby)

    def _show_personal(self, guest: str) -> None:
        connections = self.connections.of(guest)
        personal = self._views.personal(guest) if connections else None
        for connection in connections:
            if personal and personal != connection.personal:
                connection.personal = personal
                connection.link.send("personal", **personal.write())

    def _show_lobby(self) -> None:
        self._lobby_is_due = False
        in_lobby = [connection for connection in self.connections if connection.in_lobby]
        if not in_lobby:
            return
        self._boards.show_list(in_lobby)
        lobby = self._views.lobby()
        data = lobby.write()
        for connection in in_lobby:
            if lobby != connection.lobby:
                connection.link.send("lobby", **data)
            connection.lobby = lobby
