"""One guest's visit, from the start of their app to its end."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine, Mapping
from pathlib import Path

from core.errors import Reason, StonehallError, reason_of
from core.files.reasons import os_reason
from core.hall.club.login import Admitted
from core.hall.guest_connection import GuestConnection
from core.hall.hall import Hall
from core.hall.link import Link
from core.hall.rate_limit import RateLimit
from core.storage.settings.file import load_settings
from core.table.notices import IdleWarning
from tui.host.environment import encoding_for
from tui.host.fork_server.client import ForkClient, ForkedProcess
from tui.host.fork_server.request import ForkRequest
from tui.host.reasons import EndReason, idle_too_long
from tui.i18n import in_language
from tui.language import SETTING, choose_language
from tui.wording.errors import word_reason

_BURST_SECONDS = 10
_IDLE_WARNING_SECONDS = 60
_GRACE_SECONDS = 2.0  # For an app to end, and for its last output to get through.
log = logging.getLogger(__name__)


class Session:
    """A subclass starts the app, and carries its input and output.

    `key` is the id of the key that has logged in. `admit` raises `StonehallError`.
    """

    def __init__(
        self, hall: Hall, fork_client: ForkClient, key: str, admit: Callable[[], Admitted]
    ) -> None:
        self._fork_client = fork_client
        self._hall, self._rules, self._key, self._admit = hall, hall.rules, key, admit
        self._guest = key  # Until they are admitted: for the language of a refusal.
        self._guest_connection: GuestConnection | None = None
        rate = self._rules.input_rate
        self._input_limit = RateLimit(rate, burst=rate * _BURST_SECONDS)
        self._is_over = asyncio.Event()
        self._was_warned = False
        #: Why the host has ended it, for the guest and the log.
        self.end_reason: Reason | None = None
        self.task: asyncio.Task[None] | None = None

    def end(self, reason: Reason | None = None) -> None:
        """End the session. If that is asked for twice, the first reason is given."""
        self.end_reason = self.end_reason or reason
        self._is_over.set()

    def check_idle(self) -> None:
        """Warn a guest who has long done nothing, and then end the session."""
        connection = self._guest_connection
        if connection is None:
            return
        if self._hall.waits_for_a_move(connection):
            self.note_activity()
        seconds_left = connection.active_at + self._rules.idle_time - time.monotonic()
        is_near = seconds_left <= min(_IDLE_WARNING_SECONDS, self._rules.idle_time / 2)
        if seconds_left <= 0:
            self.end(idle_too_long(self._rules.idle_time))
        elif is_near and not self._was_warned:
            connection.notify(IdleWarning(round(seconds_left)))
        self._was_warned = is_near

    def note_activity(self) -> None:
        if self._guest_connection:
            self._guest_connection.active_at = time.monotonic()

    def accepts_input(self, count: int) -> bool:
        """Count bytes against the input rate, and return whether the session goes on."""
        if not self._input_limit.spend(count):
            self.end(EndReason.TOO_MUCH_INPUT(count=self._rules.input_rate))
        return not self._is_over.is_set()

    async def _run_app(self, request: ForkRequest, is_new: bool) -> None:
        """Start the guest's app, and have `_serve_app` run it. Raises `OSError`."""
        raise NotImplementedError

    def _ask_app_to_end(self) -> bool:
        """Have the app end without a signal, if there is a way. Return whether there is."""
        return False

    async def _visit(self, environment: dict[str, str]) -> None:
        """Admit the guest and run their app. What goes wrong becomes the `end_reason`."""
        try:
            self._guest, is_new, _ = self._admit()
            if not self._is_over.is_set():
                self._home.mkdir(exist_ok=True)
                rules, home = self._rules, str(self._home.absolute())
                request = ForkRequest(home, environment, rules.disk, rules.columns, rules.rows)
                await self._run_app(request, is_new)
        except StonehallError as error:
            self.end(reason_of(error))
        except OSError as error:
            self.end(EndReason.APP_DID_NOT_START(cause=os_reason(error)))

    async def _serve_app(
        self,
        process: ForkedProcess,
        link: Link,
        is_new: bool,
        forward_output: Coroutine[None, None, None],
    ) -> int | None:
        """Join the app to the hall until it or the session ends. Return the app's status."""
        self._guest_connection = GuestConnection(self._guest, link, self._key)
        receiving = asyncio.create_task(self._hall.receive(self._guest_connection, is_new))
        receiving.add_done_callback(lambda _: self.end())
        forwarding = asyncio.create_task(forward_output)

        await self._is_over.wait()

        ends_by_itself = receiving.done()
        receiving.cancel()
        is_ending = ends_by_itself or self._ask_app_to_end()
        status = await process.end(_GRACE_SECONDS if is_ending else 0)
        await asyncio.wait([forwarding], timeout=_GRACE_SECONDS)
        forwarding.cancel()
        for result in await asyncio.gather(receiving, forwarding, return_exceptions=True):
            if isinstance(result, Exception):
                log.error("A guest's visit has failed.", exc_info=result)
        if status and ends_by_itself:
            self.end(EndReason.APP_CRASHED())
            logs = self._home / "logs"
            log.warning("An app ended with status %d. Any report is in %s.", status, logs)
        return status

    def _in_guests_words(self, reason: Reason, environment: Mapping[str, str]) -> str:
        """Return a reason's text in the guest's language."""
        choice = load_settings(self._hall.register.folders_of(self._guest).settings).word(SETTING)
        with in_language(choose_language(choice, environment, encoding_for(environment))):
            return word_reason(reason)

    @property
    def _home(self) -> Path:
        return self._hall.register.folders_of(self._guest).data
