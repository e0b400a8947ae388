"""The private parts of Textual that we use. If an upgrade breaks one, a test here says which.

`XTermParser` is tested in test_input_decoder.py, and `_display`, the compositor's updates, `_time`
and `_key_thread` in test_real_terminal.py. Rich's `_wrap` is tested in test_chinese.py, the caches
of strips and regions in test_strip_caches.py, and `_callback` in test_callbacks.py. `paint_now`,
the hash of rules and writing without a thread show every move of the games in test_serve.py.
"""

import ast
import asyncio
import re
import subprocess
import sys
import webbrowser
from itertools import pairwise
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest
import textual
from rich.segment import Segment
from textual._compositor import Compositor
from textual.app import App
from textual.geometry import Offset, Region
from textual.screen import ModalScreen
from textual.strip import Strip
from textual.widgets import Button, Input, OptionList

import tui
from core.storage.user_data import UserData
from tests.games import eventually, game_of
from tests.tui.user import at_the_app
from tools.terminal import STONEHALL, Terminal
from tui.app import StonehallApp
from tui.terminal.compositor import ChangedLinesCompositor
from tui.terminal.keymap import keymap_for
from tui.terminal.option_list import option_at

SOURCES = sorted(Path(tui.__file__).parent.rglob("*.py"))
CRASHING_APP = """
from core.files.folders import Folders
from core.storage.user_data import UserData
from tui.app import StonehallApp

class Crashing(StonehallApp):
    REPORTS_CRASH = {reports}

    def action_help(self):
        raise ValueError("a secret")

app = Crashing(UserData(Folders.of_user()))
app.run()
print("ended by", type(app.failure).__name__)
"""


