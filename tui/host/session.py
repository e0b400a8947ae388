"""One SSH session: the app, and nothing else that a session could ask for."""

import asyncio
import logging
import select
import time
from collections.abc import Callable

from asyncssh import SSHServerChannel, SSHServerSession

from core.errors import Reason, StonehallError, reason_of
from core.files.reasons import os_reason
from core.hall.club.login import Admitted
from core.hall.guest_connection import GuestConnection
from core.hall.hall import Hall
from core.hall.rate_limit import RateLimit
from core.storage.settings.file import load_settings
from core.table.notices import IdleWarning, WindowCropped
from tui.host.environment import encoding_for, environment_for
from tui.host.fork_server.client import ForkClient
from tui.host.fork_server.request import ForkRequest
from tui.host.guest_process import GuestProcess
from tui.host.reasons import EndReason, idle_too_long
from tui.i18n import in_language
from tui.language import SETTING, choose_language
from tui.terminal.exits import RESET_TERMINAL
from tui.terminal.window_title import RESTORE_TITLE, SAVE_TITLE
from tui.wording.errors import word_reason

_BURST_SECONDS = 10
_RESIZE_BYTES = 100  # What a resize counts as, against the input rate.
_IDLE_WARNING_SECONDS = 60
_GRACE_SECONDS = 2.0  # For an app to end, and for its last output to get through.
log = logging.getLogger(__name__)


class SshSession(SSHServerSession[bytes]):
    """Runs a guest's app, and carries bytes between it and the SSH channel.

    `key` is the id of the key that has logged in. `admit` raises `StonehallError`.
    """

    def __init__(
        self, hall: Hall, fork_client: ForkClient, key: str, admit: Callable[[], Admitted]
    ) -> None:
        self._fork_client = fork_client
        self._hall, self._rules, self._key, self._admit = hall, hall.rules, key, admit
        self._guest = key  # Until they are admitted: for the language of a refusal.
        self._process: GuestProcess | None = None
        self._guest_connection: GuestConnection | None = None
        self._typed_ahead = bytearray()
        rate = self._rules.input_rate
        self._input_limit = RateLimit(rate, burst=rate * _BURST_SECONDS)
        self._may_write, self._is_over = asyncio.Event(), asyncio.Event()
        self._may_write.set()
        self._is_cropped = self._was_warned = False
        #: Why the host has ended it, for the guest and the log.
        self.end_reason: Reason | None = None
        self.task: asyncio.Task[None] | None = None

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
        if not self._accepts_input(len(data)):
            return
        if self._process and self._guest_connection:
            self._guest_connection.active_at = time.monotonic()
            self._process.write(data)
        else:
            self._typed_ahead += data

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._accepts_input(_RESIZE_BYTES):
            self._fit_window()

    def eof_received(self) -> bool:
        """End the session: with no more input, as from `ssh -tt </dev/null`, nobody is there."""
        self._is_over.set()
        return True

    def pause_writing(self) -> None:
        self._may_write.clear()

    def resume_writing(self) -> None:
        self._may_write.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self._is_over.set()
        self._may_write.set()

    def end(self, reason: Reason) -> None:
        """End the session. If that is asked for twice, the first reason is given."""
        self.end_reason = self.end_reason or reason
        self._is_over.set()

    def check_idle(self) -> None:
        """Warn a guest who has long done nothing, and then end the session."""
        connection = self._guest_connection
        if connection is None:
            return
        if self._hall.waits_for_a_move(connection):
            connection.active_at = time.monotonic()
        seconds_left = connection.active_at + self._rules.idle_time - time.monotonic()
        is_near = seconds_left <= min(_IDLE_WARNING_SECONDS, self._rules.idle_time / 2)
        if seconds_left <= 0:
            self.end(idle_too_long(self._rules.idle_time))
        elif is_near and not self._was_warned:
            connection.notify(IdleWarning(round(seconds_left)))
        self._was_warned = is_near

    def _accepts_input(self, count: int) -> bool:
        """Count bytes against the input rate, and return whether the session goes on."""
        if not self._input_limit.spend(count):
            self.end(EndReason.TOO_MUCH_INPUT(count=self._rules.input_rate))
        return not self._is_over.is_set()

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
        try:
            if not (self.end_reason or self._channel.is_closing()):
                self._guest, is_new, _ = self._admit()
                if not self._is_over.is_set():
                    await self._run_app(is_new)
        except StonehallError as error:
            self.end(reason_of(error))
        except OSError as error:
            self.end(EndReason.APP_DID_NOT_START(cause=os_reason(error)))
        if not self._channel.is_closing():
            if self.end_reason:
                self._tell(self.end_reason)
            self._channel.exit(1 if self.end_reason else 0)

    def _tell(self, reason: Reason) -> None:
        """Write a line to the guest, in their language and their terminal's encoding."""
        environment = self._environment
        encoding = encoding_for(environment)
        settings = load_settings(self._hall.register.folders_of(self._guest).settings)
        with in_language(choose_language(settings.word(SETTING), environment, encoding)):
            text = word_reason(reason)
        line_end = "\n" if self._channel.get_terminal_type() is None else "\r\n"
        self._channel.write_stderr(f"stonehall: {text}{line_end}".encode(encoding, "replace"))

    async def _run_app(self, is_new: bool) -> None:
        """Start the guest's app, and serve it until it or the session ends."""
        home = self._hall.register.folders_of(self._guest).data
        home.mkdir(exist_ok=True)
        largest = (self._rules.columns, self._rules.rows)
        request = ForkRequest(str(home.absolute()), self._environment, self._rules.disk, *largest)
        process = await GuestProcess.start(self._fork_client, request, self._size)
        connection = GuestConnection(self._guest, process.link, self._key)
        self._process, self._guest_connection = process, connection
        process.write(bytes(self._typed_ahead))
        self._write_sequence(SAVE_TITLE)
        receiving = asyncio.create_task(self._hall.receive(connection, is_new))
        receiving.add_done_callback(lambda _: self._is_over.set())
        forwarding = asyncio.create_task(self._forward_output(process))
        asyncio.get_running_loop().call_soon(self._fit_window)  # After the hall's welcome.

        await self._is_over.wait()

        self._process = None
        ends_by_itself = receiving.done()
        receiving.cancel()
        status = await process.end(_GRACE_SECONDS if ends_by_itself else 0)
        await asyncio.wait([forwarding], timeout=_GRACE_SECONDS)
        forwarding.cancel()
        for result in await asyncio.gather(receiving, forwarding, return_exceptions=True):
            if isinstance(result, Exception):
                log.error("A guest's visit has failed.", exc_info=result)
        process.close()
        if status and ends_by_itself:
            self.end(EndReason.APP_CRASHED())
            log.warning("An app ended with status %d. Any report is in %s.", status, home / "logs")
        if status != 0:
            self._write_sequence(RESET_TERMINAL)
        self._write_sequence(RESTORE_TITLE)

    def _write_sequence(self, sequence: str) -> None:
        if self._channel.get_terminal_type() != "dumb" and not self._channel.is_closing():
            self._channel.write(sequence.encode())

    async def _forward_output(self, process: GuestProcess) -> None:
        """Send the app's output no faster than the client reads, so only that app has to wait."""
        writable = select.poll()
        writable.register(self._channel.get_extra_info("socket").fileno(), select.POLLOUT)
        while data := await process.read():
            await self._may_write.wait()
            # The socket is asked too, since a client may announce an endless window.
            while not (writable.poll(0) or self._channel.is_closing()):
                await asyncio.sleep(0.1)
            if not self._channel.is_closing():
                self._channel.write(data)
