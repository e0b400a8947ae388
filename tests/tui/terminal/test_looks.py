"""Palettes, themes and glyph sets."""

import re
import signal
import subprocess
import sys
from itertools import combinations, product

import numpy as np
import pytest
from rich.color import Color
from rich.style import Style

from core.rules.games import GAMES, rules_for
from core.rules.grid import Point
from core.rules.position import Colour
from core.rules.rules import Surface
from core.storage.settings import keys
from tools.terminal import ENTER, RIGHT, STONEHALL, Terminal, control
from tui.terminal import environment
from tui.terminal.display_profile import DisplayProfile
from tui.terminal.environment import Depth
from tui.terminal.glyphs import in_ascii
from tui.terminal.palettes import PALETTES
from tui.terminal.roles import Role
from tui.terminal.sgr import sgr_for
from tui.widgets.board.cells import Cell
from tui.widgets.board.surfaces import PAINTERS

BLACK, WHITE = Colour
ON_EVERY_BOARD = [
    Cell(),
    Cell(cursor=True),
    Cell(examining=True),
    *(Cell(stone, **{mark: True}) for stone in Colour for mark in ("last", "cursor")),
    Cell(BLACK),
    Cell(WHITE),
]
ROW_WON = [Cell(stone, winning=True) for stone in Colour]
CELLS = {
    Surface.FELT: [*ON_EVERY_BOARD, Cell(marked=True), Cell(marked=True, cursor=True)],
    Surface.WOOD: [
        *ON_EVERY_BOARD,
        *ROW_WON,
        *(Cell(**{mark: True}) for mark in ("marked", "forbidden", "offered")),
    ],
    Surface.SLATE: [*ON_EVERY_BOARD, *ROW_WON],
}
XTERM = "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5 7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff"  # noqa: E501
#: Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
COLOUR_BLINDNESS = {
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


def linear(role, theme, depth):
    shades = PALETTES[theme][role]
    code = {
        Depth.TRUE: shades.true,
        Depth.ANSI_256: Color.from_ansi(shades.cube).get_truecolor().hex,
        Depth.ANSI_16: "#" + XTERM.split()[shades.basic],
    }[depth]
    rgb = np.array(list(bytes.fromhex(code[1:]))) / 255
    return np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)


def contrast(foreground, background, theme, depth):
    """Return the contrast ratio, as WCAG defines it."""
    pair = foreground, background
    light = [linear(each, theme, depth) @ (0.2126, 0.7152, 0.0722) + 0.05 for each in pair]
    return max(light) / min(light)


def test_every_theme_on_offer_has_every_role():
    assert tuple(PALETTES) == keys.THEMES
    assert all(set(theme) == set(Role) for theme in PALETTES.values())


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("ascii_only", [False, True], ids=["unicode", "ascii"])
@pytest.mark.parametrize("theme", ["dark", "light"])
def test_without_colours_every_state_of_a_point_has_glyphs_of_its_own(game, ascii_only, theme):
    rules, look = rules_for(game), DisplayProfile(theme, Depth.NONE, ascii_only)
    painter = PAINTERS[rules.surface]
    for scale in painter.scales(look)[:8]:
        seen = {}
        for cell in CELLS[rules.surface]:
            picture = painter.paint(rules.grid, Point(1, 1), cell, scale, look)
            lines = ["".join(segment.text for segment in row) for row in picture]
            assert [len(line) for line in lines] == [scale.columns] * scale.rows
            glyphs = in_ascii("/".join(lines)) if ascii_only else "/".join(lines)
            assert seen.setdefault(glyphs, cell) == cell, (scale, glyphs)


@pytest.mark.parametrize(
    "depth", [Depth.TRUE, Depth.ANSI_256, Depth.ANSI_16], ids=lambda depth: depth.value
)
@pytest.mark.parametrize("theme", PALETTES)
def test_text_can_be_read_on_every_ground(theme, depth):
    grounds = (Role.BACKGROUND, Role.SURFACE, Role.PANEL, Role.SELECTED)
    pairs = [*product((Role.TEXT, Role.MUTED, Role.ACCENT, Role.FOCUS), grounds)]
    pairs += product((Role.SUCCESS, Role.ERROR), (Role.BACKGROUND, Role.PANEL))
    pairs += [
        (Role.ON_BRIGHT, Role.HIGHLIGHT),
        (Role.ON_BRIGHT, Role.BANNER),
        (Role.ON_WOOD, Role.WOOD),
    ]
    pairs += [
        (Role.ON_DEEP, Role.PRIMARY),
        (Role.ON_DEEP, Role.ALARM),
        (Role.ON_MARK, Role.EXAMINING),
    ]
    least = 4.5 if theme == "high-contrast" else 4.0
    assert [pair for pair in pairs if contrast(*pair, theme, depth) < least] == []
    assert contrast(Role.DISABLED, Role.PANEL, theme, depth) > 2.4


