import importlib
import inspect
import pkgutil
from collections import defaultdict

import pytest
from textual.binding import Binding

import tui
from core.storage.settings.bindings import COMMANDS
from tests.games import game_of, leave_unfinished, rows_game
from tests.tui.user import at_the_app
from tui.screens.library.screen import LibraryScreen


def has_quit(user):
    return user.app.return_code is not None


@pytest.mark.parametrize(
    ("written", "key", "shown"),
    [("F5", "f5", "F5"), ("^A", "ctrl+a", "^a"), ("u", "U", "u"), ("<", "<", "<")],
)
async def test_a_rebound_key_works_in_place_of_the_old_and_is_shown(folders, written, key, shown):
    settings = f'keys.undo = "{written}"'
    async with at_the_app(folders, game_of("f5 d6"), settings, (80, 50)) as user:
        await user.sees(f" {shown} Undo")
        await user.presses(f"ctrl+z {key}")
        assert user.moves == "f5"
        await user.presses("?")
        await user.sees(f"{shown:9}Undo: Take back")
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
        await user.sees("keys.save", " ^s Undo   Save  ^r")
        await user.clicks(" Save ")
        await user.sees("Save to which slot?")


async def test_a_letter_that_is_a_command_can_still_be_typed_within_a_word(folders):
    game = rows_game("gomoku", "h8 h9 i9", opening="swap")
    async with at_the_app(folders, game, 'keys.quit = "w"') as user:
        await user.presses("s w a p enter")
        assert (user.moves, has_quit(user)) == ("h8 h9 i9 swap", False)
        await user.presses("w")
        assert has_quit(user)


@pytest.mark.parametrize(("key", "quits"), [("ctrl+q", False), ("f10", True), ("ctrl+c", True)])
async def test_a_rebound_quit_works_over_a_dialog_and_ctrl_c_always_does(folders, key, quits):
    async with at_the_app(folders, game_of(), 'keys.quit = "f10"') as user:
        await user.presses(f"? {key}")
        assert has_quit(user) == quits


async def test_messages_name_the_keys_in_force(folders):
    leave_unfinished(folders, game_of("f5"))
    async with at_the_app(folders, settings='keys.cleared = "f7"\nkeys.save = "none"') as user:
        await user.presses("n")
        await user.sees("use F7", "F7 Cleared games")
        await user.presses("1")
        await user.sees("use the menu")


def all_bindings():
    """Return every binding that a screen, a widget or the app declares, with its class."""
    for module in pkgutil.walk_packages(tui.__path__, "tui."):
        if module.name.startswith(
            ("tui.screens", "tui.widgets", "tui.dialogs", "tui.commands_app", "tui.host.guest_app")
        ):
            classes = inspect.getmembers(importlib.import_module(module.name), inspect.isclass)
            for _name, owner in classes:
                if owner.__module__ == module.name:
                    for binding in Binding.make_bindings(vars(owner).get("BINDINGS", ())):
                        yield owner, binding


def test_every_name_in_the_settings_is_a_binding_and_every_control_key_can_be_set():
    bindings = [binding for _owner, binding in all_bindings()]
    assert {binding.id for binding in bindings if binding.id} == set(COMMANDS)
    fixed = {binding.key for binding in bindings if not binding.id}
    assert {key for key in fixed if key.startswith("ctrl+")} == {"ctrl+c"}


def test_no_default_is_a_key_that_a_browser_or_a_terminal_takes():
    taken = {f"ctrl+{letter}" for letter in "vntwab"}
    assert not taken & {binding.key for _owner, binding in all_bindings()}


def test_a_commands_key_has_one_meaning_on_all_screens():
    same_meaning = {
        "take_back": "undo",
        "clue": "hint",
        "copy_record": "copy",
        "review_line": "review",
        "number_from": "numbers",
        "engine": "values",
        "share": "study_position",  # Both take what is on the board to a study board.
        "chat": "lobby",  # Both turn to the other guests. Mode select has no chat of its own.
    }
    meanings = defaultdict(set)
    for _owner, binding in all_bindings():
        if binding.description and binding.key not in ("enter", "escape"):
            name = binding.id or binding.action
            meanings[binding.key].add(same_meaning.get(name, name))
    assert len(meanings) > 40
    assert {key: names for key, names in meanings.items() if len(names) > 1} == {}


@pytest.mark.parametrize("key", ["ctrl+t", ",", "f9"])
async def test_a_key_that_was_set_for_the_markers_still_toggles_them(folders, key):
    async with at_the_app(folders, game_of(), f'keys.markers = "{key}"') as user:
        await user.presses(f"{key} *")
        assert not user.app.table.state.markers


async def test_escape_closes_only_the_topmost_thing(folders):
    async with at_the_app(folders) as user:
        await user.presses("b ctrl+o escape")
        assert isinstance(user.app.screen, LibraryScreen)
        await user.presses("shift+tab space escape")
        assert isinstance(user.app.screen, LibraryScreen)
        await user.presses("escape")
        await user.sees("New game")
