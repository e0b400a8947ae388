import subprocess
import sys
from random import Random

import pytest

from core.book.book import BOOKS, FOLDER, book_for, book_name, rules_of_book
from core.book.key import book_key
from core.rules.actions import Action
from core.rules.games import rules_for
from core.rules.k_in_a_row.named import NAMED
from core.rules.position import Colour
from core.rules.reversi.openings import NAMES
from core.rules.symmetry import symmetries_of
from tests.games import game_of, rows_game


def lines_of(game):
    return book_for(game.rules).lines(game.position)


def after(position, actions):
    for action in actions:
        position = position.play(action)
    return position


def test_the_books_take_at_most_two_megabytes():
    assert {path.stem for path in FOLDER.iterdir()} == set(BOOKS)
    assert sum(path.stat().st_size for path in FOLDER.iterdir()) <= 2_000_000


@pytest.mark.parametrize(
    ("game", "options", "name"),
    [
        ("gomoku", {"opening": "swap2"}, "gomoku-freestyle"),
        ("gomoku", {"rule": "standard"}, "gomoku-standard"),
        ("gomoku", {"size": "15x15"}, "gomoku-freestyle"),
        ("gomoku", {"size": "19"}, None),
        ("gomoku", {"size": "15x16"}, None),
        ("renju", {"fouls": "claim", "opening": "rif"}, "renju"),
        ("tictactoe", {"size": "15", "win": "5"}, None),
    ],
)
def test_a_book_serves_only_the_rules_under_which_its_values_hold(game, options, name):
    assert book_name(rules_for(game, options)) == name


@pytest.mark.parametrize("name", BOOKS)
def test_in_any_orientation_lines_are_legal_best_first_and_backed_up(name):
    rules, random = rules_of_book(name), Random(0)
    book = book_for(rules)
    both_sides = 100 if name != "reversi" else 0
    for _ in range(6):
        position, lines = rules.start, book.lines(rules.start)
        while lines:
            values = [line.value for line in lines]
            assert values == sorted(values, reverse=True)
            line = random.choice(lines[:5])
            after(position, line.actions)
            position = position.play(line.actions[0])
            lines = book.lines(position)
            assert bool(lines) == (len(line.actions) > 1)
            if lines:
                assert line.value + lines[0].value == pytest.approx(both_sides)
                ends = (after(position, each) for each in (line.actions[1:], lines[0].actions))
                assert len({book_key(rules.grid, end).number for end in ends}) == 1


def test_a_turned_position_has_the_same_moves_turned():
    game = rows_game("renju", "h8 h9 j6")
    grid, lines = game.rules.grid, lines_of(game)
    assert lines
    for turn in symmetries_of(grid):
        moves = [turn.action(grid, entry.action) for entry in game.history]
        turned = book_for(game.rules).lines(after(game.rules.start, moves))
        assert [(line.actions[0], line.value) for line in turned] == [
            (turn.action(grid, line.actions[0]), line.value) for line in lines
        ]


def test_a_transposition_has_the_same_lines():
    lines = lines_of(rows_game("gomoku", "h8 h9 i9"))
    assert lines
    assert lines_of(rows_game("gomoku", "i9 h9 h8")) == lines


def test_the_same_stones_with_the_other_colour_next_are_out_of_the_book():
    game = rows_game("renju", "h8 h9 i9")
    position = game.rules.arrange(game.position.board.stones, Colour.BLACK)
    assert book_for(game.rules).lines(position) == ()
    assert book_for(game.rules).choose(position, Random(0)) is None


def test_while_a_swap_is_due_there_are_lines_but_no_stone_is_chosen():
    game = rows_game("renju", "h8 h9 i9", opening="rif")
    assert lines_of(game) == lines_of(rows_game("renju", "h8 h9 i9"))
    assert book_for(game.rules).choose(game.position, Random(0)) is None


def test_every_named_reversi_opening_is_in_the_book():
    assert [moves for moves in NAMES if not lines_of(game_of(moves))] == []


@pytest.mark.parametrize("opening", NAMED)
def test_the_best_fourth_move_of_a_renju_opening_has_ten_different_fifth_moves(opening):
    rules = rules_for("renju", {"opening": opening})
    book = book_for(rules)
    position = rules.start.play(book.lines(rules.start)[0].actions[0])
    fifths = (position.play(line.actions[0]) for line in book.lines(position))
    assert len({book_key(rules.grid, each).number for each in fifths}) >= 10


@pytest.mark.parametrize("name", BOOKS)
def test_the_choice_varies_beyond_mirror_images(name):
    rules, random, ends = rules_of_book(name), Random(0), set()
    for _ in range(30):
        position = rules.start
        line = book_for(rules).choose(position, random)
        while line:
            position = position.play(line.actions[0])
            line = book_for(rules).choose(position, random)
        ends.add(book_key(rules.grid, position).number)
    assert len(ends) > 1


@pytest.mark.parametrize("name", BOOKS)
def test_balanced_openings_are_legal_and_many(name):
    rules, random = rules_of_book(name), Random(0)
    openings = [book_for(rules).balanced_opening(random) for _ in range(200)]
    assert {len(opening) for opening in openings} == {8 if name == "reversi" else 5}
    assert all(action == Action.place(action.point) for each in openings for action in each)
    assert len({book_key(rules.grid, after(rules.start, each)).number for each in openings}) > 100


def test_a_look_up_needs_no_numpy():
    program = (
        "import sys; from core.book.book import book_for, rules_of_book;"
        "rules = rules_of_book('renju'); assert book_for(rules).lines(rules.start);"
        "assert 'numpy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
