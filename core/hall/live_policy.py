"""Consent, pauses and leaving, in a game between two guests who play at the same time.

A player who is away has a time to come back, which runs only while the other waits at the table.
With neither there, as after a restart, the game is paused until both are.
"""

import asyncio
from collections.abc import Callable, Sequence

from core.errors import StonehallError
from core.game.game import Game
from core.game.setup import Seat
from core.hall.reasons import HallRefusal
from core.table.request import Request


class LivePolicy:
    """A `Policy` by which a request needs the other player's consent, and leaving loses.

    `stayed_away` is called with the seat whose time to come back has run out.
    """

    def __init__(self, return_time: float, stayed_away: Callable[[Seat], None]) -> None:
        self.return_time, self._stayed_away = return_time, stayed_away
        self.is_paused = True
        self.away: Sequence[Seat] = tuple(Seat)
        self.asked: tuple[Seat, Request] | None = None
        #: Nothing is asked twice in one position.
        self._declined: set[tuple[Seat, Request]] = set()
        self._countdown: asyncio.TimerHandle | None = None

    @property
    def loses_at(self) -> float | None:
        """When the player who is away loses, by the machine's monotonic clock."""
        return self._countdown.when() if self._countdown else None

    def note_change(self, game: Game, *, is_move: bool) -> None:
        self.asked, self._declined = None, set()
        if game.outcome:
            self._stop_countdown()

    def note_away(self, game: Game, away: Sequence[Seat]) -> None:
        """Pause, count down or go on, by whether neither player, one or both are here."""
        self.away = away
        if away:
            self.asked = None
        if game.outcome:
            return
        if len(away) == len(Seat):
            self.pause()
        elif not away:
            self.is_paused = False
            self._stop_countdown()
        elif not self._countdown:
            loop = asyncio.get_running_loop()
            self._countdown = loop.call_later(self.return_time, self._stayed_away, away[0])

    def pause(self) -> None:
        self.is_paused = True
        self._stop_countdown()

    def consider(self, game: Game, seat: Seat, request: Request) -> Seat | None:
        if self.asked == (seat.other, request):
            self.asked = None
            return seat.other
        if seat.other in self.away:
            raise StonehallError(HallRefusal.OPPONENT_AWAY())
        if (seat, request) in self._declined:
            raise StonehallError(HallRefusal.ALREADY_DECLINED())
        if request is Request.REMATCH and not game.outcome:
            raise StonehallError(HallRefusal.GAME_NOT_OVER())
        if request is Request.UNDO and not game.undone(seat):
            raise StonehallError(HallRefusal.NOTHING_TO_UNDO())
        self.asked = seat, request
        return None

    def decline(self, seat: Seat) -> Request | None:
        """Withdraw the seat's own request, or decline the other's and return that."""
        asked, self.asked = self.asked, None
        if not asked or asked[0] is seat:
            return None
        self._declined.add(asked)
        return asked[1]

    def _stop_countdown(self) -> None:
        if self._countdown:
            self._countdown.cancel()
        self._countdown = None
