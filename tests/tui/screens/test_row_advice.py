import re

import pytest

from tests.games import eventually, rows_game
from tests.tui.user import at_the_app

QUICK = "play.book = false\nplay.pace = 0\nplay.think_time = 0.1\n"
WARNED = f"{QUICK}display.warnings = true\n"
OPEN_THREE = "h8 a1 i8 a3 j8"


@pytest.mark.parametrize("size", [(80, 24), (120, 50)])
async def test_a_hint_says_how_soon_it_wins_and_values_are_chances_until_proved(
    folders, rows_engine, size
):
    async with at_the_app(
        folders, rows_game("gomoku", f"{OPEN_THREE} f8 o1 o15"), QUICK, size
    ) as user:
        await user.presses("ctrl+f")
        await user.sees("Hint: k8, wins in 2")
        assert "★" in user.looks_at("k8")[0]
        await user.presses("%")
        await eventually(lambda: "W2" in user.looks_at("k8")[0])
        await user.presses("ctrl+z ctrl+z ctrl+z")
        await eventually(lambda: re.search(r"\d", user.looks_at("k8")[0]) and "W2" not in user.text)
        for move in ("a 1 5", "k 8"):
            await user.presses(f"{move} enter")
        await user.sees("every move loses", "L1")


async def test_tic_tac_toe_has_exact_hints_and_compiles_nothing(folders, tmp_path, monkeypatch):
    monkeypatch.setenv("STONEHALL_CACHE", str(tmp_path / "cache"))
    async with at_the_app(folders, rows_game("tictactoe", "1"), QUICK) as user:
        await user.presses("ctrl+f")
        await user.sees("Hint: 5, a draw")
        await user.presses("%")
        await user.sees("Values: exact", "draw")
        assert user.text.count("L3") == 7
    assert not (tmp_path / "cache").exists()


@pytest.mark.parametrize(
    ("game", "warning", "marked"),
    [
        (rows_game("gomoku", OPEN_THREE), "Black has an open three. Look at g8 k8.", "g8"),
        (rows_game("gomoku", f"{OPEN_THREE} g8 k8"), "Black has a four. Look at l8.", "l8"),
        (rows_game("tictactoe", "1 5 2"), "X has a row that lacks only one. Look at 3.", "3"),
    ],
)
async def test_a_learner_is_warned_if_the_setting_says_so(folders, game, warning, marked):
    for settings, warns in ((WARNED, True), (QUICK, False)):
        async with at_the_app(folders, game, settings, (120, 40)) as user:
            assert (warning in user.text, "!" in user.looks_at(marked)[0]) == (warns, warns)


def test_a_three_that_only_a_foul_would_open_is_no_danger():
    moves = "h8 a1 i8 a3 j8 f8 k9 a5 k10 a7 k11 k12 o1"
    assert rows_game("gomoku", moves).position.dangers
    assert not rows_game("renju", moves).position.dangers
