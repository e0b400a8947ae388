import re

import pytest

from tests.games import BEFORE_A_WIPE_OUT, MIDGAME, endings, eventually, game_of
from tests.tui.user import at_the_app

pytestmark = pytest.mark.usefixtures("engine")
QUICK = "play.book = false\nplay.pace = 0\nplay.think_time = 0.05\ndisplay.animation = false\n"


async def test_a_hint_marks_the_best_move_until_the_next_turn(folders):
    async with at_the_app(folders, game_of(BEFORE_A_WIPE_OUT), QUICK) as user:
        await user.clicks("Hint")
        await user.sees("Hint: c5, about 64 discs ahead")
        assert "★" in user.looks_at("c5")[0]
        await user.presses("ctrl+z")
        assert "Hint:" not in user.text and "★" not in user.text


@pytest.mark.parametrize("size", [(80, 24), (60, 16)])
async def test_values_are_marked_once_exact_and_follow_the_game(folders, size):
    game, score, best = endings()[0]
    async with at_the_app(folders, game, QUICK, size) as user:
        await user.presses("%")
        await user.sees("Values: exact")
        assert f"{score:+}" in user.looks_at(best)[0]
        assert size != (80, 24) or user.text.count("=") == len(game.position.legal_points)
        await user.clicks_point(best)
        await eventually(lambda: user.app.table.state.advice.analysis)
        mover = user.app.table.state.game.position.to_move
        await user.sees("Values: exact", f"{score if mover is game.position.to_move else -score:+}")
        await user.presses("%")
        assert "Values:" not in user.text


@pytest.mark.parametrize("size", [(50, 12), (30, 19)])
async def test_a_small_window_has_the_depth_and_the_line_too(folders, size):
    async with at_the_app(folders, game_of(BEFORE_A_WIPE_OUT), QUICK, size) as user:
        await user.presses("ctrl+f /")
        await eventually(lambda: re.search(r"Hint: c5, \+64.*\. .*c5", user.text, re.DOTALL))


async def test_values_deepen_as_one_watches_and_give_way_to_the_computer(folders):
    async with at_the_app(folders, game_of(MIDGAME, white="search-1"), QUICK) as user:
        await user.presses("%")
        depths = set()
        await eventually(
            lambda: depths.update(re.findall(r"depth (\d+)", user.text)) or len(depths) > 1
        )
        assert "=" not in user.text
        await user.presses("tab enter")
        await eventually(lambda: len(user.moves.split()) == 20)
        await user.sees("Values: depth")


async def test_the_computers_depth_and_line_are_shown_on_request(folders):
    async with at_the_app(folders, game_of("f5", white="master"), QUICK) as user:
        await user.sees("Your move")
        assert "at depth" not in user.text
        await user.presses("/")
        assert re.search(
            rf"For White: [+-]\d\.\d at depth \d+.*\n.* {user.moves[3:]} \w\d ", user.text
        )


async def test_no_hint_is_given_while_the_computer_thinks(folders):
    settings = "play.think_time = 600\nplay.book = false"
    async with at_the_app(folders, game_of("f5", white="master"), settings) as user:
        await user.presses("ctrl+f")
        await user.sees("Master is thinking.")


@pytest.mark.parametrize(
    "moves",
    ["c4 e3 f6 e6 f5", "f5 d6 c3 d3 c4", "d3 c5 f6 f5 e6", "e6 f4 c3 c4 d3", "f5 d6 c3 d3 c4 b3"],
)
async def test_the_opening_is_named_in_any_orientation_and_until_it_has_another(folders, moves):
    async with at_the_app(folders, game_of(moves)) as user:
        await user.sees("Tiger" if len(moves) < 15 else "Aubrey / Tanaka")
        await user.presses("tab enter pageup" + " pageup" * (len(moves) // 3 - 1))
        await user.sees("Perpendicular Opening")
