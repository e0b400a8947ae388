"""Who is here, their challenges and their games: what each guest's message does."""

import asyncio
import logging
import os
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from core.errors import StonehallError, reason_of
from core.files import confinement
from core.files.temporary import delete_abandoned
from core.game.document import Document
from core.game.setup import Player, Setup
from core.hall.archive import GameArchive
from core.hall.club.club import Club
from core.hall.engine_pool import EnginePool
from core.hall.fair_play import could_help
from core.hall.guest_connection import GuestConnection
from core.hall.hall_table import HallTable
from core.hall.house_rules import HouseRules
from core.hall.key_requests import handle_key_request
from core.hall.lobby import Activity, Lobby, LobbyListing
from core.hall.reasons import HallRefusal, HostProblem
from core.hall.register import Register
from core.hall.terms import Terms
from core.players.balanced_start import new_game
from core.players.engine_client import WorkerFailed
from core.players.messages import write_reason
from core.storage.save import Save
from core.table.notices import EndedWhileAway, Refused
from core.table.request import Request

MOST_GAMES = 5  # Unfinished ones, for a guest.
_LOBBY_SECONDS = 0.1  # Changes within this time are shown together.
log = logging.getLogger(__name__)


class _Challenge(NamedTuple):
    connection: GuestConnection
    terms: Terms


