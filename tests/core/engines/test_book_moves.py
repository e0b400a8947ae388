from dataclasses import replace
from math import inf

import pytest

from core.engines.book_moves import book_hint, book_move
from core.players.catalogue import analysis_function_for, find_opponent
from core.rules.k_in_a_row.openings import OPENING_RULES
from core.rules.notation import write_action
from core.strategies.limits import Limits
from core.strategies.strategy import Turn
from tests.books import SmallBook
from tests.games import game_of, rows_game

WITH_BOOK = Limits(seconds=0.01, book=True)
REVERSI = SmallBook("reversi", {"f5": {"f4": 0, "d6": -0.5, "f6": -4}})
#: Black's f7 would be a double three.
BEFORE_A_FOUL = "h8 a1 g7 a3 h7 a5 f8 a7 f9 a9"
#: After h8 h9, i9 is even as it stands, and j8 only if Black has to offer two fifth moves.
ROWS = SmallBook(
    "renju",
    {
        "": {"h8": 90},
        "h8": {"h9": 10},
        "h8 h9": {"i10": 90, "j8": 80, "i9": 52},
        "h8 h9 i10": {"g9": 10},
        "h8 h9 i10 g9": {"i9": 90, "f9": 85},
        "h8 h9 i9": {"g7": 48, "j10": 40},
        "h8 h9 i9 g7": {"i8": 52, "i10": 45},
        "h8 h9 i9 j10": {"i7": 60, "i8": 20},
        "h8 h9 j8": {"i8": 20},
        "h8 h9 j8 i8": {"j7": 80, "g10": 51, "j9": 30},
        "h8 h9 j8 i8 a1": {"j7": 99},
        "h8 h9 h10 h7": {"i9": 70, "g9": 70, "i8": 60, "g8": 60},
    },
)


def word_of(game, analysis):
    return analysis and write_action(game.rules.grid, analysis.best.actions[0])


def known(game, limits=WITH_BOOK):
    return word_of(game, book_move(Turn(game, limits)))


def known_under(opening, moves, seed=1):
    return known(rows_game("renju", moves, opening=opening, seed=seed))


@pytest.fixture
def rows_book(monkeypatch):
    ROWS.install(monkeypatch)


def test_master_varies_by_the_seed_among_nearly_equal_book_moves(engine, monkeypatch):
    REVERSI.install(monkeypatch)
    games = [game_of("f5", seed=seed) for seed in range(20)]
    master = find_opponent(games[0].rules, "master").load()
    choices = [master(Turn(game, WITH_BOOK)) for game in games]
    assert {games[0].rules.grid.name(choice.action.point) for choice in choices} == {"f4", "d6"}
    assert {(choice.nodes, choice.from_book) for choice in choices} == {(0, True)}
    assert choices == [master(Turn(game, WITH_BOOK)) for game in games]
    assert not master(Turn(game_of("f5 d6"), WITH_BOOK)).from_book


def test_master_plays_five_in_a_row_from_the_book(rows_engine, rows_book):
    game, reports = rows_game("renju", "h8 h9"), []
    choice = find_opponent(game.rules, "master").load()(
        Turn(game, WITH_BOOK, reporting=reports.append)
    )
    assert (game.rules.grid.name(choice.action.point), choice.score) == ("i10", 80)
    assert [report.from_book for report in reports] == [True]


@pytest.mark.parametrize("change", [{"book": False}, {"depth": 3}, {"nodes": 1000}])
def test_the_book_is_left_shut_if_it_is_off_or_the_search_is_fixed(monkeypatch, change):
    REVERSI.install(monkeypatch)
    turn = Turn(game_of("f5"), replace(WITH_BOOK, **change))
    assert (book_move(turn), book_hint(turn, 1)) == (None, None)


def test_an_analysis_searches_though_the_book_is_on(engine, monkeypatch):
    REVERSI.install(monkeypatch)
    game = game_of("f5")
    analysis = analysis_function_for(game.rules)(Turn(game, WITH_BOOK), 1)
    assert analysis.nodes
    assert not analysis.from_book


def test_a_hint_is_the_books_best_move_whatever_the_seed(monkeypatch):
    REVERSI.install(monkeypatch)
    for seed in range(10):
        game = game_of("f5", seed=seed)
        hint = book_hint(Turn(game, WITH_BOOK), 2)
        assert (word_of(game, hint), len(hint.lines), hint.from_book) == ("f4", 2, True)


@pytest.mark.parametrize("fouls", ["block", "lose", "claim"])
def test_a_book_move_that_is_a_foul_is_not_played(monkeypatch, fouls):
    SmallBook("gomoku", {BEFORE_A_FOUL: {"f7": 99}}).install(monkeypatch)
    assert known(rows_game("gomoku", BEFORE_A_FOUL)) == "f7"
    turn = Turn(rows_game("renju", BEFORE_A_FOUL, fouls=fouls), WITH_BOOK)
    assert (book_move(turn), book_hint(turn, 1)) == (None, None)


def test_a_book_move_that_the_opening_rule_forbids_is_not_played(monkeypatch):
    SmallBook("gomoku", {"": {"g7": 90}}).install(monkeypatch)
    assert known(rows_game("gomoku", opening="free")) == "g7"
    assert known(rows_game("gomoku", opening="centre")) is None


@pytest.mark.parametrize(
    "game", [rows_game("gomoku", size=19), rows_game("gomoku", size=13), rows_game("tictactoe")]
)
def test_other_boards_have_no_book(game):
    assert known(game) is None


