import re
from pathlib import Path

import pytest

import tui
from core.storage.settings.bindings import BINDINGS
from tests.games import game_of, leave_unfinished, rows_game
from tests.tui.user import at_the_app


@pytest.mark.parametrize(
    ("written", "key", "shown"),
    [("F5", "f5", "F5"), ("^A", "ctrl+a", "^a"), ("u", "U", "u"), ("<", "<", "<")],
)
async def test_a_rebound_key_works_in_place_of_the_old_and_is_shown(folders, written, key, shown):
    async with at_the_app(folders, game_of("f5 d6"), f'keys.undo = "{written}"') as user:
        await user.sees(f" {shown} Undo")
        await user.presses(f"ctrl+z {key}")
        assert user.moves == "f5"
        await user.presses("? pagedown")
        await user.sees(f"{shown:13}Take back")
        await user.presses(f"escape ctrl+o {key}")
        assert user.moves == ""


async def test_two_commands_can_exchange_their_keys(folders):
    async with at_the_app(folders, game_of("f5"), '[keys]\nundo = "^s"\nsave = "^z"') as user:
        await user.presses("ctrl+z")
        await user.sees("Save to which slot?")
        await user.presses("escape ctrl+s")
        assert user.moves == ""


async def test_a_command_whose_key_is_taken_is_told_of_and_can_still_be_clicked(folders):
    async with at_the_app(folders, game_of("f5"), 'keys.undo = "^s"', (160, 40)) as user:
        await user.sees("keys.save", " ^s Undo  Save  ^r")
        await user.clicks(" Save ")
        await user.sees("Save to which slot?")


async def test_a_letter_that_is_a_command_can_still_be_typed_within_a_word(folders):
    game = rows_game("gomoku", "h8 h9 i9", opening="swap")
    async with at_the_app(folders, game, 'keys.quit = "w"') as user:
        await user.presses("s w a p enter")
        assert (user.moves, user.app._exit) == ("h8 h9 i9 swap", False)
        await user.presses("w")
        assert user.app._exit


@pytest.mark.parametrize(("key", "quits"), [("ctrl+q", False), ("f10", True), ("ctrl+c", True)])
async def test_a_rebound_quit_works_over_a_dialog_and_ctrl_c_always_does(folders, key, quits):
    async with at_the_app(folders, game_of(), 'keys.quit = "f10"') as user:
        await user.presses(f"? {key}")
        assert user.app._exit == quits


async def test_messages_name_the_keys_in_force(folders):
    leave_unfinished(folders, game_of("f5"))
    async with at_the_app(folders, settings='keys.cleared = "f7"\nkeys.save = "none"') as user:
        await user.presses("n")
        await user.sees("use F7", "Cleared (F7)")
        await user.presses("1")
        await user.sees("use the menu")


def test_every_binding_is_used_and_no_screen_has_a_control_key_of_its_own():
    source = "".join(path.read_text() for path in Path(tui.__file__).parent.rglob("*.py"))
    assert set(re.findall(r'keys\["(\w+)"\]', source)) == set(BINDINGS)
    # ^c always quits, and ^u clears what is typed in a prompt, as it does in a shell.
    assert set(re.findall(r"(?:ctrl\+|[ (\"]\^)([a-z])\b", source)) == {"c", "u"}
