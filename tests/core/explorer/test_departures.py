from contextlib import closing

import pytest

from core.explorer.departures import find_known_play
from core.game.game import Ending
from core.game.setup import Seat
from core.rules.notation import write_position
from core.storage.autosave import Autosave
from core.storage.library.library import Library
from core.storage.save import Save
from core.study.known_play import KnownFrom
from tests.books import SmallBook
from tests.explored import collect, collect_club_games, played
from tests.games import REVERSI, game_of, rows_game
from tui.wording.known_play import word_known_play


@pytest.fixture(autouse=True)
def empty_book(monkeypatch):
    SmallBook("reversi", {}).install(monkeypatch)


@pytest.fixture
def small_book(empty_book, monkeypatch):
    positions = {
        "": {"f5": 0, "e6": 0},
        "f5": {"f6": 0, "d6": -3.9, "f4": -4},
        "f5 d6": {"c3": 0, "c5": -1, "c7": -9},
    }
    SmallBook("reversi", positions).install(monkeypatch)


async def known_play(folders, record):
    with closing(Library(folders)) as library:
        return await find_known_play(library, record)


async def said(folders, record):
    return word_known_play(await known_play(folders, record), record.game)


async def test_the_first_move_that_no_other_game_has_is_named_with_the_usual_ones(folders):
    collect_club_games(folders)
    assert await said(folders, played("f5 d6 c4 d3", "Eve")) == [
        "The game left known play with 3. c4 by Black. Usual: c3 (2 games), c5 (1 game)."
    ]


async def test_a_game_does_not_vouch_for_itself_but_the_same_moves_by_others_do(folders):
    collect_club_games(folders)
    assert await said(folders, played("f5 d6 c5 f4", "Bo", "Ann", 2002, "0-1")) == [
        "The game left known play with 3. c5 by Black. Usual: c3 (2 games)."
    ]
    assert await said(folders, played("f5 d6 c5 f4", "Eve")) == ["The game never left known play."]


async def test_ones_own_games_are_no_known_play(folders):
    collect_club_games(folders)
    Autosave(folders).record(Save(game_of("f5 d6 c4 d3 c3").end(Seat.FIRST, Ending.RESIGN)))
    assert (await known_play(folders, played("f5 d6 c4 d3", "Eve"))).departures[0].at == 2


async def test_a_game_that_transposes_back_has_a_second_departure(folders):
    collect(folders, played(rows_game("gomoku", "h8 i9 g6 j9 k9 a1 a2")))
    record = played(rows_game("gomoku", "h8 i9 k9 j9 g6 a1 b2 c3"), "Eve")
    first, second = await said(folders, record)
    assert first.startswith("The game left known play with 3. k9 by Black.")
    assert second == "It transposed back, and left again with 7. b2 by Black. Usual: a2 (1 game)."


async def test_known_play_ends_where_the_other_games_do(folders):
    collect(folders, played("f5 d6"))
    assert await said(folders, played("f5 d6 c3 d3", "Eve")) == [
        "The game left known play with 3. c3 by Black. No other game goes further."
    ]


async def test_given_moves_are_passed_over_and_a_set_up_start_is_looked_up(folders):
    collect(folders, played(rows_game("gomoku", "h8 i9 g6 j9 k9 a1 a2")))
    given = rows_game("gomoku", "h8 i9 k9 j9 g6 a1 b2").given_up_to(5)
    assert [each.at for each in (await known_play(folders, played(given))).departures] == [6]
    collect_club_games(folders)
    set_up = game_of("c3 f4", diagram=write_position(REVERSI.grid, game_of("f5 d6").position))
    assert [each.at for each in (await known_play(folders, played(set_up))).departures] == [1]


async def test_a_swap_is_no_departure_and_a_kept_offer_is_a_move(folders):
    collect(folders, played(rows_game("renju", "h8 h9 i9 i8 g7 j10")))
    game = rows_game("renju", "h8 h9 i9 swap i8 g7 j9 keep:g7 f6", opening="rif")
    (line,) = await said(folders, played(game, "Eve"))
    assert line == "The game left known play with 6. f6 by White. Usual: j10 (1 game)."


async def test_without_other_games_the_book_is_known_play(folders, small_book):
    collect(folders, played("f5 d6 c7"))
    found = await known_play(folders, played("f5 d6 c7"))
    assert found.source is KnownFrom.BOOK
    assert await said(folders, played("f5 d6 c7")) == [
        "The game left the book with 3. c7 by Black. The book has c3, c5."
    ]


async def test_the_books_mirror_images_are_named_once(folders, monkeypatch):
    SmallBook("renju", {"h8": {"h9": 50, "i8": 50, "i9": 49}}).install(monkeypatch)
    assert await said(folders, played(rows_game("renju", "h8 a1 b1"))) == [
        "The game left the book with 2. a1 by White. The book has h9, i9."
    ]


async def test_a_good_move_of_the_book_is_known_although_no_other_game_has_it(folders, small_book):
    collect(folders, played("f5 f6 e6 f4"))
    assert await said(folders, played("f5 d6 c5", "Eve")) == ["The game never left known play."]
    assert await said(folders, played("f5 d6 c5 f4", "Eve")) == [
        "The game left the book with 4. f4 by White. The book ends there."
    ]


async def test_a_poor_move_of_the_book_is_known_only_if_another_game_has_it(folders, small_book):
    collect(folders, played("f5 f6 e6 f4"))
    assert await said(folders, played("f5 f4", "Eve")) == [
        "The game left known play with 2. f4 by White. Usual: f6 (1 game)."
    ]
    collect(folders, played("f5 f4"))
    assert await said(folders, played("f5 f4", "Eve")) == ["The game never left known play."]


async def test_nothing_is_said_of_a_game_that_neither_games_nor_a_book_know(folders):
    assert await said(folders, played(rows_game("tictactoe", "5 1"))) == []
