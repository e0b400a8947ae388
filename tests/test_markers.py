"""A test that `make quick` runs cannot compile an engine, or open a terminal, unnoticed."""

import subprocess

import pytest

from tools import terminal


def test_a_process_of_an_unmarked_test_cannot_compile_an_engine(compiler_alarm):
    command = [terminal.STONEHALL, "best", "reversi", "--strategy=master"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert "only a test that is marked `engine`" in done.stderr
    compiler_alarm.unlink()  # Or this test would fail too.


def test_an_unmarked_test_cannot_open_a_terminal(tmp_path):
    def helper():  # A test that names `Terminal` itself is marked for that.
        terminal.Terminal(["true"], tmp_path)

    with pytest.raises(pytest.fail.Exception, match="opens a pseudo-terminal"):
        helper()
