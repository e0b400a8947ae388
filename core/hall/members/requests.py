"""What a guest asks about members: a new name, the leaderboard, a profile, and their own news."""

import logging
from contextlib import suppress

from core.errors import StonehallError, reason_of
from core.game.document import Document
from core.hall.club.club import Club
from core.hall.connections import Connections
from core.hall.database import ClubFileError
from core.hall.games.hall_table import HallTable
from core.hall.games.tables import Tables
from core.hall.guest_connection import GuestConnection
from core.hall.members.key_requests import handle_key_request
from core.hall.members.register import Register
from core.hall.ratings.history import History
from core.hall.ratings.profile import Member, PlayedGame
from core.hall.ratings.results import Results
from core.players.messages import write_reason

log = logging.getLogger(__name__)


class Members:
    """Answers those questions, and tells players of results that they have missed."""

    def __init__(
        self,
        club: Club,
        results: Results,
        register: Register,
        connections: Connections,
        tables: Tables,
    ) -> None:
        self._club, self._results, self._register = club, results, register
        self._connections, self._tables = connections, tables
        self._history = History(club.file, results, register)
        tables.on_end.append(self._tell_those_away)

    def handle(self, connection: GuestConnection, message: Document) -> Document | None:
        guest = connection.guest
        match message:
            case {"kind": "rename", "name": str(name)}:
                self._rename(connection, name)
            case {"kind": "keys"}:
                handle_key_request(self._club, connection, self._register.name_of(guest), message)
            case {"kind": "members"}:
                return {"members": self._all_members()}
            case {"kind": "profile", "name": str(name), "game": str(game)}:
                member = self._register.member_called(name)
                return self._history.profile(member, game, asker=guest)._asdict()
        return None

    def take_news(self, guest: str) -> list[PlayedGame]:
        """Return the games that have ended while a guest was away, and count them as seen."""
        news = []
        with suppress(ClubFileError):  # They are told again at their next visit.
            news = self._history.unseen(guest)
            if news:
                self._history.mark_seen(guest)
        return news

    def _all_members(self) -> list[Member]:
        banned = self._club.accounts.banned()
        return [
            Member(name, self._results.ratings_of(guest))
            for guest, name in self._register.names.items()
            if guest not in banned
        ]

    def _rename(self, asker: GuestConnection, wish: str) -> None:
        guest = asker.guest
        old_name = self._register.name_of(guest)
        try:
            self._register.rename(guest, wish)
        except StonehallError as error:
            asker.link.send("name refused", reason=write_reason(reason_of(error)))
            return
        name = self._register.name_of(guest)
        log.info("%s is now called %s", old_name, name)
        for connection in self._connections.of(guest):
            connection.link.send("name", name=name)
        for table in self._tables.games_of(guest):
            table.show()

    def _tell_those_away(self, table: HallTable) -> None:
        for guest in (table.guests[seat] for seat in table.away):
            connections = self._connections.of(guest)
            news = self.take_news(guest) if connections else []
            for connection in connections if news else ():
                connection.link.send("news", games=news)
