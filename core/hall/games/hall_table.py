"""One game between two guests: who is at it, what each may ask of its turn loop, and their view."""

import random
import time
from collections.abc import Callable, Sequence

from core.errors import Reason, StonehallError
from core.game.document import Document, write_game
from core.game.game import Ending, Game
from core.game.setup import Seat
from core.hall.games.archive import ArchiveWriter, GameArchive
from core.hall.games.conditions import DAY_SECONDS, Conditions
from core.hall.games.consent_policy import ConsentPolicy
from core.hall.games.live_policy import LivePolicy
from core.hall.guest_connection import GuestConnection
from core.hall.ratings.profile import ShownRating
from core.hall.reasons import HallRefusal
from core.players.messages import write_reason
from core.rules.notation import read_action
from core.storage.save import Save
from core.table.notices import RequestDeclined
from core.table.people import RemotePerson
from core.table.request import Request
from core.table.turn_loop import TurnLoop

#: The least and the most seconds between two savings of a slow game's time. Each game draws its
#: own, so that after a restart they are not all written at once.
_SLOW_CHECKPOINT_SECONDS = 300, 600


class HallTable:
    """A game and those at it. A refused command raises `StonehallError`."""

    def __init__(
        self,
        id: str,
        save: Save,
        archive: GameArchive,
        return_time: float,
        changed: Callable[["HallTable"], None],
    ) -> None:
        self.id, self._archive, self._changed = id, archive, changed
        self.connections: list[GuestConnection] = []
        #: The ids of the two players, by seat.
        self.guests = [player.name for player in save.game.setup.players]
        self.conditions = Conditions.read(save.hall or {})
        self._writer = ArchiveWriter(archive, id, self.conditions, lambda: self.present)
        self._return_time = None if self.conditions.is_slow else return_time
        self._policy = ConsentPolicy()
        if not self.conditions.is_slow:
            self._policy = LivePolicy(return_time, lambda seat: self._loop.end(seat, Ending.LEFT))
        self._loop: TurnLoop = TurnLoop(
            save, (RemotePerson(), RemotePerson()), self._policy, self._writer, self._show_new_turn
        )
        if self.conditions.is_slow:
            self._loop.seconds_a_move = self.conditions.days * DAY_SECONDS
            self.save_clock_every(random.uniform(*_SLOW_CHECKPOINT_SECONDS))
        #: Connections that have just come, and whose apps have yet to switch to the board.
        self._newcomers: Sequence[GuestConnection] = ()

    @property
    def game(self) -> Game:
        return self._loop.game

    @property
    def is_paused(self) -> bool:
        return self._policy.is_paused

    @property
    def unsaved(self) -> Reason | None:
        """Why the game is not on disk, while it is not."""
        return self._writer.unsaved

    @property
    def is_running_live(self) -> bool:
        return not (self.conditions.is_slow or self.is_paused or self.game.outcome)

    @property
    def asked(self) -> tuple[Seat, Request] | None:
        return self._policy.asked

    @property
    def due_at(self) -> float | None:
        """In a slow game, when the time for this move runs out, by the monotonic clock."""
        stopwatch = self._loop.clock.stopwatch
        if not self.conditions.is_slow or stopwatch.running_since is None:
            return None
        return stopwatch.running_since - stopwatch.counted + self._loop.seconds_a_move

    @property
    def present(self) -> set[str]:
        """The ids of the players and spectators who are at the table."""
        return {connection.guest for connection in self.connections}

    @property
    def away(self) -> list[Seat]:
        """The seats whose players are not at the table."""
        present = self.present
        return [seat for seat in Seat if self.guests[seat] not in present]

    def open(self) -> None:
        """Let the game go on. A live one does so only once both players are at the table."""
        self._loop.begin_turn()

    def add_connections(self, connections: Sequence[GuestConnection]) -> None:
        self.connections += connections
        self._newcomers = connections
        self._note_attendance()

    def remove_connection(self, connection: GuestConnection) -> None:
        self.connections.remove(connection)
        self._note_attendance()

    def pause(self) -> None:
        """Stop the clock and any countdown, and save the game as it stands."""
        self._policy.pause()
        self._loop.stop_turn()
        self.checkpoint()

    def play(self, guest: str, word: str, seen: int) -> None:
        """Play a guest's move. `seen` is the length of the history that it was meant for."""
        seat, game = self._seat_in_play(guest), self.game
        if self.is_paused:
            raise StonehallError(HallRefusal.PAUSED())
        if seen != len(game.history) or seat is not game.seat_to_move:
            raise StonehallError(HallRefusal.MOVED_ON())
        self._loop.play(read_action(game.rules.grid, word))

    def resign(self, guest: str) -> None:
        self._loop.end(self._seat_in_play(guest), Ending.RESIGN)

    def end(self, seat: Seat, ending: Ending) -> None:
        """End the game by a ruling, whoever is at the table."""
        self._loop.end(seat, ending)

    def ask(self, guest: str, request: Request) -> bool:
        """Make a request, or agree to the same one of the other's. Return True if agreed."""
        seat = self._seat_of(guest) if request is Request.REMATCH else self._seat_in_play(guest)
        is_granted = self._loop.ask(seat, request)
        if not is_granted:
            self.show()
        return is_granted

    def decline(self, guest: str) -> None:
        """Decline the other player's request, or withdraw one's own."""
        seat = self._seat_of(guest)
        declined = self._policy.decline(seat)
        self.show()
        for connection in self.connections:
            if declined and connection.guest == self.guests[seat.other]:
                connection.notify(RequestDeclined(declined))

    def save_clock_every(self, seconds: float) -> None:
        self._loop.checkpoint_seconds = seconds

    def checkpoint(self) -> None:
        """Write the game to disk. If that fails, play goes on under a warning."""
        self._loop.checkpoint()

    def show(self) -> None:
        """Send everyone the state."""
        to_move, newcomers = self.guests[self.game.seat_to_move], self._newcomers
        self._newcomers = ()
        # The player to move is told first, since their clock is running.
        for connection in sorted(self.connections, key=lambda seated: seated.guest != to_move):
            view = self.view_for(connection.guest)
            connection.link.send("table", called=connection in newcomers, **view)
        self._changed(self)

    def view_for(self, guest: str) -> Document:
        """Return the state for a guest. Its times are on the machine's monotonic clock."""
        stopwatch, asked = self._loop.clock.stopwatch, self._policy.asked
        return {
            "id": self.id,
            "game": write_game(self._archive.as_seen_by(guest, self.game)),
            "stopwatch": [stopwatch.counted, stopwatch.running_since],
            "asked": [asked[0], asked[1].name] if asked else None,
            "away": self.away,
            "loses_at": self._policy.loses_at,
            "return_time": self._return_time,
            "paused": self.is_paused,
            "watchers": len(self.present - set(self.guests)),
            "unsaved": write_reason(self.unsaved) if self.unsaved else None,
            "conditions": self.conditions.write(),
            "ratings": [self._rating_of(guest) for guest in self.guests],
        }

    def _rating_of(self, guest: str) -> tuple[ShownRating, int | None]:
        """Return a player's rating, and its change if this game has made the last one."""
        latest = self._archive.results.latest(guest, self.game.rules.name)
        return latest.shown, latest.change if latest.last_game == self.id else None

    def _seat_of(self, guest: str) -> Seat:
        if guest not in self.guests:
            raise StonehallError(HallRefusal.ONLY_WATCHING())
        return Seat(self.guests.index(guest))

    def _seat_in_play(self, guest: str) -> Seat:
        self._loop.check_flag()
        if self.game.outcome:
            raise StonehallError(HallRefusal.GAME_OVER())
        return self._seat_of(guest)

    def _note_attendance(self) -> None:
        was_paused = self.is_paused
        self._policy.note_away(self.game, self.away)
        if was_paused and not self.is_paused:
            self._loop.begin_turn()
            return
        if self.is_paused and not was_paused:
            self.pause()
        self.show()

    def _show_new_turn(self) -> None:
        for connection in self.connections:
            connection.active_at = time.monotonic()
        self.show()
