"""The engine's help for whoever is to move: a hint, and the value of every move."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from core.errors import reason_of
from core.game.game import Game
from core.players.catalogue import engine_opponents, is_row_game
from core.players.engine_client import AnyEngineClient, Progress, WorkerFailed
from core.strategies.analysis import Analysis
from core.strategies.limits import Limits
from core.table.events import Advice
from core.table.notices import AdviceFailed, Notice

#: Values and pondering stop after this long, so that a game that is left does not heat a core.
LONGEST_ANALYSIS = 60.0
_FIRST_FRAME_SECONDS = 0.2  # A worker that started sooner would slow the board's first frame.


class Adviser:
    """Asks the worker for advice, which it can give only while no computer is thinking."""

    def __init__(
        self,
        engine_client: AnyEngineClient,
        changed: Callable[[], None],
        tell: Callable[[Notice], None],
    ) -> None:
        self._engine_client, self._changed, self._tell = engine_client, changed, tell
        self._task: asyncio.Task[None] | None = None
        self.advice = Advice()

    def stop(self) -> None:
        """Cancel the analysis, and forget all but whether values are wanted."""
        if self._task:
            self._task.cancel()
        self._task, self.advice = None, Advice(values=self.advice.values)

    def give_hint(self, game: Game, limits: Limits) -> None:
        if not (self.advice.hint or self.advice.values):
            # Only Reversi's reasons set the best move against the second.
            self._start(game, limits, wanted=1 if is_row_game(game.rules) else 2)
        self.advice = replace(self.advice, hint=True)
        self._explain_hint(game)

    def toggle_values(self) -> None:
        """Turn the values on or off. Call `show_values` next, if the worker is free."""
        self.advice = replace(self.advice, values=not self.advice.values)
        self.stop()

    def show_values(self, game: Game, limits: Limits) -> None:
        limits = replace(limits, seconds=LONGEST_ANALYSIS)
        self._start(game, limits, wanted=len(game.position.legal_actions))

    async def warm_up(self, game: Game, ponder_limits: Limits | None) -> None:
        """Start the worker and compile while the person thinks. A failure shows at the move.

        With `ponder_limits`, the engine then searches the position.
        """
        await asyncio.sleep(_FIRST_FRAME_SECONDS)
        self._engine_client.get_ready()
        if engine_opponents(game.setup) or game.setup.coached:
            with suppress(WorkerFailed):
                await self._engine_client.prepare(game, Progress(compiling=self.note_compiling))
            self.note_compiling(False)
        if ponder_limits:
            with suppress(WorkerFailed):
                limits = replace(ponder_limits, seconds=LONGEST_ANALYSIS)
                await self._engine_client.ponder(game, limits)

    def note_compiling(self, compiling: bool) -> None:
        self._update(replace(self.advice, compiling=compiling))

    def _start(self, game: Game, limits: Limits, wanted: int) -> None:
        self.stop()
        self.advice = replace(self.advice, working=True)
        self._task = asyncio.create_task(self._analyse(game, limits, wanted))

    async def _analyse(self, game: Game, limits: Limits, wanted: int) -> None:
        def reporting(analysis: Analysis) -> None:
            if not self.advice.analysis or analysis.lines != self.advice.analysis.lines:
                self.advice = replace(self.advice, analysis=analysis)
                self._explain_hint(game)
                self._changed()

        def loading(going_on: bool) -> None:
            self._update(replace(self.advice, queued=going_on))

        try:
            progress = Progress(reporting=reporting, compiling=self.note_compiling, loading=loading)
            client = self._engine_client
            ask = client.analyse if self.advice.values else client.hint
            await ask(game, limits, progress, wanted)
        except WorkerFailed as error:
            self._update(Advice())
            self._tell(AdviceFailed(reason_of(error)))
        else:
            self.advice = replace(self.advice, working=False)
            self._explain_hint(game)
            self._changed()

    def _explain_hint(self, game: Game) -> None:
        """Find the hint's reason once its search is over. That of the values takes too long."""
        advice = self.advice
        if advice.hint and advice.analysis and (advice.values or not advice.working):
            from core.coach.explain import recommend  # Later than the board's first frame.

            best, *others = advice.analysis.lines
            explanation = recommend(game.rules, game.position, best, others[0] if others else None)
            self.advice = replace(advice, explanation=explanation)

    def _update(self, advice: Advice) -> None:
        self.advice = advice
        self._changed()
