"""Stock widgets blend colours, and a terminal with few colours has no blends."""

import pytest

from tests.tui.scenes import SCREENS, scene
from tui.terminal.roles import Role


@pytest.mark.parametrize("name", [*SCREENS, "opponents", "menu", "clock_prompt", "help", "offer"])
@pytest.mark.parametrize("colours", ["16", "none"])
async def test_every_colour_on_the_screen_is_one_of_the_palette(folders, name, colours):
    settings = f'display.colours = "{colours}"\ndisplay.glyphs = "ascii"'
    async with scene(name, folders, settings=settings) as user:
        palette = set(map(user.app.profile.colour, Role))
        for strip in user.app.screen._compositor.render_strips():
            assert strip.text.isascii(), strip.text
            for text, style, _control in strip:
                used = [style.bgcolor, style.color] if text.strip() else [style.bgcolor]
                assert {colour.get_truecolor().hex for colour in used} <= palette, text
