"""How the scenes look. After a change: `pytest --snapshot-update`, and look at what has changed."""

import re

import pytest
from pytest_textual_snapshot import SVGImageExtension

from core.files.folders import Folders
from tests.games import eventually
from tests.tui.pseudo_language import OPEN, use_in_place_of_chinese
from tests.tui.scenes import SCREENS, STATES, VISITS, check_each, scene
from tests.tui.screens.test_language import CHINESE, TO_CHINESE
from tests.tui.screens.test_translation import check_that_every_text_is_translated_and_can_be_read
from tui.i18n import use_language

DARK, LIGHT = (
    'display.colours = "truecolor"\n',
    'display.colours = "truecolor"\ndisplay.theme = "light"\n',
)
#: A list that is open keeps the settings from opening.
WITH_SETTINGS = {*SCREENS, *STATES} - {"opponents", "settings"}
#: High enough that nothing scrolls, since how far it has scrolled may differ.
HIGH = (80, 40)


class NamedAfterTheScene(SVGImageExtension):
    """Gives each scene a file of its own, whichever visit it is part of."""

    @classmethod
    def get_snapshot_name(cls, *, test_location, index=0):
        return f"{test_location.methodname}[{index}]"


def picture_of(user):
    picture = user.app.export_screenshot(simplify=True)
    # A game that has only just been played has today's date in its heading.
    return re.sub(r"20(?!20)\d\d-\d\d-\d\d", "2020-03-14", picture)


@pytest.fixture
def looks_as_before(snapshot, folders):
    async def compare(name, size, settings):
        async with scene(name, folders, size, settings) as user:
            picture = picture_of(user)
        assert picture == snapshot.use_extension(SVGImageExtension)

    return compare


@pytest.mark.parametrize("names", VISITS, ids="+".join)
async def test_at_80x24(tmp_path, monkeypatch, snapshot, names):
    """Reaching a scene takes most of the time, so two visits serve three checks.

    In a wider pseudo-language, every text is translated and can be read. In English, the scene
    looks as before. After a change from English, it looks as if it had begun in that language.
    """
    use_in_place_of_chinese(monkeypatch)
    monkeypatch.setenv("COLORTERM", "truecolor")  # So both visits draw a board alike.
    translated = {}

    async def in_the_pseudo_language(name, user):
        await check_that_every_text_is_translated_and_can_be_read(user)
        if name in WITH_SETTINGS:
            if user.app.screen.status and not user.app.screen.status.reword:
                user.app.screen.say(None)
            await user.resizes(*HIGH)
            await user.presses("ctrl+x enter")
            await user.pilot.pause()
            translated[name] = user.text

    async def in_english(name, user):
        assert picture_of(user) == snapshot(name=name, extension_class=NamedAfterTheScene)
        if name in WITH_SETTINGS:
            await user.resizes(*HIGH)
            assert OPEN not in user.text
            await user.presses(f"{TO_CHINESE} enter")
            expected = translated[name]
            await eventually(lambda: user.text == expected, lambda: f"{user.text}\n{expected}")

    for check, settings in ((in_the_pseudo_language, CHINESE), (in_english, DARK)):
        folders = Folders.under(tmp_path / check.__name__)
        folders.data.mkdir()
        use_language("en")
        await check_each(names, check, folders, settings=settings)


@pytest.mark.parametrize("name", SCREENS)
async def test_at_120x40_in_the_light_theme(looks_as_before, name):
    await looks_as_before(name, (120, 40), LIGHT)


@pytest.mark.parametrize("name", ["mode_select", "renju_offers", "help", "library", "lobby"])
async def test_in_chinese(looks_as_before, name):
    await looks_as_before(name, (80, 24), DARK + 'display.language = "zh"\n')


@pytest.mark.parametrize("size", [(46, 28), (50, 13), (40, 10)], ids=["tall", "low", "tiny"])
async def test_in_a_small_window(looks_as_before, size):
    await looks_as_before("board", size, DARK)
