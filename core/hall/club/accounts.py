"""Members' accounts: which keys lead to each, and who is banned.

An account is made at a key's first visit, and has that key's id. From then on only its rows in
`keys` lead to it, so that the first key can be removed as any other.
"""

import secrets
import sqlite3
import time
from collections.abc import Iterable
from typing import NamedTuple

from core.errors import StonehallError
from core.hall.club.codes import hash_of
from core.hall.club.invitations import Invitation, use_up
from core.hall.club.member_key import MOST_KEYS, MemberKey
from core.hall.club.reasons import ClubProblem, ClubRefusal
from core.hall.database import ClubFile


class PublicKey(NamedTuple):
    id: str
    fingerprint: str
    #: In OpenSSH's form, or as `browser_key` writes it.
    text: str


class Account(NamedTuple):
    guest: str
    #: The text of the key that it was made with, even if that has been removed since.
    first_key: str
    #: The name in their invitation, or None if they came by the host's list.
    invited_as: str | None


class Accounts:
    def __init__(self, file: ClubFile) -> None:
        self._file = file

    def account(self, guest: str) -> Account | None:
        return self._file.read(lambda connection: _account(connection, guest))

    def owners_of(self, keys: Iterable[str]) -> dict[str, str | None]:
        """Return the guest of each key, or None for a first key that has been removed."""
        return self._file.read(lambda connection: {key: _owner_of(connection, key) for key in keys})

    def keys_of(self, guest: str) -> list[MemberKey]:
        return self._file.read(lambda connection: _keys_of(connection, guest))

    def check_new_key(self, guest: str, name: str) -> None:
        """Raise `StonehallError` unless a key can be added to a member's account."""
        if not self.account(guest):
            raise StonehallError(ClubProblem.NO_ACCOUNT(name=name))
        check_room_for_key(self.keys_of(guest))

    def has_used(self, code: str) -> bool:
        """Return whether one of the keys has come in by this code."""
        return bool(self._file.rows("SELECT 1 FROM keys WHERE code_hash = ?", hash_of(code)))

    def open_account(self, key: PublicKey) -> None:
        """Make the account of a key that has come by the host's list."""
        self._file.write(lambda connection: _open_account(connection, key.id, key, None))

    def redeem(self, invitation: Invitation, key: PublicKey) -> None:
        """Use an invitation up and enrol the key, or raise `StonehallError` and do neither."""

        def redeem(connection: sqlite3.Connection) -> None:
            if not use_up(connection, invitation):
                raise StonehallError(ClubRefusal.BAD_CODE())
            owner = _owner_of(connection, key.id)
            account = _account(connection, owner) if owner else None
            if invitation.guest:
                check_room_for_key(_keys_of(connection, invitation.guest))
                _add_key(connection, invitation.guest, key, invitation)
            elif account:  # They came by the list, and now need it no longer.
                update = "UPDATE accounts SET invited_as = ? WHERE guest = ?"
                connection.execute(update, (invitation.name, account.guest))
                update = "UPDATE keys SET code_hash = ? WHERE id = ?"
                connection.execute(update, (invitation.code_hash, key.id))
            else:  # A first key that was removed must not lead back to its old account.
                _open_account(connection, owner or secrets.token_hex(16), key, invitation)

        self._file.write(redeem)

    def remove_key(self, guest: str, key: str, key_in_use: str) -> None:
        """Remove one of a member's keys. The one that they use stays, so one always does."""

        def remove(connection: sqlite3.Connection) -> None:
            if key == key_in_use:
                raise StonehallError(ClubRefusal.KEY_IN_USE())
            if _owner_of(connection, key_in_use) != guest:
                raise StonehallError(ClubRefusal.KEY_REMOVED())
            _remove_keys(connection, guest, [key])

        self._file.write(remove)

    def revoke(self, guest: str, keys: Iterable[str]) -> None:
        """Remove keys at the host's word. The account stays, even with none."""
        self._file.write(lambda connection: _remove_keys(connection, guest, keys))

    def banned(self) -> set[str]:
        return {guest for (guest,) in self._file.rows("SELECT guest FROM bans")}

    def set_banned(self, guest: str, is_banned: bool) -> None:
        statement = "DELETE FROM bans WHERE guest = ?"
        if is_banned:
            statement = "INSERT OR IGNORE INTO bans VALUES (?)"
        self._file.run(statement, guest)


def check_room_for_key(keys: list[MemberKey]) -> None:
    if len(keys) >= MOST_KEYS:
        raise StonehallError(ClubRefusal.TOO_MANY_KEYS(count=MOST_KEYS))


def _account(connection: sqlite3.Connection, guest: str) -> Account | None:
    query = "SELECT guest, first_key, invited_as FROM accounts WHERE guest = ?"
    row = connection.execute(query, (guest,)).fetchone()
    return Account(*row) if row else None


def _owner_of(connection: sqlite3.Connection, key: str) -> str | None:
    row = connection.execute("SELECT guest FROM keys WHERE id = ?", (key,)).fetchone()
    if row:
        return str(row[0])
    was_removed = _account(connection, key) is not None
    return None if was_removed else key


def _keys_of(connection: sqlite3.Connection, guest: str) -> list[MemberKey]:
    query = "SELECT id, fingerprint, added_at FROM keys WHERE guest = ? ORDER BY added_at"
    return [MemberKey(*row) for row in connection.execute(query, (guest,))]


def _remove_keys(connection: sqlite3.Connection, guest: str, keys: Iterable[str]) -> None:
    rows = [(key, guest) for key in keys]
    connection.executemany("DELETE FROM keys WHERE id = ? AND guest = ?", rows)
    # Whoever had a key may have made a code with it.
    connection.execute("DELETE FROM invitations WHERE guest = ?", (guest,))


def _open_account(
    connection: sqlite3.Connection, guest: str, key: PublicKey, invitation: Invitation | None
) -> None:
    account = Account(guest, key.text, invitation.name if invitation else None)
    connection.execute("INSERT INTO accounts VALUES (?, ?, ?)", account)
    _add_key(connection, guest, key, invitation)


def _add_key(
    connection: sqlite3.Connection, guest: str, key: PublicKey, invitation: Invitation | None
) -> None:
    code_hash = invitation.code_hash if invitation else None
    row = key.id, guest, key.fingerprint, time.time(), code_hash
    connection.execute("INSERT INTO keys VALUES (?, ?, ?, ?, ?)", row)
