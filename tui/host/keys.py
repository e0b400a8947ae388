"""The host's key, and the keys that may come in."""

import base64
import hashlib
import logging
from pathlib import Path

import asyncssh
from asyncssh import SSHAuthorizedKeys, SSHKey

from core.errors import N_, ReasonCode, StonehallError
from core.files import text
from core.files.atomic import write_atomically
from core.files.folders import cause
from core.files.reasons import os_reason
from core.hall.club.accounts import PublicKey
from tui.host.key_options import check_line

log = logging.getLogger(__name__)


class KeyProblem(ReasonCode):
    HOST_KEY_UNREADABLE = N_("cannot use the host key {path}: {cause}.")
    HOST_KEY_DAMAGED = N_("cannot use the host key {path}: it is damaged.")
    LIST_UNREADABLE = N_("cannot read {path}: {cause}.")


def id_of_key(key: SSHKey) -> str:
    """Return a key's id. That of a guest's first key is the guest's id too."""
    return hashlib.sha256(key.public_data).hexdigest()[:32]


def as_public_key(key: SSHKey) -> PublicKey:
    """Return a key as the club keeps it."""
    text = f"{key.get_algorithm()} {base64.b64encode(key.public_data).decode()}"
    return PublicKey(id_of_key(key), key.get_fingerprint(), text)


def host_key(path: Path) -> SSHKey:
    """Return the host's key. It is made once: a new one would alarm every guest's ssh."""
    try:
        if not path.exists():
            write_atomically(
                path, asyncssh.generate_private_key("ssh-ed25519").export_private_key()
            )
        path.chmod(0o600)
        return asyncssh.import_private_key(text.read_bytes(path))
    except OSError as error:
        reason = KeyProblem.HOST_KEY_UNREADABLE(path=path, cause=os_reason(error))
    except ValueError:
        reason = KeyProblem.HOST_KEY_DAMAGED(path=path)
    raise StonehallError(reason)


class AuthorizedKeys:
    """A file like OpenSSH's `authorized_keys`. Without one, the list has every key or none."""

    def __init__(self, path: Path | None, *, is_open: bool = False) -> None:
        """Read the file. Raises `StonehallError`."""
        self._path, self._keys = path, SSHAuthorizedKeys()
        self._content: bytes | None = None
        self.is_open = is_open
        try:
            if path:
                self._parse(text.read_bytes(path))
        except OSError as error:
            raise StonehallError(
                KeyProblem.LIST_UNREADABLE(path=path, cause=os_reason(error))
            ) from None

    def reload(self) -> None:
        """Take in any change to the file. One that cannot be read admits nobody."""
        if not self._path:
            return
        try:
            content = text.read_bytes(self._path)
            if content != self._content:
                self._parse(content)
        except OSError as error:
            if self._content is not None:
                log.warning("Cannot read %s: %s. Nobody can come in.", self._path, cause(error))
            self._content = None

    def admits(self, key: SSHKey, address: str) -> bool:
        return self.is_open or (self._content is not None and self._lists(key, address))

    def mentions(self, key: SSHKey) -> bool:
        """Return whether a line that is no comment has this key, whatever its options say."""
        written = base64.b64encode(key.public_data).decode()
        lines = text.decode(self._content or b"").split("\n")
        return any(written in line and not line.lstrip().startswith("#") for line in lines)

    def has_revoked(self, key: SSHKey, address: str) -> bool:
        """Return whether the key has been taken off the list.

        A file that is missing or empty revokes nothing: an editor may be rewriting it.
        """
        return bool(self._content) and not self._lists(key, address)

    def _lists(self, key: SSHKey, address: str) -> bool:
        return self._keys.validate(key, address, address) is not None

    def _parse(self, content: bytes) -> None:
        self._content, self._keys, found = content, SSHAuthorizedKeys(), 0
        for number, raw in enumerate(text.decode(content).split("\n"), 1):
            line = text.printable(" ".join(raw.split()))
            if line and not line.startswith("#"):
                try:
                    check_line(line)
                    self._keys.load(line)
                except ValueError as error:
                    log.warning("%s, line %d, is refused: %s.", self._path, number, error)
                else:
                    found += 1
        log.info("%s lists %d %s", self._path, found, "key" if found == 1 else "keys")
