"""Logging in over SSH. asyncssh refuses any forwarding that a connection does not allow."""

import asyncio
import logging

from asyncssh import DISC_BY_APPLICATION, SSHKey, SSHServer, SSHServerConnection

from core.errors import Reason
from core.hall.club.login import Admitted, Login
from core.hall.club.reasons import ClubRefusal
from core.hall.database import ClubFileError
from tui.host.gate import Connection, ConnectionGate
from tui.host.keys import as_public_key, id_of_key
from tui.host.reasons import login_timed_out
from tui.host.ssh.session import SshSession

_LINGER_SECONDS = 5  # For a client that is refused or has left, to read why and disconnect.
_MOST_KEYS_LOGGED = 6
_ADVICE_WITH_INVITATION = (
    "You are invited. If ssh now says 'Permission denied', you have no key yet:\n"
    "run ssh-keygen, press Enter at each question, and try the same line again.\n"
)
log = logging.getLogger(__name__)


class SshConnection(Connection, SSHServer):
    def __init__(self, gate: ConnectionGate) -> None:
        super().__init__(gate)
        self._login: Login | None = None
        self._offered_key: SSHKey | None = None
        self._key: SSHKey | None = None
        #: Why a key was turned away, other than that it is not listed.
        self._refusal_shown: Reason | None = None
        self._unlisted_fingerprints: list[str] = []
        self._barred_fingerprint = ""
        self._is_lost = self._has_had_session = False

    def connection_made(self, conn: SSHServerConnection) -> None:
        self._connection = conn
        peer = conn.get_extra_info("peername")
        self.address = peer[0] if peer else "?"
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
        self._login = None
        try:
            self._login = self._gate.begin_login(username, self.address)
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
            # No disconnect, since the client may have another key.
            if refusal != self._refusal_shown:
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
        key_id = id_of_key(self._key) if self._key else ""
        self.session = SshSession(self._hall, self._gate.fork_client, key_id, self._admit)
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
        admitted = self.admit(self._login, as_public_key(self._key))
        self._deadline.cancel()
        self.session.task.add_done_callback(self._on_session_end)
        return admitted

    def _on_session_end(self, _task: object) -> None:
        self.note_session_end()
        if self._is_lost:
            self._gate.connections.discard(self)
        else:
            loop = asyncio.get_running_loop()
            self._deadline = loop.call_later(_LINGER_SECONDS, self._connection.abort)
