"""The searches that reviews and exercises ask the worker for, and judging an answer by them."""

from collections.abc import Callable
from dataclasses import replace

from core.game.game import Game
from core.players.engine_client import AnyEngineClient, Progress
from core.rules.actions import Action
from core.strategies.analysis import Line, last_move_line
from core.strategies.limits import Limits
from core.study.review import Comparison
from core.study.verdict import Verdict

_ANSWER_SECONDS = 1.0
_PROOF_SECONDS = 3.0  # For a move that has to equal a proved one.


def known_verdict(original: Verdict, action: Action) -> Verdict | None:
    """Return the verdict on an answer that is one of the two moves of the original verdict."""
    if action == original.played.actions[0]:
        return original
    if action == original.best.actions[0]:
        return Verdict(original.best, original.best)
    return None


class Searcher:
    """Asks the engine for a position's best line, and has it compare and judge moves.

    A search calls `changed` when `compiling` changes, and raises `WorkerFailed` if it fails.
    """

    def __init__(self, engine_client: AnyEngineClient, limits: Limits) -> None:
        self._engine_client, self._limits = engine_client, limits
        self._is_loaded = self.compiling = False

    async def best_in(self, game: Game, seconds: float, changed: Callable[[], None]) -> Line:
        """Return the best line in the position that a game has reached."""
        limits = replace(self._limits, seconds=seconds)
        analysis = await self._engine_client.analyse(game, limits, self._progress(changed), 1)
        self._is_loaded, self.compiling = True, False
        return analysis.best

    async def compare(
        self, game: Game, moves: tuple[Action, Action], seconds: float, changed: Callable[[], None]
    ) -> Comparison:
        """Search a move and its rival to equal depth, in the position that a game has reached."""
        limits = replace(self._limits, seconds=seconds)
        analysis = await self._engine_client.compare(game, limits, self._progress(changed), moves)
        self._is_loaded, self.compiling = True, False
        played, rival = analysis.lines
        return Comparison(played, rival, seconds)

    async def judge(
        self,
        asked: Game,
        action: Action,
        original: Verdict,
        changed: Callable[[], None],
        proof_seconds: float = _PROOF_SECONDS,
    ) -> Verdict:
        """Return the verdict on an answer in a position. It is confirmed as a mark would be."""
        known = known_verdict(original, action)
        if known:
            return known
        attempt, reply = asked.play(action), None
        if not attempt.outcome:
            seconds = proof_seconds if original.best.exact else _ANSWER_SECONDS
            reply = await self.best_in(attempt, seconds, changed)
        verdict = Verdict.of(last_move_line(attempt, reply), original.best)
        if verdict.is_good_enough or not verdict.needs_check:
            return verdict
        moves = verdict.played.actions[0], verdict.best.actions[0]
        comparison = await self.compare(asked, moves, _ANSWER_SECONDS, changed)
        return verdict.checked(comparison.played, comparison.rival)

    def _progress(self, changed: Callable[[], None]) -> Progress:
        def compiling(going_on: bool) -> None:
            self.compiling = going_on
            changed()

        return Progress(compiling=compiling)
