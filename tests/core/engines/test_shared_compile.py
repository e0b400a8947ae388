"""Who compiles and who waits. The compiler, the cache and the time are stand-ins."""

import math
import os
import subprocess
import sys

import psutil
import pytest

from core.engines import shared_compile
from core.engines.compiler.cache import CompilingFailed
from core.engines.shared_compile import CompileLock, compile_or_join
from core.players.precompiler import PRECOMPILE
from tests.core.engines.test_cache import TOY, had_to_compile, start_toy
from tests.games import eventually
from tools.terminal import is_running

WORK = 10  # Seconds of processor time for a compile.
#: At low priority, beside other tests, it would take ten times as long.
AT_NORMAL_PRIORITY = """
import sys
from core.engines import precompile

precompile.lower_priority = lambda: None
precompile.main(sys.argv[1:])
"""


class Machine:
    """Has another process compile, with a share of a core, while ours waits or compiles too."""

    def __init__(self, *, is_low, share, killed_at=math.inf):
        self._lock, self._share, self._killed_at = CompileLock(TOY, is_low=is_low), share, killed_at
        self._lock.acquire()
        self.seconds, self.cached, self.our_start = 0.0, None, None

    def monotonic(self):
        return self.seconds

    def sleep(self, seconds):
        self.seconds += seconds
        if self.seconds >= self._killed_at:
            self._lock.release()
        elif self.seconds * self._share >= WORK:
            self.cached = "theirs"
            self._lock.release()
        else:
            self._lock.progress_file.write_text(str(self.seconds * self._share))

    def compile_and_cache(self, package, check_stop, progress_file):
        self.our_start = self.seconds
        while self.seconds < self.our_start + WORK:
            self.sleep(0.1)
            check_stop()
        return "ours"


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("STONEHALL_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.mark.parametrize(
    ("we_are_low", "other", "our_start", "result"),
    [
        pytest.param(False, {"is_low": True, "share": 0.9}, None, "theirs", id="idle machine"),
        pytest.param(False, {"is_low": True, "share": 0.02}, 2, "ours", id="starved"),
        pytest.param(False, {"is_low": True, "share": 0.7}, 6.7, "theirs", id="slow, but ahead"),
        pytest.param(False, {"is_low": False, "share": 0.3}, None, "theirs", id="our equal"),
        pytest.param(True, {"is_low": True, "share": 0.3}, None, "theirs", id="both are low"),
        pytest.param(False, {"is_low": False, "share": 0}, 3, "ours", id="stopped"),
        pytest.param(False, {"is_low": True, "share": 1, "killed_at": 4}, 4, "ours", id="killed"),
    ],
)
def test_a_compile_is_joined_unless_it_is_too_slow(
    monkeypatch, cache, we_are_low, other, our_start, result
):
    machine = Machine(**other)
    monkeypatch.setattr(shared_compile, "time", machine)
    monkeypatch.setattr(shared_compile, "has_low_priority", lambda: we_are_low)
    monkeypatch.setattr(shared_compile, "load_cached", lambda package: machine.cached)
    monkeypatch.setattr(shared_compile, "compile_and_cache", machine.compile_and_cache)
    assert compile_or_join(TOY) == result
    assert machine.our_start == pytest.approx(our_start, abs=0.2)


def test_a_compile_that_fails_frees_the_lock():
    with pytest.raises(CompilingFailed, match="No module named"):
        compile_or_join("core.nothing")
    locks = [CompileLock("core.nothing", is_low=is_low) for is_low in (False, True)]
    assert not any(lock.is_held_elsewhere() for lock in locks)


def precompile(package, *launcher):
    command = [*launcher, sys.executable, "-c", AT_NORMAL_PRIORITY, package]
    return subprocess.Popen(command, stdin=subprocess.PIPE)


def test_precompiling_fills_the_cache_once_and_leaves_nothing_else(cache):
    written = []
    for _ in range(2):
        with precompile(TOY) as process:
            assert process.wait() == 0
        (file,) = cache.iterdir()
        written.append(file.stat().st_mtime_ns)
    assert written[0] == written[1]
    assert not had_to_compile(start_toy(cache))


@pytest.mark.posix
async def test_precompiling_is_at_low_priority_shows_progress_and_ends_with_its_input():
    package = "core.engines.reversi.kernels"
    lock = CompileLock(package, is_low=True)
    with psutil.Popen([*PRECOMPILE, package], stdin=subprocess.PIPE) as process:
        await eventually(lock.progress, seconds=120)  # It gives way to the other tests.
        (compiler,) = process.children()
        assert compiler.nice() >= 10 and lock.is_held_elsewhere()
    await eventually(lambda: not is_running(compiler))
    assert not lock.is_held_elsewhere()


@pytest.mark.skipif(sys.platform != "linux", reason="needs setpriv")
def test_nothing_is_precompiled_for_a_cache_that_cannot_keep_it(cache):
    cache.mkdir(mode=0o555)
    as_a_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    with precompile("core.nothing", *as_a_user) as process:
        assert process.wait() == 0  # A compile of this package would fail.
