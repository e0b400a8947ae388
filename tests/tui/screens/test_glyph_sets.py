"""The boards in each set of glyphs, and how they use the window."""

from itertools import product

import pytest
from rich.segment import Segment
from textual.geometry import Size

from core.rules.games import GAMES, rules_for
from core.rules.grid import Point
from core.rules.position import Colour
from tests.games import game_of, rows_game
from tests.tui.scenes import SCREENS, scene
from tests.tui.user import at_the_app
from tui.screens.board_layout import layout_for
from tui.terminal.display_profile import DisplayProfile
from tui.terminal.environment import Depth
from tui.terminal.glyphs import is_ambiguous, with_narrow_decorations
from tui.terminal.palettes import PALETTES
from tui.terminal.traits import HALF_CIRCLES, LARGE_CIRCLE, NEW_MOON, WIDE_CIRCLE
from tui.widgets.board.cells import Cell, MoveValue
from tui.widgets.board.stones import STONE_ROLES
from tui.widgets.board.surfaces import PAINTERS
from tui.widgets.board.view import BoardView

SMOOTH = DisplayProfile(large_stone=LARGE_CIRCLE, has_diagonals=True)
PROFILES = {
    "basic": DisplayProfile(),
    "smooth": SMOOTH,
    "xterm": DisplayProfile(depth=Depth.ANSI_256, large_stone=NEW_MOON),
    "16 colours": SMOOTH._replace(depth=Depth.ANSI_16),
    "cjk": DisplayProfile(avoids_ambiguous=True, large_stone=HALF_CIRCLES),
    "cjk, measured": DisplayProfile(avoids_ambiguous=True, large_stone=WIDE_CIRCLE),
    "cjk, smooth": SMOOTH._replace(avoids_ambiguous=True),
    "cjk, no colours": DisplayProfile(depth=Depth.NONE, avoids_ambiguous=True),
}
MARKED_STONES = [Cell(stone, **{mark: True}) for stone in Colour for mark in ("last", "cursor")]
STATES = [
    *MARKED_STONES,
    *(Cell(stone) for stone in Colour),
    *(Cell(**{mark: True}) for mark in ("cursor", "hinted", "examining", "danger")),
    Cell(hinted=True, cursor=True),
    Cell(value=MoveValue(("+4",), exact=True, best=True)),
    Cell(),
]
ON_WOOD = [
    *(Cell(stone, winning=True) for stone in Colour),
    *(Cell(**{mark: True}) for mark in ("marked", "forbidden", "offered")),
    Cell(forbidden=True, cursor=True),
    Cell(Colour.BLACK, number=12),
]


def pictures(game, profile, cells):
    """Yield each scale up to five rows, with the pictures of these cells."""
    rules = rules_for(game)
    painter = PAINTERS[rules.surface]
    for scale in (scale for scale in painter.scales(profile) if scale.rows <= 5):
        yield scale, [painter.paint(rules.grid, Point(1, 1), c, scale, profile) for c in cells]


@pytest.mark.parametrize("theme", PALETTES)
@pytest.mark.parametrize("glyphs", PROFILES)
@pytest.mark.parametrize("game", ["reversi", "gomoku", "tictactoe"])
def test_every_state_fills_its_point_exactly_and_looks_like_no_other(game, glyphs, theme):
    profile = PROFILES[glyphs]._replace(theme=theme)
    cells = STATES + (ON_WOOD if game == "gomoku" else [])
    for scale, drawn in pictures(game, profile, cells):
        assert len(set(drawn)) == len(cells), scale
        for picture in drawn:
            assert list(map(Segment.get_line_length, picture)) == [scale.columns] * scale.rows
            text = "".join(segment.text for row in picture for segment in row)
            if profile.avoids_ambiguous:
                assert not any(map(is_ambiguous, with_narrow_decorations(text))), (scale, text)


