"""One SSH session: the app, and nothing else that a session could ask for."""

import asyncio
import logging
import select
import time
from collections.abc import Callable

from asyncssh import SSHServerChannel, SSHServerSession

from core.errors import StonehallError
from core.files.folders import cause
from core.hall.guest_connection import GuestConnection
from core.hall.hall import Hall
from tui import wording
from tui.host.environment import environment_for
from tui.host.guest_process import GuestProcess
from tui.terminal.exits import UNDO_MODES

_BURST_SECONDS = 10
_RESIZE_BYTES = 100  # What a resize counts as, against the input rate.
_IDLE_WARNING = 60  # Seconds.
_PATIENCE = 2.0  # Seconds, for an app to end and for its last words to get through.
_KEPT = "Your games are kept."
log = logging.getLogger(__name__)


class SshSession(SSHServerSession[bytes]):
    def __init__(self, hall: Hall, guest: str, admit: Callable[[], bool]) -> None:
        """`admit` says whether it is a first visit, or raises `StonehallError`."""
        self._hall, self._rules, self._guest, self._admit = hall, hall.rules, guest, admit
        self._process: GuestProcess | None = None
        self._guest_connection: GuestConnection | None = None
        self._typed_ahead = bytearray()
        self._allowance, self._counted_at = 0.0, -float(_BURST_SECONDS)
        self._may_write, self._is_over = asyncio.Event(), asyncio.Event()
        self._may_write.set()
        self._is_cropped = self._was_warned = False
        #: Why the host has ended it, for the guest and the log.
        self.end_reason = ""
        self.task: asyncio.Task[None] | None = None

    def connection_made(self, chan: SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """Accepted only so that the refusal can give its reason."""
        self.end("This is a games hall, and runs no command. Connect without one.")
        return True

    def session_started(self) -> None:
        if self._channel.get_terminal_type() is None:
            self.end("Playing needs a terminal. Connect from one, or give ssh its -t.")
        self.task = asyncio.create_task(self._run())

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if not self._is_within_rate(len(data)):
            return
        if self._process and self._guest_connection:
            self._guest_connection.active_at = time.monotonic()
            self._process.write(data)
        else:
            self._typed_ahead += data

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._is_within_rate(_RESIZE_BYTES):
            self._fit_window()

    def eof_received(self) -> bool:
        """With nothing more to come, as from `ssh -tt </dev/null`, nobody is there."""
        self._is_over.set()
        return True

    def pause_writing(self) -> None:
        self._may_write.clear()

    def resume_writing(self) -> None:
        self._may_write.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self._is_over.set()
        self._may_write.set()

    def end(self, end_reason: str) -> None:
        self.end_reason = self.end_reason or end_reason
        self._is_over.set()

    def check_idle(self) -> None:
        if guest_connection := self._guest_connection:
            if self._hall.waits_for_a_move(guest_connection):
                guest_connection.active_at = time.monotonic()
            left = guest_connection.active_at + self._rules.idle_time - time.monotonic()
            is_near = left <= min(_IDLE_WARNING, self._rules.idle_time / 2)
            if left <= 0:
                self.end(f"You were idle for {wording.span(self._rules.idle_time)}. {_KEPT}")
            elif is_near and not self._was_warned:
                guest_connection.tell(
                    f"Press a key, or this visit ends in {wording.span(round(left))}."
                )
            self._was_warned = is_near

    def _is_within_rate(self, count: int) -> bool:
        rate, now = self._rules.input_rate, time.monotonic()
        earned = self._allowance + rate * (now - self._counted_at)
        self._allowance, self._counted_at = min(earned, rate * _BURST_SECONDS) - count, now
        if self._allowance < 0:
            self.end(f"Too much input: this host takes {rate:,} bytes a second. {_KEPT}")
        return not self._is_over.is_set()

    @property
    def _size(self) -> tuple[int, int]:
        columns, rows, *_ = self._channel.get_terminal_size()
        return min(columns or 80, self._rules.columns), min(rows or 24, self._rules.rows)

    def _fit_window(self) -> None:
        if self._process and self._guest_connection:
            self._process.resize(self._size)
            (columns, rows, *_), rules = self._channel.get_terminal_size(), self._rules
            is_cropped = columns > rules.columns or rows > rules.rows
            if is_cropped and not self._is_cropped:
                self._guest_connection.tell(
                    f"This host uses at most {rules.columns}x{rules.rows} of a window."
                )
            self._is_cropped = is_cropped

    async def _run(self) -> None:
        try:
            is_new = not (self.end_reason or self._channel.is_closing()) and self._admit()
            if not self._is_over.is_set():
                await self._visit(is_new)
        except StonehallError as error:
            self.end(str(error))
        except OSError as error:
            self.end(f"The host could not start the game: {cause(error)}.")
        if not self._channel.is_closing():
            if self.end_reason:
                line_end = "\n" if self._channel.get_terminal_type() is None else "\r\n"
                self._channel.write_stderr(f"stonehall: {self.end_reason}{line_end}".encode())
            self._channel.exit(bool(self.end_reason))

    async def _visit(self, is_new: bool) -> None:
        channel, home = self._channel, self._hall.register.folders_of(self._guest).data
        home.mkdir(exist_ok=True)
        term = channel.get_terminal_type() or ""
        environment = environment_for(term, channel.get_environment_bytes())
        process = await GuestProcess.start(home, environment, self._size, self._rules)
        guest_connection = GuestConnection(self._guest, process.link)
        self._process, self._guest_connection = process, guest_connection
        process.write(bytes(self._typed_ahead))
        in_hall = asyncio.create_task(self._hall.receive(guest_connection, is_new))
        in_hall.add_done_callback(lambda _: self._is_over.set())
        output = asyncio.create_task(self._pass_output_on(process))
        asyncio.get_running_loop().call_soon(self._fit_window)  # After the hall's welcome.
        await self._is_over.wait()
        ends_by_itself, self._process = in_hall.done(), None
        in_hall.cancel()
        status = await process.end(_PATIENCE * ends_by_itself)
        await asyncio.wait([output], timeout=_PATIENCE)
        output.cancel()
        for result in await asyncio.gather(in_hall, output, return_exceptions=True):
            if isinstance(result, Exception):
                log.error("A guest's visit has failed.", exc_info=result)
        process.close()
        if status and ends_by_itself:
            self.end(f"The game has crashed. {_KEPT} Connect again to go on.")
            log.warning("An app ended with status %d. Any report is in %s.", status, home / "logs")
        if status and term != "dumb" and not channel.is_closing():
            channel.write(UNDO_MODES.encode())

    async def _pass_output_on(self, process: GuestProcess) -> None:
        """While the client does not read, neither does this, so only its own app has to wait."""
        room = select.poll()
        room.register(self._channel.get_extra_info("socket").fileno(), select.POLLOUT)
        while data := await process.read():
            await self._may_write.wait()
            while not (room.poll(0) or self._channel.is_closing()):  # Its window may be endless.
                await asyncio.sleep(0.1)
            if not self._channel.is_closing():
                self._channel.write(data)
