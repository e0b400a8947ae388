"""The app on a phone's page, without a browser. `tests/tui/web/test_phone.py` has the page."""

from contextlib import asynccontextmanager
from pathlib import Path
from string import Formatter

import pytest
from rich.cells import cell_len

from core.game.tree import Shape
from core.rules.games import rules_for
from core.rules.grid import Point
from core.rules.position import Colour
from tests.exercises import ListedTraining
from tests.tui.screens.test_exercise import first_move_task
from tests.tui.user import at_the_app
from tools.build_hook import read_catalogue
from tui.i18n import LOCALES
from tui.terminal.display_profile import DisplayProfile
from tui.terminal.environment import BROWSER_DRIVER, TOUCH_VARIABLE
from tui.terminal.roles import Role
from tui.terminal.traits import LARGE_CIRCLE
from tui.widgets.board.cells import Cell, MoveValue
from tui.widgets.board.figures import SQUARE_SCALES, Figure, number_character
from tui.widgets.board.surfaces import PAINTERS
from tui.wording.browser import ON_A_TOUCH_SCREEN

WIDTH = 390
TWO_PEOPLE = 'play.game = "{0}"\n{0}.mode = "two-people"\n'
GOMOKU = TWO_PEOPLE.format("gomoku")


@pytest.fixture(autouse=True)
def phone(monkeypatch):
    monkeypatch.setenv("TEXTUAL_DRIVER", BROWSER_DRIVER)
    monkeypatch.setenv("TEXTUAL_COLOR_SYSTEM", "truecolor")
    monkeypatch.setenv(TOUCH_VARIABLE, "1")


@asynccontextmanager
async def on_a_phone(folders, settings):
    async with at_the_app(folders, settings=settings) as user:
        await user.resizes(40, 34)
        user.app.page.touch_column_pixels = WIDTH / 40
        yield user


async def refits(user):
    """Give the app the columns that it asks for, as the page does in a window of 390x664."""
    columns = user.app.page_state().columns
    user.app.page.touch_column_pixels = WIDTH / columns
    await user.resizes(columns, int(664 / WIDTH * columns / 2))


@asynccontextmanager
async def in_a_game(folders, settings):
    async with on_a_phone(folders, settings) as user:
        await user.clicks("Start")
        await refits(user)
        yield user


@pytest.mark.parametrize("size", [9, 19])
async def test_a_board_is_as_wide_as_the_columns_that_it_asks_for(folders, size):
    async with in_a_game(folders, f"{GOMOKU}gomoku.size = {size}") as user:
        assert user.app.screen.board.region.width == user.app.size.width
        await user.clicks("Menu")
        assert user.app.page_state().columns == user.app.size.width


async def test_on_small_points_a_tap_aims_and_another_on_the_same_point_plays(folders):
    async with in_a_game(folders, GOMOKU) as user:
        await user.clicks_point("h8")
        await user.sees("Tap again to play it.")
        assert user.has_colour("h8", Role.FAINT_BLACK)
        await user.clicks_point("i8")
        assert user.moves == ""
        assert not user.has_colour("h8", Role.FAINT_BLACK)
        await user.clicks_point("i8")
        assert user.moves == "i8"
        await user.clicks_point("c3", times=3, gap=0.1)
        assert user.moves == "i8 c3"
        assert "Tap again" not in user.text
        user.app.page.touch_column_pixels = 0  # A mouse.
        await user.clicks_point("d4")
        assert user.moves == "i8 c3 d4"


async def test_a_large_point_takes_one_tap_and_a_button_one_in_the_row_next_to_it(folders):
    async with in_a_game(folders, TWO_PEOPLE.format("reversi")) as user:
        await user.clicks_point("d3")
        assert user.moves == "d3"
        assert "^" not in user.text
        user.starts_click(user.lines[-1].index("Menu"), len(user.lines) - 2)
        await user.sees("Give the game up")


async def test_an_exercise_takes_two_taps_on_a_small_point(folders):
    async with on_a_phone(folders, GOMOKU) as user:
        user.app.open_training(ListedTraining(first_move_task("gomoku", "h8")))
        await user.presses("")
        await refits(user)
        await user.clicks_point("g8")
        await user.clicks_point("h8")
        await user.sees("Tap again to play it.")
        await user.clicks_point("h8")
        await user.sees("Right!")


