"""Each front end says which game's engine to compile ahead."""

import subprocess

import pytest

from core.players.precompiler import PRECOMPILE_VARIABLE, Precompiler
from tests.games import eventually, leave_unfinished, rows_game
from tests.tui.user import at_the_app
from tools.terminal import STONEHALL


@pytest.fixture
def wanted(monkeypatch):
    games = []
    monkeypatch.setattr(Precompiler, "want", lambda self, game: games.append(game))
    return games


async def test_mode_select_learn_and_a_study_want_the_game_that_they_show(folders, wanted):
    async with at_the_app(folders) as user:
        for keys, game in (
            ("", "reversi"),
            ("right", "gomoku"),
            ("h", "gomoku"),
            ("right", "renju"),
            ("escape", "renju"),
            ("s enter", "renju"),
        ):
            await user.presses(keys)
            await eventually(lambda: wanted)
            assert wanted.pop() == game and not wanted
        assert user.app.study


async def test_a_game_is_wanted_when_it_is_offered_and_when_it_is_resumed(folders, wanted):
    leave_unfinished(folders, rows_game("renju", "h8 h9"))
    async with at_the_app(folders) as user:
        await eventually(lambda: wanted == ["renju"])
        await user.presses("enter")
        await eventually(lambda: wanted == ["renju", "renju"])


async def test_plain_mode_starts_the_compiler_and_plays_on_when_that_fails(
    monkeypatch, compiler_alarm
):
    monkeypatch.delenv(PRECOMPILE_VARIABLE)
    command, pipe = [STONEHALL, "play", "reversi", "--plain"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as app:
        await eventually(compiler_alarm.exists, seconds=120)  # It gives way to the other tests.
        output, errors = app.communicate("f5\n")
    compiler_alarm.unlink()
    assert (app.returncode, errors) == (0, "")
    assert "White plays" in output and "ompil" not in output
