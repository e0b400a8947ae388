"""The games between levels in which puzzles are looked for."""

from collections.abc import Iterator
from random import Random

from core.game.game import Game
from core.game.setup import PERSON, Setup
from core.rules.actions import Action
from core.rules.position import Position
from core.rules.rules import Rules
from tools.make_puzzles.difficulty import level, play_turn
from tools.make_puzzles.rows.engine import likely_moves, opinion

FEWEST_STONES, _MOST_STONES = 7, 80
_LEVELS = 5, 6, 7, 7
#: After the first stone, so many go at random within so many points of the centre.
_RANDOM_STONES, _RANDOM_REACH = 3, 4
#: An opening is even if Black's chance is no further than this from a half.
_EVEN_ENOUGH = 0.15
_DEPTH_OF_A_GLANCE = 2
_OTHER_MOVES = 8


def positions_of_a_game(rules: Rules, random: Random) -> Iterator[Position]:
    """Play a game, and yield its positions in order.

    While it is undecided, also yield those to which the engine's other likely moves would have led.
    A natural move that just fails makes the best puzzles, and they cost no further game.
    """
    game = _even_opening(rules, random)
    players = [level(rules.name, random.choice(_LEVELS)) for _ in range(2)]
    while len(game.history) < _MOST_STONES:
        before = game.position
        game = play_turn(players[len(game.history) % 2], game)
        if game.outcome:
            return
        if len(game.history) < FEWEST_STONES:
            continue
        yield game.position
        glance = opinion(before, _DEPTH_OF_A_GLANCE)
        if glance and 0 < glance.chance < 1:
            others = [move for move in likely_moves(before) if move != game.history[-1].action]
            yield from map(before.play, others[:_OTHER_MOVES])


def _even_opening(rules: Rules, random: Random) -> Game:
    centre = rules.grid.centre
    near = [
        point
        for point in rules.grid.points
        if 0 < max(abs(point.column - centre.column), abs(point.row - centre.row)) <= _RANDOM_REACH
    ]
    while True:
        game = Game.replay(Setup(rules, rules.start, (PERSON, PERSON), random.getrandbits(32)))
        for point in (centre, *random.sample(near, _RANDOM_STONES)):
            game = game.play(Action.place(point))
        glance = opinion(game.position, _DEPTH_OF_A_GLANCE)
        if glance and abs(glance.chance - 0.5) <= _EVEN_ENOUGH:
            return game
