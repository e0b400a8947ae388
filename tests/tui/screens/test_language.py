"""Changing the language on the settings screen. test_snapshots.py does so in every scene."""

import pytest

from core.storage.settings.file import load_settings
from tests.games import eventually
from tests.tui.pseudo_language import OPEN, translate, use_in_place_of_chinese
from tests.tui.screens.test_translation import UNTRANSLATED
from tests.tui.shown_text import english_words
from tests.tui.user import at_the_app

CHINESE = 'display.language = "zh"\n'
#: Opens the settings, goes up to their last field, and steps from Auto past English to Chinese.
TO_CHINESE = "ctrl+x up right right"


@pytest.fixture
def pseudo_chinese(monkeypatch):
    use_in_place_of_chinese(monkeypatch)


async def test_the_settings_screen_itself_changes_at_once_and_undo_changes_it_back(
    folders, pseudo_chinese
):
    async with at_the_app(folders) as user:
        await user.presses(TO_CHINESE)
        await user.sees(
            "简体中文", *map(translate, ("Settings", "Theme", "Done", "Undo all", "Quit"))
        )
        await eventually(
            lambda: english_words(user.app.screen, UNTRANSLATED) == [], lambda: user.text
        )
        assert load_settings(folders.settings).value("display.language") == "zh"
        await user.presses("ctrl+z")
        await user.sees("All is as it was.", "Done (Enter)", "^q Quit")
        assert OPEN not in user.text


async def test_a_problem_from_the_start_is_told_again_in_the_new_language(folders, pseudo_chinese):
    async with at_the_app(folders, settings="play.pace = 99\n") as user:
        assert "is not a number of seconds" in user.app.screen.status.text
        await user.presses(f"{TO_CHINESE} enter")
        assert translate("is not a number of seconds")[1:-1] in user.app.screen.status.text


async def test_the_language_changes_even_if_the_file_cannot_be_written(folders, pseudo_chinese):
    async with at_the_app(folders, settings="[display") as user:
        await user.presses(TO_CHINESE)
        assert user.app.screen.status.text.startswith(translate("The change holds")[:-1])
    assert folders.settings.read_text() == "[display"


async def test_the_library_has_the_new_language_at_the_next_visit(folders, pseudo_chinese):
    async with at_the_app(folders) as user:
        await user.presses(f"b escape {TO_CHINESE} enter b")
        await user.sees(translate("All games"))


async def test_ascii_glyphs_leave_chinese_words_as_they_are(folders):
    async with at_the_app(folders, settings=f'{CHINESE}display.glyphs = "ascii"\n') as user:
        await user.presses("ctrl+x")
        await user.sees("简体中文")
        assert "▼" not in user.text
