from dataclasses import replace

import pytest

from core import Colour, UnreadableText
from core.game.clock import Clock, read_clock, write_clock
from core.game.game import Game
from core.game.setup import Lot, Seat
from core.strategies.limits import MOVE_OVERHEAD, Limits
from tests.games import game_of, rows_game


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
    with pytest.raises(
        UnreadableText, match=r"Choices: none, 3m\+2s, 5m, 10m\+5s, 15m, 1h, 2h, 5h"
    ):
        read_clock(text)


@pytest.mark.parametrize(("lot", "black"), [(Lot(9, 13), "human"), (Lot(9, 12), "greedy")])
def test_an_odd_difference_exchanges_the_colours(lot, black):
    game = Game.replay(replace(game_of(white="greedy").setup, lot=lot))
    assert game.player_of(Colour.BLACK).name == game.player_to_move.name == black


def test_the_increment_is_paid_once_for_a_turn_of_several_actions():
    game = rows_game("renju", "h8 h9 i9 stay i8 a1 a2", clock=Clock(60, 10), opening="rif")
    assert [game.time_left(seat) for seat in Seat] == [80, 70]


def test_a_short_clock_lasts_until_the_board_is_full_though_every_move_overruns():
    game = rows_game("gomoku", clock=Clock(2))
    # Pairs of stones along the rows, shifted in each, make no five.
    points = game.rules.grid.points
    black = [point for point in points if (point.column // 2 + point.row) % 2 == 0]
    white = [point for point in points if point not in black]
    while not game.outcome:
        seconds = Limits(seconds=60).under_clock(game).seconds + 0.8 * MOVE_OVERHEAD
        assert seconds < game.time_left(game.seat_to_move)
        stones = black if game.position.to_move is Colour.BLACK else white
        game = game.play(game.position.action_at(stones.pop()), seconds)
    assert game.outcome.reason == "the board is full"


def test_an_ample_clock_gives_a_move_a_twentieth():
    assert Limits(seconds=60).under_clock(rows_game("gomoku", clock=Clock(60)), 20).seconds == 2
