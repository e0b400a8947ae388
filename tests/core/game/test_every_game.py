"""The one test that every game and every opening rule must pass."""

from random import Random

import pytest

from core import IllegalAction, rules_for
from core.game.game import Game
from core.game.setup import PERSON, Setup
from core.rules.games import GAMES
from core.storage.save import Save, read_save
from tests.games import words

VARIANTS = [
    *((name, {}) for name in GAMES),
    *(
        (name, {option.name: choice})
        for name, game in GAMES.items()
        for option in game.options
        for choice in option.choices
        if choice != option.default and (name, option.name) != ("tictactoe", "win")
    ),
    ("tictactoe", {"size": "20x3", "win": "12"}),
    ("gomoku", {"size": "5x1", "opening": "swap2"}),
    ("gomoku", {"size": "9x12", "opening": "taraguchi-10", "rule": "standard"}),
]


@pytest.mark.parametrize(("name", "options"), VARIANTS, ids=str)
def test_random_play_ends_and_survives_saving_undo_and_notation(tmp_path, name, options):
    rules, random = rules_for(name, options), Random(f"{name}{options}")
    setup = Setup(rules, rules.start, (PERSON, PERSON), seed=0)
    game, path = Game.replay(setup), tmp_path / "save.json"
    while not game.outcome:
        position = game.position
        tried = position.action_at(random.choice(rules.grid.points))
        if tried not in position.legal_actions:
            with pytest.raises(IllegalAction):
                position.play(tried)
        before, game = game, game.play(random.choice(position.legal_actions))
        assert game.undone() == before
        if len(game.history) < 25 or game.outcome:
            path.write_bytes(Save(game).to_bytes())
            assert read_save(path).game.positions == game.positions
    assert game.position.legal_actions == ()
    assert Game.from_moves(setup, words(game)) == game
