"""The hall's games: beginning one, seating guests at it, and what they ask for there."""

import logging
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from weakref import WeakValueDictionary

from core.errors import StonehallError
from core.files import confinement
from core.game.document import Document
from core.game.setup import Setup
from core.hall.games.archive import GameArchive
from core.hall.games.conditions import Conditions
from core.hall.games.hall_table import HallTable
from core.hall.guest_connection import GuestConnection
from core.hall.house_rules import HouseRules
from core.hall.members.register import Register
from core.hall.reasons import HallRefusal
from core.players.balanced_start import new_game
from core.storage.save import Save
from core.table.request import Request
from core.table.turn_loop import CHECKPOINT_SECONDS

MOST_LIVE_GAMES = 5  # Unfinished ones, for a guest.
_CHECKPOINTS_A_SECOND = 5  # Of all running clocks together. Each waits for the disk.
log = logging.getLogger(__name__)


def new_id() -> str:
    return os.urandom(6).hex()


class Tables:
    """The tables whose games are in play, or are over and not yet on disk."""

    def __init__(self, archive: GameArchive, register: Register, rules: HouseRules) -> None:
        self._archive, self._register, self._rules = archive, register, rules
        #: The ids of a tournament's games that are paired, and wait for their turn to begin.
        self.about_to_begin: set[str] = set()
        self._open: dict[str, HallTable] = {}
        self._by_guest: dict[str, dict[str, HallTable]] = {}
        #: Each stays for as long as someone sits at it.
        self._finished: WeakValueDictionary[str, HallTable] = WeakValueDictionary()
        #: Called after any change at a table, be it a move or someone's coming or going.
        self.on_change: list[Callable[[HallTable], None]] = []
        #: Called once for each game, when it is over and its result is on disk.
        self.on_end: list[Callable[[HallTable], None]] = []

    def __iter__(self) -> Iterator[HallTable]:
        return iter(list(self._open.values()))

    def load(self) -> None:
        """Take up the games that are on disk. One that had ended is put away now."""
        for id, save in self._archive.games():
            table = self._add(id, save)
            if save.game.outcome:
                table.checkpoint()
            table.open()

    def get(self, id: str) -> HallTable | None:
        return self._open.get(id)

    def is_on_disk(self, id: str) -> bool:
        return self._archive.has(id)

    def games_of(self, guest: str) -> list[HallTable]:
        """Return the tables of a guest's unfinished games."""
        own = self._by_guest.get(guest, {})
        return [table for table in own.values() if not table.game.outcome]

    def handle(self, connection: GuestConnection, message: Document) -> None:
        table, guest = connection.table, connection.guest
        if message["kind"] == "sit":
            self.seat(connection, self._table_to_sit_at(str(message["id"])))
        if not table or message.get("table") != table.id:
            return
        match message:
            case {"kind": "play", "action": str(word), "seen": int(seen)}:
                table.play(guest, word, seen)
            case {"kind": "resign"}:
                table.resign(guest)
            case {"kind": "ask", "request": Request.REMATCH.name}:
                self._ask_for_rematch(table, guest)
            case {"kind": "ask", "request": str(name)}:
                table.ask(guest, Request[name])
            case {"kind": "decline"}:
                table.decline(guest)
            case {"kind": "stand"}:
                self.seat(connection, None)

    def check_room(self, guest: str, conditions: Conditions, promised: int = 0) -> None:
        """Raise `StonehallError` unless a guest may begin another game, and `promised` more."""
        is_slow, rules = conditions.is_slow, self._rules
        count = promised + sum(
            table.conditions.is_slow is is_slow for table in self.games_of(guest)
        )
        if is_slow and count >= rules.slow_games:
            raise StonehallError(HallRefusal.TOO_MANY_SLOW_GAMES(count=rules.slow_games))
        if not is_slow and count >= MOST_LIVE_GAMES:
            raise StonehallError(HallRefusal.TOO_MANY_GAMES(count=MOST_LIVE_GAMES))
        if confinement.room_left(self._register.folders_of(guest).data, rules.disk) <= 0:
            raise StonehallError(HallRefusal.DISK_FULL(reason=confinement.is_full(rules.disk)))

    def begin(
        self, id: str, setup: Setup, conditions: Conditions, seated: Sequence[GuestConnection]
    ) -> HallTable:
        """Begin a game whose players are named by their ids, and call these connections to it."""
        table = self._add(id, Save(new_game(setup), hall=conditions.write()))
        table.checkpoint()
        log.info("%s begin %s", " and ".join(self.names_at(table)), setup.rules.title)
        table.open()
        self._move(seated, table)
        return table

    def call_off(self, table: HallTable) -> None:
        """Remove a game without a result, and send away those who are at its table."""
        for connection in list(table.connections):
            connection.link.send("called off", id=table.id)
            self.seat(connection, None)
        table.pause()
        self._archive.discard(table.id)
        self._remove(table)
        log.info("%s do not play", " and ".join(self.names_at(table)))
        for listener in self.on_change:
            listener(table)

    def seat(self, connection: GuestConnection, table: HallTable | None) -> None:
        """Move a connection to this table, or with None away from any."""
        if connection.table is not table:
            self._move([connection], table)

    def names_at(self, table: HallTable) -> tuple[str, ...]:
        return tuple(map(self._register.name_of, table.guests))

    def count_running_live(self) -> int:
        return sum(table.is_running_live for table in self)

    def tick(self) -> None:
        """Try failed saves again, and space the saving of the clocks out in a full hall."""
        seconds = max(CHECKPOINT_SECONDS, self.count_running_live() / _CHECKPOINTS_A_SECOND)
        for table in self:
            if not table.conditions.is_slow:
                table.save_clock_every(seconds)
            if table.unsaved:
                table.checkpoint()
                table.show()

    def _move(self, connections: Sequence[GuestConnection], table: HallTable | None) -> None:
        """Move connections together, so that neither of two players sees the other as away."""
        for connection in connections:
            old, connection.table = connection.table, table
            if old:
                old.remove_connection(connection)
        if table and connections:
            table.add_connections(connections)

    def _table_to_sit_at(self, id: str) -> HallTable:
        """Return a game's table. For a game that ended long ago, one is set up again."""
        table = self._open.get(id) or self._finished.get(id)
        if table:
            return table
        if id in self.about_to_begin:
            raise StonehallError(HallRefusal.ABOUT_TO_BEGIN())
        save = self._archive.results.save_of(id)
        if not save:
            raise StonehallError(HallRefusal.TABLE_GONE())
        table = self._finished[id] = self._new_table(id, save)
        return table

    def _ask_for_rematch(self, table: HallTable, guest: str) -> None:
        conditions = table.conditions
        if conditions.tournament:  # It would keep both players from their next round.
            raise StonehallError(HallRefusal.NO_REMATCH())
        self.check_room(guest, conditions)
        if table.ask(guest, Request.REMATCH):
            setup = table.game.setup.again()
            players = [seated for seated in table.connections if seated.guest in table.guests]
            self.begin(new_id(), replace(setup, players=setup.players[::-1]), conditions, players)

    def _new_table(self, id: str, save: Save) -> HallTable:
        return HallTable(id, save, self._archive, self._rules.return_time, self._table_changed)

    def _add(self, id: str, save: Save) -> HallTable:
        table = self._open[id] = self._new_table(id, save)
        for guest in table.guests:
            self._by_guest.setdefault(guest, {})[id] = table
        return table

    def _remove(self, table: HallTable) -> None:
        del self._open[table.id]
        for guest in table.guests:
            del self._by_guest[guest][table.id]

    def _table_changed(self, table: HallTable) -> None:
        has_ended = table.game.outcome and not table.unsaved and table.id in self._open
        if has_ended:
            self._finished[table.id] = table
            self._remove(table)
            self._log_result(table)
        for listener in (*self.on_change, *self.on_end) if has_ended else self.on_change:
            listener(table)

    def _log_result(self, table: HallTable) -> None:
        game, names = table.game, self.names_at(table)
        assert game.outcome
        winner = game.outcome.winner
        result = f"{names[game.seat_of(winner)]} won" if winner else "a draw"
        log.info("%s end: %s; %s", " and ".join(names), result, game.outcome.reason)
