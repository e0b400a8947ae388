"""Running a round's games: beginning them, calling the players, and deciding forfeits.

No time of absence is stored. It counts from the server's start at the earliest, so that nobody
forfeits for the time in which the server was down.
"""

import time
from collections.abc import Callable
from dataclasses import replace

from core.game.game import Ending
from core.game.setup import Player, Seat
from core.hall.connections import Connections
from core.hall.games.hall_table import HallTable
from core.hall.games.tables import Tables
from core.hall.guest_connection import GuestConnection
from core.hall.ratings.results import seats_that_have_moved
from core.hall.tournaments.store import TournamentStore
from core.hall.tournaments.tournament import DOUBLE_FORFEIT, Pairing, Score, Stage, Tournament
from core.rules.position import Colour

#: Drawing the boards of a whole round at once would hold the other games up.
_STARTS_A_SECOND, _STARTS_WHEN_BUSY = 2, 1
_BUSY_FROM_GAMES = 30


class Arbiter:
    """Runs the games of a round.

    `changed` is called when a game has come into the lobby's list, or gone from it.
    """

    def __init__(
        self,
        store: TournamentStore,
        connections: Connections,
        tables: Tables,
        return_time: float,
        changed: Callable[[], None],
    ) -> None:
        self._store, self._connections, self._tables = store, connections, tables
        self._return_time, self._changed = return_time, changed
        #: Since when neither player has been at a table, by its id.
        self._empty_since: dict[str, float] = {}
        #: Those who were here as their game began, and have yet to be called, by its id.
        self._to_call: dict[str, set[str]] = {}
        tables.on_end.append(self._forget)

    def run_round(self, tournament: Tournament) -> bool:
        """Do what is due at a tournament's tables, and return whether that has decided a game."""
        for table in self._tables:
            if table.conditions.tournament == tournament.number and not table.game.outcome:
                self._close_if_decided(tournament, table)
        self._tables.about_to_begin -= {pairing.id for pairing in tournament.pairings}
        if tournament.stage is not Stage.RUNNING:
            return False
        # Without a table, a game that is on disk has just ended, or has a damaged file.
        not_begun = [
            pairing
            for pairing in tournament.undecided
            if not (self._tables.get(pairing.id) or self._tables.is_on_disk(pairing.id))
        ]
        is_busy = self._tables.count_running_live() >= _BUSY_FROM_GAMES
        starts = _STARTS_WHEN_BUSY if is_busy else _STARTS_A_SECOND
        for pairing in not_begun[:starts]:
            self._begin(tournament, pairing)
        self._tables.about_to_begin |= {pairing.id for pairing in not_begun[starts:]}
        decided = [
            pairing
            for pairing in tournament.undecided
            if self._call_or_forfeit(tournament, pairing)
        ]
        return bool(decided)

    def _close_if_decided(self, tournament: Tournament, table: HallTable) -> None:
        """End a game whose score no longer depends on it. If both forfeit, it can go on."""
        scores = (pairing.score for pairing in tournament.pairings if pairing.id == table.id)
        score = next(scores, None)
        if not score and tournament.stage is Stage.RUNNING:
            return
        if len(seats_that_have_moved(table.game)) < len(Seat):
            self._forget(table)
            self._tables.call_off(table)
            self._changed()
        elif score and score != DOUBLE_FORFEIT:
            table.end(*_ending_for(score))

    def _call_or_forfeit(self, tournament: Tournament, pairing: Pairing) -> bool:
        """Call the players to their game, or decide a forfeit. Return whether it is decided."""
        table = self._tables.get(pairing.id)
        if not table or table.game.outcome:
            return False
        unmoved = (seat for seat in Seat if seat not in seats_that_have_moved(table.game))
        gone = [seat for seat in unmoved if table.guests[seat] not in tournament.active]
        if len(gone) == 1:
            table.end(gone[0], Ending.LEFT)
            return True
        if gone or self._is_deserted(tournament, table):
            self._store.set_score(tournament.number, pairing.id, DOUBLE_FORFEIT)
            return True
        self._to_call.get(table.id, set()).difference_update(table.present)
        for connection in self._take_calls(table.id):
            self._tables.seat(connection, table)
        return False

    def _begin(self, tournament: Tournament, pairing: Pairing) -> None:
        terms = replace(tournament.plan.terms, colour=Colour.BLACK)
        conditions = replace(terms.conditions, tournament=tournament.number)
        setup = terms.setup(*(Player(guest, remote=True) for guest in pairing.players))
        here = [guest for guest in pairing.players if self._connections.of(guest)]
        self._to_call[pairing.id] = set() if conditions.is_slow else set(here)
        self._changed()
        self._tables.begin(pairing.id, setup, conditions, self._take_calls(pairing.id))

    def _take_calls(self, id: str) -> list[GuestConnection]:
        """Return the last used connection of each player who is still to be called, and is free."""
        to_call, called = self._to_call.get(id, set()), []
        for guest in sorted(to_call):
            connections, games = self._connections.of(guest), self._tables.games_of(guest)
            is_busy = any(table.is_running_live and guest in table.present for table in games)
            if connections and not is_busy:
                to_call.remove(guest)
                called.append(max(connections, key=lambda connection: connection.active_at))
        return called

    def _is_deserted(self, tournament: Tournament, table: HallTable) -> bool:
        """Return whether both players have kept the others waiting for too long.

        While too few are here for any game, as after a restart, the tournament waits.
        """
        here = set(tournament.active) & set(self._connections.guests)
        if table.conditions.is_slow or len(table.away) < len(Seat) or len(here) < len(Seat):
            self._empty_since.pop(table.id, None)
            return False
        now = time.monotonic()
        return now - self._empty_since.setdefault(table.id, now) >= self._return_time

    def _forget(self, table: HallTable) -> None:
        self._empty_since.pop(table.id, None)
        self._to_call.pop(table.id, None)


def _ending_for(score: Score) -> tuple[Seat, Ending]:
    if score.first == score.second:
        return Seat.FIRST, Ending.DRAW
    loser = Seat.FIRST if score.first < score.second else Seat.SECOND
    return loser, Ending.RESIGN if score.is_played else Ending.LEFT
