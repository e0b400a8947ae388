"""Which connections are let in. asyncssh refuses any forwarding that they do not allow."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, field

from asyncssh import DISC_BY_APPLICATION, SSHKey, SSHServer, SSHServerConnection, import_public_key

from core.errors import Reason, StonehallError
from core.hall.club.login import Admitted, Login
from core.hall.club.reasons import ClubRefusal
from core.hall.database import ClubFileError
from core.hall.hall import Hall
from tui.host.fork_server.client import ForkClient
from tui.host.keys import AuthorizedKeys, as_public_key, id_of_key
from tui.host.reasons import EndReason, login_timed_out
from tui.host.session import SshSession

_LINGER_SECONDS = 5  # For a client that is refused or has left, to read why and disconnect.
_MOST_KEYS_LOGGED = 6
_ADVICE_WITH_INVITATION = (
    "You are invited. If ssh now says 'Permission denied', you have no key yet:\n"
    "run ssh-keygen, press Enter at each question, and try the same line again.\n"
)
log = logging.getLogger(__name__)


@dataclass
class ConnectionGate:
    """The open connections, and the limits on their number."""

    hall: Hall
    authorized_keys: AuthorizedKeys
    fork_client: ForkClient
    connections: set["SshConnection"] = field(default_factory=set)

    def refusal_for(self, address: str) -> Reason | None:
        """Return why one more connection from this address is too many, if it is."""
        rules = self.hall.rules
        if len(self.connections) >= rules.connections:
            return EndReason.HALL_IS_FULL(count=rules.connections)
        if sum(other.address == address for other in self.connections) >= rules.per_address:
            return EndReason.TOO_MANY_FROM_ADDRESS(count=rules.per_address)
        return None

    def count_sessions_of(self, guest: str) -> int:
        return sum(other.has_running_session and other.guest == guest for other in self.connections)

    def check_connections(self) -> None:
        """End the sessions that are idle, and those of guests who may no longer be here."""
        self.authorized_keys.reload()
        running = [connection for connection in self.connections if connection.has_running_session]
        for connection in running:
            connection.check()
        if running:
            with suppress(ClubFileError):  # Games go on. The next login logs the cause.
                self._check_accounts(running)

    def _check_accounts(self, running: list["SshConnection"]) -> None:
        accounts = self.hall.club.accounts
        banned = accounts.banned()
        owners = accounts.owners_of(connection.key_id for connection in running)
        for connection in running:
            assert connection.session
            if connection.guest in banned:
                connection.session.end(ClubRefusal.BANNED())
            elif owners[connection.key_id] != connection.guest:
                connection.session.end(ClubRefusal.KEY_REMOVED())


class SshConnection(SSHServer):
    """One connection. It counts against the limits until it and its app have both ended."""

    def __init__(self, gate: ConnectionGate) -> None:
        self._gate, self._hall = gate, gate.hall
        self._login: Login | None = None
        self._offered_key: SSHKey | None = None
        self._key: SSHKey | None = None
        #: One of these has to stay on the host's list. An invited member has none.
        self._listed_keys: list[SSHKey] = []
        #: Why a key was turned away, other than that it is not listed.
        self._refusal_shown: Reason | None = None
        #: The guest's id, which is empty until they are admitted.
        self.guest = ""
        self._unlisted_fingerprints: list[str] = []
        self._barred_fingerprint = ""
        self._is_lost = self._has_had_session = False
        self.has_running_session = False
        self.session: SshSession | None = None

    @property
    def key_id(self) -> str:
        """The id of the key that has logged in, or else nothing."""
        return id_of_key(self._key) if self._key else ""

    def connection_made(self, conn: SSHServerConnection) -> None:
        self._connection = conn
        peer = conn.get_extra_info("peername")
        self.address: str = peer[0] if peer else "?"
        self._refusal = self._gate.refusal_for(self.address)
        seconds = self._hall.rules.login_time
        if self._refusal:
            seconds, reason = min(_LINGER_SECONDS, seconds), self._refusal
        else:
            self._gate.connections.add(self)
            reason = login_timed_out(seconds)
        self._deadline = asyncio.get_running_loop().call_later(seconds, self._refuse, reason)

    def begin_auth(self, username: str) -> bool:
        """Send any refusal now, since ssh would not show one that came any sooner."""
        if self._refusal:
            self._refuse(self._refusal)
            return True
        self._gate.authorized_keys.reload()
        hall, self._login = self._hall, None
        try:
            self._login = Login(hall.club, hall.register, username, self.address, self._is_listed)
        except ClubFileError as error:
            self._refuse_for_now(error)
        if self._login and self._login.invitation:
            self._connection.send_auth_banner(_ADVICE_WITH_INVITATION)
        return True

    def public_key_auth_supported(self) -> bool:
        return not self._refusal

    def validate_public_key(self, username: str, key: SSHKey) -> bool:
        if not self._login:
            return False
        try:
            refusal = self._login.refusal_of(as_public_key(key))
        except ClubFileError as error:
            self._refuse_for_now(error)
            return False
        if not refusal:
            self._offered_key = key
            return True
        if refusal.code is not ClubRefusal.NOT_LISTED:
            if (
                refusal != self._refusal_shown
            ):  # No disconnect, since the client may have another key.
                self._connection.send_auth_banner(f"{refusal}\n")
            self._refusal_shown = refusal
        elif self._gate.authorized_keys.mentions(key):
            self._barred_fingerprint = key.get_fingerprint()
        else:
            self._unlisted_fingerprints.append(key.get_fingerprint())
        return False

    def auth_completed(self) -> None:
        # A client may ask about any key. The one that it has signed with is the last.
        self._key = self._offered_key

    def session_requested(self) -> SshSession | bool:
        if self._has_had_session:
            return False
        self._has_had_session = True
        self.session = SshSession(self._hall, self._gate.fork_client, self.key_id, self._admit)
        return self.session

    def connection_lost(self, exc: Exception | None) -> None:
        self._is_lost = True
        self._deadline.cancel()
        if self._refusal_shown and not self._key:
            log.info("%s is refused: %s", self.address, self._refusal_shown)
        elif self._barred_fingerprint and not self._key:
            log.info(
                "%s is refused: %s is listed, but its options keep it out",
                self.address,
                self._barred_fingerprint,
            )
        elif self._unlisted_fingerprints and not self._key:
            fingerprints = ", ".join(self._unlisted_fingerprints[:_MOST_KEYS_LOGGED])
            log.info("%s is refused: %s is not listed", self.address, fingerprints)
        if not self.has_running_session:
            self._gate.connections.discard(self)
            if self.session and self.session.end_reason and not self._refusal:
                log.info("%s is refused: %s", self.address, self.session.end_reason)

    def check(self) -> None:
        """End the session if it is idle, or if its key is no longer listed."""
        assert self.session
        self.session.check_idle()
        has_revoked, keys = self._gate.authorized_keys.has_revoked, self._listed_keys
        if keys and all(has_revoked(key, self.address) for key in keys):
            self.session.end(ClubRefusal.TAKEN_OFF_THE_LIST())

    def _is_listed(self, key: str) -> bool:
        return self._gate.authorized_keys.admits(import_public_key(key), self.address)

    def _refuse_for_now(self, error: ClubFileError) -> None:
        """Refuse everyone while the club's file cannot be read, since it has the bans."""
        log.warning("%s", error)
        self._refuse(ClubRefusal.OUT_OF_ORDER())

    def _refuse(self, reason: Reason) -> None:
        self._refusal = reason
        log.info("%s is refused: %s", self.address, reason)
        # In English: a client names its language only after it has logged in.
        self._connection.disconnect(DISC_BY_APPLICATION, str(reason))

    def _admit(self) -> Admitted:
        """Let the guest into the hall, or raise `StonehallError`."""
        assert self._login and self._key and self.session and self.session.task
        try:
            admitted = self._login.admit(as_public_key(self._key))
        except ClubFileError as error:
            log.warning("%s", error)
            raise StonehallError(ClubRefusal.OUT_OF_ORDER()) from None
        limit, guest, register = self._hall.rules.per_key, admitted.guest, self._hall.register
        if self._gate.count_sessions_of(guest) >= limit:
            raise StonehallError(EndReason.TOO_MANY_FOR_KEY(count=limit))
        self.guest = guest
        self._listed_keys = list(map(import_public_key, admitted.listed_keys))
        self._deadline.cancel()
        self.has_running_session = True
        self.session.task.add_done_callback(self._on_session_end)
        fingerprint = self._key.get_fingerprint()
        log.info("%s comes in from %s with %s", register.name_of(guest), self.address, fingerprint)
        return admitted

    def _on_session_end(self, _task: object) -> None:
        assert self.session
        name = self._hall.register.name_of(self.guest)
        if self.session.end_reason:
            log.info("%s goes: %s", name, self.session.end_reason)
        else:
            log.info("%s goes", name)
        self.session, self.has_running_session = None, False
        if self._is_lost:
            self._gate.connections.discard(self)
        else:
            loop = asyncio.get_running_loop()
            self._deadline = loop.call_later(_LINGER_SECONDS, self._connection.abort)
