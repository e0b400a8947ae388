"""One browser's visit to a hall. Its app runs on sockets, in place of a pseudo-terminal."""

import asyncio
import logging
import socket
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress

from core.errors import StonehallError
from core.hall.club.accounts import PublicKey
from core.hall.club.login import Admitted
from core.hall.club.reasons import ClubRefusal
from core.hall.database import ClubFileError
from core.hall.link import Link
from tui.host.environment import host_environment
from tui.host.fork_server.request import ForkRequest
from tui.host.gate import Connection, ConnectionGate
from tui.host.reasons import EndReason
from tui.host.session import Session
from tui.web.page_request import PageRequest
from tui.web.relay import Relay

_MOST_ERROR_BYTES = 2**16
log = logging.getLogger(__name__)


class WebConnection(Connection):
    """A hall's `Visit`: one WebSocket, as the gate counts it."""

    REMOVAL = ClubRefusal.BROWSER_REMOVED

    def __init__(
        self, gate: ConnectionGate, address: str, key: PublicKey, page: PageRequest, relay: Relay
    ) -> None:
        super().__init__(gate, address)
        self._key = key
        self._session = WebSession(gate, key.id, self._admit, page, relay)
        self.session = self._session  # This one is None again once the session has ended.

    async def run(self) -> None:
        self._session.task = asyncio.create_task(self._session.run())
        try:
            await self._session.task
        finally:
            self._gate.connections.discard(self)
        if self.has_running_session:
            self.note_session_end()
        else:
            log.info("%s is refused: %s", self.address, self._session.end_reason)

    def end(self) -> None:
        self._session.end()

    def _admit(self) -> Admitted:
        refusal = self._gate.refusal_for(self.address)
        if refusal:
            raise StonehallError(refusal)
        self._gate.connections.add(self)
        login = self._gate.begin_login("", self.address)
        try:
            is_member = login.is_member(self._key)
        except ClubFileError:
            raise StonehallError(ClubRefusal.OUT_OF_ORDER()) from None
        if not is_member:  # It has been removed since the request came.
            raise StonehallError(self.REMOVAL())
        return self.admit(login, self._key)


class WebSession(Session):
    def __init__(
        self,
        gate: ConnectionGate,
        key: str,
        admit: Callable[[], Admitted],
        page: PageRequest,
        relay: Relay,
    ) -> None:
        super().__init__(gate.hall, gate.fork_client, key, admit)
        self._environment, self._relay = host_environment() | page.environment, relay
        #: What the app has written to standard error, such as a game that the disk would not take.
        self._errors = ""
        self._has_quit = False

    async def run(self) -> None:
        await self._visit(self._environment)
        reason = self.end_reason
        if reason or self._has_quit:
            text = self._in_guests_words(reason, self._environment) if reason else ""
            is_closed = reason is not None and reason.code is EndReason.HALL_CLOSED
            should_return = is_closed and not self._errors  # Those have to be read first.
            text = f"{text}\n{self._errors}".strip()
            await self._relay.say_goodbye(text, should_return=should_return)

    def _ask_app_to_end(self) -> bool:
        self._relay.hang_up()
        return True

    async def _run_app(self, request: ForkRequest, is_new: bool) -> None:
        with ExitStack() as own_ends:
            with ExitStack() as child_ends:
                screen, apps_screen = _socket_pair(own_ends, child_ends)
                errors, apps_errors = _socket_pair(own_ends, child_ends)
                hall, apps_hall = _socket_pair(own_ends, child_ends)
                streams = [end.fileno() for end in (apps_screen, apps_screen, apps_errors)]
                process = await self._fork_client.fork(request, streams, apps_hall)
            link = own_ends.enter_context(closing(await Link.over(hall)))
            from_app, to_app = await asyncio.open_connection(sock=screen)
            own_ends.callback(to_app.transport.abort)
            self._relay.attach(from_app, to_app)
            reading = asyncio.create_task(self._relay.forward_input(self))
            reading.add_done_callback(lambda _: self.end())
            status = await self._serve_app(process, link, is_new, self._relay.forward_output())
            self._has_quit = status == 0 and not self._relay.has_hung_up
            reading.cancel()
            await asyncio.wait([reading])
            with suppress(OSError):
                written = errors.recv(_MOST_ERROR_BYTES, socket.MSG_DONTWAIT)
                self._errors = written.decode(errors="replace")


def _socket_pair(own_ends: ExitStack, child_ends: ExitStack) -> tuple[socket.socket, socket.socket]:
    own, childs = socket.socketpair()
    return own_ends.enter_context(own), child_ends.enter_context(childs)
