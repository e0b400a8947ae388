"""One game between two guests. This is the authority for its moves and its clocks.

A player who is away has a time to come back, which runs only while the other waits at the table.
With neither there, as after a restart, the game is paused, and its clock stands until both are.
"""

import asyncio
import time
from collections.abc import Callable

from core.errors import Reason, StonehallError
from core.files.reasons import os_reason
from core.game.document import Document, write_game
from core.game.game import Ending, Game
from core.game.setup import Seat
from core.hall.archive import GameArchive
from core.hall.guest_connection import GuestConnection
from core.hall.reasons import HallRefusal, HostProblem
from core.players.messages import write_reason
from core.rules.notation import read_action
from core.storage.save import Save
from core.table.autosave_writer import CHECKPOINT_SECONDS
from core.table.notices import RequestDeclined
from core.table.request import Request
from core.table.stopwatch import TurnClock


class HallTable:
    """A game and those at it. A refused command raises `StonehallError`.

    A change is on disk before anyone is told of it.
    """

    def __init__(
        self,
        id: str,
        save: Save,
        archive: GameArchive,
        return_time: float,
        changed: Callable[["HallTable"], None],
    ) -> None:
        self.id, self.game, self._archive = id, save.game, archive
        self._return_time, self._changed = return_time, changed
        self.connections: list[GuestConnection] = []
        self.is_paused = True
        self.unsaved: Reason | None = None
        self._clock = TurnClock(save.turn_seconds, self._checkpoint, self._drop_flag)
        self._saved_at = time.monotonic()
        self._countdown: asyncio.TimerHandle | None = None
        self._asked: tuple[Seat, Request] | None = None
        #: Nothing is asked twice in one position.
        self._declined: set[tuple[Seat, Request]] = set()

    @property
    def guests(self) -> list[str]:
        """The ids of the two players, by seat."""
        return [player.name for player in self.game.setup.players]

    @property
    def away(self) -> list[Seat]:
        """The seats whose players are not at the table."""
        here = {connection.guest for connection in self.connections}
        return [seat for seat in Seat if self.guests[seat] not in here]

    def add_connection(self, connection: GuestConnection) -> None:
        self.connections.append(connection)
        self._update_attendance()
        self.show(called=connection)

    def remove_connection(self, connection: GuestConnection) -> None:
        self.connections.remove(connection)
        self._update_attendance()
        self.show()

    def pause(self) -> None:
        self.is_paused = True
        self._clock.stop()
        self._stop_countdown()
        self.keep()

    def play(self, guest: str, word: str, seen: int) -> None:
        """Play a guest's move. `seen` is the length of the history that it was meant for."""
        game, seat = self.game, self._seat_in_play(guest)
        if self.is_paused:
            raise StonehallError(HallRefusal.PAUSED())
        if seen != len(game.history) or seat is not game.seat_to_move:
            raise StonehallError(HallRefusal.MOVED_ON())
        self._change_to(game.play(read_action(game.rules.grid, word), self._seconds_of(seat)))

    def resign(self, guest: str) -> None:
        self._end(self._seat_in_play(guest), Ending.RESIGN)

    def ask(self, guest: str, request: Request) -> bool:
        """Make a request, or agree to the same one of the other's. Return True if agreed."""
        seat = self._seat_of(guest) if request is Request.REMATCH else self._seat_in_play(guest)
        other = seat.other
        if self._asked == (other, request):
            self._asked = None
            self._grant(other, request)
            return True
        if other in self.away:
            raise StonehallError(HallRefusal.OPPONENT_AWAY())
        if (seat, request) in self._declined:
            raise StonehallError(HallRefusal.ALREADY_DECLINED())
        if request is Request.REMATCH and not self.game.outcome:
            raise StonehallError(HallRefusal.GAME_NOT_OVER())
        if request is Request.UNDO and not self._choices_of(seat):
            raise StonehallError(HallRefusal.NOTHING_TO_UNDO())
        self._asked = seat, request
        self.show()
        return False

    def decline(self, guest: str) -> None:
        """Decline the other player's request, or withdraw one's own."""
        seat, asked, self._asked = self._seat_of(guest), self._asked, None
        self.show()
        if not asked:
            return
        asker, request = asked
        if asker is not seat:
            self._declined.add(asked)
            for connection in self.connections:
                if connection.guest == self.guests[asker]:
                    connection.notify(RequestDeclined(request))

    def keep(self) -> None:
        """Write the game to disk. If that fails, play goes on under a warning."""
        self._saved_at = time.monotonic()
        try:
            self._archive.keep(self.id, Save(self.game, turn_seconds=self._clock.stopwatch.seconds))
            self.unsaved = None
        except OSError as error:
            self.unsaved = HostProblem.CANNOT_SAVE(cause=os_reason(error))

    def show(self, called: GuestConnection | None = None) -> None:
        """Send everyone the state. The app that is `called` also switches to the board."""
        to_move = self.guests[self.game.seat_to_move]
        # The player to move is told first, since their clock is running.
        for connection in sorted(self.connections, key=lambda seated: seated.guest != to_move):
            connection.link.send(
                "table", called=connection is called, **self.view_for(connection.guest)
            )
        self._changed(self)

    def view_for(self, guest: str) -> Document:
        """Return the state for a guest. Its times are on the machine's monotonic clock."""
        stopwatch = self._clock.stopwatch
        return {
            "id": self.id,
            "game": write_game(self._archive.as_seen_by(guest, self.game)),
            "stopwatch": [stopwatch.counted, stopwatch.running_since],
            "asked": [self._asked[0], self._asked[1].name] if self._asked else None,
            "away": self.away,
            "loses_at": self._countdown.when() if self._countdown else None,
            "return_time": self._return_time,
            "paused": self.is_paused,
            "watchers": len(
                {connection.guest for connection in self.connections} - set(self.guests)
            ),
            "unsaved": write_reason(self.unsaved) if self.unsaved else None,
        }

    def _seat_of(self, guest: str) -> Seat:
        if guest not in self.guests:
            raise StonehallError(HallRefusal.ONLY_WATCHING())
        return Seat(self.guests.index(guest))

    def _seat_in_play(self, guest: str) -> Seat:
        if not self.game.outcome and self._clock.stopwatch.seconds >= self._allowed_seconds:
            self._drop_flag()  # Its alarm is due, and has only not been heard yet.
        if self.game.outcome:
            raise StonehallError(HallRefusal.GAME_OVER())
        return self._seat_of(guest)

    @property
    def _allowed_seconds(self) -> float:
        return self.game.time_left(self.game.seat_to_move)

    def _seconds_of(self, seat: Seat) -> float:
        return round(self._clock.stopwatch.seconds, 2) if seat is self.game.seat_to_move else 0.0

    def _choices_of(self, seat: Seat) -> list[int]:
        return [at for at in self.game.own_choices if self.game.history[at].seat is seat]

    def _grant(self, asker: Seat, request: Request) -> None:
        if request is Request.UNDO:
            self._change_to(self.game.rewound_to(self._choices_of(asker)[-1]))
        elif request is Request.DRAW:
            self._end(self.game.seat_to_move, Ending.DRAW)

    def _end(self, seat: Seat, ending: Ending) -> None:
        self._change_to(self.game.end(seat, ending, self._seconds_of(seat)))

    def _drop_flag(self) -> None:
        self._clock.stop(at=max(self._allowed_seconds, 0.0))
        self._end(self.game.seat_to_move, Ending.TIME_OUT)

    def _change_to(self, game: Game) -> None:
        self.game, self._asked, self._declined = game, None, set()
        self._clock.reset()
        self.keep()
        if game.outcome:
            self._stop_countdown()
        elif not self.is_paused:
            self._clock.start(self._allowed_seconds)
        for connection in self.connections:
            connection.active_at = time.monotonic()
        self.show()

    def _checkpoint(self) -> None:
        if time.monotonic() - self._saved_at >= CHECKPOINT_SECONDS:
            self.keep()

    def _update_attendance(self) -> None:
        """Pause, count down or go on, by whether neither player, one or both are here."""
        away = self.away
        if away:
            self._asked = None
        if self.game.outcome:
            return
        if len(away) == len(Seat):
            self.pause()
        elif away and not self._countdown:
            loop = asyncio.get_running_loop()
            self._countdown = loop.call_later(self._return_time, self._end, away[0], Ending.LEFT)
        elif not away:
            self.is_paused = False
            self._stop_countdown()
            self._clock.start(self._allowed_seconds)

    def _stop_countdown(self) -> None:
        if self._countdown:
            self._countdown.cancel()
        self._countdown = None
