"""The open connections, over SSH and from browsers alike, and who may keep one."""

import logging
from contextlib import suppress
from dataclasses import dataclass, field

from asyncssh import SSHKey, import_public_key

from core.errors import Reason, StonehallError
from core.hall.club.accounts import PublicKey
from core.hall.club.browser_key import is_browser_key
from core.hall.club.login import Admitted, Login
from core.hall.club.reasons import ClubRefusal
from core.hall.database import ClubFileError
from core.hall.hall import Hall
from tui.host.fork_server.client import ForkClient
from tui.host.keys import AuthorizedKeys
from tui.host.reasons import EndReason
from tui.host.session import Session

log = logging.getLogger(__name__)


@dataclass
class ConnectionGate:
    """The open connections, and the limits on their number."""

    hall: Hall
    authorized_keys: AuthorizedKeys
    fork_client: ForkClient
    connections: set["Connection"] = field(default_factory=set)

    def refusal_for(self, address: str) -> Reason | None:
        """Return why one more connection from this address is too many, if it is."""
        rules = self.hall.rules
        if len(self.connections) >= rules.connections:
            return EndReason.HALL_IS_FULL(count=rules.connections)
        if sum(other.address == address for other in self.connections) >= rules.per_address:
            return EndReason.TOO_MANY_FROM_ADDRESS(count=rules.per_address)
        return None

    def begin_login(self, user: str, address: str) -> Login:
        """Return a client's try under a name or a code. Raises `ClubFileError`."""

        def is_listed(key: str) -> bool:
            if is_browser_key(key):
                return self.authorized_keys.is_open
            return self.authorized_keys.admits(import_public_key(key), address)

        self.authorized_keys.reload()
        return Login(self.hall.club, self.hall.register, user, address, is_listed)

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

    def _check_accounts(self, running: list["Connection"]) -> None:
        accounts = self.hall.club.accounts
        banned = accounts.banned()
        owners = accounts.owners_of(connection.key_id for connection in running)
        for connection in running:
            assert connection.session
            if connection.guest in banned:
                connection.session.end(ClubRefusal.BANNED())
            elif owners[connection.key_id] != connection.guest:
                connection.session.end(connection.REMOVAL())


class Connection:
    """One client's connection. It counts against the limits until it and its app have ended."""

    #: Why it is ended when its key is removed.
    REMOVAL = ClubRefusal.KEY_REMOVED

    def __init__(self, gate: ConnectionGate, address: str = "?") -> None:
        self._gate, self._hall, self.address = gate, gate.hall, address
        #: The ids of the guest and of their key, which are empty until they are admitted.
        self.guest = self.key_id = ""
        #: One of these has to stay on the host's list. An invited member has none.
        self._listed_keys: list[SSHKey] = []
        self.has_running_session = False
        self.session: Session | None = None

    def admit(self, login: Login, key: PublicKey) -> Admitted:
        """Let the guest into the hall, or raise `StonehallError`."""
        try:
            admitted = login.admit(key)
        except ClubFileError as error:
            log.warning("%s", error)
            raise StonehallError(ClubRefusal.OUT_OF_ORDER()) from None
        limit = self._hall.rules.per_key
        if self._gate.count_sessions_of(admitted.guest) >= limit:
            raise StonehallError(EndReason.TOO_MANY_FOR_KEY(count=limit))
        self.guest, self.key_id, self.has_running_session = admitted.guest, key.id, True
        self._listed_keys = [
            import_public_key(text) for text in admitted.listed_keys if not is_browser_key(text)
        ]
        name = self._hall.register.name_of(self.guest)
        log.info("%s comes in from %s with %s", name, self.address, key.fingerprint)
        return admitted

    def check(self) -> None:
        """End the session if it is idle, or if its key is no longer listed."""
        assert self.session
        self.session.check_idle()
        has_revoked, keys = self._gate.authorized_keys.has_revoked, self._listed_keys
        if keys and all(has_revoked(key, self.address) for key in keys):
            self.session.end(ClubRefusal.TAKEN_OFF_THE_LIST())

    def note_session_end(self) -> None:
        assert self.session
        name = self._hall.register.name_of(self.guest)
        if self.session.end_reason:
            log.info("%s goes: %s", name, self.session.end_reason)
        else:
            log.info("%s goes", name)
        self.session, self.has_running_session = None, False
