"""One SSH session: the app, and nothing else that a session could ask for."""

import asyncio
import select
from collections.abc import Callable

from asyncssh import SSHServerChannel, SSHServerSession

from core.errors import Reason
from core.hall.club.login import Admitted
from core.hall.hall import Hall
from core.table.notices import WindowCropped
from tui.host.environment import encoding_for, environment_for
from tui.host.fork_server.client import ForkClient
from tui.host.fork_server.request import ForkRequest
from tui.host.reasons import EndReason
from tui.host.session import Session
from tui.host.ssh.guest_process import GuestProcess
from tui.terminal.exits import RESET_TERMINAL
from tui.terminal.window_title import RESTORE_TITLE, SAVE_TITLE

_RESIZE_BYTES = 100  # What a resize counts as, against the input rate.


class SshSession(Session, SSHServerSession[bytes]):
    """Carries bytes between a guest's app and the SSH channel."""

    def __init__(
        self, hall: Hall, fork_client: ForkClient, key: str, admit: Callable[[], Admitted]
    ) -> None:
        super().__init__(hall, fork_client, key, admit)
        self._process: GuestProcess | None = None
        self._typed_ahead = bytearray()
        self._may_write = asyncio.Event()
        self._may_write.set()
        self._is_cropped = False

    def connection_made(self, chan: SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """Accept the request, but only so that the refusal can give its reason."""
        self.end(EndReason.NO_COMMANDS())
        return True

    def session_started(self) -> None:
        if self._channel.get_terminal_type() is None:
            self.end(EndReason.NEEDS_TERMINAL())
        self.task = asyncio.create_task(self._run())

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if not self.accepts_input(len(data)):
            return
        if self._process:
            self.note_activity()
            self._process.write(data)
        else:
            self._typed_ahead += data

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self.accepts_input(_RESIZE_BYTES):
            self._fit_window()

    def eof_received(self) -> bool:
        """End the session: with no more input, as from `ssh -tt </dev/null`, nobody is there."""
        self.end()
        return True

    def pause_writing(self) -> None:
        self._may_write.clear()

    def resume_writing(self) -> None:
        self._may_write.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self.end()
        self._may_write.set()

    @property
    def _size(self) -> tuple[int, int]:
        columns, rows, *_ = self._channel.get_terminal_size()
        return min(columns or 80, self._rules.columns), min(rows or 24, self._rules.rows)

    @property
    def _environment(self) -> dict[str, str]:
        term = self._channel.get_terminal_type() or ""
        return environment_for(term, self._channel.get_environment_bytes())

    def _fit_window(self) -> None:
        if self._process and self._guest_connection:
            self._process.resize(self._size)
            columns, rows, *_ = self._channel.get_terminal_size()
            is_cropped = columns > self._rules.columns or rows > self._rules.rows
            if is_cropped and not self._is_cropped:
                self._guest_connection.notify(WindowCropped(self._rules.columns, self._rules.rows))
            self._is_cropped = is_cropped

    async def _run(self) -> None:
        if not (self.end_reason or self._channel.is_closing()):
            await self._visit(self._environment)
        if not self._channel.is_closing():
            if self.end_reason:
                self._tell(self.end_reason)
            self._channel.exit(1 if self.end_reason else 0)

    def _tell(self, reason: Reason) -> None:
        """Write a line to the guest, in their language and their terminal's encoding."""
        text = self._in_guests_words(reason, self._environment)
        line_end = "\n" if self._channel.get_terminal_type() is None else "\r\n"
        encoding = encoding_for(self._environment)
        self._channel.write_stderr(f"stonehall: {text}{line_end}".encode(encoding, "replace"))

    async def _run_app(self, request: ForkRequest, is_new: bool) -> None:
        self._process = process = await GuestProcess.start(self._fork_client, request, self._size)
        process.write(bytes(self._typed_ahead))
        self._write_sequence(SAVE_TITLE)
        forward_output = self._forward_output(process)
        status = await self._serve_app(process.forked, process.link, is_new, forward_output)
        self._process = None
        process.close()
        if status != 0:
            self._write_sequence(RESET_TERMINAL)
        self._write_sequence(RESTORE_TITLE)

    def _write_sequence(self, sequence: str) -> None:
        if self._channel.get_terminal_type() != "dumb" and not self._channel.is_closing():
            self._channel.write(sequence.encode())

    async def _forward_output(self, process: GuestProcess) -> None:
        """Send the app's output no faster than the client reads, so only that app has to wait."""
        self._fit_window()  # Only now, since it may add to the hall's welcome.
        writable = select.poll()
        writable.register(self._channel.get_extra_info("socket").fileno(), select.POLLOUT)
        while data := await process.read():
            await self._may_write.wait()
            # The socket is asked too, since a client may announce an endless window.
            while not (writable.poll(0) or self._channel.is_closing()):
                await asyncio.sleep(0.1)
            if not self._channel.is_closing():
                self._channel.write(data)