@pytest.mark.parametrize(
    "depth", [Depth.TRUE, Depth.ANSI_256, Depth.ANSI_16], ids=lambda depth: depth.value
)
def test_the_high_contrast_board_is_at_least_7_to_1(depth):
    roles = (
        Role.WHITE_STONE,
        Role.OUTLINE,
        Role.MARKER,
        Role.CURSOR,
        Role.CURSOR_SQUARE,
        Role.LAST_SQUARE,
        Role.ALLOWED,
        Role.CROSS,
        Role.NOUGHT,
    )
    for role, board in product(roles, (Role.FELT, Role.WOOD, Role.SLATE)):
        assert contrast(role, board, "high-contrast", depth) >= 7


@pytest.mark.parametrize("depth", [Depth.TRUE, Depth.ANSI_256], ids=lambda depth: depth.value)
@pytest.mark.parametrize("eye", COLOUR_BLINDNESS)
def test_the_colour_blind_theme_keeps_its_marks_apart(eye, depth):
    def seen(role):
        return (np.array(COLOUR_BLINDNESS[eye]) @ linear(role, "colour-blind", depth)).clip(0, 1)

    for group in (
        (Role.FELT, Role.BLACK_STONE, Role.WHITE_STONE, Role.LAST_MOVE),
        (Role.FELT, Role.LAST_MOVE, Role.EXAMINING),
        (Role.FELT, Role.MARKER),
        (Role.FELT, Role.CURSOR),
        (Role.WOOD, Role.LAST_PIP, Role.WINNING, Role.EXAMINING),
        (Role.WOOD, Role.CURSOR_SQUARE, Role.LAST_SQUARE, Role.BLACK_STONE, Role.WHITE_STONE),
        (Role.FELT, Role.CURSOR_SQUARE, Role.LAST_SQUARE),
        (Role.CROSS, Role.NOUGHT, Role.SLATE),
        (Role.SUCCESS, Role.ERROR),
    ):
        for one, other in combinations(group, 2):
            assert np.linalg.norm(seen(one) ** (1 / 2.2) - seen(other) ** (1 / 2.2)) > 0.3, (
                one,
                other,
            )


def focused_style(profile):
    colours = profile.colour(Role.ON_BRIGHT), profile.colour(Role.HIGHLIGHT)
    return Style(color=colours[0], bgcolor=colours[1], bold=True)


@pytest.mark.parametrize(
    ("depth", "codes"),
    [(Depth.ANSI_16, "0;30;46"), (Depth.ANSI_256, "0;1;38;5;16;48;5;45"), (Depth.NONE, "0;1;7")],
)
def test_a_role_is_written_as_its_palette_has_it_and_among_16_black_is_never_bold(depth, codes):
    profile = DisplayProfile(depth=depth)
    assert sgr_for(focused_style(profile), profile).sequence() == f"\x1b[{codes}m"


@pytest.mark.parametrize(
    ("depth", "codes"), [(Depth.ANSI_16, "31;40"), (Depth.ANSI_256, "38;5;160;48;5;16")]
)
def test_a_colour_that_no_palette_lists_goes_to_its_nearest(depth, codes):
    style = Style(color="#d00102", bgcolor="#010100")
    assert sgr_for(style, DisplayProfile(depth=depth)).sequence() == f"\x1b[0;{codes}m"


@pytest.mark.parametrize(
    ("variables", "depth"),
    [
        ({"TERM": "xterm"}, "16"),
        ({"TERM": "screen.xterm-256color"}, "256"),
        ({"TERM": "xterm", "COLORTERM": "truecolor"}, "truecolor"),
        ({"TERM": "screen", "COLORTERM": "truecolor", "STY": "1.pts"}, "16"),
        ({"TERM": "alacritty"}, "truecolor"),
        ({"TERM": "vt100"}, "none"),
        ({"TERM": "xterm-kitty", "NO_COLOR": "1"}, "none"),
        ({"TERM": "xterm-256color", "NO_COLOR": ""}, "256"),
    ],
)
def test_the_environment_says_how_many_colours_there_are(monkeypatch, variables, depth):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert environment.colour_depth() is Depth(depth)


def colour_codes(output):
    """The kinds of colour that have been asked for."""
    kinds = {"truecolor": rb"[34]8;2;", "256": rb"[34]8;5;", "16": rb"(?:3|4|9|10)[0-7][;m]"}
    pens = set(re.findall(rb"\x1b\[0;(?:[127];)*([0-9;]*m)", bytes(output)))
    return {kind for kind, code in kinds.items() for pen in pens if re.match(code, pen)}


