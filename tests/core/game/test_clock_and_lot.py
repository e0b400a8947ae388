from dataclasses import replace

import pytest

from core import Colour, UnreadableText
from core.game.clock import Clock, read_clock, write_clock
from core.game.game import Game
from core.game.setup import Lot
from tests.games import game_of


@pytest.mark.parametrize(
    ("text", "clock", "written"),
    [
        ("None", None, "none"),
        ("15m+5s", Clock(900, 5), "15m+5s"),
        ("15 + 5", Clock(900, 5), "15m+5s"),
        ("2H", Clock(7200), "2h"),
        ("1.5 hours", Clock(5400), "1h30m"),
        ("90s+0", Clock(90), "1m30s"),
    ],
)
def test_clocks_are_read_as_people_type_them(text, clock, written):
    assert (read_clock(text), write_clock(clock), read_clock(written)) == (clock, written, clock)


@pytest.mark.parametrize("text", ["", "0", "-5m", "5m+", "5x", "101h", "1.2.3", "+5s", "5m+1+1"])
def test_anything_else_is_refused_with_the_choices(text):
    with pytest.raises(UnreadableText, match="Choices: none, 15m, 1h, 2h, 5h"):
        read_clock(text)


@pytest.mark.parametrize(("lot", "black"), [(Lot(9, 13), "human"), (Lot(9, 12), "greedy")])
def test_an_odd_difference_exchanges_the_colours(lot, black):
    game = Game.replay(replace(game_of(white="greedy").setup, lot=lot))
    assert game.player_of(Colour.BLACK).name == game.player_to_move.name == black
