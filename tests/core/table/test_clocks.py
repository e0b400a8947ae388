import asyncio
import math
from dataclasses import replace
from types import SimpleNamespace

import pytest

from core import Colour, Outcome
from core.game.clock import Clock
from core.game.setup import Seat
from core.players.engine_client import Progress
from core.storage.unfinished import UnfinishedGames
from core.table import adviser, stopwatch, turn_loop
from tests.games import coached, eventually, game_of, move


@pytest.fixture
def now(monkeypatch):
    """The table's time, which moves only when the test adds to it."""
    now = SimpleNamespace(seconds=0.0)
    now.monotonic = lambda: now.seconds
    monkeypatch.setattr(stopwatch, "time", now)
    monkeypatch.setattr(turn_loop, "time", now)
    monkeypatch.setattr(stopwatch, "FROZEN_SECONDS", math.inf)
    return now


def timed(moves, seconds=600, increment=0, **players):
    game = game_of(moves, **players)
    return replace(game, setup=replace(game.setup, clock=Clock(seconds, increment)))


def clocks(table):
    return [table.state.time_left(seat) for seat in Seat]


async def saved_turn_reaches(unfinished_games, seconds):
    await eventually(lambda: unfinished_games.listing().games[0].save.turn_seconds == seconds)


async def test_only_the_movers_clock_runs_and_undo_gives_the_time_back(room, now):
    table = room.open(timed("", increment=5))
    now.seconds += 20
    assert clocks(table) == [580, 600]
    table.play(move("f5"))
    now.seconds += 7
    assert clocks(table) == [585, 593]
    table.undo()
    assert clocks(table) == [600, 600]


async def test_the_computer_pays_for_thinking_and_not_for_the_pace(room, now):
    table = room.open(timed("f5", seconds=10, white="random"), pace=60)
    question = await room.computer.question()
    assert room.computer.limits.seconds == 0.5
    now.seconds += 2
    question.set_result(move("d6"))
    await eventually(lambda: table.state.examining)
    now.seconds += 30
    assert clocks(table) == [10, 8]


@pytest.fixture
def progress_of(room, monkeypatch):
    """The callbacks of the worker's requests, by their task. No request is ever answered."""
    found = {}

    def endless(task):
        async def ask(*arguments):
            found[task] = next(each for each in arguments if isinstance(each, Progress))
            await asyncio.Future()

        return ask

    monkeypatch.setattr(adviser, "_FIRST_FRAME_SECONDS", 0)
    for task in ("prepare", "hint", "analyse"):
        setattr(room.computer, task, endless(task))
    return found


@pytest.mark.parametrize(
    ("command", "task", "wait"),
    [
        (None, "prepare", "compiling"),
        ("give_hint", "hint", "compiling"),
        ("give_hint", "hint", "loading"),  # As when a hall's worker is busy.
        ("toggle_values", "analyse", "compiling"),
    ],
)
async def test_a_persons_clock_stands_while_the_engine_is_not_ready(
    room, now, progress_of, command, task, wait
):
    table = room.open(timed("", white="level-1"))
    if command:
        getattr(table, command)()
    await eventually(lambda: task in progress_of)
    for is_waiting, seconds in ((False, 1), (True, 20), (False, 2)):
        getattr(progress_of[task], wait)(is_waiting)
        now.seconds += seconds
    assert clocks(table) == [597, 600]


async def test_a_persons_clock_goes_on_when_they_give_up_waiting(room, now, progress_of):
    table = room.open(timed(""))
    table.toggle_values()
    await eventually(lambda: progress_of)
    progress_of["analyse"].compiling(True)
    now.seconds += 20
    table.toggle_values()
    now.seconds += 2
    assert clocks(table) == [598, 600]


async def test_no_clock_runs_while_the_coach_waits_for_the_compiler(room, now, progress_of):
    table = room.open(coached(timed("f5 d6", white="random")))
    table.play(move("c3"))
    await eventually(lambda: "analyse" in progress_of)
    for is_compiling in (True, False):
        progress_of["analyse"].compiling(is_compiling)
        now.seconds += 20
    assert clocks(table) == [600, 600]


async def test_a_crash_keeps_the_time_of_the_turn_in_progress(room, now, folders):
    table, unfinished_games = room.open(timed("f5")), UnfinishedGames(folders)
    now.seconds += 4
    await saved_turn_reaches(unfinished_games, 4)
    now.seconds += 1
    table.close()
    now.seconds += 5000
    assert unfinished_games.resume(unfinished_games.listing().games[0])[0].turn_seconds == 5


async def test_a_takeover_sets_the_clock_back_to_the_last_key(room, now, folders):
    table, unfinished_games = room.open(timed("f5")), UnfinishedGames(folders)
    now.seconds += 10
    table.note_input()
    now.seconds += 300
    await saved_turn_reaches(unfinished_games, 310)
    assert unfinished_games.resume(unfinished_games.listing().games[0])[0].turn_seconds == 10


async def test_a_loss_on_time_is_final_only_once_a_key_has_seen_it(room):
    table = room.open(timed("f5", seconds=1))
    await eventually(lambda: table.state.flag_fell)
    table.play(move("d6"))
    assert (table.state.game.outcome, room.on_disk) == (None, "f5")
    assert table.note_input()
    assert table.state.game.outcome == Outcome(Colour.BLACK, "White ran out of time")
    assert (room.on_disk, table.note_input()) == ("", False)


async def test_a_flag_that_fell_unseen_is_raised_again(room, now, folders):
    table, unfinished_games = room.open(timed("f5")), UnfinishedGames(folders)
    now.seconds += 10
    table.note_input()
    now.seconds += 9000
    table.close()
    assert unfinished_games.resume(unfinished_games.listing().games[0])[0].turn_seconds == 10


async def test_no_time_passes_while_the_process_is_frozen(room, now, monkeypatch):
    monkeypatch.setattr(stopwatch, "FROZEN_SECONDS", 3)
    table = room.open(timed("f5"))
    now.seconds += 9000
    await eventually(lambda: clocks(table) == [600, 600])
    assert not table.state.flag_fell


async def test_a_computer_out_of_time_loses_at_once(room):
    table = room.open(timed("f5", seconds=1, white="random"))
    await eventually(lambda: table.state.game.outcome)
    assert table.state.game.outcome == Outcome(Colour.BLACK, "White ran out of time")
