from dataclasses import replace

import pytest
from textual import events
from textual._compositor import Compositor

from core.explorer.explorer import Explorer
from core.storage.database.exploration import Results
from core.storage.library.library import Library
from core.storage.studies.studies import Studies
from tests.explored import collect, collect_club_games, damage_the_database, played
from tests.games import eventually, rows_game
from tests.trees import lines_of, tree_of
from tests.tui.scenes import scene
from tests.tui.screens.test_study import board, studying
from tests.tui.user import at_the_app
from tui.screens.study.explorer_rows import game_row


async def test_a_move_is_pointed_at_on_the_board_and_played_by_keys_or_a_click(folders):
    collect_club_games(folders)
    tree = tree_of("reversi", "f5")
    async with studying(folders, tree, "f5") as user:
        await user.presses("[")
        await user.sees("d6 3  75% 33 ■", "Latest of 4 games")
        before = user.looks_at("f6")
        await user.presses("down down")
        await user.sees("f6, Diagonal Opening: 1 game, 25%.")
        assert user.looks_at("f6") != before
        await user.presses("up enter down enter")  # In one burst, ahead of the panel.
        assert board(user) == "f5 d6 c3"
        await user.clicks("d3 1")
        assert lines_of(tree) == ["f5 d6 c3 d3"]


async def test_a_digit_opens_a_game_at_this_position_and_escape_leads_back(folders):
    collect_club_games(folders)
    async with studying(folders, tree_of("reversi", "f5 d6 c3"), "f5 d6") as user:
        await user.presses("[ 1")
        await user.sees("Dee vs Cy   2004", "The board is turned")
        assert board(user) == "c4 e3"
        await user.presses("escape c 5 enter")  # Within a move, a digit is no command.
        assert lines_of(user.app.study.tree) == ["f5 d6 c3", "f5 d6 c5"]


async def test_the_limit_is_shown_and_holds_in_the_library_and_back_in_the_study(folders):
    collect_club_games(folders)
    async with studying(folders, tree_of("reversi", "f5"), "f5") as user:
        await user.presses(": 4 : 3 a n n enter 3")
        await user.sees("Club, ann as White", "Latest of 2 games")
        await user.presses("0")
        await user.sees("2002", "2003")
        assert "2001" not in user.text and user.app.study is None
        await user.presses("escape")
        await user.sees("Club, ann as White", "Latest of 2 games")
        assert board(user) == "f5"


async def test_the_limit_follows_a_collection_that_is_renamed_and_then_removed(folders):
    collect_club_games(folders)
    async with studying(folders, tree_of("reversi", "f5"), "f5") as user:
        await user.presses(": 4 0")
        await user.sees("2002")
        await user.presses("q f2 end x enter")
        await user.sees("Club is now Clubx.")
        await user.presses("escape escape")
        await user.sees("Clubx", "Latest of 3 games")
        await user.presses("0 q d y")
        await user.sees("Clubx is removed.")
        await user.presses("escape")
        await user.sees("All games", "Dee")


@pytest.mark.parametrize("key", ["1", "0"], ids=["a game", "the library"])
async def test_undo_outlasts_a_visit_to(folders, key):
    collect_club_games(folders)
    tree = tree_of("reversi", "f5")
    async with studying(folders, tree, "f5") as user:
        await user.presses(f"d 6 enter [ {key}")
        assert not user.app.study or user.app.study.tree is not tree
        await user.presses("escape ctrl+z")
        assert lines_of(tree) == ["f5"]


async def test_the_library_is_closed_if_only_the_explorer_has_opened_it(folders, monkeypatch):
    closed = []
    monkeypatch.setattr(Library, "close", lambda library: closed.append(library))
    monkeypatch.setattr("tui.studies_app.AppWithStudies.preload_library", lambda app: None)
    async with studying(folders, tree_of("reversi", "f5"), "f5") as user:
        await user.presses("[")
        await user.sees("Book")
    assert closed == [user.app.library]


async def test_a_held_key_asks_nothing_until_the_board_rests(folders, monkeypatch):
    asked, report = [], Explorer.report
    monkeypatch.setattr("tui.screens.study.explorer_panel._REST_SECONDS", 3600)
    monkeypatch.setattr(Explorer, "report", lambda *given: asked.append(given) or report(*given))
    async with studying(folders, tree_of("reversi", "f5 d6 c3 d3 c4 f4")) as user:
        await user.presses("right left")
        assert not asked
        await user.presses("[")
        await user.sees("Book")
        asked.clear()
        await user.holds("right")
        assert not asked and "Book" not in user.text
        await user.presses("down")
        assert [game.move_count for _explorer, game, *_others in asked] == [6]


async def test_while_a_swap_is_due_the_panel_says_so_and_plays_no_stone(folders):
    collect(folders, played(rows_game("renju", "h8 h9 i9 g7")))
    tree = tree_of("renju", "h8 h9 i9", opening="rif")
    async with studying(folders, tree, "h8 h9 i9") as user:
        await user.presses("[ down enter")
        await user.sees("Kagetsu (D4)", "Decide first")
        assert board(user) == "h8 h9 i9"
        await user.presses("s w a p enter down enter")
        assert board(user) == "h8 h9 i9 swap g7"


async def test_digits_stay_moves_where_they_name_points(folders):
    collect(folders, played(rows_game("tictactoe", "5 1")))
    async with studying(folders, tree_of("tictactoe", "5"), "5") as user:
        await user.presses("[ 1")
        assert (board(user), user.app.study.document.record.details.black) == ("5 1", "")
        await user.presses("up enter")
        assert user.app.study.document.record.details.black == "Ann"


