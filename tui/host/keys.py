"""The host's key, and the keys that may come in."""

import hashlib
import logging
from pathlib import Path

import asyncssh
from asyncssh import SSHAuthorizedKeys, SSHKey

from core.errors import StonehallError
from core.files import text
from core.files.atomic import write_atomically
from core.files.folders import cause

log = logging.getLogger(__name__)


def guest_id(key: SSHKey) -> str:
    return hashlib.sha256(key.public_data).hexdigest()[:32]


def host_key(path: Path) -> SSHKey:
    """It is made once: a new one would make every guest's ssh warn of an impostor."""
    try:
        if not path.exists():
            write_atomically(
                path, asyncssh.generate_private_key("ssh-ed25519").export_private_key()
            )
        path.chmod(0o600)
        return asyncssh.import_private_key(text.read_bytes(path))
    except (OSError, ValueError) as error:
        reason = cause(error) if isinstance(error, OSError) else "it is damaged"
        raise StonehallError(f"cannot use the host key {path}: {reason}.") from None


class AuthorizedKeys:
    """A file like OpenSSH's `authorized_keys`. Without one, every key is on the list."""

    def __init__(self, path: Path | None) -> None:
        """Raises `StonehallError`."""
        self._path, self._keys = path, SSHAuthorizedKeys()
        self._content: bytes | None = None
        try:
            if path:
                self._parse(text.read_bytes(path))
        except OSError as error:
            raise StonehallError(f"cannot read {path}: {cause(error)}.") from None

    def reload(self) -> None:
        """A file that cannot be read admits nobody."""
        try:
            if self._path and (content := text.read_bytes(self._path)) != self._content:
                self._parse(content)
        except OSError as error:
            if self._content is not None:
                log.warning("Cannot read %s: %s. Nobody can come in.", self._path, cause(error))
            self._content = None

    def admits(self, key: SSHKey, address: str) -> bool:
        return not self._path or (self._content is not None and self._lists(key, address))

    def has_revoked(self, key: SSHKey, address: str) -> bool:
        """A file that is missing or empty may only be in an editor's hands, and ends no visit."""
        return bool(self._content) and not self._lists(key, address)

    def _lists(self, key: SSHKey, address: str) -> bool:
        return self._keys.validate(key, address, address) is not None

    def _parse(self, content: bytes) -> None:
        self._content, self._keys, found = content, SSHAuthorizedKeys(), 0
        for number, raw in enumerate(text.decode(content).split("\n"), 1):
            if (line := text.printable(" ".join(raw.split()))) and not line.startswith("#"):
                try:
                    SSHAuthorizedKeys(line)  # Among others, a bad line would pass in silence.
                except ValueError:
                    log.warning("%s, line %d, is not a public key.", self._path, number)
                else:
                    self._keys.load(line)
                    found += 1
        log.info("%s lists %d key%s", self._path, found, "s" * (found != 1))
