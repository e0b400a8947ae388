"""The page on a phone, by touch alone, and what it draws. Chromium plays the phone."""

import io
import re

import pytest
from PIL import Image, ImageColor

from core.rules.games import rules_for
from tools.browser import PHONE, OwnServer
from tui.terminal.palettes import PALETTES
from tui.terminal.roles import Role

WIDTH, HEIGHT = PHONE["viewport"].values()
SETTINGS = """
display.animation = false
play.game = "gomoku"
gomoku.mode = "two-people"
"""
#: As iOS and Android do it, the keyboard covers the window, and leaves its size alone.
OPEN_KEYBOARD = """(height) => {
    Object.defineProperty(visualViewport, "height", {value: height});
    visualViewport.dispatchEvent(new Event("resize"));
}"""
BUTTON_AFTER_MOVE = """() => Array.from({length: terminal.rows},
    (_, y) => terminal.buffer.active.getLine(y).translateToString())
    .join().match(/Hint|Next/)?.[0]"""
PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", {clipboardData}));
}"""


@pytest.fixture
def open_page(stack, folders, open_tab):
    def open_page(device=PHONE, **options):
        folders.settings.write_text(SETTINGS)
        return open_tab(stack.enter_context(OwnServer(folders.data)).url, device, **options)

    return open_page


def cell_of(tab, name):
    """Return the first column and row of a point of a 15x15 board with one row to a point."""
    left, top = tab.find("a b c d")
    point = rules_for("gomoku", {}).grid.find(name)
    return left + 2 * point.column, top + 1 + point.row


def tap_point(tab, name, times=1):
    place = tab.pixels_of(*cell_of(tab, name))
    for _tap in range(times):
        tab.page.touchscreen.tap(*place)


def swipe(tab, start, down):
    x, y = tab.pixels_of(*start)
    session = tab.page.context.new_cdp_session(tab.page)
    for kind, points in (("Start", [y]), ("Move", [y + down]), ("End", [])):
        touches = [{"x": x, "y": each} for each in points]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})


def until_columns(tab, columns):
    """Wait until the page has so many columns, and the app has drawn its footer for them."""
    tab.page.wait_for_function(
        """(columns) => terminal.cols === columns &&
        terminal.buffer.active.getLine(terminal.rows - 1).translateToString().includes("Menu")""",
        arg=columns,
    )


def picture_of(tab):
    tab.page.evaluate("() => new Promise(requestAnimationFrame)")
    return Image.open(io.BytesIO(tab.page.screenshot())).convert("RGB")


def rgb(role):
    return ImageColor.getrgb(PALETTES["dark"][role].true)


def offers_keyboard(tab):
    return tab.page.evaluate(
        """() => document.activeElement.matches("input, textarea")
        && document.activeElement.inputMode !== "none" """
    )


def test_a_game_is_played_to_its_end_on_a_board_as_wide_as_the_phone_which_is_turned(open_page):
    tab = open_page()
    tab.tap("Start")
    until_columns(tab, 34)
    tab.until("Tap a point")
    picture, scale = picture_of(tab), PHONE["device_scale_factor"]
    y = scale * tab.pixels_of(*cell_of(tab, "a1"))[1]
    assert {picture.getpixel((x, y)) for x in (0, picture.width - 1)} == {rgb(Role.WOOD)}

    tap_point(tab, "h8")
    tab.until("Tap again to play it.")
    swipe(tab, cell_of(tab, "h8"), -60)
    tap_point(tab, "a1")
    tap_point(tab, "a1")
    tab.until("a1")
    assert "h8" not in tab.text
    swipe(tab, cell_of(tab, "h8"), 30)
    tab.tap("Back to the game")
    tab.until("White to move")

    tab.page.set_viewport_size({"width": HEIGHT, "height": WIDTH})
    until_columns(tab, 84)
    assert tab.find("Resign")[0] > cell_of(tab, "o1")[0]
    tap_point(tab, "a2", times=2)
    tab.until("a2")
    tab.page.set_viewport_size(PHONE["viewport"])
    until_columns(tab, 34)

    for name in ("c1", "c2", "e1", "e2", "b1", "b2", "d1"):
        tap_point(tab, name, times=2)
    tab.until("Game over: Black wins")
    assert not offers_keyboard(tab)
    tab.tap("Rematch")
    tab.until("Black to move")


def test_a_lessons_task_and_a_puzzle_are_solved_by_touch(open_page):
    tab = open_page()

    def solve():
        until_columns(tab, 34)
        while True:
            hint_column, hint_row = tab.find("Hint")
            # Two taps on one spot would count as a double click.
            for column in (hint_column, hint_column + 3):
                tab.page.touchscreen.tap(*tab.pixels_of(column, hint_row))
            tab.tap("Answer")
            tab.until("The answer is")
            tap_point(tab, re.search(r"The answer is (\w+)", tab.text)[1], times=2)
            tab.until("The answer is", are_shown=False)
            if tab.page.wait_for_function(BUTTON_AFTER_MOVE).json_value() == "Next":
                return

    tab.tap("Learn")
    tab.tap("Lesson: ")
    solve()
    assert "Right!" in tab.text
    tab.tap("Back")
    until_columns(tab, 40)
    tab.tap("Puzzles")
    solve()


def test_the_keyboard_comes_only_for_a_text_field_which_stays_in_sight(open_page):
    tab = open_page()
    tab.tap("New study")
    tab.tap("From the usual start")
    until_columns(tab, 34)
    assert not offers_keyboard(tab)
    tab.tap("Comment")
    field = tab.page.get_by_label("Type or paste here")
    field.wait_for()
    assert offers_keyboard(tab)

    tab.page.evaluate(OPEN_KEYBOARD, 400)
    tab.type("Goof")
    tab.page.keyboard.press("Backspace")
    tab.page.keyboard.insert_text("d 好")
    tab.page.evaluate(PASTE, " move")
    _x, y = tab.pixels_of(*tab.find("Good 好 move"))
    assert 0 < y < field.bounding_box()["y"] < 400
    assert field.get_attribute("placeholder") == "Your text appears above"
    assert tab.page.get_by_text("Loading…").is_hidden()
    size = tab.page.evaluate("() => [terminal.cols, terminal.rows]")
    tab.page.set_viewport_size({"width": WIDTH, "height": 380})  # As older browsers do it.
    picture_of(tab)
    assert tab.page.evaluate("() => [terminal.cols, terminal.rows]") == size

    tab.page.get_by_role("button", name="Close").tap()
    field.wait_for(state="hidden")
    assert not offers_keyboard(tab)


def test_at_a_scale_of_one_and_a_quarter_lines_join_stones_are_round_and_chinese_shows(open_page):
    scale, device = 1.25, {"viewport": {"width": 900, "height": 500}}
    tab = open_page(device, device_scale_factor=scale, locale="zh-CN")
    tab.click("开始")
    tab.until("认输")
    tab.type("b2\n")
    tab.until("▸b2")
    picture = picture_of(tab)

    def area(column, row, columns, rows):
        """Return the picture of so many cells."""
        (x, y), (next_x, next_y) = tab.pixels_of(column, row), tab.pixels_of(column + 1, row + 1)
        width, height = round(scale * (next_x - x)), round(scale * (next_y - y))
        left, top = round(scale * x - width / 2), round(scale * y - height / 2)
        return picture.crop((left, top, left + columns * width, top + rows * height))

    # Three by three points: their lines have no gap, and the wood between the lines no seam.
    empty = area(*cell_of(tab, "e11"), 6, 3)
    is_line = empty.getchannel("R").point(lambda red: 255 * (red < rgb(Role.WOOD)[0] - 30))
    assert all(all(along_side) for along_side in is_line.getprojection())
    side = empty.width // 3
    between = empty.crop((side // 2 + 3, side // 2 + 3, side * 3 // 2 - 3, side * 3 // 2 - 3))
    assert [colour for _count, colour in between.getcolors()] == [rgb(Role.WOOD)]

    stone = area(*cell_of(tab, "b2"), 2, 1).getchannel("R").point(lambda red: 255 * (red < 70))
    left, top, right, bottom = stone.getbbox()
    assert abs((right - left) - (bottom - top)) <= 1
    assert right - left > 0.8 * stone.width

    # The boxes for missing glyphs would all look the same.
    column, row = tab.find("认输")
    first, second = (area(column + offset, row, 2, 1) for offset in (0, 2))
    assert first.tobytes() != second.tobytes()
    assert min(len(first.getcolors()), len(second.getcolors())) > 2
