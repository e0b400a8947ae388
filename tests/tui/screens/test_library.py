import pytest

from tests.core.storage.test_library import finish, opened
from tests.games import BLACK_MUST_PASS, rows_game, words
from tests.records import SAMPLES, only
from tests.tui.user import at_the_app

QUICK = "play.pace = 0\ndisplay.animation = false\nreview.time = 0.1\n"


async def test_the_library_lists_filters_deletes_and_brings_back(folders):
    finish(folders, "level-1", won=False, day=1)
    finish(folders, "level-2", day=2)
    async with at_the_app(folders) as user:
        await user.clicks("Library")
        await user.sees("2 games", "White resigned", "Against Level 2: 1 won", "Try Level 3")
        await user.presses("shift+tab right right")
        await user.sees("1 game ", "You vs Level 1", "Black resigned")
        await user.presses("d")
        await user.sees("0 games", "Game deleted")
        await user.presses("escape b ctrl+z")
        await user.sees("It is back", "You vs Level 1")
        await user.presses("r")
        await user.sees("Your record", "you beat Level 2")
        await user.presses("escape t")
        await user.sees("You vs Level 3")


async def test_a_file_is_imported_and_a_game_exported_and_copied(folders, tmp_path):
    async with at_the_app(folders) as user:
        await user.presses("b")
        await user.sees("Every game that you finish")
        await user.presses("i")
        await user.pastes(f"{SAMPLES}/nothing")
        await user.presses("enter")
        await user.sees("Cannot read")
        await user.presses("ctrl+u")
        await user.pastes(f"{SAMPLES}/club.p")
        await user.presses("tab enter enter")
        await user.sees("2 games added", "Jürgen Größe vs Zoé")
        await user.presses("ctrl+k")
        assert user.app.clipboard == "e6f4e3f6g5d6e7f5c5"
        await user.presses("w 2 ctrl+u")
        await user.pastes(f"{tmp_path}/out.sgf")
        await user.presses("enter")
        await user.sees("Written to")
    assert only((tmp_path / "out.sgf").read_bytes()).details.white == "Zoé"


async def test_a_paste_opens_its_review_and_unstated_rules_are_asked_for(
    folders, engine, rows_engine
):
    async with at_the_app(folders, settings=QUICK) as user:
        await user.pastes(BLACK_MUST_PASS)
        await user.sees("Review   Reversi")
        await user.presses("escape")
        await user.pastes("h8 i9 j10")
        await user.sees("Which rules?")
        await user.clicks("Renju")
        await user.sees("Review   Renju")
        await user.presses("escape")
        await user.pastes("hello")
        await user.sees("holds no game")


async def test_one_key_from_the_result_opens_the_review_and_mistakes_are_retried(folders):
    async with at_the_app(folders, rows_game("tictactoe", "5 2 1 9 7 3")) as user:
        await user.presses("4 v")
        await user.sees("The game turned on move 2, O's 2.", "2??")
        await user.presses(",")
        await user.sees("2. 2 by O: blunder", "Allows a forced win in 3.", "Better: ", "★")
        await user.presses("!")
        await user.sees("Retry 1 of 1", "Find a better move for O")
        assert "★" not in user.text and "Better:" not in user.text
        await user.presses("4")
        await user.sees("Not that. Try again")
        await user.presses("ctrl+f")
        await user.sees("Hint: look at the")
        await user.presses("9")
        await user.sees("Yes, that is")
        await user.presses("enter")
        await user.sees("You found 1 of 1")
        await user.presses("escape")
        await user.sees("Game over", "Rematch")


async def test_the_graph_and_the_list_step_and_playing_on_leaves_the_game_as_it_was(folders):
    async with at_the_app(folders, rows_game("tictactoe", "5 2 1 9 7 3")) as user:
        await user.presses("4 v")
        await user.sees("The game turned")
        await user.clicks("━━━?")
        assert user.app.game_review.at == 1
        await user.clicks("2??")
        await user.presses("right 3")
        await user.sees("Variation: 4. 3 by O")
        await user.presses("> 1")
        await user.clicks("Random")
        await user.sees("You vs Random")
        assert (user.moves, user.unfinished) == ("5 2 1 3", ["5 2 1 3"])
    (summary,) = (library := opened(folders)).page()
    assert words(library.open(summary).game) == "5 2 1 9 7 3 4"


@pytest.mark.parametrize("size", [(30, 14), (40, 30), (60, 16), (200, 60)])
async def test_both_screens_work_in_any_window(folders, size):
    async with at_the_app(folders, size=size) as user:
        await user.pastes("5 2 1 9 7 3 4")
        await user.sees("Stonehall   Review")
        await user.resizes(max(size[0], 40), max(size[1], 16))
        await user.presses("home right right")
        await user.sees("blunder")
        await user.presses("escape")
        await user.resizes(*size)
        await user.sees("Library", "No names")
