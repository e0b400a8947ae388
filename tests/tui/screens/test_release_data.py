"""The data folder of an earlier release on the screens, with the keys that its settings name."""

import shutil

import pytest

from tests.hall import an_evening
from tests.test_release_data import ANN, RELEASE
from tests.tui.user import as_a_guest, at_the_app


@pytest.fixture(autouse=True)
def release_data(folders):
    shutil.copytree(RELEASE, folders.data, dirs_exist_ok=True)


async def test_an_unfinished_game_and_a_slot_open(folders):
    async with at_the_app(folders) as user:
        await user.sees("4 unfinished games", "F12 Quit")
        await user.presses("down down y")
        await user.sees("Renju", "▸offer:j10")
        await user.presses("ctrl+a l 3")
        await user.sees("Tic-tac-toe", "3.▸")


async def test_the_library_a_stored_review_and_the_settings_open(folders, engine):
    async with at_the_app(folders, size=(120, 40)) as user:
        await user.presses("l ctrl+b")
        await user.sees("5 games", "王小明", "李雷", "Tic-tac-toe", "Win table")
        await user.presses("down down enter")
        await user.sees("8.f5??", "The game turned on move 8")
        await user.presses("f2")
        await user.sees("Light", "35%")


async def test_a_guest_of_the_hall_is_offered_their_game(folders):
    async with an_evening(folders.data / "hall") as evening, as_a_guest(evening, ANN) as ann:
        await ann.sees("Resume this game?", "Björn")
        await ann.presses("y")
        await ann.sees("3.▸c3")
