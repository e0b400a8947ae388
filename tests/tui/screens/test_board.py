import pytest

from core.storage.slots import Slots
from tests.games import (
    BEFORE_A_PASS,
    BEFORE_A_WIPE_OUT,
    BLACK_MUST_PASS,
    MIDGAME,
    eventually,
    game_of,
    words,
)
from tests.tui.user import at_the_app
from tui.terminal.palette import Role
from tui.widgets.board import flip_animation


@pytest.mark.parametrize(
    "keys", ["f 5 enter", "F 5 space", "right right down enter", "tab tab tab enter"]
)
async def test_a_move_is_made_by_name_by_arrows_or_by_tab(folders, keys):
    async with at_the_app(folders, game_of()) as user:
        await user.presses(keys)
        await user.sees("White to move", "1. ▸f5", "Black   4")


@pytest.mark.parametrize("size", [(80, 24), (100, 32), (120, 40), (50, 16)])
async def test_a_click_plays_the_square_under_it(folders, size):
    async with at_the_app(folders, game_of(), size=size) as user:
        await user.clicks_point("e6")
        assert user.moves == "e6"


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ("d 4 enter", "d4 is already occupied"),
        ("a 1 enter", "a1 flips nothing"),
        ("f 5 5 enter", "'f55' is not on the board"),
        ("h e l p enter", "'help' is not on the board"),
        ("p a s s enter", "Black has a move, and so may not pass"),
        ("ctrl+z", "Nothing to undo"),
        ("ctrl+s", "Nothing to save"),
    ],
)
async def test_a_refusal_says_why(folders, keys, reason):
    async with at_the_app(folders, game_of()) as user:
        await user.presses(keys)
        await user.sees(reason)
        assert user.moves == ""


async def test_a_burst_of_keys_arrives_whole_and_in_order_across_screens(folders):
    async with at_the_app(folders) as user:
        keys = "left enter f 5 enter d 6 enter up up up left enter ctrl+s 2 d 3 enter"
        await user.presses(keys, gap=0)
        assert user.moves == "f5 d6 c3 d3"
        assert words(Slots(folders).read(2).save.game) == "f5 d6 c3"


@pytest.mark.parametrize("mode", ["", "right right"], ids=["person", "computers"])
async def test_the_enter_that_opened_the_board_makes_no_move_however_long_it_is_held(folders, mode):
    async with at_the_app(folders) as user:
        await user.presses(mode)
        await user.holds("enter")
        assert (user.moves, user.app.table.state.thinking) == ("", False)


async def test_a_held_enter_answers_no_second_question(folders):
    async with at_the_app(folders, game_of("f5")) as user:
        await user.presses("ctrl+s 1 ctrl+s up")
        await user.holds("enter")
        await user.sees("Overwrite slot 1?")


async def test_a_second_press_that_no_repeat_follows_counts(folders):
    async with at_the_app(folders, game_of("f5 d6 c3 d3")) as user:
        await user.presses("ctrl+z ctrl+z ctrl+z", gap=0.5)
        await eventually(lambda: user.moves == "f5")


async def test_a_slip_before_a_name_is_dropped_and_an_erased_name_is_not_played(folders):
    async with at_the_app(folders, game_of()) as user:
        await user.presses("d 3 backspace backspace enter")
        assert user.moves == ""
        await user.presses("c 4 e f 5 enter")
        await user.pastes("d6 f6")
        await user.presses("enter")
        await user.sees("'d6 f6' is not")
        await user.pastes(" D6\n")
        await user.presses("enter")
        assert user.moves == "f5 d6"


async def test_a_double_click_or_a_held_key_is_one_action_and_quick_taps_are_several(folders):
    async with at_the_app(folders, game_of("f5 d6 c3 d3 c4 f4")) as user:
        await user.clicks("Undo", times=2, gap=0.15)
        assert user.moves == "f5 d6 c3 d3 c4"
        await user.holds("ctrl+z")
        assert user.moves == "f5 d6 c3 d3"
        await user.presses("ctrl+z ctrl+z", gap=0.2)
        assert user.moves == "f5 d6"


async def test_save_asks_before_it_overwrites(folders):
    async with at_the_app(folders, game_of("f5")) as user:
        await user.presses("ctrl+s enter")
        await user.sees("Saved to slot 1.")
        await user.presses("d 6 enter ctrl+s 1")
        await user.sees("Overwrite slot 1?", "4-1")
        await user.presses("enter")
        assert words(Slots(folders).read(1).save.game) == "f5"
        await user.presses("ctrl+s 1")
        await user.clicks("Yes, overwrite")
        assert words(Slots(folders).read(1).save.game) == "f5 d6"


