"""On an Intel Mac or with musl, all works but the engines, and one message says why."""

import os
import subprocess
import sys

import pytest

from core.players.catalogue import LADDERS, OpponentGroup, find_opponent
from core.players.reasons import Unavailable
from core.storage.library.standing import suggestion
from tests.games import BEFORE_A_WIPE_OUT, REVERSI, game_of, leave_unfinished
from tests.tui.user import at_the_app
from tools.terminal import STONEHALL

MESSAGE = str(Unavailable.NO_NUMBA())
ON_SCREEN = ("need Numba, which is not installed.", "It has no build for Intel Macs or musl Linux.")


@pytest.fixture(autouse=True)
def no_numba(tmp_path, monkeypatch):
    """Hide Numba and llvmlite from this process and from all that it starts."""
    monkeypatch.setitem(sys.modules, "numba", None)
    hide = "import sys; sys.modules.update(numba=None, llvmlite=None)"
    (tmp_path / "sitecustomize.py").write_text(hide)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)


def run(command, text=""):
    done = subprocess.run([STONEHALL, *command.split()], input=text, capture_output=True, text=True)
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize(
    "command",
    [
        "best reversi --strategy level-1",
        "solve renju",
        "match gomoku random master",
        "play reversi --white master --plain",
        "review - --game reversi",
    ],
)
def test_a_command_that_needs_an_engine_gives_the_message_alone(command):
    assert run(command, "f5 d6") == (2, "", f"stonehall: {MESSAGE}\n")


def test_tic_tac_toe_is_still_solved():
    assert run("solve tictactoe")[0] == 0


def test_plain_mode_plays_on_after_a_hint_is_refused():
    status, output, errors = run("play reversi --plain", "hint\nf5\n")
    assert (status, errors, output.count(MESSAGE)) == (0, "", 1)
    assert "White plays" in output


def test_a_coached_game_says_once_that_it_has_no_coach_and_plays_on():
    status, output, errors = run("play reversi --coach --plain", "f5\n")
    assert (status, errors, output.count("The coach cannot check")) == (0, "", 1)
    assert "Numba" in output and "White plays" in output


def test_a_saved_game_against_a_level_opens_and_is_kept(folders):
    leave_unfinished(folders, game_of("f5", white="level-2"))
    _status, output, errors = run("--plain", "yes\n")
    assert (errors, output.count(MESSAGE)) == ("", 1)
    assert "The game is saved" in output


def test_only_levels_are_unavailable_and_none_is_a_default_or_suggested():
    for game, ladder in LADDERS.items():
        unavailable = {each.name for each in ladder.opponents if each.why_unavailable}
        levels = {each.name for each in ladder.opponents if each.group is OpponentGroup.LEVELS}
        assert unavailable == levels
        assert not {ladder.default, suggestion([], game).opponent} & levels
    assert find_opponent(REVERSI, "master").why_unavailable == Unavailable.NO_NUMBA()


async def test_mode_select_starts_no_game_against_a_level(folders):
    async with at_the_app(folders, settings='reversi.white = "level-3"') as user:
        await user.presses("enter")
        await user.sees("Start (Enter)", *ON_SCREEN)


@pytest.mark.parametrize("key", ["ctrl+f", "%"])
async def test_a_hint_and_the_values_are_refused(folders, key):
    async with at_the_app(folders, game_of("f5 d6")) as user:
        await user.presses(key)
        await user.sees(*ON_SCREEN)


async def test_a_review_shows_the_moves_with_the_message(folders):
    async with at_the_app(folders, game_of(f"{BEFORE_A_WIPE_OUT} c5")) as user:
        await user.clicks("Review")
        await user.presses("left")
        await user.sees(*ON_SCREEN)
        assert "Thinking" not in user.text