@pytest.mark.parametrize(
    ("opening", "moves", "expected"),
    [
        # The way to an even start.
        ("swap", "", "h8"),
        ("swap", "h8 h9", "i9"),
        ("swap2", "h8", "h9"),
        ("swap2", "h8 h9", "i9"),
        ("soosorv-8", "h8 h9", "i9"),
        ("taraguchi-10", "h8 stay h9 stay", "i9"),
        ("rif", "h8 h9", "j8"),
        ("swap2", "h8 i9", None),
        # Which colour to take.
        ("swap2", "h8 h9 i10", "swap"),
        ("swap", "h8 h9 j8", "swap"),
        ("rif", "h8 h9 j8", "swap"),
        ("rif", "h8 h9 i9", "stay"),
        ("swap2", "h8 h9 g7", None),
        (
            "soosorv-8",
            "h8 h9 j8",
            None,
        ),  # The values of free play say nothing before a second swap.
        ("taraguchi-10", "h8 stay h9", None),
        ("soosorv-8", "h8 h9 j8 stay i8 count:2", "stay"),
        ("soosorv-8", "h8 h9 j8 stay i8 count:3", "swap"),
        ("soosorv-8", "h8 h9 j8 stay i8 count:8", "swap"),
        ("soosorv-8", "h8 h9 i10 stay g9 count:3", None),
        # The fourth move. Against two offers, the second best is the better one.
        ("rif", "h8 h9 i9 stay", "j10"),
        ("yamaguchi", "h8 h9 i9 count:1 stay", "g7"),
        ("yamaguchi", "h8 h9 i9 count:3 stay", None),
        ("soosorv-8", "h8 h9 j8 stay", "i8"),
        ("soosorv-8", "h8 h9 i10 stay", None),
        ("taraguchi-10", "h8 stay h9 stay i9 stay", "g7"),
        # How many fifth moves.
        ("soosorv-8", "h8 h9 j8 stay i8", "count:2"),
        ("soosorv-8", "h8 h9 i10 stay g9", None),
        ("yamaguchi", "h8 h9 j8", "count:2"),
        ("taraguchi-10", "h8 stay h9 stay j8 stay i8", None),
        ("taraguchi-10", "h8 stay h9 stay i10 stay g9", None),
        # Which to offer. A mirror image of an offer is none.
        ("rif", "h8 h9 j8 stay i8", "offer:j7"),
        ("rif", "h8 h9 j8 stay i8 j7", "offer:g10"),
        ("rif", "h8 h9 h10 stay h7 i9", "offer:i8"),
        ("soosorv-8", "h8 h9 h10 stay h7 count:3 stay", None),
        # Which to keep.
        ("rif", "h8 h9 j8 stay i8 j7 g10", "keep:g10"),
        ("rif", "h8 h9 j8 stay i8 j9 a1", "keep:a1"),
        ("rif", "h8 h9 j8 stay i8 j9 b1", None),
    ],
)
def test_a_step_of_an_opening_is_taken_where_the_book_knows_enough(
    rows_book, opening, moves, expected
):
    assert {known_under(opening, moves, seed) for seed in range(4)} == {expected}


def test_ten_offers_are_chosen_if_black_is_ahead_with_the_worst(monkeypatch):
    fifths = {f"{column}10": 70 for column in "abcdefgjkl"}
    SmallBook("renju", {"h8 h9 i10 g9": fifths}).install(monkeypatch)
    assert known_under("taraguchi-10", "h8 stay h9 stay i10 stay g9") == "count:10"


def test_a_move_that_turned_out_badly_is_not_taken_for_the_next_best(monkeypatch):
    """Between the last searched move and it, there may be moves that the book lacks."""
    fifths = {"j7 j9": 80, "g10": 60, "j9 j7": 5}
    SmallBook("renju", {"h8 h9 j8 i8": fifths}).install(monkeypatch)
    assert known_under("soosorv-8", "h8 h9 j8 stay i8 count:2 stay") == "offer:j7"
    assert known_under("soosorv-8", "h8 h9 j8 stay i8 count:3 stay") is None
    assert known_under("soosorv-8", "h8 h9 j8 stay i8") is None


@pytest.mark.parametrize("opening", OPENING_RULES)
@pytest.mark.parametrize("name", ["gomoku", "renju"])
def test_the_real_book_gives_only_legal_steps_and_no_foul(name, opening):
    game = rows_game(name, opening=opening)
    while game.position.in_opening or len(game.history) < 8:
        analysis, position = book_move(Turn(game, WITH_BOOK)), game.position
        action = analysis.best.actions[0] if analysis else position.legal_actions[0]
        assert action in position.legal_actions
        assert action.point not in position.forbidden_points(position.next_stone)
        game = game.play(action)


class ForbiddenBook:
    def __getattr__(self, name):
        pytest.fail("A level has looked into the book.")


def played_by(level, game, limits, length):
    strategy = find_opponent(game.rules, level).load()
    while len(game.history) < length:
        game = game.play(strategy(Turn(game, limits)).action)
    return game.history


@pytest.mark.parametrize(
    ("level", "game"),
    [
        ("level-1", game_of(seed=3)),
        ("level-9", game_of(seed=4)),
        ("level-6", rows_game("gomoku", seed=5)),
        ("level-2", rows_game("gomoku", seed=6, opening="swap2")),
        ("level-5", rows_game("renju", seed=7, opening="rif")),
        ("level-4", rows_game("renju", seed=8, opening="soosorv-8")),
        ("level-3", rows_game("renju", seed=9, opening="taraguchi-10")),
    ],
)
def test_a_level_plays_the_same_with_the_book_on(engine, rows_engine, monkeypatch, level, game):
    monkeypatch.setattr("core.engines.book_moves.book_for", lambda rules: ForbiddenBook())
    limits = Limits(seconds=inf, clears_table=True)
    without = played_by(level, game, limits, 12)
    assert played_by(level, game, replace(limits, book=True), 12) == without
