import os

import pytest

from core.storage.save import Save
from core.storage.slots import Slots
from tests.games import BEFORE_A_WIPE_OUT, game_of, leave_unfinished
from tests.tui.user import at_the_app


async def test_yes_resumes_position_history_players_and_markers(folders):
    game = game_of("f5 d6 c3 d3", white="search-3")
    leave_unfinished(folders, game, markers=False)
    async with at_the_app(folders) as user:
        await user.sees("Resume this game?", "Reversi", "You", "Search 3", "Black   4", "just now")
        await user.presses("enter")
        assert (user.app.table.state.game, user.app.table.state.markers) == (game, False)
        await user.presses("ctrl+z")
        assert user.moves == "f5 d6"


async def test_no_clears_the_game_and_the_slip_can_be_put_right(folders):
    leave_unfinished(folders, game_of("f5 d6"))
    async with at_the_app(folders) as user:
        await user.clicks("No, clear")
        await user.sees("New game", "Game cleared")
        assert user.unfinished == []
        await user.clicks("Cleared games")
        await user.clicks("Yes")
        assert (user.moves, user.unfinished) == ("f5 d6", ["f5 d6"])


@pytest.mark.parametrize("keys", ["l", "right right enter"])
async def test_later_leaves_the_game_and_mode_select_leads_back_to_it(folders, keys):
    leave_unfinished(folders, game_of("f5 d6"))
    async with at_the_app(folders) as user:
        await user.presses(keys)
        await user.sees("New game", "1 unfinished")
        await user.presses("ctrl+u enter")
        assert user.moves == "f5 d6"


async def test_the_esc_of_an_arrow_that_comes_in_pieces_does_not_put_the_game_off(folders):
    leave_unfinished(folders, game_of("f5 d6"))
    async with at_the_app(folders) as user:
        await user.presses("escape down enter")
        assert user.moves == "f5 d6"


async def test_several_games_are_a_list_with_the_latest_first(folders):
    for moves in ("f5", "d3 c3", "c4"):
        leave_unfinished(folders, game_of(moves))
    async with at_the_app(folders) as user:
        await user.sees("3 unfinished games")
        await user.presses("down enter")
        assert user.moves == "d3 c3"


async def test_restart_offers_a_new_game_with_the_same_players(folders):
    async with at_the_app(folders, game_of("f5 d6", white="greedy")) as user:
        await user.presses("ctrl+r")
        await user.sees("Resume this game?")
        assert "another terminal" not in user.text
        await user.clicks("New game, same players")
        await user.sees("You vs Greedy", "Your move")
        assert (user.moves, user.unfinished) == ("", [])


@pytest.mark.parametrize(
    ("moves", "keys"), [("", ""), ("f5", "ctrl+s 1"), (BEFORE_A_WIPE_OUT, "c 5 enter")]
)
async def test_restart_goes_to_mode_select_when_nothing_would_be_lost(folders, moves, keys):
    async with at_the_app(folders, game_of(moves)) as user:
        await user.presses(f"{keys} ctrl+r")
        await user.sees("Two people play")
    async with at_the_app(folders) as user:
        await user.sees("You move first")


async def test_a_loaded_slot_is_offered_only_once_it_is_played_on(folders):
    Slots(folders).write(1, Save(game_of("f5")))
    async with at_the_app(folders) as user:
        await user.presses("1 ctrl+r")
        await user.sees("New game", "Start")
        await user.presses("1 d 6 enter ctrl+r")
        await user.sees("Resume this game?", "after 2 moves")


async def test_a_damaged_save_is_named_and_its_previous_version_offered(folders):
    path = leave_unfinished(folders, game_of("f5"))
    path.with_name("previous.json").write_bytes(path.read_bytes())
    path.write_text(path.read_text().replace("human", "[/b][@click=app.quit]"))
    async with at_the_app(folders, size=(400, 40)) as user:
        await user.sees(str(path), "[/b][@click=app.quit]", "previous good version")
        await user.presses("enter")
        assert user.moves == "f5"


@pytest.mark.parametrize("then", ["enter", "l", "ctrl+q"])
async def test_a_game_left_unsaved_reaches_the_disk_once_that_works(folders, monkeypatch, then):
    def full(descriptor):
        raise OSError("No space left")

    async with at_the_app(folders, game_of("f5 d6")) as user:
        with monkeypatch.context() as disk:
            disk.setattr(os, "fsync", full)
            await user.presses("c 3 enter ctrl+r y")
            await user.sees("Resume this game?")
        await user.presses(then)
    assert user.unfinished == ["f5 d6 c3"]
