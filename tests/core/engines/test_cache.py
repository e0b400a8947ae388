"""Compiling, each time in a process of its own, as users meet it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from core.engines.compiler import cache as code_cache
from core.engines.compiler.target import PROCESSOR_VARIABLE, Processor
from core.engines.reversi.engine import KERNELS
from tools.terminal import ENTER, STONEHALL, Terminal, control

TOY = "tests.core.engines.toy"
USE_THE_TOY = f"""
from core.engines.loading import load_kernels
from core.strategies.limits import Waiting
print(load_kernels({TOY!r}, Waiting(compiling=print)).entry("double", 1)(21))
"""


def start(cache, *command):
    environment = os.environ | {"STONEHALL_CACHE": str(cache), "NUMBA_DISABLE_JIT": "1"}
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=environment
    )


def start_toy(cache, *launcher):
    return start(cache, *launcher, sys.executable, "-c", USE_THE_TOY)


def had_to_compile(process):
    *notices, answer = process.communicate()[0].split()
    assert (process.returncode, answer) == (0, b"42")
    return bool(notices)


def test_a_game_compiles_only_its_own_engine_and_does_not_count_that_as_thinking(
    rows_lock, cold_cache
):
    command = [STONEHALL, "solve", "renju", "--moves", "h8 a1 i8 a3 j8 a5", "--json"]
    output, errors = start(cold_cache, *command).communicate()
    answer = json.loads(output)
    assert answer["win"] and b"Compiling the engine" in errors
    assert answer["seconds"] < 2  # Compiling takes several.
    assert [path.name.split("-")[0] for path in cold_cache.iterdir()] == [
        "core.engines.k_in_a_row.kernels"
    ]


def test_two_processes_can_replace_a_damaged_file_at_once_and_a_third_finds_it(tmp_path):
    cache = tmp_path / "cache"
    assert had_to_compile(start_toy(cache))
    (path,) = cache.iterdir()
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)
    processes = [start_toy(cache), start_toy(cache)]
    assert [had_to_compile(process) for process in processes] == [True, True]
    assert not had_to_compile(start_toy(cache))
    assert list(cache.iterdir()) == [path]


def test_a_read_only_cache_is_read_and_if_empty_done_without(tmp_path):
    as_a_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    for name, filled in (("empty", False), ("filled", True)):
        cache = tmp_path / name
        cache.mkdir()
        if filled:
            assert had_to_compile(start_toy(cache))
        cache.chmod(0o555)
        assert had_to_compile(start_toy(cache, *as_a_user)) != filled
        assert len(list(cache.iterdir())) == (1 if filled else 0)


@pytest.mark.parametrize(
    "change", ["compiler/transposition.py", "reversi/kernels/state.py", "processor"]
)
def test_a_change_to_any_source_or_to_the_processor_makes_the_cache_stale(
    engine, monkeypatch, change
):
    read_bytes = Path.read_bytes

    def read_with_the_change(path):
        content = read_bytes(path)
        return content + b"\n" if path.as_posix().endswith(change) else content

    assert code_cache.load_cached(KERNELS)
    monkeypatch.setattr(Path, "read_bytes", read_with_the_change)
    monkeypatch.setattr(code_cache, "_sources", code_cache._sources.__wrapped__)
    if change == "processor":
        monkeypatch.setattr(code_cache, "processor", lambda: Processor("i386", ""))
    assert code_cache.load_cached(KERNELS) is None


def test_what_a_killed_compiler_left_in_the_cache_is_deleted(tmp_path, monkeypatch):
    monkeypatch.setenv("STONEHALL_CACHE", str(tmp_path))
    abandoned = tmp_path / ".stonehall-999999996-0123abcd.tmp"
    abandoned.touch()
    assert code_cache.load_cached(TOY) is None
    assert not abandoned.exists()


def test_a_failure_to_compile_is_an_error_with_its_reason():
    with pytest.raises(code_cache.CompilingFailed, match="No module named"):
        code_cache.compile_and_cache("core.nothing")


@pytest.mark.parametrize("ending", ["play on", "kill"])
def test_while_it_compiles_the_screen_is_live_and_the_clock_stands(folders, cold_cache, ending):
    command = [STONEHALL, "play", "reversi", "--white", "level-2", "--clock", "3s", "--moves", "f5"]
    # test_kernels.py needs the engine for any processor, and need not compile it again.
    variables = {"STONEHALL_CACHE": str(cold_cache), PROCESSOR_VARIABLE: "generic"}
    with Terminal(command, folders.data, env=variables) as terminal:
        terminal.until("Compiling the engine")
        terminal.send(f"{control('z')}d3{ENTER}")
        terminal.until(lambda: terminal.moves == ["d3"] and "Compiling" in terminal.text)
        if ending == "kill":
            worker, compiler = terminal.process.children(recursive=True)
            terminal.process.kill()
            terminal.until_ended(worker, compiler)
            assert not list(cold_cache.glob(f"{KERNELS}*"))
        else:
            terminal.until(lambda: len(terminal.moves) == 2, seconds=120)
            terminal.until(lambda: "Compiling" not in terminal.text)
            assert [path.name.split("-")[0] for path in cold_cache.iterdir()] == [KERNELS]
