"""The dialogs that limit the explorer to some of the games."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from core.game.game import Game
from core.rules.position import Colour
from core.storage.database.query import GameFilter
from tui.dialogs.choice import Choice, ChoiceDialog
from tui.dialogs.prompt import PromptDialog
from tui.i18n import _
from tui.screens.base import BaseScreen
from tui.wording.explorer import word_limit
from tui.wording.library import word_game_count
from tui.wording.players import word_side

Then = Callable[[GameFilter], None]
_KEYS = "1234567890"


def ask_for_limit(screen: BaseScreen, now: GameFilter, game: Game, then: Then) -> None:
    """Ask which games are to count. A collection and a player can be chosen one after the other."""
    kept = GameFilter() if now.own_only else now
    own = partial(_ask_for_colour, screen, GameFilter(own_only=True), game, then)
    rows: list[tuple[Callable[[], None], str, str]] = [
        (partial(then, GameFilter()), _("All games"), ""),
        (own, _("My games"), _("Those that were played here")),
        (partial(_ask_for_player, screen, kept, game, then), _("A player"), kept.player),
    ]
    rows += [
        (partial(then, replace(kept, collection=name)), name, word_game_count(games))
        for name, games in screen.app.library.collections()
    ]
    choices = [
        Choice(choose, label, _KEYS[index : index + 1], detail)
        for index, (choose, label, detail) in enumerate(rows)
    ]
    limit = word_limit(now, game)
    text = _("Limited to: {limit}.").format(limit=limit) if limit else ""
    screen.ask(ChoiceDialog(_("Which games?"), choices, text), lambda choose: choose())


def _ask_for_player(screen: BaseScreen, now: GameFilter, game: Game, then: Then) -> None:
    def named(player: str) -> None:
        if player:
            _ask_for_colour(screen, replace(now, player=player), game, then)
        else:
            then(replace(now, player="", colour=None))

    text = _("A part of the name. Leave it empty for all players.")
    screen.ask(PromptDialog(_("A player"), text, str.strip, now.player), named)


def _ask_for_colour(screen: BaseScreen, filter: GameFilter, game: Game, then: Then) -> None:
    choices = [Choice(replace(filter, colour=None), _("Either side"), "1")]
    choices += [
        Choice(replace(filter, colour=colour), word_side(colour, game), str(key))
        for key, colour in enumerate(Colour, 2)
    ]
    screen.ask(ChoiceDialog(_("Playing which side?"), choices), then)