async def test_markers_the_last_move_and_its_flips_each_have_colour_and_glyphs(folders):
    async with at_the_app(folders, game_of("f5")) as user:
        marked, empty, last, flipped, still = map(user.looks_at, ("d6", "a1", "f5", "e5", "d5"))
        assert Role.MARKER in marked[1]
        assert Role.LAST_MOVE in last[1]
        assert len({glyphs for glyphs, _ in (marked, empty, last, flipped, still)}) == 5
        await user.presses("ctrl+t")
        assert user.looks_at("d6") == empty


async def test_a_turning_disc_delays_no_key(folders, monkeypatch):
    monkeypatch.setattr(flip_animation, "_FRAME_SECONDS", 60)
    async with at_the_app(folders, game_of(), settings="display.animation = true") as user:
        await user.presses("f 5 enter")
        assert Role.WHITE_STONE in user.looks_at("e5")[1]
        await user.presses("d 6 enter")
        assert user.moves == "f5 d6"
        assert Role.WHITE_STONE not in user.looks_at("e5")[1]


async def test_the_computers_move_is_green_and_keys_answer_while_it_waits(folders):
    game = game_of(BEFORE_A_PASS, white="search-3")
    async with at_the_app(folders, game, settings="play.pace = 60") as user:
        await eventually(lambda: Role.EXAMINING in user.looks_at("c1")[1])
        assert "◆" in user.looks_at("c1")[0]
        await user.presses("e 3 enter")
        await user.sees("search-3 is thinking", "It is search-3's turn.", "Move: e3")
        await user.presses("ctrl+z")
        await user.sees("Your move")
        assert Role.EXAMINING not in user.looks_at("c1")[1]


async def test_a_pass_is_announced(folders):
    async with at_the_app(folders, game_of(diagram=BLACK_MUST_PASS)) as user:
        await user.sees("Black has no move, and passes", "White to move")


async def test_two_computers_move_once_for_a_key_and_can_run_to_the_end(folders):
    settings = "play.pace = 0\nplay.pass_notice = 0"
    async with at_the_app(folders, game_of("", "random", "hybrid"), settings) as user:
        await user.holds("x")
        await user.presses("escape left ctrl+t")
        await eventually(lambda: user.moves and not user.app.table.state.thinking)
        assert len(user.moves.split()) == 2
        await user.clicks("Run")
        await user.sees("Game over")


async def test_looking_back_changes_nothing(folders):
    async with at_the_app(folders, game_of(MIDGAME)) as user:
        await user.presses("pageup pageup")
        await user.sees("Looking back 2 moves")
        assert user.looks_at("c8")[1] <= {Role.FELT, Role.DARK_FELT, Role.MARKER}
        await user.presses("escape")
        await user.sees("Black to move")
        assert user.moves == MIDGAME


async def test_the_result_gives_its_reason_and_a_rematch(folders):
    async with at_the_app(folders, game_of(BEFORE_A_WIPE_OUT, white="greedy")) as user:
        await user.presses("c 5 enter enter tab enter")
        await user.sees("Game over: Black wins", "13 discs to 0")
        await user.clicks("Rematch")
        await user.sees("You vs greedy", "Your move")
        assert user.moves == ""


async def test_resigning_asks_first_and_is_always_the_persons(folders):
    async with at_the_app(folders, game_of("f5", white="greedy"), "play.pace = 60") as user:
        await user.presses("ctrl+g enter")
        assert user.moves == "f5"
        await user.presses("ctrl+g y")
        await user.sees("Game over: White wins", "Black resigned")


async def test_the_menu_lists_what_applies_and_help_has_rules_and_keys(folders):
    async with at_the_app(folders, game_of()) as user:
        await user.presses("ctrl+o")
        await user.sees("Show or hide legal moves")
        assert "Take back" not in user.text
        await user.clicks("Rules and keys")
        await user.sees("Black moves first", "f5 Enter")
        await user.clicks("More")
        await user.sees("Save to one of three slots")


async def test_the_ascii_glyph_set_has_nothing_else(folders):
    async with at_the_app(folders, settings='display.glyphs = "ascii"', size=(120, 40)) as user:
        for keys in ("", "left enter f 5 enter tab", "?", "escape ctrl+r"):
            await user.presses(keys)
            assert user.text.isascii(), user.text
