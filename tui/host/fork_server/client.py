"""The hall's server's handles on the fork server, and on the processes that it forks."""

import asyncio
import errno
import logging
import os
import signal
import socket
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress

import psutil

from core.files.processes import command_for
from tui.host.fork_server.request import ForkRequest

_ANSWER_SECONDS = 60.0  # For the fork server, which may have to load the app first.
_HANG_UP_SECONDS = 1.0  # From SIGHUP to SIGKILL.
_POLL_SECONDS = 0.05
log = logging.getLogger(__name__)


class ForkedProcess:
    """A child of the fork server. It goes on if the fork server dies."""

    def __init__(
        self, pid: int, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        self._reader, self._writer = reader, writer
        self._process: psutil.Process | None = None  # It notices when its id is used again.
        with suppress(psutil.NoSuchProcess):
            self._process = psutil.Process(pid)

    async def end(self, grace_seconds: float) -> int | None:
        """Wait so long for the process to end, then hang up, then kill it.

        Return its status, or None if the fork server is no longer there to tell it.
        """
        waiting = asyncio.create_task(self._wait())
        steps = ((grace_seconds, signal.SIGHUP), (_HANG_UP_SECONDS, signal.SIGKILL))
        for seconds, next_signal in steps:
            await asyncio.wait([waiting], timeout=seconds)
            if self._process and not waiting.done():
                with suppress(psutil.NoSuchProcess):
                    self._process.send_signal(next_signal)
        try:
            return await asyncio.wait_for(waiting, _ANSWER_SECONDS)
        except TimeoutError:
            return None
        finally:
            self._writer.close()

    async def _wait(self) -> int | None:
        status = await _read_number(self._reader)
        while status is None and self._is_running():
            await asyncio.sleep(_POLL_SECONDS)
        return status

    def _is_running(self) -> bool:
        with suppress(psutil.NoSuchProcess):
            if self._process and self._process.is_running():
                return bool(self._process.status() != psutil.STATUS_ZOMBIE)
        return False


class ForkClient:
    """Starts guests' apps, through a fork server that has this environment."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        self._environment = environment
        self._server: subprocess.Popen[bytes] | None = None
        self._control: socket.socket | None = None
        self._one_at_a_time = asyncio.Lock()

    def start_server(self) -> None:
        """Start the fork server ahead of the first guest. If that fails, `fork` tries again."""
        with suppress(OSError):
            self._connect()

    async def fork(
        self, request: ForkRequest, streams: Sequence[int], link: socket.socket
    ) -> ForkedProcess:
        """Start an app with this standard input, output and error. Raises `OSError`.

        A fork server that has died or hangs is replaced.
        """
        descriptors = [link.fileno(), *streams]
        async with self._one_at_a_time:
            try:
                return await self._ask(request, descriptors)
            except (ConnectionError, TimeoutError):
                log.warning("The fork server does not answer, and is started again.")
                self.close()
                return await self._ask(request, descriptors)

    def close(self) -> None:
        """End the fork server. Its children go on."""
        if self._server and self._control:
            self._control.close()
            self._server.kill()
            self._server.wait()
        self._server = self._control = None

    def _connect(self) -> socket.socket:
        """Return the control socket, and start the fork server if there is none."""
        if not self._control:
            control, servers_end = socket.socketpair()
            with servers_end, ExitStack() as on_failure:
                on_failure.enter_context(control)
                self._server = subprocess.Popen(
                    command_for("tui.host.fork_server"),
                    stdin=servers_end.fileno(),
                    stdout=subprocess.DEVNULL,
                    cwd="/",
                    env=self._environment,
                    start_new_session=True,
                    umask=0o022,  # For the bytecode that it may write beside the source.
                )
                on_failure.pop_all()
            self._control = control
        return self._control

    async def _ask(self, request: ForkRequest, descriptors: list[int]) -> ForkedProcess:
        own_end, servers_end = socket.socketpair()
        with ExitStack() as on_failure:
            with servers_end:
                reader, writer = await asyncio.open_connection(sock=own_end)
                on_failure.callback(writer.close)
                socket.send_fds(self._connect(), [b"."], [servers_end.fileno(), *descriptors])
            pid = await asyncio.wait_for(_read_number(reader), _ANSWER_SECONDS)
            if pid is None:
                raise ConnectionResetError(errno.ECONNRESET, os.strerror(errno.ECONNRESET))
            if pid < 0:
                raise OSError(-pid, os.strerror(-pid))
            on_failure.pop_all()
        process = ForkedProcess(pid, reader, writer)
        writer.write(request.write())
        return process


async def _read_number(reader: asyncio.StreamReader) -> int | None:
    """Return the fork server's next answer, or None if it has closed the socket."""
    with suppress(ConnectionError):
        line = await reader.readline()
        if line:
            return int(line)
    return None
