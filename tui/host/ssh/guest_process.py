"""One guest's app, as a process on a pseudo-terminal of its own."""

import asyncio
import os
import socket
import termios
from contextlib import ExitStack

from core.hall.link import Link
from tui.host.fork_server.client import ForkClient, ForkedProcess
from tui.host.fork_server.request import ForkRequest

_MOST_UNREAD = 2**20  # Bytes of input, for an app that has stalled.
_LFLAG = 3  # The index of the local modes among a terminal's attributes.


class GuestProcess:
    """The server's handle on the app: its terminal, and its link to the hall."""

    def __init__(self, process: ForkedProcess, terminal: int, link: Link) -> None:
        self.forked, self._terminal, self.link = process, terminal, link
        self._loop, self._unread = asyncio.get_running_loop(), bytearray()

    @classmethod
    async def start(
        cls, fork_client: ForkClient, request: ForkRequest, size: tuple[int, int]
    ) -> "GuestProcess":
        """Start the app in a window of this size. Raises `OSError`."""
        with ExitStack() as child_ends, ExitStack() as on_failure:
            terminal, child_terminal = os.openpty()
            on_failure.callback(os.close, terminal)
            child_ends.callback(os.close, child_terminal)
            own_socket, child_socket = socket.socketpair()
            on_failure.enter_context(own_socket)
            child_ends.enter_context(child_socket)
            modes = termios.tcgetattr(child_terminal)
            modes[_LFLAG] &= ~termios.ISIG  # No key may stop an app that is still starting.
            termios.tcsetattr(child_terminal, termios.TCSANOW, modes)
            termios.tcsetwinsize(terminal, size[::-1])
            os.set_blocking(terminal, False)
            process = await fork_client.fork(request, [child_terminal] * 3, child_socket)
            started = cls(process, terminal, await Link.over(own_socket))
            on_failure.pop_all()
            return started

    async def read(self) -> bytes:
        """Return the app's next output, or nothing once it has ended."""
        while True:
            ready = asyncio.Event()
            self._loop.add_reader(self._terminal, ready.set)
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
        """Queue input for the app, and send as much of the queue as it takes now."""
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

    def close(self) -> None:
        self._loop.remove_writer(self._terminal)
        os.close(self._terminal)
        self.link.close()
