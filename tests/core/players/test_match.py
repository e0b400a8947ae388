from dataclasses import dataclass, field

from core import Colour
from core.players.catalogue import RANDOM, find_opponent
from core.players.match import play_match
from core.strategies.any_game import random_move
from core.strategies.limits import Limits
from tests.games import BEFORE_A_WIPE_OUT, REVERSI, words


@dataclass
class Spy:
    name: str = "random"
    first_turns: dict = field(default_factory=dict)

    def load(self, waiting):
        def strategy(turn):
            self.first_turns.setdefault(turn.game.setup.seed, turn.game)
            return random_move(turn)

        return strategy


def match(pair, games, **options):
    return list(play_match(REVERSI, pair, games, seed=0, limits=Limits(), **options))


def test_each_random_opening_is_played_with_both_colours():
    spy = Spy()
    match((spy, RANDOM), 4)
    games = list(spy.first_turns.values())
    assert [game.position.to_move for game in games] == [Colour.BLACK, Colour.WHITE] * 2
    openings = [words(game.rewound_to(4)) for game in games]
    assert openings[0] == openings[1] != openings[2] == openings[3]


def test_points_go_to_the_strategy_and_not_to_its_colour():
    composite = find_opponent(REVERSI, "composite")
    games = match((composite, composite), 3, openings=[BEFORE_A_WIPE_OUT])
    assert [game.points for game in games] == [1, 0, 1]
