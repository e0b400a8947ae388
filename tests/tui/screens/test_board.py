import pytest

from core.storage.slots import Slots
from tests.games import (
    BEFORE_A_PASS,
    BEFORE_A_WIPE_OUT,
    BLACK_MUST_PASS,
    MIDGAME,
    eventually,
    game_of,
    rows_game,
    words,
)
from tests.tui.user import at_the_app
from tui.terminal.roles import Role
from tui.widgets.board import flip_animation


@pytest.mark.parametrize(
    "keys", ["f 5 enter", "F 5 space", "right right down enter", "tab tab tab enter"]
)
async def test_a_move_is_made_by_name_by_arrows_or_by_tab(folders, keys):
    async with at_the_app(folders, game_of()) as user:
        await user.presses(keys)
        await user.sees("White to move", "1.▸f5", "Black   4")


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
        keys = "down left enter f 5 enter d 6 enter up up up left enter ctrl+s 2 d 3 enter"
        await user.presses(keys, gap=0)
        assert user.moves == "f5 d6 c3 d3"
        assert words(Slots(folders).read(2).save.game) == "f5 d6 c3"


@pytest.mark.parametrize("mode", ["", "down right right"], ids=["person", "computers"])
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
        assert user.has_colour("d6", Role.MARKER)
        assert user.has_colour("f5", Role.LAST_MOVE)
        assert len({glyphs for glyphs, _ in (marked, empty, last, flipped, still)}) == 5
        await user.presses("*")
        assert user.looks_at("d6") == empty


async def test_a_turning_disc_delays_no_key(folders, monkeypatch):
    monkeypatch.setattr(flip_animation, "_FRAME_SECONDS", 60)
    async with at_the_app(folders, game_of(), settings="display.animation = true") as user:
        await user.presses("f 5 enter")
        assert user.has_colour("e5", Role.WHITE_STONE)
        await user.presses("d 6 enter")
        assert user.moves == "f5 d6"
        assert not user.has_colour("e5", Role.WHITE_STONE)


async def test_the_computers_move_is_green_and_keys_answer_while_it_waits(folders):
    game = game_of(BEFORE_A_PASS, white="search-3")
    async with at_the_app(folders, game, settings="play.pace = 60") as user:
        await eventually(lambda: user.has_colour("c1", Role.EXAMINING))
        assert "◆" in user.looks_at("c1")[0]
        await user.presses("e 3 enter")
        await user.sees("Search 3 is thinking", "It is Search 3's turn.", "Move: e3")
        await user.presses("ctrl+z")
        await user.sees("Your move")
        assert not user.has_colour("c1", Role.EXAMINING)


async def test_a_pass_is_announced(folders):
    async with at_the_app(folders, game_of(diagram=BLACK_MUST_PASS)) as user:
        await user.sees("Black has no move, and passes", "White to move")


async def test_two_computers_move_once_for_a_key_and_can_run_to_the_end(folders):
    settings = "play.pace = 0\nplay.pass_notice = 0"
    async with at_the_app(folders, game_of("", "random", "hybrid"), settings) as user:
        await user.holds("k")
        await user.presses("escape left *")
        await eventually(lambda: user.moves and not user.app.table.state.thinking)
        assert len(user.moves.split()) == 2
        await user.clicks("Run")
        await user.sees("Game over")


async def test_looking_back_changes_nothing(folders):
    async with at_the_app(folders, game_of(MIDGAME)) as user:
        await user.presses("pageup pageup")
        await user.sees("Looking back 2 moves")
        assert not user.has_colour("c8", Role.BLACK_STONE)
        await user.presses("escape")
        await user.sees("Black to move")
        assert user.moves == MIDGAME


@pytest.mark.parametrize("by_mouse", [False, True], ids=["typed", "clicked"])
async def test_a_move_is_refused_while_one_looks_back_and_the_way_back_is_offered(
    folders, by_mouse
):
    async with at_the_app(folders, game_of("f5 d6 c3")) as user:
        await user.presses("pageup pageup")
        await (user.clicks_point("f4") if by_mouse else user.presses("f 4 enter"))
        await user.sees("f4 was not played, since you are looking back", "Looking back 2 moves")
        assert user.moves == "f5 d6 c3"
        await user.clicks("Back to the game (Esc)")
        assert "was not played" not in user.text
        await user.presses("f 4 enter")
        assert user.moves == "f5 d6 c3 f4"


