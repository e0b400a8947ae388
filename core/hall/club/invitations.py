"""The invitations that are open. Each works once, for a new member or for a member's new key."""

import sqlite3
import time
from typing import NamedTuple

from core.hall.club.codes import hash_of, new_code
from core.hall.database import ClubFile

_OPEN = "SELECT code_hash, name, guest, expires_at FROM invitations WHERE expires_at > ?"


class Invitation(NamedTuple):
    code_hash: str
    name: str
    #: The member to whose account it adds a key, or None if it is for a new member.
    guest: str | None
    expires_at: float


class Invitations:
    def __init__(self, file: ClubFile) -> None:
        self._file = file

    def make(self, name: str, seconds: float, guest: str | None = None) -> tuple[str, Invitation]:
        """Return a new code and its invitation. It replaces any earlier one for that person."""
        code, now = new_code(), time.time()
        invitation = Invitation(hash_of(code), name, guest, now + seconds)

        def replace_earlier(connection: sqlite3.Connection) -> None:
            connection.execute(
                "DELETE FROM invitations WHERE expires_at <= ? OR guest = ?", (now, guest)
            )
            if guest is None:
                _delete(connection, [old for old in _named(connection, name) if not old.guest])
            connection.execute("INSERT INTO invitations VALUES (?, ?, ?, ?)", invitation)

        self._file.write(replace_earlier)
        return code, invitation

    def listing(self) -> list[Invitation]:
        """Return the open invitations, with the first to expire first."""
        return self._file.read(_all_open)

    def find(self, code: str) -> Invitation | None:
        """Return the open invitation that has this code."""

        def find(connection: sqlite3.Connection) -> Invitation | None:
            arguments = time.time(), hash_of(code)
            row = connection.execute(f"{_OPEN} AND code_hash = ?", arguments).fetchone()
            return Invitation(*row) if row else None

        return self._file.read(find)

    def withdraw(self, name: str) -> bool:
        """Withdraw the open invitations for a name, and return whether there was one."""

        def withdraw(connection: sqlite3.Connection) -> bool:
            found = _named(connection, name)
            _delete(connection, found)
            return bool(found)

        return self._file.write(withdraw)


def use_up(connection: sqlite3.Connection, invitation: Invitation) -> bool:
    """Delete an invitation within the caller's transaction. Return whether it was still open."""
    statement = "DELETE FROM invitations WHERE code_hash = ? AND expires_at > ?"
    return connection.execute(statement, (invitation.code_hash, time.time())).rowcount == 1


def _all_open(connection: sqlite3.Connection) -> list[Invitation]:
    rows = connection.execute(f"{_OPEN} ORDER BY expires_at", (time.time(),))
    return [Invitation(*row) for row in rows]


def _named(connection: sqlite3.Connection, name: str) -> list[Invitation]:
    return [each for each in _all_open(connection) if each.name.casefold() == name.casefold()]


def _delete(connection: sqlite3.Connection, invitations: list[Invitation]) -> None:
    hashes = [(invitation.code_hash,) for invitation in invitations]
    connection.executemany("DELETE FROM invitations WHERE code_hash = ?", hashes)
