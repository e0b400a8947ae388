"""What a review asks before the game is played on from one of its positions."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from textual.app import App

from core.game.game import Game
from core.game.setup import PERSON, Player
from core.players.catalogue import LADDERS, opponents_for
from core.protocols.external_engine import ExternalEngineConfig
from core.rules.position import Colour
from tui.screens.dialogs import CANCEL, Question
from tui.widgets.commands import Command
from tui.wording.opponents import describe_opponent
from tui.wording.players import word_side


def ask_to_play_on(
    app: App[Any],
    game: Game,
    engines: Sequence[ExternalEngineConfig],
    start: Callable[[Game], None],
) -> None:
    def begin(own: Colour, opponent: Player) -> None:
        start(game.played_on({own: PERSON, own.opponent: opponent}))

    def ask_for_opponent(own: Colour) -> None:
        opponents = opponents_for(game.rules, engines)
        answers = [
            Command(
                "",
                f"{it.name:12}",
                partial(begin, own, Player(it.name)),
                describe_opponent(it, game.rules),
            )
            for it in opponents
        ]
        answers.append(
            Command("", f"{'A person':12}", partial(begin, own, PERSON), "At this keyboard")
        )
        names = [it.name for it in opponents]
        usual = (game.player_of(own.opponent).name, LADDERS[game.rules.name].default)
        chosen = next((names.index(it) for it in usual if it in names), 0)
        app.push_screen(Question("Against whom?", "", [*answers, CANCEL], chosen))

    to_move = game.position.to_move
    sides = {it: word_side(it, game) for it in (to_move, to_move.opponent)}
    answers = [
        Command(
            name[0].lower(),
            f"I play {name}",
            partial(ask_for_opponent, it),
            "To move" * (it is to_move),
        )
        for it, name in sides.items()
    ]
    chosen = next((n for n, it in enumerate(sides) if game.player_of(it).is_person), 0)
    text = "A new game begins at this position. The one under review stays as it is."
    app.push_screen(Question("Play on from here", text, [*answers, CANCEL], chosen))
