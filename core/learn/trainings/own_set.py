"""The positions of the player's own file, in order. They are unrated, and nothing is stored."""

from collections.abc import Sequence

from core.learn import engine_judge
from core.learn.exercise import Exercise
from core.learn.own_positions import OwnPosition
from core.learn.training import TrainingKind
from core.learn.trainings.counting import CountingTraining
from core.players.engine_client import AnyEngineClient
from core.strategies.limits import Limits


class OwnSetTraining(CountingTraining):
    kind = TrainingKind.OWN_SET

    def __init__(
        self,
        game: str,
        title: str,
        positions: Sequence[OwnPosition],
        engine_client: AnyEngineClient,
        limits: Limits,
    ) -> None:
        super().__init__(game)
        self.title, self._total = title, len(positions)
        self._positions, self._engine_client, self._limits = positions, engine_client, limits

    def needs_preparing(self, exercise: Exercise) -> bool:
        return engine_judge.needs_preparing(exercise)

    async def prepare(self, exercise: Exercise) -> Exercise:
        return await engine_judge.prepare(exercise, self._engine_client, self._limits)

    def _choose(self) -> Exercise | None:
        number = len(self._asked)
        if number == len(self._positions):
            return None
        # A file may have a position twice, so its place is what tells it apart.
        return engine_judge.unprepared(*self._positions[number])._replace(id=f"own-{number + 1}")
