"""Inside a tmux server of the test's own."""

import shlex
import shutil
import subprocess
import tempfile

import pytest

from tests.games import saved
from tools.terminal import ENTER, LEFT, STONEHALL, UP, Terminal, control

pytestmark = pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")


@pytest.fixture
def tmux():
    with tempfile.TemporaryDirectory() as folder:  # A socket's path must be short.
        command = ["tmux", "-S", f"{folder}/socket", "-f", "/dev/null"]
        yield command
        subprocess.run([*command, "kill-server"], capture_output=True)


class Client(Terminal):
    def read(self, seconds):
        """pyte stumbles over what tmux asks of a terminal."""
        self.emulating = False
        data = super().read(seconds)
        self._stream.feed(data.replace(b"\x1b[>c", b"").replace(b"\x1b[>q", b""))
        return data


def test_keys_clicks_splitting_and_detaching_all_work(tmux, home, folders):
    play = shlex.join([STONEHALL, "play", "reversi", "--white", "human"])
    with Client([*tmux, "new-session", play], home, (80, 25)) as terminal:
        terminal.until("Black to move")
        terminal.send(f"f5{ENTER}")
        terminal.until("White to move")
        terminal.click(*terminal.square("d6"))
        terminal.until(lambda: terminal.moves == ["f5", "d6"])
        subprocess.run([*tmux, "split-window", "-d", "-h", "cat"], check=True)
        terminal.until(lambda: "Resign" in terminal.text and "Restart" not in terminal.text)
        terminal.send(f"{UP * 3}{LEFT}")
        terminal.until("Move: c3")
        terminal.send(control("b") + "d")
        terminal.until_ended()
    subprocess.run([*tmux, "kill-pane", "-a"], check=True)
    with Client([*tmux, "attach"], home, (120, 41)) as terminal:
        terminal.until(
            lambda: "Move: c3" in terminal.text and "Quit" in terminal.screen.display[39]
        )
        terminal.send(ENTER)
        terminal.until(lambda: terminal.moves == ["f5", "d6", "c3"])
        terminal.click(*terminal.square("d3"))
        terminal.until(lambda: len(terminal.moves) == 4)
        terminal.send(control("q"))
        terminal.until_ended()
    assert saved(folders) == [["f5", "d6", "c3", "d3"]]