async def test_without_games_it_has_the_book_and_says_how_to_get_some(folders):
    async with studying(folders, tree_of("reversi", "f5"), "f5") as user:
        await user.presses("[")
        await user.sees("The library has no games", "library, which imports", "Book", "Diagonal")


async def test_a_damaged_database_is_named_above_the_books_moves(folders):
    damage_the_database(folders)
    async with studying(folders, tree_of("reversi", "f5"), "f5", size=(200, 24)) as user:
        await user.presses("[")
        await user.sees("collections.sqlite", "Book", "Diagonal")


async def test_a_review_says_where_the_game_left_known_play(folders):
    collect(folders, played(rows_game("tictactoe", "5 1 9")))
    async with at_the_app(folders, rows_game("tictactoe", "5 2 1 9 7 3 4")) as user:
        await user.presses("v")
        await eventually(lambda: user.app.game_review.known_play)
        await user.presses("u")
        await user.sees("left known play with 2. 2 by O. Usual: ")
        await user.presses("escape home right right")
        await user.sees("This move leaves known play.")


async def test_a_step_with_the_explorer_open_does_not_lay_the_screen_out(folders, monkeypatch):
    collect_club_games(folders)
    async with studying(folders, tree_of("reversi", "f5 d6 c3")) as user:
        await user.presses("[ right")
        await user.sees("d6 3")
        layouts, reflow = [], Compositor.reflow
        monkeypatch.setattr(
            Compositor, "reflow", lambda *given: layouts.append(1) or reflow(*given)
        )
        await user.presses("right")
        await user.sees("c3 2")
        assert not layouts
        await user.presses("[")
        await eventually(lambda: layouts)


async def test_the_mouse_points_at_a_row_and_the_wheel_scrolls_without_stepping(folders):
    openings = [played(rows_game("gomoku", f"h8 a{row}"), f"[/b]{row}") for row in range(1, 9)]
    collect(folders, *openings)
    async with studying(folders, tree_of("gomoku", "h8 h9"), "h8") as user:
        await user.presses("[")
        await user.sees("1 [/b]")
        panel = user.app.screen.query_one("ExplorerPanel")
        await user.pilot.hover(panel, (2, 2))
        await user.sees(": 1 game, 12%.")
        first_move = user.lines[panel.region.y + 3][panel.region.x + 1 :]
        x, y = panel.region.x + 2, panel.region.y + 2
        user.app.post_message(events.MouseScrollDown(None, x, y, 0, 0, 0, False, False, False))
        await user.sees("↑" + first_move)
        assert board(user) == "h8"


async def test_a_retry_hides_the_explorer_which_would_give_the_answer_away(folders):
    async with scene("explorer", folders) as user:
        await user.presses("! 0 :")
        await user.sees("Retry 1")
        assert "All games" not in user.text
        await user.presses("escape escape")
        await user.sees("All games")


async def test_the_menu_leads_to_practising_the_study(folders):
    async with studying(folders, tree_of("reversi", "f5 d6"), size=(80, 50)) as user:
        await user.presses("ctrl+o")
        await user.clicks("Practise this study")
        await eventually(lambda: Studies(folders).listing().studies)
        await user.sees("White")
        assert user.app.screen.is_modal


@pytest.mark.parametrize(
    ("keys", "is_turned"), [("[ 2", False), ("0 enter", True), ("0 down enter", False)]
)
async def test_only_a_game_that_is_turned_is_said_to_be(folders, keys, is_turned):
    collect_club_games(folders)
    async with studying(folders, tree_of("reversi", "f5"), "f5") as user:
        for key in keys.split():
            await user.presses(key)
        await user.sees("follows this game")
        assert ("The board is turned" in user.text) == is_turned


async def test_the_limit_offers_only_the_collections_that_have_this_game(folders):
    collect_club_games(folders)
    collect(folders, played(rows_game("renju", "h8 h9")), name="League")
    async with studying(folders, tree_of("renju", "h8"), "h8") as user:
        await user.presses(":")
        await user.sees("League", "1 game")
        assert "Club" not in user.text


async def test_the_limits_dialog_names_a_damaged_database(folders):
    damage_the_database(folders)
    async with studying(folders, tree_of("reversi", "f5"), "f5") as user:
        await user.presses(":")
        await user.sees("Which games?", "Cannot read")


@pytest.mark.parametrize(("size", "count"), [((120, 40), "42,123"), ((80, 24), "42k")])
async def test_counts_are_whole_if_they_fit_and_book_has_a_margin_and_a_side(
    folders, monkeypatch, size, count
):
    real_report, many = Explorer.report, Results(42123, 42123, 0, 0)

    def with_many_games(*given):
        report = real_report(*given)
        moves = tuple(replace(each, results=many) for each in report.continuations)
        return replace(report, results=many, continuations=moves)

    monkeypatch.setattr(Explorer, "report", with_many_games)
    async with studying(folders, tree_of("reversi", "f5 d6"), "f5 d6", size=size) as user:
        await user.presses("[ down")
        await user.sees(f" {count} ", "for Black: ")
        lines = user.app.screen.query_one("ExplorerPanel").render().plain.splitlines()
        assert any(line.endswith("Book ") for line in lines)


@pytest.mark.parametrize(
    ("black", "white", "shown"),
    [
        ("Koh Bo Chao Alex", "Leong Chee Kit", "Koh Bo - Leong Chee"),
        ("Kurniawan Samuel", "Tay Yi An", "Kurniawan - Tay Yi"),
        ("Wolfeschlegelstein", "Featherstonehaugh", "Wolfesc… - Feather…"),
    ],
)
def test_names_are_shortened_to_whole_words_where_they_can_be(folders, black, white, shown):
    collect(folders, played("f5", black, white))
    (summary,) = Library(folders).page()
    assert game_row(summary, "1", 31).plain[2:21].rstrip() == shown