@pytest.mark.parametrize(
    ("variables", "colours"),
    [
        ({"TERM": "xterm"}, {"16"}),
        ({"TERM": "screen"}, {"16"}),
        ({"TERM": "linux"}, {"16"}),
        ({"TERM": "tmux-256color"}, {"256"}),
        ({"COLORTERM": "truecolor"}, {"truecolor"}),
        ({"NO_COLOR": "1"}, set()),
    ],
    ids=str,
)
def test_on_a_real_terminal_each_kind_of_square_can_be_told_apart(home, variables, colours):
    command = [STONEHALL, "play", "reversi", "--moves", "f5 d6 c3 d3"]
    with Terminal(command, home, env=variables) as terminal:
        terminal.until("Your move")
        terminal.send(control("x"))
        terminal.until("Done")
        squares = {}
        kinds = {"empty": "a1", "black": "c3", "white": "d3", "marker": "d2", "last": "e7"}
        lines = terminal.screen.display
        top = next(y for y, line in enumerate(lines) if "a    b    c" in line)
        for kind, (column, row) in (kinds | {"cursor": "d8", "examining": "c2"}).items():
            left = lines[top].index("a    b") - 2 + 5 * "abcdefgh".index(column)
            rows = lines[top - 1 + 2 * int(row) :][:2]
            cells = [terminal.screen.buffer[top - 1 + 2 * int(row)][left + x] for x in range(5)]
            squares[kind] = (*(line[left : left + 5] for line in rows), *cells[2][1:3])
        assert len(set(squares.values())) == len(squares), squares
        assert colour_codes(terminal.output) == colours


@pytest.mark.parametrize(
    ("variables", "setting", "is_ascii"),
    [
        ({"LANG": "C"}, "auto", True),
        ({"LC_ALL": "POSIX"}, "auto", True),
        ({"LANG": "de_DE.ISO-8859-1"}, "auto", True),
        ({"LANG": "zh_CN.GBK", "LC_CTYPE": "en_GB.UTF-8"}, "auto", False),
        ({"LANG": "xx_XX.UTF-8"}, "auto", False),
        ({"LANG": "", "LC_CTYPE": "UTF-8"}, "auto", False),
        ({"TERM": "linux"}, "auto", True),
        ({}, "ascii", True),
        ({"LC_ALL": "C", "PYTHONUTF8": "0"}, "unicode", False),
    ],
    ids=str,
)
def test_the_locale_or_the_setting_chooses_the_glyphs(home, folders, variables, setting, is_ascii):
    display = f'display.glyphs = "{setting}"\ndisplay.language = "en"'
    folders.settings.write_text(f'{display}\nplay.game = "围棋"')
    with Terminal([STONEHALL], home, env=variables) as terminal:
        terminal.until("Quit")
        terminal.send(f"{ENTER}?")
        terminal.until("Close")
        assert terminal.output.isascii() == is_ascii
        assert b"\\u" not in terminal.output


def test_a_new_theme_shows_at_once_and_on_the_screen_underneath(home):
    with Terminal([STONEHALL, "play", "gomoku"], home) as terminal:
        terminal.until("Your move")
        terminal.send(control("x") + RIGHT)
        terminal.until(lambda: terminal.screen.buffer[21][79].bg == "ffffff")
        terminal.send(ENTER)
        terminal.until("Your move")
        grounds = {cell.bg for row in terminal.screen.buffer.values() for cell in row.values()}
        assert "ffffff" in grounds and "1c1c1c" not in grounds


def test_a_window_that_shrinks_and_grows_back_is_drawn_whole_again(home):
    with Terminal([STONEHALL, "play", "reversi"], home) as terminal:
        terminal.until("Quit")
        terminal.send(RIGHT)
        terminal.until("Move: e4")
        terminal.watch(0.2)
        picture = terminal.text
        terminal.screen.resize(5, 20)
        terminal.screen.resize(24, 80)
        terminal.process.send_signal(signal.SIGWINCH)  # All that the app learns of it.
        terminal.until(lambda: terminal.text == picture)


def test_nothing_that_windows_lacks_is_imported_there():
    """Libraries come first, since they go by the real system. Ours are told that it is Windows."""
    script = """
import importlib, pkgutil, sys
import asyncio, click, distributed, filelock, miniaudio, numpy, platformdirs, psutil
import textual.app, tomlkit
for name in "termios tty fcntl pty pwd grp resource syslog curses".split():
    sys.modules[name] = None
import core, tui
for package in (core, tui):
    for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
        if not module.name.startswith(("tui.terminal.posix_driver", "tui.host.")):
            importlib.import_module(module.name)
from core.files.folders import Folders
from core.storage.user_data import UserData
user_data = UserData(Folders.of_user())
sys.modules["textual.drivers.windows_driver"] = type(sys)("windows_driver")
sys.modules["textual.drivers.windows_driver"].WindowsDriver = "Windows"
sys.platform, textual.app.WINDOWS = "win32", True
tui.terminal.exits.exit_on_signals(str)
print(tui.app.StonehallApp(user_data).driver_class)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("Windows\n", "")
