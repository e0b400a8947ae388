"""Getting a legal move out of the worker."""

from collections.abc import Callable

from core.game.game import Game
from core.players.thinker import Thinker, ThinkerFailed
from core.rules.actions import Action, IllegalAction
from core.strategies.strategy import Limits
from core.table.events import Notice

ATTEMPTS = 3  # At one move, before the computer is left until the player asks again.


async def ask_computer(
    thinker: Thinker,
    game: Game,
    limits: Limits,
    examining: Callable[[Action], None],
    tell: Callable[[Notice], None],
) -> Action | None:
    for attempt in range(1, ATTEMPTS + 1):
        try:
            action = await thinker.choose(game, limits, examining)
            game.position.play(action)
        except (ThinkerFailed, IllegalAction) as error:
            next_step = "It was started again." if attempt < ATTEMPTS else "The game is safe."
            tell(Notice(f"{game.player_to_move.name} failed to move: {error}. {next_step}"))
        else:
            return action
    return None
