import pytest
from hypothesis import assume, given

from core import Colour, IllegalAction, Outcome
from core.game.game import Ending, Entry, Game
from core.game.setup import Seat
from tests.games import BEFORE_A_PASS, BLACK_MUST_PASS, game_of, games, move, rows_game, words


def test_a_forced_pass_is_made_with_the_move_that_forces_it():
    game = game_of(BEFORE_A_PASS).play(move("c1"))
    assert words(game).endswith("c1 pass")
    assert (game.forced_to_pass, game.position.to_move) == (Colour.BLACK, Colour.WHITE)


def test_a_pass_at_the_start_is_made_and_is_no_move_to_undo():
    game = game_of(diagram=BLACK_MUST_PASS)
    assert (words(game), game.undone()) == ("pass", None)


@pytest.mark.parametrize(
    ("moves", "players", "left"),
    [
        ("f5 d6 c3", ("human", "human"), "f5 d6"),
        ("f5 d6 c3 d3", ("human", "random"), "f5 d6"),
        ("f5 d6 c3", ("human", "random"), "f5 d6"),
        ("f5 d6 c3", ("random", "human"), "f5"),
        ("f5 d6 c3", ("random", "random"), "f5 d6"),
        (f"{BEFORE_A_PASS} c1 e3", ("human", "random"), "d3 c3 b3 b2 f5 a3"),
        (f"{BEFORE_A_PASS} c1", ("random", "human"), BEFORE_A_PASS),
        (f"{BEFORE_A_PASS} c1 e3", ("human", "human"), f"{BEFORE_A_PASS} c1 pass"),
    ],
)
def test_undo_goes_back_to_a_persons_last_choice(moves, players, left):
    assert words(game_of(moves, *players).undone()) == left


def test_the_computers_first_move_cannot_be_undone():
    assert game_of("f5", "random", "human").undone() is None


@given(games())
def test_undo_and_the_same_moves_again_give_the_same_game(game):
    assume(game.undone())
    again = game
    for _ in range(3):
        again = again.undone() or again
    for index in game.choices[len(again.choices) :]:
        again = again.play(game.history[index].action, game.history[index].seconds)
    assert (again, again.positions) == (game, game.positions)


def test_a_seat_may_resign_out_of_turn_and_that_ends_the_game():
    game = game_of("f5").end(Seat.FIRST, Ending.RESIGN)
    assert game.outcome == Outcome(Colour.WHITE, "Black resigned")
    with pytest.raises(IllegalAction, match="the game is over"):
        game.play(move("d6"))


def test_a_replay_refuses_a_move_by_the_wrong_seat():
    with pytest.raises(IllegalAction, match="move 1 is illegal: it is Black's turn"):
        Game.replay(game_of().setup, [Entry(Seat.SECOND, move("f5"))])


@pytest.mark.parametrize(
    ("game", "numbers"),
    [
        (game_of(f"{BEFORE_A_PASS} c1 pass e3"), [1, 2, 3, 4, 5, 6, 7, 8, None, 9]),
        (rows_game("gomoku", "h8 h9 h10 swap a1", opening="swap"), [1, 2, 3, None, 4]),
        (rows_game("renju", "a1 pass a2", opening="kagetsu"), [4, None, 5]),
        (
            rows_game("renju", "h8 h9 i9 stay i8 offer:a1 offer:a2 keep:a2 b1", opening="rif"),
            [1, 2, 3, None, 4, None, None, 5, 6],
        ),
    ],
)
def test_a_moves_number_is_the_count_of_stones_placed_so_far(game, numbers):
    entries = enumerate(game.history)
    assert [game.move_number(index) if entry.point else None for index, entry in entries] == numbers
    assert game.move_count == numbers[-1]


def test_reversi_runs_to_move_60_from_whatever_position_it_starts():
    game = game_of(diagram="-O" + "X" * 62 + " X").play(move("a1"))
    assert (game.move_number(0), game.move_count) == (60, 60)


def test_a_replay_numbers_its_bad_move_by_the_stones():
    game = rows_game("gomoku", "h8 h9 h10 swap", opening="swap")
    with pytest.raises(IllegalAction, match="move 4 is illegal: h8 is already occupied"):
        game.continued([game.history[0]._replace(seat=game.seat_to_move)])
