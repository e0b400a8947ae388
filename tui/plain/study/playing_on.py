"""Leaving a study, or the editor, for a game."""

from collections.abc import Callable

from core.errors import N_, StonehallError
from core.game.game import Game
from core.game.setup import PERSON, Player
from core.hall.reasons import HostProblem
from core.players.catalogue import LADDERS, find_player, opponents_for, why_unplayable
from core.protocols.external_engine import EngineProblem
from core.rules.reasons import Illegal
from tui.plain.activity import PlayGame, SwitchTo
from tui.plain.study.command_table import TextCommand, side_named
from tui.plain.study.context import StudyContext


def command(run: Callable[..., None]) -> TextCommand:
    """Return the command `play`, for a function that calls `play_on`."""
    return TextCommand(
        N_("begin a game here, as that side. The default is the side to move."),
        run,
        N_("[OPPONENT] [SIDE]"),
        help_without_engines=N_("begin a game here, for two people."),
    )


def play_on(context: StudyContext, game: Game, text: str) -> None:
    """Switch to a game from this one's position, or raise `StonehallError`."""
    if game.outcome:
        raise StonehallError(Illegal.GAME_OVER())
    words = text.split()
    own = side_named(words[-1]) if words else None
    name = " ".join(words[:-1] if own else words)
    own = own or game.position.to_move
    opponent = Player(LADDERS[game.rules.name].default) if context.has_engines else PERSON
    if name:
        opponent = find_player(game.rules, name, context.user_data.settings.engines)
    if not (opponent.is_person or context.has_engines):
        raise StonehallError(HostProblem.NO_ENGINES())
    for each in opponents_for(game.rules, context.user_data.settings.engines):
        if each.name == opponent.name and not each.can_start(game.setup):
            raise StonehallError(EngineProblem.GTP_START())
    new_game = game.played_on({own: PERSON, own.opponent: opponent})
    reason = why_unplayable(new_game.setup)
    if reason:
        raise StonehallError(reason)
    raise SwitchTo(PlayGame(new_game))
