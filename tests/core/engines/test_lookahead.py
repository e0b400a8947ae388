"""The opening rules' look-ahead, on made-up values of free play."""

import pytest

from core.engines.k_in_a_row.lookahead import EVEN_ENOUGH, Lookahead, Stone
from core.rules.notation import write_action
from tests.games import rows_game

START = "h8 h9 j8"
TARAGUCHI = "h8 stay h9 stay j8"
#: Black's fifth moves lie within 9x9, best first.
FIFTH_MOVES = [f"{column}{row}" for row in (4, 5) for column in "defghijk"]
ONE_WIN = [900, -200, -300]
THIRD_IS_EVEN = [300, 200, 5, -100]
ALL_GOOD = [500 - 20 * rank for rank in range(15)]


def lookahead(fourth_moves, horizon=9):
    """Return a look-ahead for `START`, given each fourth move with its replies' values."""
    grid = rows_game("renju").rules.grid
    point = {grid.name(each): each for each in grid.points}

    def ranking(position):
        played = {grid.name(each) for each in position.board.stones} - set(START.split())
        if not played:
            return (Stone(point[name], -values[0]) for name, values in fourth_moves.items())
        (fourth,) = played & fourth_moves.keys()
        fifths = dict(zip(FIFTH_MOVES, fourth_moves[fourth], strict=False))
        if played == {fourth}:
            return (Stone(point[name], value) for name, value in fifths.items())
        (fifth,) = played - {fourth}
        return iter([Stone(point["o15"], -fifths[fifth])])

    return Lookahead(ranking, horizon)


def values(opening, moves, horizon=9, **fourth_moves):
    game = rows_game("renju", moves, opening=opening)
    options = lookahead(fourth_moves, horizon).options(game.position, 3)
    return {write_action(game.rules.grid, action): value for action, value in options}


def test_one_winning_fifth_move_is_no_reason_to_take_black_if_two_must_be_offered():
    assert values("rif", START, i8=ONE_WIN) == {"swap": -200, "stay": 200}
    assert values("yamaguchi", f"{START} count:1", i8=ONE_WIN) == {"swap": 900, "stay": -900}


def test_the_fourth_move_is_valued_by_the_offer_that_white_will_keep():
    assert values("rif", f"{START} stay", g8=THIRD_IS_EVEN, i8=ONE_WIN) == {"g8": -200, "i8": 200}


@pytest.mark.parametrize(
    ("opening", "moves"), [("yamaguchi", START), ("soosorv-8", f"{START} stay i8")]
)
def test_a_number_is_worth_the_worse_colour_and_none_is_tried_far_past_the_best(opening, moves):
    assert values(opening, moves, i8=THIRD_IS_EVEN) == {
        "count:1": -300,
        "count:2": -200,
        "count:3": -5,
        "count:4": -100,
    }


def test_soosorvs_fourth_move_is_valued_with_its_best_number():
    position = rows_game("renju", f"{START} stay", opening="soosorv-8").position
    search = lookahead({"g8": ALL_GOOD, "i8": ONE_WIN, "i9": THIRD_IS_EVEN})
    assert [option.value for option in search.options(position, 3)] == [-360, -200, -5]


@pytest.mark.parametrize("fifth_moves", [THIRD_IS_EVEN, [-5, -50]])
def test_before_a_second_swap_it_takes_the_colour_that_will_choose(fifth_moves):
    assert values("soosorv-8", START, i8=fifth_moves) == {"swap": 5, "stay": -5}


def test_a_stone_beyond_the_horizon_is_taken_to_be_even_enough():
    assert values("taraguchi-10", TARAGUCHI, horizon=3)["swap"] == EVEN_ENOUGH


@pytest.mark.parametrize(
    ("fifth_moves", "swap", "ten"),
    [(ALL_GOOD, EVEN_ENOUGH, 320), (THIRD_IS_EVEN, 5, -100), (ONE_WIN, 200, -300)],
)
def test_ten_offers_are_weighed_against_the_fifth_move_that_balances(fifth_moves, swap, ten):
    options = values("taraguchi-10", f"{TARAGUCHI} stay i8", i8=fifth_moves)
    assert options == {"swap": swap, "stay": -swap, "count:10": ten}


def test_taraguchis_fourth_move_must_not_leave_ten_good_offers():
    options = values("taraguchi-10", f"{TARAGUCHI} stay", g8=THIRD_IS_EVEN, i8=ALL_GOOD)
    assert options == {"g8": -5, "i8": -320}


def test_an_offer_is_worth_no_more_than_the_worst_of_them_all():
    moves = f"{START} stay i8"
    assert values("rif", moves, i8=THIRD_IS_EVEN) == {
        "offer:d4": 200,
        "offer:e4": 200,
        "offer:f4": 5,
    }
    assert values("rif", f"{moves} offer:f4", i8=THIRD_IS_EVEN) == {
        "offer:d4": 5,
        "offer:e4": 5,
        "offer:g4": -100,
    }


def test_white_values_each_offer_as_its_own_loss():
    options = values("rif", f"{START} stay i8 offer:d4 offer:e4", i8=ONE_WIN)
    assert options == {"keep:d4": -900, "keep:e4": 200}