@pytest.mark.parametrize("glyphs", ["basic", "smooth", "xterm", "16 colours", "cjk"])
@pytest.mark.parametrize("game", ["reversi", "gomoku"])
def test_no_mark_hides_a_stones_colour(game, glyphs):
    profile = PROFILES[glyphs]
    for scale, drawn in pictures(game, profile, MARKED_STONES):
        for cell, picture in zip(MARKED_STONES, drawn, strict=True):
            colours = {
                colour.name
                for row in picture
                for text, style, _control in row
                for colour in ((style.color, style.bgcolor) if text.strip() else (style.bgcolor,))
            }
            assert profile.colour(STONE_ROLES[cell.stone]) in colours, (scale, cell)


@pytest.mark.parametrize("rows", range(2, 9))
def test_the_mark_on_a_smooth_disc_is_small_and_in_its_middle(rows):
    rules = rules_for("reversi")
    painter = PAINTERS[rules.surface]
    scale = next(scale for scale in painter.scales(SMOOTH) if scale.rows == rows)
    plain, marked = (
        [
            [(glyph, segment.style) for segment in row for glyph in segment.text]
            for row in painter.paint(rules.grid, Point(0, 0), cell, scale, SMOOTH)
        ]
        for cell in (Cell(Colour.WHITE), Cell(Colour.WHITE, flipped=True))
    )
    places = product(range(scale.columns), range(rows))
    mark = {(x, y) for x, y in places if plain[y][x] != marked[y][x]}
    assert 1 <= len(mark) <= 2
    assert mark == {(scale.columns - 1 - x, rows - 1 - y) for x, y in mark}


@pytest.mark.slow
@pytest.mark.parametrize("name", SCREENS)
async def test_the_cjk_set_has_no_character_of_ambiguous_width_from_the_start(folders, name):
    """test_chinese.py changes to this set in every scene, and checks the same."""
    settings = 'display.glyphs = "cjk"\ndisplay.language = "zh"\n'
    async with scene(name, folders, settings=settings) as user:
        assert set(filter(is_ambiguous, user.text)) == set()


async def test_choosing_smooth_glyphs_changes_the_board_underneath_at_once(folders):
    async with at_the_app(folders, rows_game("gomoku", "h8")) as user:
        assert user.looks_at("h8")[0].startswith("●")
        await user.presses("ctrl+x down down right enter")
        assert user.looks_at("h8")[0] == LARGE_CIRCLE


@pytest.mark.parametrize(
    ("game", "window", "point"),
    [
        ("gomoku", (80, 24), (2, 1)),
        ("gomoku", (94, 33), (4, 2)),
        ("gomoku", (120, 40), (5, 2)),
        ("gomoku", (80, 45), (5, 2)),
        ("gomoku", (160, 48), (7, 3)),
        ("gomoku", (420, 115), (15, 7)),
        ("reversi", (90, 27), (7, 3)),
        ("reversi", (420, 115), (27, 13)),
        ("tictactoe", (80, 24), (13, 6)),
    ],
)
async def test_the_board_grows_with_the_window(folders, game, window, point):
    started = game_of() if game == "reversi" else rows_game(game)
    async with at_the_app(folders, started, size=window) as user:
        board = user.app.screen.query_one(BoardView)
        assert board.region_of(Point(0, 0)).size == point
        assert user.app.screen.region.contains_region(board.region)
        await user.sees("Resign", "Quit")


@pytest.mark.parametrize("game", GAMES)
async def test_from_a_screenful_up_the_board_takes_half_the_height_or_half_the_width(folders, game):
    started = game_of() if game == "reversi" else rows_game(game)
    async with at_the_app(folders, started) as user:
        board = user.app.screen.query_one(BoardView)
        for window in map(Size._make, product(range(80, 420, 7), range(24, 115, 3))):
            size = board.size_in(layout_for(window, board.smallest, board.size_in).room)
            assert 2 * size.height >= window.height or 2 * size.width >= window.width - 30, window
