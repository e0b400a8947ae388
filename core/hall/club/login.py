"""Whether a key may come in, and as whom.

A member who was invited may always come in. Anyone else needs the host's list to have their key,
or the first key of their account. So taking that off the list keeps all their keys out.
"""

import logging
from collections.abc import Callable
from typing import NamedTuple

from core.errors import Reason, StonehallError
from core.hall.club.accounts import Account, PublicKey
from core.hall.club.club import Club
from core.hall.club.codes import is_meant_as_code
from core.hall.club.file import ClubFileError
from core.hall.club.invitations import Invitation
from core.hall.club.reasons import ClubRefusal
from core.hall.register import Register

log = logging.getLogger(__name__)


class Admitted(NamedTuple):
    guest: str
    is_new: bool
    #: The text of the key that has to stay on the host's list, or None for one who was invited.
    listed_key: str | None


class Login:
    """One client's try under one user name, which may be a code. It may offer several keys.

    `is_listed` says whether the host's list lets a key in, by its text. The methods raise
    `ClubFileError`.
    """

    def __init__(
        self,
        club: Club,
        register: Register,
        user: str,
        address: str,
        is_listed: Callable[[str], bool],
    ) -> None:
        self._accounts, self._register, self._is_listed = club.accounts, register, is_listed
        self._user = user
        self.invitation: Invitation | None = None
        #: Why the user name does not work as a code, if it is meant as one.
        self._code_problem: Reason | None = None
        if is_meant_as_code(user):
            self._look_up_code(club, address)

    def refusal_of(self, key: PublicKey) -> Reason | None:
        """Return why this key may not log in. A ban is not a reason yet: `admit` tells of that."""
        if self.invitation:
            return None
        guest, account = self._guest_of(key), self._accounts.account_of(key.id)
        if guest is None:
            return ClubRefusal.KEY_REMOVED()
        if not (account or self._register.knows(guest)) and self._code_problem:
            return self._code_problem  # In an open hall too, or a slip would make a new account.
        if self._may_come_in(key, account):
            return None
        return self._code_problem or ClubRefusal.NOT_LISTED()

    def admit(self, key: PublicKey) -> Admitted:
        """Use any invitation, and register the guest if they are new. Raises `StonehallError`."""
        if self._guest_of(key) in self._accounts.banned():
            raise StonehallError(ClubRefusal.BANNED())
        if self.invitation and self._needs(self.invitation, key):
            self._accounts.redeem(self.invitation, key)
        guest, account = self._guest_of(key), self._accounts.account_of(key.id)
        if guest is None:
            raise StonehallError(ClubRefusal.KEY_REMOVED())
        if guest in self._accounts.banned():
            raise StonehallError(ClubRefusal.BANNED())
        if not self._may_come_in(key, account):
            raise StonehallError(ClubRefusal.NOT_LISTED())
        if account and account.invited_as:
            return Admitted(guest, self._register.admit(guest, account.invited_as), None)
        is_new = self._register.admit(guest, "" if is_meant_as_code(self._user) else self._user)
        if not account:
            self._open_account(key)
        return Admitted(guest, is_new, self._listed_key(key, account))

    def _look_up_code(self, club: Club, address: str) -> None:
        if club.wrong_codes.are_too_many(address):
            self._code_problem = ClubRefusal.TOO_MANY_WRONG_CODES()
            return
        self.invitation = club.invitations.find(self._user)
        if not self.invitation:
            self._code_problem = ClubRefusal.BAD_CODE()
            if not club.accounts.has_used(self._user):  # Members come back by their old line.
                club.wrong_codes.count(address)

    def _needs(self, invitation: Invitation, key: PublicKey) -> bool:
        """Return whether the invitation is used up on this key. A member's own is left open."""
        guest, account = self._guest_of(key), self._accounts.account_of(key.id)
        is_member = guest is not None and (account is not None or self._register.knows(guest))
        if not is_member:
            return True
        if invitation.guest is None:
            return not self._may_come_in(key, account)
        if invitation.guest != guest:
            raise StonehallError(ClubRefusal.KEY_HAS_AN_ACCOUNT())
        return False

    def _guest_of(self, key: PublicKey) -> str | None:
        return self._accounts.owners_of([key.id])[key.id]

    def _may_come_in(self, key: PublicKey, account: Account | None) -> bool:
        return bool(account and account.invited_as) or bool(self._listed_key(key, account))

    def _listed_key(self, key: PublicKey, account: Account | None) -> str | None:
        candidates = [account.first_key, key.text] if account else [key.text]
        return next(filter(self._is_listed, candidates), None)

    def _open_account(self, key: PublicKey) -> None:
        try:
            self._accounts.open_account(key)
        except ClubFileError as error:  # A listed key needs none to play, as on a full disk.
            log.warning("%s", error)