async def test_a_cursor_that_was_out_before_looking_back_plays_nothing_unseen(folders):
    async with at_the_app(folders, game_of("f5 d6 c3")) as user:
        await user.presses("tab pageup enter")
        await user.sees("White to move")
        assert user.moves == "f5 d6 c3"


async def test_the_markers_stay_while_the_computer_thinks_with_its_search_over_them(folders):
    async with at_the_app(folders, game_of("f5", white="greedy"), "play.pace = 60") as user:
        await eventually(lambda: user.app.table.state.examining)

        def marks():
            roles = (Role.MARKER, Role.EXAMINING)
            return sorted(
                role for role in roles for at in ("d6", "f4", "f6") if user.has_colour(at, role)
            )

        await eventually(lambda: marks() == [Role.EXAMINING, Role.MARKER, Role.MARKER])


@pytest.mark.parametrize(
    ("game", "listed"),
    [
        (game_of("f5 d6 c3"), ["1. f5", "2. d6", "3.▸c3"]),
        (game_of(f"{BEFORE_A_PASS} c1 e3"), ["8. c1", " pass", "9.▸e3"]),
        (rows_game("gomoku", "h8 h9 i9 swap i8", opening="swap"), ["3. i9", " swap", "4.▸i8"]),
        (rows_game("renju", "i8", opening="kagetsu"), ["4.▸i8"]),
    ],
)
async def test_the_list_numbers_each_stone_and_nothing_else(folders, game, listed):
    async with at_the_app(folders, game) as user:
        await user.sees(*listed)


async def test_a_click_in_the_list_looks_back_and_a_long_list_follows(folders):
    async with at_the_app(folders, game_of(MIDGAME)) as user:
        await user.sees("18.▸b6")
        await user.clicks("13. g5")
        await user.sees("Looking back 5 moves", "13.▸g5")
        await user.presses("home")
        await user.sees("1. f5")


async def test_a_question_closes_when_the_game_ends_under_it(folders):
    game = game_of("d3 c3 b3 d2 e1 d6 d7 e3", black="search-3")
    async with at_the_app(folders, game, "play.pace = 1") as user:
        await user.presses("ctrl+g")
        await user.sees("Game over")
        assert "Resign?" not in user.text
        await user.presses("y")
        assert user.moves.endswith("e3 f4")


async def test_a_burst_of_keys_and_clicks_keeps_its_order_across_dialogs(folders):
    async with at_the_app(folders, game_of("f5 d6 c3")) as user:
        undo = user.lines[-1].index("Undo"), len(user.lines) - 1
        user.starts_click(*undo)
        user.starts_keys("c 4 enter ctrl+s 1")
        user.starts_click(*user.place_of("g5"))
        await user.presses("ctrl+g escape ctrl+s 2")
        assert words(Slots(folders).read(1).save.game) == "f5 d6 c4"
        assert words(Slots(folders).read(2).save.game) == "f5 d6 c4 g5"


async def test_a_click_on_a_dimmed_key_says_why(folders):
    async with at_the_app(folders, game_of()) as user:
        await user.clicks("Undo")
        await user.sees("Nothing to undo")


async def test_the_result_gives_its_reason_and_a_rematch(folders):
    async with at_the_app(folders, game_of(BEFORE_A_WIPE_OUT, white="greedy")) as user:
        await user.presses("c 5 enter enter tab enter")
        await user.sees("Game over: Black wins", "13 discs to 0")
        await user.clicks("Rematch")
        await user.sees("You vs Greedy", "Your move")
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
        await user.presses("pagedown")
        await user.sees("Save to one of three slots")


async def test_the_ascii_glyph_set_has_nothing_else(folders):
    async with at_the_app(folders, settings='display.glyphs = "ascii"', size=(120, 40)) as user:
        for keys in ("", "down left enter f 5 enter tab", "?", "escape ctrl+r"):
            await user.presses(keys)
            assert user.text.isascii(), user.text
