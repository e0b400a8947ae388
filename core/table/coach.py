"""The coach of a coached game: which moves it checks, and running the check."""

import asyncio
import time
from collections.abc import Callable

from core.errors import reason_of
from core.game.game import Game
from core.players.catalogue import has_engine, why_no_analysis
from core.players.engine_client import AnyEngineClient, Progress, WorkerFailed
from core.storage.settings.settings import Settings
from core.table.events import Blunder
from core.table.notices import CoachFailed, Notice


class Coach:
    """Asks the worker whether a person's move is a blunder, before the computer answers it.

    `checked` is given the seconds that the check took.
    """

    def __init__(
        self,
        engine_client: AnyEngineClient,
        settings: Callable[[], Settings],
        checked: Callable[[float], None],
        note_compiling: Callable[[bool], None],
        tell: Callable[[Notice], None],
    ) -> None:
        self._engine_client, self._checked, self._tell = engine_client, checked, tell
        self._settings, self._progress = settings, Progress(compiling=note_compiling)
        self._task: asyncio.Task[None] | None = None
        #: What the last check has found, until `stop`.
        self.blunder: Blunder | None = None

    @property
    def is_checking(self) -> bool:
        return self._task is not None

    @staticmethod
    def should_check(game: Game) -> bool:
        """Return whether the last chosen move is checked: the person's, unless it has won."""
        setup = game.setup
        if not (setup.coached and setup.is_against_computer and game.own_choices):
            return False
        seat = game.history[game.choices[-1]].seat
        has_won = game.outcome is not None and game.outcome.winner is game.colour_of(seat)
        has_analysis = has_engine(game.rules) and not why_no_analysis(game.rules)
        return setup.players[seat].is_person and has_analysis and not has_won

    def warn_if_unavailable(self, game: Game) -> None:
        """Tell the person if the game is coached, and no engine can check its moves."""
        reason = why_no_analysis(game.rules) if game.setup.coached and not game.outcome else None
        if reason:
            self._tell(CoachFailed(reason))

    def start_check(self, game: Game) -> None:
        self._task = asyncio.create_task(self._check(game))

    def stop(self) -> None:
        """Cancel any check, so that `checked` is not called, and forget any blunder."""
        if self._task:
            self._task.cancel()
        self._task = self.blunder = None

    async def _check(self, game: Game) -> None:
        from core.table.blunder_check import find_blunder  # Later than the board's first frame.

        began, limits = time.monotonic(), self._settings().play_limits
        try:
            self.blunder = await find_blunder(self._engine_client, game, limits, self._progress)
        except WorkerFailed as error:
            self._tell(CoachFailed(reason_of(error)))
        self._task = None
        self._checked(time.monotonic() - began)
