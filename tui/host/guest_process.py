"""One guest's app, as a process on a pseudo-terminal of its own."""

import asyncio
import os
import signal
import socket
import termios
from asyncio.subprocess import Process
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from core.files.processes import command_for
from core.hall.house_rules import HouseRules
from core.hall.link import Link

_MOST_UNREAD = 2**20  # Bytes of input, for an app that has stalled.
_LOCAL_MODES = 3  # Its place among a terminal's attributes.


class GuestProcess:
    def __init__(self, process: Process, terminal: int, link: Link) -> None:
        self._process, self._terminal, self.link = process, terminal, link
        self._loop, self._unread = asyncio.get_running_loop(), bytearray()

    @classmethod
    async def start(
        cls, home: Path, environment: Mapping[str, str], size: tuple[int, int], rules: HouseRules
    ) -> "GuestProcess":
        """Raises `OSError`."""
        with ExitStack() as theirs, ExitStack() as on_failure:
            terminal, far_side = os.openpty()
            on_failure.callback(os.close, terminal)
            theirs.callback(os.close, far_side)
            near, far = socket.socketpair()
            on_failure.enter_context(near)
            theirs.enter_context(far)
            modes = termios.tcgetattr(far_side)
            modes[_LOCAL_MODES] &= ~termios.ISIG  # No key may stop an app that is still starting.
            termios.tcsetattr(far_side, termios.TCSANOW, modes)
            termios.tcsetwinsize(terminal, size[::-1])
            os.set_blocking(terminal, False)
            process = await asyncio.create_subprocess_exec(
                *command_for("tui.host.guest"),
                *map(str, (far.fileno(), rules.disk, rules.columns, rules.rows)),
                stdin=far_side,
                stdout=far_side,
                stderr=far_side,
                pass_fds=[far.fileno()],
                cwd=home,
                env=environment,
                start_new_session=True,
            )
            child = cls(process, terminal, await Link.over(near))
            on_failure.pop_all()
            return child

    async def read(self) -> bytes:
        """Empty once the app has ended."""
        while True:
            self._loop.add_reader(self._terminal, (ready := asyncio.Event()).set)
            try:
                await ready.wait()
                return os.read(self._terminal, 2**16)
            except BlockingIOError:
                continue
            except OSError:
                return b""
            finally:
                self._loop.remove_reader(self._terminal)

    def write(self, keys: bytes = b"") -> None:
        self._unread += keys[: max(_MOST_UNREAD - len(self._unread), 0)]
        try:
            del self._unread[: os.write(self._terminal, self._unread)]
        except BlockingIOError:
            pass
        except OSError:
            self._unread.clear()
        if self._unread:
            self._loop.add_writer(self._terminal, self.write)
        else:
            self._loop.remove_writer(self._terminal)

    def resize(self, size: tuple[int, int]) -> None:
        termios.tcsetwinsize(self._terminal, size[::-1])

    async def end(self, patience: float) -> int:
        """It has so long to end by itself, and is then told to, and then made to."""
        for seconds, number in ((patience, signal.SIGHUP), (1.0, signal.SIGKILL)):
            with suppress(TimeoutError):
                return await asyncio.wait_for(self._process.wait(), seconds)
            with suppress(ProcessLookupError):
                os.kill(self._process.pid, number)
        return await self._process.wait()

    def close(self) -> None:
        self._loop.remove_writer(self._terminal)
        os.close(self._terminal)
        self.link.close()