def private_names_used(source):
    """Return the private modules of Textual that a file imports, and its methods that it uses."""
    classes = (App, ModalScreen, Button, Input, OptionList)
    private = {name for each in classes for name in dir(each) if re.match("_[a-z]", name)}
    found = set()
    for node in ast.walk(ast.parse(source.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith(textual.__name__):
            names = [*node.module.split("."), *(alias.name for alias in node.names)]
            found |= {name for name in names if name.startswith("_")}
        elif isinstance(node, ast.FunctionDef) and node.name in private:
            found.add(node.name)
        elif isinstance(node, ast.Attribute) and node.attr in private:
            found.add(node.attr)
    return found


def test_private_parts_are_used_only_in_the_terminal_package():
    on_screen = [source for source in SOURCES if "textual" in source.read_text("utf-8")]
    users = {source: names for source in on_screen if (names := private_names_used(source))}
    assert not any(
        ".meta" in source.read_text("utf-8")
        for source in on_screen
        if source.parent.name != "terminal"
    )
    assert {source.parent.name for source in users} == {"terminal"}, users
    assert all("Private to Textual" in source.read_text("utf-8") for source in users)


def test_textual_is_imported_without_unused_widgets_and_can_still_import_them():
    script = (
        "import sys; from tui.terminal.early_import import import_textual_app;"
        "import_textual_app(); import tui.app; print('textual.widgets._tree' in sys.modules);"
        "from textual.types import DirEntry; print('textual.widgets._tree' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.split() == ["False", "True"]


def test_a_character_is_named_as_textual_names_its_key():
    assert keymap_for({"undo": ",", "save": "w"}) == {"undo": "comma", "save": "w"}


async def test_a_screen_has_no_widget_for_tooltips_or_notifications(folders):
    found = []

    async def look(pilot):  # Not under `run_test`, which turns both off by itself.
        await eventually(lambda: pilot.app.screen.query("KeyFooter"))
        found.extend(pilot.app.screen.query("Tooltip, ToastRack"))
        pilot.app.exit(return_code=7)

    app = StonehallApp(UserData(folders))
    await app.run_async(headless=True, auto_pilot=look)
    assert (app.return_code, found) == (7, [])


@pytest.mark.parametrize("turns", [0, 3, 10, 30])
async def test_the_app_can_end_while_a_screen_is_being_mounted(folders, turns):
    async with at_the_app(folders, game_of("")) as user:
        user.app.to_mode_select()
        for _turn in range(turns):
            await asyncio.sleep(0)
        user.app.exit()
        await eventually(lambda: not user.app.is_running)
    assert user.app.return_code == 0


@pytest.mark.parametrize("is_quit", [True, False], ids=["the app ends", "the screen is left"])
async def test_news_that_comes_while_a_screen_is_taken_apart_is_passed_over(folders, is_quit):
    async def update_at_every_turn(screen):
        while screen.is_attached or screen.children:
            screen.update_view()
            await asyncio.sleep(0)

    async with at_the_app(folders) as user:
        screen = user.app.screen
        updates = asyncio.create_task(update_at_every_turn(screen))
        if not is_quit:
            user.app.to_library()
            await updates
    await updates
    assert not screen.children


async def test_a_key_in_the_footer_can_be_clicked_and_a_dimmed_one_says_why(folders):
    async with at_the_app(folders, game_of("")) as user:
        await user.clicks("Undo")
        assert user.app.screen.status
        await user.clicks("Help")
        await user.sees("Close (Esc)")


@pytest.mark.parametrize(
    ("game", "keys"),
    [(None, ""), (game_of("f5 d6"), ""), (None, "b")],
    ids=["mode select", "board", "library"],
)
async def test_a_frame_of_changed_lines_shows_what_textual_would_render(folders, game, keys):
    def painted(update, region):
        """Return the segments of the region, as they reach the terminal."""
        rows = [
            Strip.join(update.chops[y][x] or blank for x, blank in blanks[y].items())
            for y in region.line_range
        ]
        return [list(row.crop(region.x, region.right).simplify()) for row in rows]

    async with at_the_app(folders, game) as user:
        await user.presses(keys)
        compositor, random = user.app.screen._compositor, Random(1)
        assert isinstance(compositor, ChangedLinesCompositor)
        blanks = [
            {left: Strip.blank(right - left) for left, right in pairwise(cuts)}
            for cuts in compositor.cuts
        ]
        with patch.object(ChangedLinesCompositor, "_get_renders", Compositor._get_renders):
            whole = compositor.render_strips()
        assert compositor.render_strips() == whole
        for _frame in range(60):
            places = [(random.randrange(70), random.randrange(21)) for _ in range(3)]
            regions = [Region(x, y, random.randint(1, 10), random.randint(1, 3)) for x, y in places]
            compositor._dirty_regions.update(regions)
            update = compositor.render_partial_update()
            for region in regions:
                lines = (whole[y].crop(region.x, region.right) for y in region.line_range)
                assert painted(update, region) == [list(line.simplify()) for line in lines]


async def test_a_line_of_a_list_tells_its_option(folders):
    async with at_the_app(folders) as user:
        slots = user.app.screen.query_one(OptionList).region
        styles = [user.app.screen.get_style_at(slots.x + 3, slots.y + y) for y in range(-1, 3)]
        assert list(map(option_at, styles)) == [None, 0, 1, 2]


async def test_no_link_opens_a_browser_and_no_palette_writes_a_screenshot(folders, monkeypatch):
    monkeypatch.setattr(webbrowser, "open", pytest.fail)
    async with at_the_app(folders) as user:
        user.app.open_url("https://example.invalid")
        screen = user.app.screen
        await user.presses("ctrl+p")
        assert user.app.screen is screen
        actions = [active.binding.action for active in screen.active_bindings.values()]
        assert not any(re.search("palette|screenshot|suspend", action) for action in actions)


def test_the_shape_of_the_pointer_is_never_set(home):
    with Terminal([STONEHALL], home) as terminal:
        terminal.until("Quit")
        terminal.send("bf")
        x, y = terminal.find("Either colour")
        terminal.send(f"\x1b[<35;{x + 1};{y}M")  # The mouse moves over the text field.
        terminal.send("typed")
        terminal.until("typed")
        assert b"\x1b]22;" not in terminal.output


@pytest.mark.parametrize("reports", [True, False])
def test_a_crash_is_kept_and_reported_only_where_that_is_allowed(home, reports):
    with Terminal([sys.executable, "-c", CRASHING_APP.format(reports=reports)], home) as terminal:
        terminal.until("Quit")
        terminal.send("?")
        terminal.until("ended by ValueError")
        assert (b"a secret" in terminal.output) == reports


async def test_a_strip_is_written_only_where_its_widget_is_in_sight(folders):
    async with at_the_app(folders, game_of("")) as user:
        app, players, strip = user.app, user.app.screen.players, Strip([Segment("12:34")])

        def is_written():
            with patch.object(App, "_display") as display:
                app.write_strip(players, Offset(2, 1), strip)
            return display.call_args and display.call_args.args[1].render_segments(app.console)

        x, y = players.region.offset
        assert re.match(rf"\x1b\[{y + 2};{x + 3}H.*12:34", is_written())
        await user.presses("?")
        assert not is_written()
        await user.presses("escape")
        await user.resizes(20, 10)
        assert not is_written()
