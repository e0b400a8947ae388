"""The turn loop, which runs every game: at home and in a hall, between people and computers.

It has the game and its clock, and saves each change before anyone is told of it. What differs from
one game to the next is given to it: an `Occupant` for each seat, a `Policy` and a `GameWriter`.
"""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Protocol

from core.game.game import Ending, Game
from core.game.setup import Seat
from core.rules.actions import Action
from core.storage.save import Save
from core.table.request import Request
from core.table.stopwatch import TurnClock

CHECKPOINT_SECONDS = 2.0  # The least time between two savings of a running clock.


class Occupant(ABC):
    """Whoever sits in a seat: a person here, a guest or the computer."""

    @abstractmethod
    def begin_turn(self, loop: "TurnLoop") -> None:
        """Start the clock, or whatever leads to a call of `loop.play`."""

    @abstractmethod
    def end_turn(self) -> None:
        """Stop what `begin_turn` has started, except the clock. It may be called at any time."""

    def run_out_of_time(self, loop: "TurnLoop") -> None:
        loop.end(loop.game.seat_to_move, Ending.TIME_OUT)


class Policy(Protocol):
    """Decides when play is paused, and when a request is granted."""

    @property
    def is_paused(self) -> bool:
        """Whether no turn may begin. After a change of this, call `TurnLoop.begin_turn`."""

    def note_change(self, game: Game, *, is_move: bool) -> None:
        """Hear of a change that is saved, before the next turn begins."""

    def consider(self, game: Game, seat: Seat, request: Request) -> Seat | None:
        """Return the seat whose request is granted now, or None while it waits for consent.

        Raises `StonehallError` if it may not be made.
        """


class GameWriter(Protocol):
    """Where a game is kept. A write that fails is not raised, since play goes on."""

    def record(self, save: Save) -> bool:
        """Write a change of the game. Return False if it is no longer this loop's to change."""

    def update(self, save: Save) -> None:
        """Write a change that is no move, such as the time on the clock."""


class TurnLoop:
    """Plays a game turn by turn. Nothing happens before the first `begin_turn`.

    `turn_began` is called after each change, also where the game is over or paused.
    """

    def __init__(
        self,
        save: Save,
        occupants: Sequence[Occupant],
        policy: Policy,
        writer: GameWriter,
        turn_began: Callable[[], None],
        clock_ticked: Callable[[], None] = lambda: None,
    ) -> None:
        #: A limit besides that of the game's clock, as in a slow game.
        self.seconds_a_move = math.inf
        self.checkpoint_seconds = CHECKPOINT_SECONDS
        self.game, self.markers = save.game, save.markers
        self.clock = TurnClock(save.turn_seconds, self._on_tick, self._drop_flag)
        self._occupants, self._policy, self._writer = occupants, policy, writer
        self._turn_began, self._clock_ticked = turn_began, clock_ticked
        self._saved_at = time.monotonic()

    def as_save(self) -> Save:
        return Save(
            self.game,
            self.markers,
            turn_seconds=self.clock.stopwatch.seconds,
            turn_seconds_at_last_key=self.clock.seconds_at_last_key,
        )

    def begin_turn(self) -> None:
        """Give the turn to the seat to move, unless the game is over or paused."""
        self.stop_turn()
        if not (self.game.outcome or self._policy.is_paused):
            self._occupants[self.game.seat_to_move].begin_turn(self)
        self._turn_began()

    def stop_turn(self) -> None:
        for occupant in self._occupants:
            occupant.end_turn()
        self.clock.stop()

    def play(self, action: Action) -> None:
        """Play for the seat to move, or raise `IllegalAction`."""
        seconds = self._seconds_of(self.game.seat_to_move)
        self._change_to(self.game.play(action, seconds), is_move=True)

    def end(self, seat: Seat, ending: Ending) -> None:
        self._change_to(self.game.end(seat, ending, self._seconds_of(seat)))

    def ask(self, seat: Seat, request: Request) -> bool:
        """Make a request, or agree to the other seat's. Return whether it is granted.

        A rematch is another game, and so is the caller's to begin. Raises `StonehallError`.
        """
        asker = self._policy.consider(self.game, seat, request)
        if asker is None:
            return False
        if request is Request.DRAW:
            self.end(self.game.seat_to_move, Ending.DRAW)
        elif request is Request.UNDO:
            self._change_to(self.game.undone(asker) or self.game)
        return True

    def run_clock(self, running: bool) -> None:
        """Start or stop the clock of the seat to move."""
        if not running:
            self.clock.stop()
        elif not self.clock.is_running:
            self.clock.start(self._allowed_seconds)

    def check_flag(self) -> None:
        """Drop the flag if its alarm is due, and has only not been heard yet."""
        if not self.game.outcome and self.clock.stopwatch.seconds >= self._allowed_seconds:
            self._drop_flag()

    def checkpoint(self) -> None:
        """Save the time that the turn has taken so far."""
        self._saved_at = time.monotonic()
        self._writer.update(self.as_save())

    @property
    def _allowed_seconds(self) -> float:
        return min(self.game.time_left(self.game.seat_to_move), self.seconds_a_move)

    def _seconds_of(self, seat: Seat) -> float:
        return round(self.clock.stopwatch.seconds, 2) if seat is self.game.seat_to_move else 0.0

    def _change_to(self, game: Game, *, is_move: bool = False) -> None:
        self._saved_at = time.monotonic()
        if self._writer.record(Save(game, self.markers)):
            self.game = game
            self.clock.reset()
            self._policy.note_change(game, is_move=is_move)
        self.begin_turn()

    def _on_tick(self) -> None:
        if time.monotonic() - self._saved_at >= self.checkpoint_seconds:
            self.checkpoint()
        self._clock_ticked()

    def _drop_flag(self) -> None:
        self.clock.stop(at=max(self._allowed_seconds, 0.0))
        self._occupants[self.game.seat_to_move].run_out_of_time(self)
