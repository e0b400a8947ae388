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
from core.hall.club.invitations import Invitation
from core.hall.club.reasons import ClubRefusal
from core.hall.database import ClubFileError
from core.hall.members.register import Register

log = logging.getLogger(__name__)


class Admitted(NamedTuple):
    guest: str
    is_new: bool
    #: The texts of keys of which one has to stay on the host's list. An invited member has none.
    listed_keys: list[str]


class _Owner(NamedTuple):
    """Whom a key leads to."""

    #: None for a first key that has been removed. For a stranger, it is the id that they would get.
    guest: str | None
    #: None before their first visit since the hall has had accounts.
    account: Account | None
    is_member: bool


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

    def is_member(self, key: PublicKey) -> bool:
        return self._owner_of(key).is_member

    def refusal_of(self, key: PublicKey) -> Reason | None:
        """Return why this key may not log in. A ban is not a reason yet: `admit` tells of that."""
        if self.invitation:
            return None
        owner = self._owner_of(key)
        if owner.guest is None:
            return ClubRefusal.KEY_REMOVED()
        if self._code_problem and not owner.is_member:
            return self._code_problem  # In an open hall too, or a slip would make a new account.
        if self._may_come_in(key, owner.account):
            return None
        return self._code_problem or ClubRefusal.NOT_LISTED()

    def admit(self, key: PublicKey) -> Admitted:
        """Use any invitation, and register the guest if they are new. Raises `StonehallError`."""
        if self.invitation:
            self._use_if_needed(self.invitation, key)
        guest, account, _ = self._owner_of(key)
        if guest is None:
            raise StonehallError(ClubRefusal.KEY_REMOVED())
        self._check_standing(guest, key, account)
        if account and account.invited_as:
            return Admitted(guest, self._register.admit(guest, account.invited_as), [])
        is_new = self._register.admit(guest, "" if is_meant_as_code(self._user) else self._user)
        if not account:
            self._open_account(key)
        return Admitted(guest, is_new, self._listed_keys(key, account))

    def _look_up_code(self, club: Club, address: str) -> None:
        if club.wrong_codes.are_too_many(address):
            self._code_problem = ClubRefusal.TOO_MANY_WRONG_CODES()
            return
        self.invitation = club.invitations.find(self._user)
        if not self.invitation:
            self._code_problem = ClubRefusal.BAD_CODE()
            if not club.accounts.has_used(self._user):  # Members come back by their old line.
                club.wrong_codes.count(address)

    def _use_if_needed(self, invitation: Invitation, key: PublicKey) -> None:
        """Enrol the key. The invitation stays open if the key needs none, or would be refused."""
        owner = self._owner_of(key)
        if owner.is_member and invitation.guest:
            if invitation.guest != owner.guest:
                raise StonehallError(ClubRefusal.KEY_HAS_AN_ACCOUNT())
            return
        if owner.is_member:
            if self._may_come_in(key, owner.account) or owner.guest in self._accounts.banned():
                return
        elif invitation.guest:
            self._check_standing(invitation.guest, key, self._accounts.account(invitation.guest))
        else:
            self._register.check_room()
        self._accounts.redeem(invitation, key)

    def _owner_of(self, key: PublicKey) -> _Owner:
        guest = self._accounts.owners_of([key.id])[key.id]
        if guest is None:
            return _Owner(None, None, is_member=False)
        account = self._accounts.account(guest)
        return _Owner(guest, account, account is not None or self._register.knows(guest))

    def _check_standing(self, guest: str, key: PublicKey, account: Account | None) -> None:
        """Raise `StonehallError` if the guest is banned, or is neither invited nor listed."""
        if guest in self._accounts.banned():
            raise StonehallError(ClubRefusal.BANNED())
        if not self._may_come_in(key, account):
            raise StonehallError(ClubRefusal.TAKEN_OFF_THE_LIST())

    def _may_come_in(self, key: PublicKey, account: Account | None) -> bool:
        return bool(account and account.invited_as) or bool(self._listed_keys(key, account))

    def _listed_keys(self, key: PublicKey, account: Account | None) -> list[str]:
        candidates = {account.first_key, key.text} if account else {key.text}
        return sorted(filter(self._is_listed, candidates))

    def _open_account(self, key: PublicKey) -> None:
        try:
            self._accounts.open_account(key)
        except ClubFileError as error:  # A listed key needs none to play, as on a full disk.
            log.warning("%s", error)
