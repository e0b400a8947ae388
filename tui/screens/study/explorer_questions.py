"""The dialogs that limit the explorer to some of the games."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from core.game.game import Game
from core.rules.position import Colour
from core.storage.database.query import GameFilter
from tui.dialogs.choice import Choice, ChoiceDialog
from tui.dialogs.prompt import PromptDialog
from tui.i18n import _, pgettext
from tui.screens.base import BaseScreen
from tui.wording.collections import word_collection
from tui.wording.errors import word_as_sentence
from tui.wording.explorer import word_limit
from tui.wording.library import word_game_count
from tui.wording.players import word_side
from tui.wording.text import join_sentences

Then = Callable[[GameFilter], None]
_KEYS = "1234567890"


def ask_for_limit(screen: BaseScreen, now: GameFilter, game: Game, then: Then) -> None:
    """Ask which games are to count. A collection and a player can be chosen one after the other."""
    kept = GameFilter() if now.own_only else now
    own = partial(_ask_for_colour, screen, GameFilter(own_only=True), game, then)
    rows: list[tuple[Callable[[], None], str, str]] = [
        (partial(then, GameFilter()), pgettext("games in the explorer", "All games"), ""),
        (own, _("My games"), _("Those that were played here")),
        (partial(_ask_for_player, screen, kept, game, then), _("A player"), kept.player),
    ]
    library = screen.app.library
    for name, _games_of_all_kinds in library.collections():
        games = library.count(GameFilter(game=game.rules.name, collection=name))
        if games:
            choose = partial(then, replace(kept, collection=name))
            rows.append((choose, word_collection(name), word_game_count(games)))
    choices = [
        Choice(choose, label, _KEYS[index : index + 1], detail)
        for index, (choose, label, detail) in enumerate(rows)
    ]
    limit = word_limit(now, game)
    text = _("Limited to: {limit}.").format(limit=limit) if limit else ""
    problem = library.database_problem
    if problem:
        text = join_sentences(text, word_as_sentence(problem))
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
