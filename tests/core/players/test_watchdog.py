"""Workers that are frozen are replaced, and those that are only slow are not."""

import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

from core.game.document import write_game
from core.hall.engines.pool import EnginePool
from core.hall.house_rules import HouseRules
from core.players import watchdog
from core.players.engine_client import EngineClient, Progress, WorkerFailed
from core.players.reasons import WorkerProblem
from core.players.watchdog import Watchdog
from core.strategies.limits import Limits
from core.table.ask_computer import ask_computer
from core.table.notices import ComputerFailed
from tests.games import MIDGAME, game_of, rows_game

GAME = game_of(MIDGAME, "search-3", "search-3")
#: A worker in which the first argument is run in place of a request's work.
ODD_WORKER = """
import sys, threading, time
from core.players import worker
worker._HEARTBEAT_SECONDS = 0.001
worker.Worker._work = lambda self, request: exec(sys.argv[1])
worker.Worker(sys.stdout.buffer).serve(worker.take_standard_input())
"""


@pytest.fixture(autouse=True)
def quick_checks(monkeypatch):
    if sys.platform == "linux":  # Elsewhere, a worker that waits its turn cannot be told.
        monkeypatch.setattr("core.players.engine_client.CHECK_SECONDS", 0.02)


async def freeze(engine_client):
    worker = await engine_client.start()
    psutil.Process(worker.pid).suspend()
    return worker


async def ask_odd_worker(folders, work):
    engine_client = EngineClient(folders.logs, (sys.executable, "-c", ODD_WORKER, work))
    try:
        return await engine_client.ask({"game": {}}, hear=pytest.fail)
    finally:
        await engine_client.close()


@pytest.mark.posix
async def test_a_move_comes_from_a_new_worker_and_the_player_is_told(engine_client):
    worker, notices = await freeze(engine_client), []
    action = await ask_computer(engine_client, GAME, Limits(), (), Progress(), notices.append)
    assert action in GAME.position.legal_actions
    assert notices == [ComputerFailed("search-3", WorkerProblem.FROZEN(), will_retry=True)]
    assert worker.returncode is not None


@pytest.mark.posix
async def test_so_does_the_analysis_for_a_hint_or_a_review(engine_client):
    worker = await freeze(engine_client)
    game = rows_game("tictactoe", "a1 b1 a2 b2")
    analysis = await engine_client.analyse(game, Limits(), Progress(), wanted=1)
    assert (analysis.best.ends_in, worker.returncode is None) == (1, False)


@pytest.mark.posix
async def test_the_halls_pool_replaces_a_frozen_worker(folders):
    pool = EnginePool(HouseRules(engines=1), folders.logs)
    request = {
        "task": "choose",
        "game": write_game(game_of("", "random")),
        "limits": {"seconds": 0.1},
    }
    guest = SimpleNamespace(notify=lambda notice: None)
    await freeze(pool._free[0][0])
    try:
        with pytest.raises(WorkerFailed, match="stopped answering") as raised:
            await pool.answer(guest, request, lambda reply: None)
        assert not raised.value.final
        assert await pool.answer(guest, request, lambda reply: None) in ("d3", "c4", "f5", "e6")
    finally:
        await pool.retire(idle_for=0)


@pytest.mark.posix
@pytest.mark.parametrize("work", ["threading.Event().wait()", "while True: pass"])
async def test_a_worker_that_hangs_or_spins_is_frozen_too(folders, monkeypatch, work):
    monkeypatch.setattr(watchdog, "SILENT_CPU_SECONDS", 1)
    with pytest.raises(WorkerFailed, match="stopped answering"):
        await ask_odd_worker(folders, work)


async def test_a_worker_that_only_waits_as_for_the_compiler_is_not_frozen(folders):
    work = "for _ in range(200): self._should_stop(); time.sleep(0.005)"
    assert await ask_odd_worker(folders, work) is None


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows who waits for the processor")
def test_a_worker_that_gets_no_processor_time_is_not_frozen(monkeypatch):
    """To the system, it looks like this one, which is ready to run and has used no time."""
    no_time = SimpleNamespace(user=0.0, system=0.0)
    monkeypatch.setattr(psutil.Process, "cpu_times", lambda process: no_time)
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as busy:
        dog = Watchdog(busy.pid)
        findings = {dog.finds_frozen() for _ in range(10 * watchdog.BLOCKED_CHECKS)}
        busy.kill()
    assert findings == {False}


def test_a_worker_that_is_suspended_with_the_app_time_and_again_is_not_frozen(monkeypatch):
    """The app can see it stopped for one check as both are suspended, and one as both go on."""
    statuses = iter([psutil.STATUS_STOPPED, psutil.STATUS_STOPPED, psutil.STATUS_RUNNING] * 4)
    monkeypatch.setattr(psutil.Process, "status", lambda process: next(statuses))
    monkeypatch.setattr(watchdog, "_is_waiting_its_turn", lambda process: False)
    dog = Watchdog(psutil.Process().pid)
    assert {dog.finds_frozen() for _ in range(12)} == {False}
