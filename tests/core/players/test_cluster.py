"""The executor on Dask clusters that these tests start, on the loopback interface."""

import logging
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from uuid import uuid4

import pytest

from core import IllegalAction, StonehallError, play_moves
from core.players.catalogue import RANDOM, find_opponent
from core.players.executor import open_executor
from core.players.match import play_match
from core.strategies.limits import Limits
from tests.games import REVERSI
from tests.tasks import FingerprintWithout, HeldUp, is_alone, until_abandoned, wait_for

pytestmark = pytest.mark.slow
WORKER = """
import asyncio, sys
from distributed import Worker

async def work():
    async with Worker(
        sys.argv[1], host="127.0.0.1", nthreads=1, dashboard=False, dashboard_address="127.0.0.1:0"
    ) as worker:
        await worker.finished()

asyncio.run(work())
"""


@contextmanager
def cluster(workers, threads=1):
    """Yield a cluster whose workers are threads of this process."""
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=threads,
        processes=False,
        protocol="tcp://",
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address=None,
        silence_logs=logging.CRITICAL,
    ) as started:
        yield started


@contextmanager
def worker_process(address):
    root = Path(__file__).parents[3]
    command = [sys.executable, "-c", WORKER, address]
    with subprocess.Popen(command, cwd=root, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture(scope="module")
def address():
    with cluster(1, threads=3) as started:
        yield started.scheduler_address


@pytest.fixture
def executor_module():
    return pytest.importorskip("core.players.cluster_executor")


def refusal(address):
    with pytest.raises(StonehallError) as caught, open_executor(1, address):
        pass
    return str(caught.value)


def test_a_worker_that_is_killed_in_a_game_costs_no_game_and_counts_none_twice(tmp_path):
    def games(first, executor=None):
        pair = first, find_opponent(REVERSI, "most-flips")
        for game in play_match(REVERSI, pair, 20, seed=3, limits=Limits(), executor=executor):
            yield game.number, game.points, [entry.action for entry in game.history]

    with ExitStack() as stack:
        started = stack.enter_context(cluster(0))
        victim = stack.enter_context(worker_process(started.scheduler_address))
        wait_for(lambda: started.scheduler.workers)
        with open_executor(1, started.scheduler_address) as executor:
            series = games(HeldUp(RANDOM, victim.pid, games=10, sign=tmp_path / "held"), executor)
            played = [next(series) for _ in range(10)]
            wait_for((tmp_path / "held").exists)
            victim.kill()
            started.scale(1)
            played += series
    assert sorted(played) == list(games(RANDOM))


def test_a_worker_with_several_threads_runs_one_task_at_a_time_and_each_anew(address):
    with open_executor(1, address) as executor:
        assert (executor.size, executor.idle_threads) == (1, 2)
        assert list(executor.results([is_alone] * 4, in_order=True)) == [True] * 4
        assert len(set(executor.results([uuid4] * 2, in_order=True))) == 2


def test_a_tasks_error_keeps_its_class_and_its_reason(address):
    with open_executor(1, address) as executor, pytest.raises(IllegalAction) as caught:
        executor.submit(play_moves, REVERSI, "f5 f5").result()
    assert "f5 is already occupied" in str(caught.value.reason)


def test_leaving_the_block_stops_the_task_and_closes_what_it_keeps(address, tmp_path):
    with open_executor(1, address) as executor:
        executor.submit(until_abandoned, tmp_path)
        wait_for(lambda: any(tmp_path.glob("*.pid")))
    wait_for((tmp_path / "closed").exists)


@pytest.mark.parametrize(
    ("missing", "message"),
    [
        ("core", "Stonehall is not installed at tcp://127.0.0.1"),
        ("core.players.cluster_worker", "has another version of Stonehall"),
    ],
)
def test_a_worker_without_this_stonehall_is_named(
    address, executor_module, monkeypatch, missing, message
):
    monkeypatch.setattr(executor_module, "fingerprint", FingerprintWithout(missing))
    assert message in refusal(address)


def test_a_worker_with_other_code_is_refused_also_if_it_joins_later(
    address, executor_module, monkeypatch
):
    with open_executor(1, address) as executor:
        monkeypatch.setattr(executor_module, "fingerprint", lambda: "other")
        with pytest.raises(StonehallError, match="has another version"):
            executor.submit(abs, 1).result()


def test_a_cluster_without_workers_is_refused(executor_module, monkeypatch):
    monkeypatch.setattr(executor_module, "FIRST_WORKER_SECONDS", 0.01)
    with cluster(0) as started:
        assert "has no workers" in refusal(started.scheduler_address)


def test_tasks_fail_once_the_workers_stay_away(executor_module, monkeypatch):
    monkeypatch.setattr(executor_module, "COUNT_WORKERS_SECONDS", 0.01)
    with cluster(1) as started, open_executor(1, started.scheduler_address) as executor:
        started.scale(0)
        wait_for(lambda: not started.workers)
        future = executor.submit(abs, 1)
        monkeypatch.setattr(executor_module, "WITHOUT_WORKERS_SECONDS", 0)
        with pytest.raises(StonehallError, match="has no workers"):
            future.result()


def test_tasks_fail_once_the_scheduler_has_gone(executor_module):
    with cluster(1) as started, open_executor(1, started.scheduler_address) as executor:
        started.scale(0)
        wait_for(lambda: not started.workers)
        future = executor.submit(abs, 1)
        started.close()
        with pytest.raises(StonehallError, match="was lost"):
            future.result()


def test_an_address_at_which_no_scheduler_answers_is_named(executor_module, monkeypatch):
    monkeypatch.setattr(executor_module, "CONNECT_SECONDS", 0.05)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{ours.getsockname()[1]}"
        assert refusal(address) == f"no Dask scheduler answers at {address}."


@pytest.mark.parametrize("address", ["", "8786", "tcp://", ":1", "127.0.0.1:x", "x://127.0.0.1:1"])
def test_what_is_no_address_is_refused(executor_module, address):
    assert "is not the address of a Dask scheduler" in refusal(address)
