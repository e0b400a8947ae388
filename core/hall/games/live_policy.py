"""Pauses and leaving, in a game between two guests who play at the same time.

A player who is away has a time to come back, which runs only while the other waits at the table.
With neither there, as after a restart, the game is paused until both are.
"""

import asyncio
from collections.abc import Callable, Sequence

from core.game.game import Game
from core.game.setup import Seat
from core.hall.games.consent_policy import ConsentPolicy
from core.table.request import Request


class LivePolicy(ConsentPolicy):
    """A `Policy` by which leaving loses.

    `stayed_away` is called with the seat whose time to come back has run out.
    """

    def __init__(self, return_time: float, stayed_away: Callable[[Seat], None]) -> None:
        super().__init__()
        self._return_time, self._stayed_away = return_time, stayed_away
        self.is_paused = True
        self._countdown: asyncio.TimerHandle | None = None

    @property
    def loses_at(self) -> float | None:
        return self._countdown.when() if self._countdown else None

    def note_change(self, game: Game, *, is_move: bool) -> None:
        super().note_change(game, is_move=is_move)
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
            self._countdown = loop.call_later(self._return_time, self._stayed_away, away[0])

    def pause(self) -> None:
        super().pause()
        self._stop_countdown()

    def _can_wait(self, request: Request) -> bool:
        return False

    def _stop_countdown(self) -> None:
        if self._countdown:
            self._countdown.cancel()
        self._countdown = None
