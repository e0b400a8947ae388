import pytest

from core.storage.save import Save
from core.storage.settings.file import load_settings
from core.storage.slots import Slots
from tests.games import game_of
from tests.tui.user import at_the_app


@pytest.mark.parametrize(
    ("keys", "matchup"),
    [
        ("", "You vs most-flips"),
        ("left", "Player 1 vs Player 2"),
        ("down " * 20, "You vs master"),
        ("end up", "You vs level-9"),
        ("right right tab tab pagedown", "most-flips vs search-1"),
        ("left home", "Player 1 vs Player 2"),
        ("down up up", "You vs fewest-flips"),
        ("right tab down", "level-1 vs You"),
        ("right right tab up right down down", "random vs hybrid"),
    ],
)
async def test_enter_starts_the_game_shown(folders, keys, matchup):
    async with at_the_app(folders) as user:
        await user.presses(f"{keys} enter")
        await user.sees(f"Reversi   {matchup}")


async def test_a_long_list_turns_pages_and_stays_still_under_a_click(folders):
    async with at_the_app(folders) as user:
        await user.clicks("↓")
        await user.sees("level-7", "↑")
        await user.clicks("( ) level-4")
        await user.sees("(•) level-4", "level-7")
        await user.presses("home")
        await user.sees("(•) fewest-flips")


async def test_the_list_of_a_side_that_a_person_plays_cannot_be_changed(folders):
    async with at_the_app(folders) as user:
        await user.clicks("-  greedy")
        await user.sees("A person plays Black")
        await user.clicks("Person second")
        await user.clicks("Start")
        await user.sees("most-flips vs You")


async def test_it_starts_from_the_settings_and_writes_them_only_when_asked(folders):
    text = '# mine\n[reversi]\nblack = "human"\nwhite = "search-2"\n'
    async with at_the_app(folders, settings=text) as user:
        await user.sees("(•) search-2")
        await user.presses("right right tab tab down")
        assert folders.settings.read_text() == text
        await user.presses("ctrl+s")
        await user.sees("Saved as the default")
    assert load_settings(folders.settings).given == {
        "reversi.mode": "computers",
        "reversi.black": "most-flips",
        "reversi.white": "level-5",
        "reversi.clock": "none",
        "reversi.lot": False,
        "play.game": "reversi",
    }
    assert folders.settings.read_text().startswith("# mine")


async def test_a_broken_settings_file_is_reported_and_not_written(folders):
    async with at_the_app(folders, settings="[reversi", size=(400, 30)) as user:
        await user.sees("line 1", "defaults are in force")
        await user.presses("ctrl+s")
    assert folders.settings.read_text() == "[reversi"


async def test_slots_show_what_they_hold_and_an_empty_one_says_so(folders):
    Slots(folders).write(2, Save(game_of("f5 d6", white="greedy")))
    (folders.data / "slots/slot-3.json").write_text("")
    async with at_the_app(folders) as user:
        await user.sees("1  Empty", "2  Reversi, You vs greedy, 3-3", "3  Cannot be read")
        await user.presses("1")
        await user.sees("Slot 1 is empty", "Person first")
        await user.presses("3")
        await user.sees("empty.", "Cannot read")
        await user.presses("tab tab down enter")
        assert user.moves == "f5 d6"
