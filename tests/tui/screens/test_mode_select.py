import pytest

from core.game.clock import Clock
from core.storage.save import Save
from core.storage.settings.file import load_settings
from core.storage.slots import Slots
from tests.games import game_of
from tests.tui.user import at_the_app
from tui.widgets.board.view import BoardView

OWN_ENGINE = '[engines.rhino]\ngame = "reversi"\nprotocol = "gtp"\ncommand = ["gtp-rhino"]\n'


@pytest.mark.parametrize(
    ("keys", "sentence", "heading"),
    [
        ("", "You play Black against Most flips, with no clock.", "Reversi   You vs Most flips"),
        ("down left", "Two people play at this keyboard, with no clock.", "Player 1 vs Player 2"),
        (
            "down down space home down enter",
            "You play Black against level 2, with no clock.",
            "You vs Level 2",
        ),
        (
            "down right down left left",
            "You play White against Search 3, with no clock.",
            "Search 3 vs You",
        ),
        (
            "down right right down right",
            "You watch Hybrid play Most flips, with no clock.",
            "Hybrid vs Most flips",
        ),
        ("right", "You play Black against Pattern, with no clock.", "Gomoku   You vs Pattern"),
        ("left", "You play O against Win table, with no clock.", "Tic-tac-toe   You vs Win table"),
        (
            "right down down down down enter down right down down down right",
            "You play against Pattern, with no clock. Colours go by lot. Options: 19x19.",
            "You vs Pattern   19x19",
        ),
    ],
)
async def test_enter_starts_the_game_that_the_sentence_tells_of(folders, keys, sentence, heading):
    async with at_the_app(folders) as user:
        await user.presses(keys)
        assert user.sentence == sentence
        await user.presses("enter")
        await user.sees(heading)


@pytest.mark.parametrize(
    ("name", "clock"), [("3m+2s", Clock(180, 2)), ("5m", Clock(300)), ("10m+5s", Clock(600, 5))]
)
async def test_the_quick_clocks_are_on_offer(folders, name, clock):
    async with at_the_app(folders) as user:
        await user.picks("clock", f" {name} ")
        assert user.sentence == f"You play Black against Most flips, with {name} each."
        await user.presses("enter")
        assert user.app.table.state.game.setup.clock == clock


@pytest.mark.parametrize(("title", "corner"), [("Reversi", " 8 "), ("Renju", "15 ┌─┬")])
async def test_the_chosen_games_whole_board_is_shown(folders, title, corner):
    async with at_the_app(folders) as user:
        await user.clicks(title)
        await user.sees(corner, " 1 ")


async def test_opponents_are_listed_in_groups_with_their_strength_and_how_they_play(folders):
    async with at_the_app(folders, settings=OWN_ENGINE, size=(80, 30)) as user:
        await user.presses("down down space")
        await user.sees("Levels")
        rows = [line[line.index("│") :].strip("│ ") for line in user.lines if "│" in line]
        assert [rows[0], rows[11].split()[0], rows[21]] == ["Levels", "Classic", "Your engines"]
        assert rows[2] == "Level 2       ■■········  Has noticed that corners matter"
        assert [row[:12].rstrip() for row in rows[12:18]] == [
            *("1. Random", "2. Greedy", "3. Composite", "4. Search 1", "5. Search 2", "6. Search 3")
        ]
        await user.clicks("Classic")
        await user.clicks("rhino")
        assert user.sentence == "You play Black against rhino, with no clock."


async def test_the_strategy_of_a_side_that_a_person_plays_cannot_be_changed(folders):
    async with at_the_app(folders) as user:
        await user.clicks("You  ", from_row=8)
        assert "Levels" not in user.text
        await user.picks("mode", "You move second")
        await user.picks("black", "Greedy")
        await user.clicks("Start")
        await user.sees("Greedy vs You")


async def test_rarely_changed_options_are_folded_away(folders):
    async with at_the_app(folders) as user:
        await user.clicks("Renju")
        assert "Opening" not in user.text
        await user.clicks("More options")
        await user.sees("Fouls", "Opening", "Colours")


async def test_it_starts_from_the_settings_and_writes_them_only_when_asked(folders):
    text = '# mine\n[reversi]\nblack = "human"\nwhite = "search-2"\n'
    async with at_the_app(folders, settings=text) as user:
        assert "against Search 2" in user.sentence
        await user.presses("down right right down down right")
        assert folders.settings.read_text() == text
        await user.presses("m")
        await user.sees("Saved as the default")
    assert load_settings(folders.settings).given == {
        "reversi.mode": "computers",
        "reversi.black": "most-flips",
        "reversi.white": "search-3",
        "reversi.clock": "none",
        "reversi.lot": False,
        "reversi.balanced": False,
        "play.game": "reversi",
    }
    assert folders.settings.read_text().startswith("# mine")


async def test_a_broken_settings_file_is_reported_and_not_written(folders):
    async with at_the_app(folders, settings="[reversi", size=(400, 30)) as user:
        await user.sees("line 1", "defaults are in force")
        await user.presses("m")
    assert folders.settings.read_text() == "[reversi"


async def test_slots_show_what_they_hold_and_an_empty_one_says_so(folders):
    Slots(folders).write(2, Save(game_of("f5 d6", white="greedy")))
    (folders.data / "slots/slot-3.json").write_text("")
    async with at_the_app(folders) as user:
        await user.sees("1 Empty", "2 Reversi, 2 moves", "just now", "3 Cannot be read")
        await user.presses("1")
        await user.sees("Slot 1 is empty", "You move first")
        await user.presses("3")
        await user.sees("Cannot read")
        await user.presses("up up down")
        assert user.sentence == "Enter loads slot 2: You vs Greedy."
        assert "Start (Enter)" not in user.text
        cells = user.app.screen.query_one(BoardView).cells
        assert sum(cell.stone is not None for cell in cells.values()) == 6
        await user.presses("enter")
        assert user.moves == "f5 d6"
