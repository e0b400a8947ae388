"""Which connections are let in. asyncssh refuses any forwarding that they do not allow."""

import asyncio
import logging
from dataclasses import dataclass, field

from asyncssh import DISC_BY_APPLICATION, SSHKey, SSHServer, SSHServerConnection

from core.errors import StonehallError
from core.hall.hall import Hall
from tui import wording
from tui.host.keys import AuthorizedKeys, guest_id
from tui.host.session import SshSession

_LINGER_SECONDS = 5  # For one who has been turned away or has gone, to hear why and hang up.
log = logging.getLogger(__name__)


@dataclass
class ConnectionGate:
    hall: Hall
    authorized_keys: AuthorizedKeys
    connections: set["SshConnection"] = field(default_factory=set)

    def refusal_for(self, address: str) -> str:
        rules = self.hall.rules
        if len(self.connections) >= rules.connections:
            return f"The hall is full: it takes {wording.count(rules.connections, 'connection')}."
        if sum(it.address == address for it in self.connections) >= rules.per_address:
            most = wording.count(rules.per_address, "connection")
            return f"This host takes {most} from one address."
        return ""

    def check_connections(self) -> None:
        self.authorized_keys.reload()
        for connection in self.connections:
            connection.check()


class SshConnection(SSHServer):
    """One connection. It counts against the limits until it and its app have both ended."""

    def __init__(self, gate: ConnectionGate) -> None:
        self._gate, self._hall = gate, gate.hall
        self._offered: SSHKey | None = None
        self._key: SSHKey | None = None
        self._unlisted: list[str] = []
        self._is_lost = self._has_had_session = False
        self.has_running_session = False
        self.session: SshSession | None = None

    @property
    def guest(self) -> str:
        return guest_id(self._key) if self._key else ""

    def connection_made(self, conn: SSHServerConnection) -> None:
        self._connection, self.address = conn, (conn.get_extra_info("peername") or ["?"])[0]
        self._refusal, login_time = (
            self._gate.refusal_for(self.address),
            self._hall.rules.login_time,
        )
        if not self._refusal:
            self._gate.connections.add(self)
        self._deadline = asyncio.get_running_loop().call_later(
            min(_LINGER_SECONDS, login_time) if self._refusal else login_time,
            self.refuse,
            self._refusal or f"Logging in took more than {wording.span(login_time)}.",
        )

    def begin_auth(self, username: str) -> bool:
        """A refusal waits until now, since ssh would not show one that came any sooner."""
        if self._refusal:
            self.refuse(self._refusal)
        self._gate.authorized_keys.reload()
        return True

    def public_key_auth_supported(self) -> bool:
        return not self._refusal

    def validate_public_key(self, username: str, key: SSHKey) -> bool:
        if admitted := self._gate.authorized_keys.admits(key, self.address):
            self._offered = key
        else:
            self._unlisted.append(key.get_fingerprint())
        return admitted

    def auth_completed(self) -> None:
        """A client may ask about any key. The one that it has signed with is the last."""
        self._key = self._offered

    def session_requested(self) -> SshSession | bool:
        if self._has_had_session:
            return False
        self._has_had_session = True
        self.session = SshSession(self._hall, self.guest, self._admit)
        return self.session

    def connection_lost(self, exc: Exception | None) -> None:
        self._is_lost = True
        self._deadline.cancel()
        if self._unlisted and not self._key:
            log.info("%s is refused: %s is not listed", self.address, ", ".join(self._unlisted[:6]))
        if not self.has_running_session:
            self._gate.connections.discard(self)
            if self.session and self.session.end_reason and not self._refusal:
                log.info("%s is refused: %s", self.address, self.session.end_reason)

    def check(self) -> None:
        if self.session and self._key:
            self.session.check_idle()
            if self._gate.authorized_keys.has_revoked(self._key, self.address):
                self.session.end("The host has taken your key off the list.")

    def refuse(self, reason: str) -> None:
        self._refusal = reason
        log.info("%s is refused: %s", self.address, reason)
        self._connection.disconnect(DISC_BY_APPLICATION, reason)

    def _admit(self) -> bool:
        assert self._key and self.session and self.session.task
        most, guest, register = self._hall.rules.per_key, self.guest, self._hall.register
        if (
            sum(it.has_running_session and it.guest == guest for it in self._gate.connections)
            >= most
        ):
            raise StonehallError(
                f"This host takes {wording.count(most, 'connection')} for one key."
            )
        is_new = register.admit(guest, self._connection.get_extra_info("username"))
        self._deadline.cancel()
        self.has_running_session = True
        self.session.task.add_done_callback(self._on_session_end)
        fingerprint = self._key.get_fingerprint()
        log.info("%s comes in from %s with %s", register.name_of(guest), self.address, fingerprint)
        return is_new

    def _on_session_end(self, _: object) -> None:
        assert self.session
        why, self.session = self.session.end_reason, None
        log.info("%s goes%s", self._hall.register.name_of(self.guest), why and f": {why}")
        self.has_running_session = False
        if self._is_lost:
            self._gate.connections.discard(self)
        else:
            loop = asyncio.get_running_loop()
            self._deadline = loop.call_later(_LINGER_SECONDS, self._connection.abort)
