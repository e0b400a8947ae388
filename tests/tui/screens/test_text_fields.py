import pytest
from textual.widgets import Input

from tests.tui.user import at_the_app


@pytest.mark.parametrize(
    ("keys", "value"),
    [
        ("a c left b", "abc"),
        ("b home a end c", "abc"),
        ("a b c home delete end backspace", "b"),
        ("a b c shift+left shift+left x", "ax"),
        ("a b c shift+home backspace", ""),
        ("棋 士 left 手", "棋手士"),
        ("a a a ? q", "aaa?q"),
    ],
)
async def test_a_field_edits_as_people_expect(folders, keys, value):
    async with at_the_app(folders) as user:
        await user.presses("b f")
        await user.presses(keys, gap=0.01)
        assert user.app.screen.query_one(Input).value == value
        await user.sees(value)


async def test_a_paste_replaces_the_selection_and_a_click_counts_wide_characters_twice(folders):
    async with at_the_app(folders) as user:
        await user.presses("b f a b c left shift+left")
        await user.pastes("王小明")
        await user.clicks("明")
        await user.presses("x")
        assert user.app.screen.query_one(Input).value == "a王小x明c"
