"""Getting a legal move out of the worker."""

from collections.abc import Callable, Sequence

from core.errors import reason_of
from core.game.game import Ending, Game
from core.players.catalogue import opponents_for
from core.players.engine_client import AnyEngineClient, Progress, WorkerFailed
from core.protocols.external_engine import ExternalEngineConfig
from core.rules.actions import Action, IllegalAction
from core.rules.names import fold
from core.strategies.limits import Limits
from core.table.notices import ComputerFailed, EngineNotInSettings, Notice, Refused

ATTEMPTS = 3  # At one move, before the computer is left until the player asks again.


async def ask_computer(
    engine_client: AnyEngineClient,
    game: Game,
    limits: Limits,
    engines: Sequence[ExternalEngineConfig],
    progress: Progress,
    tell: Callable[[Notice], None],
) -> Action | Ending | None:
    """Return the computer's legal move, or None once `tell` has been told why it has none."""
    name = game.player_to_move.name
    opponents = {fold(opponent.name): opponent for opponent in opponents_for(game.rules, engines)}
    if fold(name) not in opponents:
        tell(EngineNotInSettings(name))
        return None
    reason = opponents[fold(name)].why_unavailable
    if reason:
        tell(Refused(reason))
        return None
    for attempt in range(1, ATTEMPTS + 1):
        try:
            action = await engine_client.choose(game, limits, progress, engines)
            if isinstance(action, Action):
                game.position.play(action)
        except (WorkerFailed, IllegalAction) as error:
            last = attempt == ATTEMPTS or (isinstance(error, WorkerFailed) and error.final)
            tell(ComputerFailed(name, reason_of(error), will_retry=not last))
            if last:
                break
        else:
            return action
    return None
