"""The computer as the occupant of a seat: when it moves, at what pace, and what it is thinking."""

import asyncio
import time
from collections.abc import Callable

from core.game.game import Ending, Game
from core.game.setup import Mode, Player
from core.players.catalogue import opponents_for
from core.players.engine_client import AnyEngineClient, Progress
from core.rules.actions import Action
from core.rules.grid import Point
from core.storage.settings.settings import Settings
from core.strategies.analysis import Analysis
from core.table.ask_computer import ask_computer
from core.table.notices import Notice
from core.table.pass_notice import PassNotice
from core.table.turn_loop import Occupant, TurnLoop


class Computer(Occupant):
    """Plays for one seat or for both. Two computers move only when asked, or while `running`."""

    def __init__(
        self,
        engine_client: AnyEngineClient,
        settings: Callable[[], Settings],
        pass_notice: PassNotice,
        changed: Callable[[], None],
        note_compiling: Callable[[bool], None],
        tell: Callable[[Notice], None],
    ) -> None:
        self._engine_client, self._settings = engine_client, settings
        self._pass_notice, self._changed = pass_notice, changed
        self._note_compiling, self._tell = note_compiling, tell
        self._task: asyncio.Task[None] | None = None
        self._moves_asked_for = 0
        self._failed_in: Game | None = None
        self._seconds_waited = 0.0
        self.running = False
        self.examining: Point | None = None
        #: What the engine thinks while it chooses a move, and afterwards what it thought.
        self.thought: Analysis | None = None

    @property
    def is_thinking(self) -> bool:
        return self._task is not None

    def has_failed_in(self, game: Game) -> bool:
        """Return whether it has found no move here, and waits to be asked again."""
        return self._failed_in is game

    def ponders_in(self, game: Game) -> bool:
        """Return whether the engine thinks in the person's time, in this game."""
        setup, settings = game.setup, self._settings()
        if not (settings.switch("play.ponder") and self._engine_client.can_ponder):
            return False
        return setup.is_against_computer and any(
            opponent.is_master and Player(opponent.name) in setup.players
            for opponent in opponents_for(setup.rules, settings.engines)
        )

    def ask_for_a_move(self) -> None:
        """Have it make one more move, without a pause."""
        self._moves_asked_for, self._failed_in = self._moves_asked_for + 1, None

    def set_running(self, running: bool) -> None:
        """Have two computers play on by themselves, or wait. Moves that were asked for lapse."""
        self.running, self._moves_asked_for, self._failed_in = running, 0, None

    def shorten_pause(self, seconds: float) -> None:
        """Take so many seconds, which the person has waited already, off the next move's pause."""
        self._seconds_waited = seconds

    def begin_turn(self, loop: TurnLoop) -> None:
        game, waited, self._seconds_waited = loop.game, self._seconds_waited, 0.0
        is_wanted = game.setup.mode is not Mode.COMPUTERS or self.running or self._moves_asked_for
        if is_wanted and not self.has_failed_in(game):
            self._task = asyncio.create_task(self._move(loop, waited))

    def end_turn(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = self.examining = None

    async def _move(self, loop: TurnLoop, waited: float) -> None:
        """Get a move and play it, no sooner than the pace and a pass's notice allow."""
        pause = 0.0 if self._moves_asked_for else self._settings().seconds("play.pace")
        if self._pass_notice.passed and not self._moves_asked_for:
            await asyncio.sleep(self._pass_notice.seconds_left)
        due = time.monotonic() + pause - waited
        action = await self._think(loop)
        if action is None:
            self.set_running(False)
            self._failed_in = loop.game
            loop.begin_turn()
        elif isinstance(action, Ending):
            loop.end(loop.game.seat_to_move, action)
        else:
            self._show_examining(action)
            await asyncio.sleep(due - time.monotonic())
            self._moves_asked_for = max(0, self._moves_asked_for - 1)
            loop.play(action)

    async def _think(self, loop: TurnLoop) -> Action | Ending | None:
        """Ask the worker. The clock runs only while it thinks, and not while it loads."""

        def run_clock(running: bool) -> None:
            if running != loop.clock.is_running:
                loop.run_clock(running)
                self._changed()

        game, settings, self.thought = loop.game, self._settings(), None
        limits = settings.play_limits.under_clock(game, used=loop.clock.stopwatch.seconds)
        progress = Progress(
            self._show_examining,
            self._show_thought,
            compiling=self._note_compiling,
            loading=lambda going_on: run_clock(not going_on),
            thinking=lambda: run_clock(True),
        )
        if not self.ponders_in(game):  # The time that the worker takes to stop that does not count.
            run_clock(True)
        action = await ask_computer(
            self._engine_client, game, limits, settings.engines, progress, self._tell
        )
        loop.run_clock(False)
        return action

    def _show_examining(self, action: Action) -> None:
        self.examining = action.point
        self._changed()

    def _show_thought(self, analysis: Analysis) -> None:
        self.thought = analysis
        self._changed()
