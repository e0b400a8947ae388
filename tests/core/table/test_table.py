import asyncio
import errno
import os
import shutil

import pytest

from core import Colour
from core.players.engine_client import WorkerFailed
from core.players.reasons import WorkerProblem
from core.storage.unfinished import UnfinishedGames
from core.table.events import TableState
from tests.games import BEFORE_A_PASS, BEFORE_A_WIPE_OUT, eventually, game_of, move, words


async def let_it_run():
    for _ in range(20):
        await asyncio.sleep(0)


async def test_every_change_is_on_disk_before_it_is_shown(room):
    table = room.open(game_of(white="random"))
    table.play(move("f5"))
    await room.computer.answers("d6")
    await room.reaches("f5 d6")
    table.undo()
    assert {shown for shown, _ in room.shown_and_saved} == {"", "f5", "f5 d6"}
    assert all(shown == saved for shown, saved in room.shown_and_saved)


async def test_a_person_cannot_move_for_the_computer(room):
    room.open(game_of("f5", white="random")).play(move("d6"))
    assert (room.moves, room.notices) == ("f5", ["It is Random's turn."])


async def test_undo_while_the_computer_thinks_cancels_it(room):
    table = room.open(game_of("f5 d6 c3", white="random"))
    question = await room.computer.question()
    room.computer.examining(move("d3"))
    assert table.state.examining == move("d3").point
    table.undo()
    await let_it_run()
    assert question.cancelled()
    assert table.state == TableState(game_of("f5 d6", white="random"), markers=True)


async def test_a_reply_waits_for_the_pace_and_undo_drops_it(room):
    table = room.open(game_of("f5", white="random"), pace=60)
    await room.computer.answers("d6")
    await let_it_run()
    assert (room.moves, table.state.examining) == ("f5", move("d6").point)
    table.undo()
    await let_it_run()
    assert (room.moves, table.state.thinking) == ("", False)


async def test_the_computer_waits_while_a_persons_pass_is_announced(room):
    table = room.open(game_of(f"{BEFORE_A_PASS} c1", white="random"), pass_notice=60)
    await let_it_run()
    assert (table.state.passed, room.computer.asked.empty()) == (Colour.BLACK, True)
    table.undo()
    assert (room.moves, table.state.passed) == ("d3 c3 b3 b2 f5 a3", None)


async def test_play_goes_on_by_itself_after_a_pass(room):
    table = room.open(game_of(BEFORE_A_PASS, white="random"), pass_notice=0.01)
    await room.computer.answers("c1")
    await room.computer.answers("e3")
    await room.reaches(f"{BEFORE_A_PASS} c1 pass e3")
    assert table.state.passed is None


async def test_two_computers_wait_then_step_then_run_then_pause(room):
    table = room.open(game_of("", "random", "random"))
    await let_it_run()
    assert room.computer.asked.empty()
    table.step()
    table.step()
    for word in ("f5", "d6"):
        await room.computer.answers(word)
    await room.reaches("f5 d6")
    assert not table.state.thinking
    table.toggle_running()
    for word in ("c3", "d3"):
        await room.computer.answers(word)
    question = await room.computer.question()
    table.toggle_running()
    await let_it_run()
    assert (room.moves, question.cancelled()) == ("f5 d6 c3 d3", True)


@pytest.mark.parametrize(
    ("moves", "reason"), [("", "no move has been made"), (f"{BEFORE_A_WIPE_OUT} c5", "is over")]
)
async def test_undo_and_save_are_refused_before_the_game_and_after_it(room, moves, reason):
    table = room.open(game_of(moves))
    table.undo()
    table.save_to_slot(1)
    assert [reason in notice for notice in room.notices] == [True, True]
    assert (room.moves, table.slots.read(1).is_empty) == (moves, True)


async def test_a_game_in_a_slot_is_unfinished_again_only_once_it_is_played_on(room):
    table = room.open(game_of("f5"))
    table.save_to_slot(3)
    table.toggle_markers()
    assert (room.on_disk, words(table.slots.read(3).save.game)) == ("", "f5")
    table.play(move("d6"))
    assert room.on_disk == "f5 d6"


async def test_a_failing_computer_is_tried_three_times_and_then_on_request(room):
    table = room.open(game_of("f5", white="random"))
    await room.computer.answers("a1")
    for _ in range(2):
        (await room.computer.question()).set_exception(WorkerFailed(WorkerProblem.ENDED()))
    await eventually(lambda: table.state.stalled)
    assert "a1 flips nothing" in room.notices[0]
    assert room.notices[-1] == "Random failed to move: its process ended. The game is safe."
    table.step()
    await room.computer.answers("d6")
    await room.reaches("f5 d6")


async def test_on_a_full_disk_play_goes_on_and_saving_resumes_by_itself(room, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    table = room.open(game_of("f5"))
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        table.play(move("d6"))
        table.save_to_slot(1)
        assert (room.moves, room.on_disk) == ("f5 d6", "f5")
        assert "no space left" in str(table.state.unsaved)
        assert "Not saved to slot 1: no space left" in room.notices[-1]
    await eventually(lambda: not table.state.unsaved)
    assert room.on_disk == "f5 d6"


@pytest.mark.posix
async def test_a_deleted_autosave_is_written_again(room, folders):
    room.open(game_of("f5"))
    shutil.rmtree(folders.data)
    await eventually(lambda: room.on_disk == "f5")


@pytest.mark.parametrize("noticed_by_itself", [False, True])
async def test_a_game_that_was_taken_over_changes_no_more(room, folders, noticed_by_itself):
    table = room.open(game_of("f5"))
    unfinished_games = UnfinishedGames(folders)
    unfinished_games.resume(unfinished_games.listing().games[0])
    if noticed_by_itself:
        await eventually(lambda: table.state.taken_over)
    table.play(move("d6"))
    table.undo()
    assert (table.state.taken_over, room.moves, room.on_disk) == (True, "f5", "f5")


@pytest.mark.parametrize("book", [True, False])
async def test_the_computer_is_told_whether_the_book_is_on(room, book):
    room.open(game_of("f5", white="random"), book=book)
    await room.computer.question()
    assert room.computer.limits.book is book
