import pytest

from core.game.clock import Clock
from core.rules.position import Colour
from tests.games import game_of
from tools.book_game import Result
from tools.book_match import interval, report


def test_the_interval_of_even_chances_is_the_usual_one():
    assert interval([[0, 1] * 25] * 2) == pytest.approx((0.5, 0.402, 0.598))


def test_a_clean_sweep_by_black_is_not_taken_for_certain():
    score, low, high = interval([[1] * 50, [0] * 50])
    assert (score, low, high) == pytest.approx((0.5, 0.473, 0.527), abs=0.001)


def test_mirror_images_count_as_one_game():
    games = [game_of(moves) for moves in ("f5 d6", "c4 e3", "f5 f6")]
    colours, points = (Colour.BLACK, Colour.WHITE, Colour.BLACK), (1, 0.5, 0)
    results = [Result(*each, book_moves=1) for each in zip(games, colours, points, strict=True)]
    text = report(games[0].rules, Clock(2), results)
    assert "scores 50.0%" in text
    assert "in 3 games; 2 distinct" in text
    assert "as Black: +1 =0 -1" in text
