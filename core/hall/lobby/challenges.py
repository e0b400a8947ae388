"""Challenges, to anyone or to one member.

A guest has one challenge to a live game at a time, which ends with their connection. They can have
one to a slow game for each opponent, and that waits for two weeks.
"""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from core.errors import StonehallError
from core.game.document import Document
from core.game.setup import Player
from core.hall.chat.rooms import ChatRooms
from core.hall.connections import Connections
from core.hall.database import ClubFileError
from core.hall.games.conditions import DAY_SECONDS
from core.hall.games.hall_table import HallTable
from core.hall.games.tables import Tables, new_id
from core.hall.games.terms import Terms
from core.hall.guest_connection import GuestConnection
from core.hall.lobby.slow_challenges import Challenge, SlowChallenges
from core.hall.members.register import Register
from core.hall.reasons import HallRefusal
from core.table.notices import ChallengeAccepted, ChallengeDeclined

_WAITING_SECONDS = 14 * DAY_SECONDS
log = logging.getLogger(__name__)


class Challenges:
    """The open challenges, and what guests do with them.

    `changed` is called with the guests whose challenges have changed.
    """

    def __init__(
        self,
        stored: SlowChallenges,
        register: Register,
        connections: Connections,
        tables: Tables,
        chat: ChatRooms,
        changed: Callable[..., None],
    ) -> None:
        self._stored, self._register, self._connections = stored, register, connections
        self._tables, self._chat, self._changed = tables, chat, changed
        self._waiting = {challenge.id: challenge for challenge in stored.waiting()}
        #: The connection that each live challenge calls to the board, by the challenge's id.
        self._made_on: dict[str, GuestConnection] = {}
        tables.on_change.append(self._follow_table)

    def __iter__(self) -> Iterator[Challenge]:
        return iter(list(self._waiting.values()))

    def handle(self, connection: GuestConnection, message: Document) -> Document | None:
        guest = connection.guest
        match message:
            case {"kind": "offer", "terms": dict(terms), "to": str() | None as name}:
                opponent = self._register.member_called(name) if name else None
                self._offer(connection, Terms.read(terms), opponent)
                return {}
            case {"kind": "withdraw", "id": str() | None as id}:
                for challenge in self:
                    if challenge.guest == guest and id in (None, challenge.id):
                        self._remove(challenge)
            case {"kind": "accept", "id": str(id)}:
                self._accept(connection, self._open_to(guest, id))
            case {"kind": "turn down", "id": str(id)}:
                self._turn_down(guest, self._open_to(guest, id))
        return None

    def concerning(self, guest: str) -> list[Challenge]:
        """Return a guest's own challenges, and those to them from anyone whom they do not mute."""
        return [
            challenge
            for challenge in self._waiting.values()
            if guest in (challenge.guest, challenge.opponent)
            and not self._chat.has_muted(guest, challenge.guest)
        ]

    def connection_closed(self, connection: GuestConnection) -> None:
        for id, made_on in list(self._made_on.items()):
            if made_on is connection:
                self._remove(self._waiting[id])

    def remove_stale(self, banned: Callable[[], set[str]]) -> None:
        """Remove the challenges that have waited too long, and those of banned members."""
        barred: set[str] = set()
        if len(self._waiting) > len(self._made_on):  # A live one ends with the banned one's visit.
            with suppress(ClubFileError):
                barred = banned()
        for challenge in self:
            if challenge.guest in barred or challenge.made_at + _WAITING_SECONDS < time.time():
                self._remove(challenge)

    def _offer(self, connection: GuestConnection, terms: Terms, opponent: str | None) -> None:
        guest, conditions = connection.guest, replace(terms.conditions, tournament=0)
        if opponent == guest:
            raise StonehallError(HallRefusal.CHALLENGING_ONESELF())
        if opponent and not conditions.is_slow:
            self._check_free_now(opponent)
        alike = [
            challenge
            for challenge in self
            if challenge.guest == guest and challenge.terms.conditions.is_slow is conditions.is_slow
        ]
        replaced = [old for old in alike if old.opponent == opponent or not conditions.is_slow]
        self._tables.check_room(guest, conditions, promised=len(alike) - len(replaced))
        if opponent or conditions.is_slow:  # It rings a bell, or is written to disk.
            self._chat.check_rate(guest)
        terms = replace(terms, conditions=conditions)
        challenge = Challenge(new_id(), guest, opponent, terms, time.time())
        if conditions.is_slow:
            self._stored.add(challenge)
        else:
            self._made_on[challenge.id] = connection
        self._waiting[challenge.id] = challenge
        for old in replaced:
            self._remove(old)
        self._tell_parties(challenge)

    def _check_free_now(self, opponent: str) -> None:
        name = self._register.name_of(opponent)
        if not self._connections.of(opponent):
            raise StonehallError(HallRefusal.NOT_HERE(name=name))
        if any(table.is_running_live for table in self._tables.games_of(opponent)):
            raise StonehallError(HallRefusal.IS_PLAYING(name=name))

    def _open_to(self, guest: str, id: str) -> Challenge:
        challenge = self._waiting.get(id)
        if challenge and challenge.guest == guest:
            raise StonehallError(HallRefusal.OWN_CHALLENGE())
        if not challenge or challenge.opponent not in (None, guest):
            raise StonehallError(HallRefusal.CHALLENGE_GONE())
        return challenge

    def _accept(self, connection: GuestConnection, challenge: Challenge) -> None:
        conditions = challenge.terms.conditions
        self._tables.check_room(connection.guest, conditions)
        players = (Player(guest, remote=True) for guest in (challenge.guest, connection.guest))
        seated = [connection] if conditions.is_slow else [self._made_on[challenge.id], connection]
        self._tables.begin(challenge.id, challenge.terms.setup(*players), conditions, seated)
        if conditions.is_slow:
            notice = ChallengeAccepted(self._register.name_of(connection.guest))
            self._connections.notify(challenge.guest, notice)

    def _turn_down(self, guest: str, challenge: Challenge) -> None:
        if challenge.opponent == guest:
            self._remove(challenge)
            notice = ChallengeDeclined(self._register.name_of(guest))
            self._connections.notify(challenge.guest, notice)

    def _follow_table(self, table: HallTable) -> None:
        """Remove the challenge that has become a game, and those of players who are busy now.

        The game is on disk first. So after a crash between the two, this finishes the job.
        """
        if table.id in self._waiting:
            self._remove(self._waiting[table.id])
        if table.game.outcome or table.conditions.is_slow:
            return
        playing = table.present & set(table.guests)
        for id, made_on in list(self._made_on.items()):
            if made_on.guest in playing:
                self._remove(self._waiting[id])

    def _remove(self, challenge: Challenge) -> None:
        del self._waiting[challenge.id]
        if not self._made_on.pop(challenge.id, None):
            try:
                self._stored.remove(challenge.id)
            except ClubFileError as error:
                log.warning("%s", error)
        self._tell_parties(challenge)

    def _tell_parties(self, challenge: Challenge) -> None:
        self._changed(*filter(None, (challenge.guest, challenge.opponent)))
