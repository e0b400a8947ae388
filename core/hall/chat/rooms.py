"""Who may speak in a room, and who hears it.

Nothing from a spectator reaches a player before the game's end. So the lobby's chat is closed to
those whose live game is running, since a spectator could speak there too.
"""

import logging
import time
from collections.abc import Callable
from contextlib import suppress

from core.errors import StonehallError
from core.game.document import Document
from core.hall.chat.line import LOBBY, ChatLine, read_line
from core.hall.chat.log import ChatLog, StoredLine
from core.hall.connections import Connections
from core.hall.database import ClubFileError
from core.hall.games.tables import Tables
from core.hall.guest_connection import GuestConnection
from core.hall.members.register import Register
from core.hall.rate_limit import RateLimit
from core.hall.reasons import ChatRefusal
from core.table.notices import HostSays

_LINES_AT_ONCE = 5
log = logging.getLogger(__name__)


class ChatRooms:
    """Passes each line on to those in its room who may hear it.

    `changed` is called with the guests whose mutes or unread lines have changed.
    """

    def __init__(
        self,
        chat_log: ChatLog,
        register: Register,
        connections: Connections,
        tables: Tables,
        lines_a_minute: int,
        changed: Callable[..., None],
    ) -> None:
        self._log, self._register, self._connections = chat_log, register, connections
        self._tables, self._lines_a_minute, self._changed = tables, lines_a_minute, changed
        self._mutes, self._unread = chat_log.mutes(), chat_log.unread()
        self._last_host_line = max(chat_log.host_lines_after(0), default=0)
        self._limits: dict[str, RateLimit] = {}

    def handle(self, connection: GuestConnection, message: Document) -> Document | None:
        match message:
            case {"kind": "say", "room": str(room), "text": str(text)}:
                self._say(connection, room, read_line(text))
                return {}
            case {"kind": "mute", "name": str(name), "is_muted": bool(is_muted)}:
                self._set_muted(connection.guest, self._register.member_called(name), is_muted)
                return {}
        return None

    def has_muted(self, guest: str, other: str) -> bool:
        return (guest, other) in self._mutes

    def muted_by(self, guest: str) -> list[str]:
        return [other for muter, other in self._mutes if muter == guest]

    def has_unread(self, guest: str, room: str) -> bool:
        return (guest, room) in self._unread

    def check_rate(self, guest: str) -> None:
        """Count a line, a challenge or a sign-up, or raise `StonehallError` if it is too soon."""
        if guest not in self._limits:
            self._limits[guest] = RateLimit(self._lines_a_minute / 60, _LINES_AT_ONCE)
        if not self._limits[guest].spend():
            raise StonehallError(ChatRefusal.TOO_FAST())

    def update(self, connection: GuestConnection, *, always: bool = False) -> None:
        """Send all of its room's lines to a connection, if the room or what it may hear is new."""
        room = self._room_of(connection)
        hears_others = room is not None and self._may_hear_others(connection, room)
        hearing = room, hears_others, hears_others or self._may_hear_opponent(connection, room)
        if hearing == connection.hearing and not always:
            return
        connection.hearing, lines = hearing, []
        if room is None:
            return
        self.pass_on_host_lines()  # Or one would come again, after the lines below.
        with suppress(ClubFileError):  # The chat goes on, without its past.
            lines = [line for line in self._log.lines_in(room) if self._hears(connection, line)]
            self._mark_read(connection.guest, room)
        is_closed = room == LOBBY and not hears_others
        shown = list(map(self._shown, lines))
        connection.link.send("chat", room=room, lines=shown, is_closed=is_closed)

    def pass_on_host_lines(self) -> None:
        """Tell everyone what `hall say` has written since the last call."""
        with suppress(ClubFileError):
            for number, line in self._log.host_lines_after(self._last_host_line).items():
                self._last_host_line = number
                self._deliver(line)
                for connection in self._connections:
                    connection.notify(HostSays(line.text))

    def _say(self, connection: GuestConnection, room: str, text: str) -> None:
        guest, table = connection.guest, None if connection.board_room else connection.table
        if room != self._room_of(connection):
            raise StonehallError(ChatRefusal.NOT_IN_THE_ROOM())
        if room == LOBBY and not self._may_hear_others(connection, room):
            raise StonehallError(ChatRefusal.LOBBY_CLOSED())
        self.check_rate(guest)
        line = StoredLine(room, guest, text, time.time())
        if table and guest not in table.guests:
            line = line._replace(is_spectator=True)
        elif table and table.away and not table.game.outcome:
            opponent = table.guests[table.away[0]]
            if not self.has_muted(opponent, guest):
                line = line._replace(unread_by=opponent)
                self._unread.add((opponent, room))
                self._changed(opponent)
        self._deliver(line)
        try:
            self._log.add(line)
        except ClubFileError as error:
            log.warning("%s", error)

    def _deliver(self, line: StoredLine) -> None:
        shown = self._shown(line)
        for connection in self._connections:
            if self._room_of(connection) == line.room and self._hears(connection, line):
                connection.link.send("chat line", room=line.room, line=shown)

    def _set_muted(self, guest: str, other: str, is_muted: bool) -> None:
        if other == guest:
            raise StonehallError(ChatRefusal.MUTING_ONESELF())
        self._log.set_muted(guest, other, is_muted)
        if is_muted:
            self._mutes.add((guest, other))
        else:
            self._mutes.discard((guest, other))
        for connection in self._connections.of(guest):
            self.update(connection, always=True)
        self._changed(guest)

    def _mark_read(self, guest: str, room: str) -> None:
        if self.has_unread(guest, room):
            self._unread.remove((guest, room))
            self._changed(guest)
            self._log.mark_read(guest, room)

    def _room_of(self, connection: GuestConnection) -> str | None:
        if connection.board_room:
            return connection.board_room
        if connection.table:
            return connection.table.id
        return LOBBY if connection.in_lobby else None

    def _hears(self, connection: GuestConnection, line: StoredLine) -> bool:
        if line.guest is None:
            return True
        if self.has_muted(connection.guest, line.guest):
            return False
        if self._may_hear_others(connection, line.room):
            return True
        return not line.is_spectator and self._may_hear_opponent(connection, line.room)

    def _may_hear_opponent(self, connection: GuestConnection, room: str | None) -> bool:
        """Return whether a room is that of the guest's own game, and no other game is running."""
        own_games = self._tables.games_of(connection.guest)
        running = [table for table in own_games if table.is_running_live]
        return room in [table.id for table in running or own_games]

    def _may_hear_others(self, connection: GuestConnection, room: str) -> bool:
        """Return whether a connection may hear anyone in a room besides its own opponent."""
        own_games = self._tables.games_of(connection.guest)
        return not any(table.id == room or table.is_running_live for table in own_games)

    def _shown(self, line: StoredLine) -> ChatLine:
        name = self._register.name_of(line.guest) if line.guest else None
        return ChatLine(name, line.text, line.said_at, bool(line.is_spectator))
