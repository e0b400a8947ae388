import asyncio
import sys

import psutil
import pytest

from core.engines.k_in_a_row.engine import KERNELS as ROWS
from core.engines.reversi.engine import KERNELS as REVERSI
from core.players import precompiler
from core.players.precompiler import PRECOMPILE_VARIABLE, Precompiler
from tests.games import eventually

#: Stands in for the precompiling process, and never finishes.
ENDLESS = (sys.executable, "-I", "-S", "-c", "input()")


@pytest.fixture
def started(monkeypatch):
    """The processes that a `Precompiler` starts, with no delay."""
    processes, popen = [], precompiler.subprocess.Popen

    def start(*arguments, **options):
        processes.append(popen(*arguments, **options))
        return processes[-1]

    monkeypatch.delenv(PRECOMPILE_VARIABLE)
    monkeypatch.setattr(precompiler, "DELAY_SECONDS", 0)
    monkeypatch.setattr(precompiler, "PRECOMPILE", ENDLESS)
    monkeypatch.setattr(precompiler.subprocess, "Popen", start)
    return processes


async def stays_on(compiler, *games):
    compiler.want(*games)
    await asyncio.sleep(0.001)  # A timer that is due later than the precompiler's.


def packages_of(processes):
    return [process.args[len(ENDLESS) :] for process in processes]


async def test_only_the_engine_of_the_game_that_stays_wanted_is_compiled(folders, started):
    compiler = Precompiler(folders.logs)
    compiler.want("reversi")
    for game in ("gomoku", "renju", "tictactoe"):
        await stays_on(compiler, game)
    assert (packages_of(started), started[0].returncode) == ([[ROWS]], None)
    await stays_on(compiler, "reversi")
    await eventually(lambda: not psutil.pid_exists(started[0].pid))
    await stays_on(compiler, "gomoku", "renju")
    assert packages_of(started) == [[ROWS], [REVERSI], [ROWS]]
    compiler.close()
    await stays_on(compiler, "reversi")
    await eventually(lambda: not any(psutil.pid_exists(process.pid) for process in started))


async def test_a_process_that_has_ended_is_not_started_again(folders, started):
    compiler = Precompiler(folders.logs)
    await stays_on(compiler, "reversi")
    started[0].kill()
    await eventually(lambda: started[0].returncode)
    for game in ("gomoku", "reversi"):
        await stays_on(compiler, game)
    compiler.close()
    assert packages_of(started) == [[REVERSI], [ROWS]]


@pytest.mark.parametrize("obstacle", ["turned off", "a guest", "no Numba", "no program"])
async def test_where_nothing_can_be_compiled_nothing_is_started(
    folders, started, monkeypatch, caplog, obstacle
):
    match obstacle:
        case "turned off":
            monkeypatch.setenv(PRECOMPILE_VARIABLE, "off")
        case "a guest":
            monkeypatch.setattr(precompiler, "is_guest", lambda: True)
        case "no Numba":
            monkeypatch.setitem(sys.modules, "numba", None)
        case "no program":
            monkeypatch.setattr(precompiler, "PRECOMPILE", (str(folders.data / "missing"),))
    await stays_on(Precompiler(folders.logs), "reversi")
    assert (started, caplog.records) == ([], [])