async def test_a_study_takes_two_taps_on_a_small_point_and_has_buttons_to_step(folders):
    async with on_a_phone(folders, GOMOKU) as user:
        await user.clicks("New study")
        await user.clicks("From the usual start")
        await refits(user)
        await user.clicks_point("h8")
        assert not user.app.study.game.history
        await user.clicks_point("h8")
        await user.sees("1. h8")
        await user.clicks("←")
        assert not user.app.study.game.history


async def test_a_game_on_offer_has_its_board_and_a_blank_row_between_its_buttons(folders):
    async with in_a_game(folders, GOMOKU) as user:
        await user.clicks_point("h8")
        await user.clicks_point("h8")
        await user.clicks("Restart")
        await user.resizes(40, 34)
        await user.sees(" Resume this game?", "a b c d e f g h i j k l m n o", "Last played")
        row = next(y for y, line in enumerate(user.lines) if "No, clear it" in line)
        assert not user.lines[row + 1].strip()
        assert "New game, same players" in user.lines[row + 2]


async def test_more_options_come_into_sight_when_they_are_opened(folders):
    async with on_a_phone(folders, 'play.game = "gomoku"') as user:
        await user.resizes(40, 43)
        await user.clicks("More options")
        await user.sees("Size", "Colours")


def test_each_stand_in_replaces_a_text_of_ours_and_needs_no_other_placeholder():
    def placeholders(text):
        return {name for _text, name, _format, _conversion in Formatter().parse(text) if name}

    catalogue = read_catalogue(Path(LOCALES, "zh", "LC_MESSAGES", "stonehall.po"))
    assert [text for text in ON_A_TOUCH_SCREEN if text not in catalogue] == []
    for text, stand_in in ON_A_TOUCH_SCREEN.items():
        assert placeholders(stand_in) <= placeholders(text)


def painted(game, cell, scale):
    rules, profile = rules_for(game, {}), DisplayProfile(large_stone=LARGE_CIRCLE)
    paint = PAINTERS[rules.surface].paint
    return paint(rules.grid, Point(1, 1), cell, scale, profile._replace(has_figures=True))


def texts(picture):
    return ["".join(segment.text for segment in row) for row in picture]


@pytest.mark.parametrize("game", ["reversi", "gomoku", "tictactoe"])
def test_with_figures_the_cursor_shows_on_every_kind_of_point_and_keeps_its_size(game):
    value = MoveValue(("+12.5", "+12", "12"), exact=True, best=True)
    cells = [
        Cell(),
        Cell(value=value),
        Cell(hinted=True),
        Cell(shape=Shape.SQUARE),
        Cell(marked=True, preview=Colour.BLACK),
        Cell(Colour.WHITE, last=True, number=123),
        Cell(Colour.BLACK, winning=True, label="中"),
    ]
    for scale in SQUARE_SCALES[:4]:
        for cell in cells:
            picture = painted(game, cell._replace(cursor=True), scale)
            assert picture != painted(game, cell, scale)
            assert [cell_len(row) for row in texts(picture)] == [scale.columns] * scale.rows


def test_a_hint_on_a_small_point_is_a_figure_and_so_stands_in_its_middle():
    (row,) = texts(painted("gomoku", Cell(hinted=True), SQUARE_SCALES[0]))
    assert row == Figure.TILE.character(0, 0, 1) + Figure.STAR.character(1, 0, 1)


def test_a_small_stone_stays_round_under_its_number_and_under_the_cursor():
    small, disc = SQUARE_SCALES[0], Figure.DISC.character(0, 0, 1)
    numbered = Cell(Colour.BLACK, last=True, number=123)
    assert texts(painted("gomoku", numbered, small)) == [disc + number_character(123)]
    with_cursor = painted("gomoku", numbered._replace(cursor=True), small)
    assert texts(with_cursor) == [disc + Figure.CURSOR.character(1, 0, 1)]
