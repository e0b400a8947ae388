from random import Random

import pytest

from core.game.clock import read_clock
from tests.games import MIDGAME, game_of, leave_unfinished, rows_game
from tests.tui.user import at_the_app
from tui.screens.board_layout import sizes_needed
from tui.widgets.board.view import BoardView


@pytest.mark.parametrize("size", [(30, 19), (50, 12), (45, 40), (79, 22), (300, 90)])
async def test_every_screen_can_be_used_in_a_window_of_this_size(folders, size):
    async with at_the_app(folders, size=size) as user:
        await user.presses("down left")
        await user.sees("Two people")
        await user.presses("enter f 5 enter ? down escape ctrl+o escape ctrl+x")
        await user.sees("Theme", "Done")
        await user.presses("enter ctrl+r")
        await user.sees("Resume this game?", "Player 1", "same players")
        await user.clicks("Yes")
        await user.clicks_point("d6")
        assert user.moves == "f5 d6"


@pytest.mark.parametrize("size", [(1, 1), (12, 5), (29, 40), (49, 18), (200, 11)])
async def test_in_a_window_that_is_too_small_no_key_or_click_changes_the_game(folders, size):
    async with at_the_app(folders, game_of("f5")) as user:
        await user.presses("tab")
        await user.resizes(*size)
        await user.presses("enter ctrl+z ctrl+r")
        await user._click(size[0] // 2, size[1] // 2, 1, 1)
        if size[0] > 20:
            await user.sees("needs 50x12", "30x19", f"{size[0]}x{size[1]}")
        await user.resizes(80, 24)
        await user.presses("enter")
        assert user.moves == "f5 f4"


@pytest.mark.parametrize(
    "game",
    [
        game_of(MIDGAME),
        rows_game("renju", "h8 h9 i9 swap i8", opening="soosorv-8", clock=read_clock("1h")),
        rows_game("renju", "h8 h9 i9", opening="yamaguchi", clock=read_clock("1h")),
        rows_game("gomoku", "a1 t20", size="20"),
        rows_game("tictactoe", "5"),
    ],
    ids=lambda game: game.rules.name,
)
async def test_the_sizes_that_the_message_names_show_the_whole_board_and_every_button(
    folders, game
):
    async with at_the_app(folders, game) as user:
        board = user.app.screen.query_one(BoardView)
        for width, height in sizes_needed(board.smallest):
            await user.resizes(width, height)
            labels = [
                button.label.plain for button in user.app.screen.query("ButtonRow ActionButton")
            ]
            await user.sees("Player 1", "Player 2", "Quit", *(f" {label} " for label in labels))
            for corner in (game.rules.grid.points[0], game.rules.grid.points[-1]):
                region = board.region_of(corner).translate(board.region.offset)
                assert (
                    user.app.screen.get_widget_at(region.right - 1, region.bottom - 1)[0] is board
                )
            await user.resizes(width - 1, height - 1)
            await user.sees("small")


async def test_after_any_resize_the_cursor_stays_and_a_click_lands_on_its_point(folders):
    random, game = Random(4), rows_game("gomoku")
    async with at_the_app(folders, game) as user:
        played = []
        for point in random.sample(game.rules.grid.points, 10):
            covered = random.random() < 0.3
            await user.presses("a 1 5 ?" if covered else "a 1 5")
            await user.resizes(random.randrange(34, 200), random.randrange(26, 70))
            await user.presses("enter" if covered else "")
            await user.sees("Move: a15")
            played.append(game.rules.grid.name(point))
            await user.clicks_point(played[-1])
        assert user.moves.split() == played


async def test_a_question_that_cannot_be_seen_cannot_be_answered(folders):
    async with at_the_app(folders, game_of("f5")) as user:
        await user.presses("ctrl+g")
        await user.resizes(24, 6)
        await user.presses("y")
        await user.sees("too small")
        await user.resizes(80, 24)
        await user.sees("Resign?")
        assert user.moves == "f5"


async def test_a_resize_under_the_settings_is_followed_by_the_board(folders):
    async with at_the_app(folders, game_of()) as user:
        await user.presses("ctrl+x")
        await user.resizes(40, 24)
        await user.presses("enter")
        await user.sees("Black to move")
        assert user.app.screen.has_class("stacked")
        await user.clicks_point("e6")
        assert user.moves == "e6"


async def test_a_small_mode_select_scrolls_to_every_choice(folders):
    async with at_the_app(folders, size=(30, 12)) as user:
        await user.presses("right down right down right down down enter" + " down" * 6)
        await user.sees("Saved games", "1 Empty")
        await user.presses("up up")
        await user.sees("As chosen")
        await user.presses("enter")
        setup = user.app.table.state.game.setup
        assert (setup.rules.name, setup.players[0].name) == ("gomoku", "win-table")


async def test_a_small_restore_screen_still_says_which_game_of_several_it_means(folders):
    for moves in ("f5", "d3 c3"):
        leave_unfinished(folders, game_of(moves))
    async with at_the_app(folders, size=(40, 14)) as user:
        await user.presses("down")
        await user.sees("after 1 move", "2 unfinished games", "Later")
