import pytest

from core.players.catalogue import LADDERS, OpponentGroup


@pytest.mark.parametrize("game", LADDERS)
def test_strengths_rise_along_the_ladder_from_0_to_10(game):
    strengths = [opponent.strength for opponent in LADDERS[game].opponents]
    assert strengths == sorted(strengths)
    assert (strengths[0], strengths[-1]) == (0, 10)


@pytest.mark.parametrize("game", ["reversi", "gomoku", "renju"])
def test_the_levels_are_the_scale(game):
    levels = {
        opponent.name: opponent.strength
        for opponent in LADDERS[game].opponents
        if opponent.group is OpponentGroup.LEVELS
    }
    assert levels == {f"level-{number}": number for number in range(1, 10)} | {"master": 10}


def test_only_reversis_six_classic_opponents_have_a_rank():
    ranked = [
        (game, opponent.classic_rank, opponent.name)
        for game, ladder in LADDERS.items()
        for opponent in ladder.opponents
        if opponent.classic_rank
    ]
    six = ["random", "greedy", "composite", "search-1", "search-2", "search-3"]
    assert ranked == [("reversi", rank, name) for rank, name in enumerate(six, 1)]