class Hall:
    """The server's state: its connections, challenges and tables."""

    def __init__(self, folder: Path, rules: HouseRules) -> None:
        for written_to in (folder, folder / "guests", folder / "games"):
            delete_abandoned(written_to)
        self.rules, self.register = rules, Register(folder / "guests", rules.guests)
        self.club = Club(folder, rules)
        self._archive = GameArchive(folder / "games", self.register)
        self._engines = EnginePool(rules, folder / "logs")
        #: Each with the table at which they sit or watch. That may be one whose game is over.
        self._connections: dict[GuestConnection, HallTable | None] = {}
        self._challenges: dict[str, _Challenge] = {}
        self._tables: dict[str, HallTable] = {}
        #: For guests who were not there to see their game end.
        self._news: dict[str, EndedWhileAway] = {}
        self._lobby: Lobby | None = None
        self._lobby_is_due = False
        for id, save in self._archive.games():
            table = self._add_table(id, save)
            if save.game.outcome:
                table.checkpoint()
                self._table_changed(table)

    async def receive(self, connection: GuestConnection, is_new: bool) -> None:
        """Handle a guest's messages until the connection closes."""
        guest = connection.guest
        self._connections[connection] = None
        games = [table.view_for(guest) for table in self._games_of(guest)]
        name, engines = self.register.name_of(guest), self.rules.engines
        connection.link.send("welcome", name=name, new=is_new, games=games, engines=engines)
        try:
            self._send_news(guest)
            self._lobby_changed()
            async for message in connection.link.messages():
                try:
                    self._handle(connection, message)
                except StonehallError as error:
                    connection.notify(Refused(reason_of(error)))
                if message["kind"] not in ("play", "think", "stop"):
                    self._lobby_changed()
        finally:
            self._stop_thinking(connection)
            self._withdraw(connection)
            self._seat(connection, None)
            del self._connections[connection]
            self._lobby_changed()

    def waits_for_a_move(self, connection: GuestConnection) -> bool:
        """Return whether this guest is waiting for their opponent, and so is not idle."""
        table = self._connections.get(connection)
        if not table or table.game.outcome or connection.guest not in table.guests:
            return False
        return bool(table.away) or table.guests[table.game.seat_to_move] != connection.guest

    async def tidy(self) -> None:
        """Retry failed saves, and end idle workers. Call it every few seconds."""
        for table in [table for table in self._tables.values() if table.unsaved]:
            table.checkpoint()
            table.show()
        await self._engines.retire()

    def pause(self) -> None:
        """Pause every game, so that none goes on while the guests are being disconnected."""
        for table in self._tables.values():
            table.pause()

    async def close(self) -> None:
        await self._engines.retire(idle_for=0)

    def _handle(self, connection: GuestConnection, message: Document) -> None:
        guest, table = connection.guest, self._connections[connection]
        match message:
            case {"kind": "lobby", "open": bool(is_open)}:
                connection.in_lobby, self._lobby = is_open, None
            case {"kind": "rename", "name": str(name)}:
                self._rename(connection, name)
            case {"kind": "keys"}:
                handle_key_request(self.club, connection, self.register.name_of(guest), message)
            case {"kind": "offer", "terms": dict(terms)}:
                self._check_room(guest)
                self._withdraw(*self._connections_of(guest))
                self._challenges[_new_id()] = _Challenge(connection, Terms.read(terms))
            case {"kind": "withdraw"}:
                self._withdraw(*self._connections_of(guest))
            case {"kind": "accept", "id": str(id)}:
                self._accept(connection, id)
            case {"kind": "sit", "id": str(id)}:
                if id not in self._tables:
                    raise StonehallError(HallRefusal.TABLE_GONE())
                self._seat(connection, self._tables[id])
            case {"kind": "think", "id": int(id), "request": dict(request)}:
                self._stop_thinking(connection)
                connection.thinking = asyncio.create_task(self._think(connection, id, request))
            case {"kind": "stop"}:
                self._stop_thinking(connection)
            case {"table": id} if table and table.id == id:
                self._handle_at_table(table, connection, message)

    def _handle_at_table(
        self, table: HallTable, connection: GuestConnection, message: Document
    ) -> None:
        match message:
            case {"kind": "play", "action": str(word), "seen": int(seen)}:
                table.play(connection.guest, word, seen)
            case {"kind": "resign"}:
                table.resign(connection.guest)
            case {"kind": "ask", "request": Request.REMATCH.name}:
                self._ask_for_rematch(table, connection.guest)
            case {"kind": "ask", "request": str(name)}:
                table.ask(connection.guest, Request[name])
            case {"kind": "decline"}:
                table.decline(connection.guest)
            case {"kind": "stand"}:
                self._seat(connection, None)

    def _rename(self, asker: GuestConnection, wish: str) -> None:
        guest = asker.guest
        old_name = self.register.name_of(guest)
        try:
            self.register.rename(guest, wish)
        except StonehallError as error:
            asker.link.send("name refused", reason=write_reason(reason_of(error)))
            return
        name = self.register.name_of(guest)
        log.info("%s is now called %s", old_name, name)
        for connection in self._connections_of(guest):
            connection.link.send("name", name=name)
        for table in self._games_of(guest):
            table.show()

    def _withdraw(self, *connections: GuestConnection) -> None:
        challenges = self._challenges.items()
        self._challenges = {
            id: challenge for id, challenge in challenges if challenge.connection not in connections
        }

    def _accept(self, connection: GuestConnection, id: str) -> None:
        challenge = self._challenges.get(id)
        if not challenge:
            raise StonehallError(HallRefusal.CHALLENGE_GONE())
        if challenge.connection.guest == connection.guest:
            raise StonehallError(HallRefusal.OWN_CHALLENGE())
        self._check_room(connection.guest)
        pair = [challenge.connection, connection]
        self._begin(
            challenge.terms.setup(*(Player(player.guest, remote=True) for player in pair)), pair
        )

    def _ask_for_rematch(self, table: HallTable, guest: str) -> None:
        self._check_room(guest)
        if table.ask(guest, Request.REMATCH):
            setup = table.game.setup.again()
            players = [seated for seated in table.connections if seated.guest in table.guests]
            self._begin(replace(setup, players=setup.players[::-1]), players)

    def _check_room(self, guest: str) -> None:
        """Raise `StonehallError` unless the guest may begin another game."""
        if len(self._games_of(guest)) >= MOST_GAMES:
            raise StonehallError(HallRefusal.TOO_MANY_GAMES(count=MOST_GAMES))
        if confinement.room_left(self.register.folders_of(guest).data, self.rules.disk) <= 0:
            raise StonehallError(HallRefusal.DISK_FULL(reason=confinement.is_full(self.rules.disk)))

    def _begin(self, setup: Setup, players: list[GuestConnection]) -> None:
        table = self._add_table(_new_id(), Save(new_game(setup)))
        table.checkpoint()
        log.info("%s begin %s", " and ".join(self._names_at(table)), setup.rules.title)
        for connection in players:
            self._seat(connection, table)
        self._send_games_in_play(table)

    def _add_table(self, id: str, save: Save) -> HallTable:
        table = HallTable(id, save, self._archive, self.rules.return_time, self._table_changed)
        self._tables[id] = table
        return table

    def _seat(self, connection: GuestConnection, table: HallTable | None) -> None:
        """Move a connection to this table, or with None away from any."""
        old = self._connections[connection]
        if old is table:
            return
        self._connections[connection] = table
        if old:
            old.remove_connection(connection)
        if table:
            if connection.guest in table.guests:
                self._withdraw(*self._connections_of(connection.guest))
            table.add_connection(connection)

    def _table_changed(self, table: HallTable) -> None:
        """Remove a table whose game is over and on disk, and tell the players who are away."""
        game, names = table.game, self._names_at(table)
        if game.outcome and table.id in self._tables:
            self._send_games_in_play(table)
        if not game.outcome or table.unsaved or not self._tables.pop(table.id, None):
            return
        winner = names[game.seat_of(game.outcome.winner)] if game.outcome.winner else None
        result = f"{winner} won" if winner else "a draw"
        log.info("%s end: %s; %s", " and ".join(names), result, game.outcome.reason)
        for seat in table.away:
            self._news[table.guests[seat]] = EndedWhileAway(names[seat.other], winner)
            self._send_news(table.guests[seat])
        self._lobby_changed()

    def _send_news(self, guest: str) -> None:
        connections = self._connections_of(guest)
        if connections and guest in self._news:
            news = self._news.pop(guest)
            for connection in connections:
                connection.notify(news)

    def _stop_thinking(self, connection: GuestConnection) -> None:
        if connection.thinking:
            connection.thinking.cancel()

    async def _think(self, connection: GuestConnection, id: int, request: Document) -> None:
        def reply(content: Document) -> None:
            connection.link.send("thought", **content | {"id": id})

        try:
            if self._activity_of(connection.guest) is Activity.PLAYING:
                raise WorkerFailed(HostProblem.ENGINES_OFF(), final=True)
            if could_help(request["game"]["game"], self._names_of_games(connection.guest)):
                raise WorkerFailed(HostProblem.GAME_IN_PLAY(), final=True)
            reply({"result": await self._engines.answer(connection, request, reply)})
        except WorkerFailed as error:
            reply(error.as_reply())

    def _connections_of(self, guest: str) -> list[GuestConnection]:
        return [connection for connection in self._connections if connection.guest == guest]

    def _games_of(self, guest: str) -> list[HallTable]:
        return [
            table
            for table in self._tables.values()
            if guest in table.guests and not table.game.outcome
        ]

    def _names_of_games(self, guest: str) -> list[str]:
        return [table.game.rules.name for table in self._games_of(guest)]

    def _send_games_in_play(self, table: HallTable) -> None:
        """Tell each connection of a table's players what they have in play, now that it differs."""
        for guest in table.guests:
            for connection in self._connections_of(guest):
                connection.link.send("in play", games=self._names_of_games(guest))

    def _names_at(self, table: HallTable) -> tuple[str, ...]:
        return tuple(map(self.register.name_of, table.guests))

    def _activity_of(self, guest: str) -> Activity:
        connections = self._connections_of(guest)
        tables = (self._connections[connection] for connection in connections)
        in_play = [table for table in tables if table and not table.game.outcome]
        if any(guest in table.guests for table in in_play):
            return Activity.PLAYING
        if in_play:
            return Activity.WATCHING
        if any(connection.in_lobby for connection in connections):
            return Activity.IN_THE_LOBBY
        return Activity.ON_THEIR_OWN

    def _lobby_changed(self) -> None:
        if not self._lobby_is_due:
            self._lobby_is_due = True
            asyncio.get_running_loop().call_later(_LOBBY_SECONDS, self._show_lobby)

    def _show_lobby(self) -> None:
        self._lobby_is_due = False
        in_lobby = [connection for connection in self._connections if connection.in_lobby]
        if not in_lobby:
            return
        lobby = self._current_lobby()
        if lobby != self._lobby:
            self._lobby, data = lobby, lobby.write()
            for connection in in_lobby:
                connection.link.send("lobby", **data)

    def _current_lobby(self) -> Lobby:
        name_of = self.register.name_of
        guests = (connection.guest for connection in self._connections)
        challenges = [
            LobbyListing(id, (name_of(connection.guest),), terms)
            for id, (connection, terms) in self._challenges.items()
        ]
        games = []
        for id, table in self._tables.items():
            terms = Terms(table.game.rules, table.game.setup.clock, None, table.game.setup.balanced)
            games.append(LobbyListing(id, self._names_at(table), terms, table.is_paused))
        return Lobby(
            {name_of(guest): self._activity_of(guest) for guest in guests}, challenges, games
        )


def _new_id() -> str:
    return os.urandom(6).hex()
