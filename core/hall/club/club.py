"""The parts of a club, as the server and the host's commands have them."""

from pathlib import Path

from core.errors import StonehallError
from core.hall.club.accounts import Accounts, check_room_for_key
from core.hall.club.address import Address, stored_address
from core.hall.club.invitations import Invitations
from core.hall.club.member_key import KEY_CODE_MINUTES
from core.hall.club.reasons import ClubRefusal
from core.hall.club.tries_by_address import TriesByAddress
from core.hall.database import ClubFile
from core.hall.house_rules import HouseRules

_NEW_NAMES_PER_CONNECTION = 3


class Club:
    def __init__(self, hall_folder: Path, rules: HouseRules) -> None:
        self.file = ClubFile(hall_folder)
        self.invitations, self.accounts = Invitations(self.file), Accounts(self.file)
        self.wrong_codes = TriesByAddress(rules.wrong_codes)
        #: In an open hall, where a browser gets an account for the asking.
        self.new_names = TriesByAddress(_NEW_NAMES_PER_CONNECTION * rules.per_address)

    @property
    def address(self) -> Address:
        return stored_address(self.file) or Address()

    def key_code_for(self, guest: str, name: str, key_in_use: str) -> str:
        """Return a code that adds a key to a member's account. Raises `StonehallError`."""
        keys = self.accounts.keys_of(guest)
        if not keys:  # Their account could not be written when they came in.
            raise StonehallError(ClubRefusal.OUT_OF_ORDER())
        if key_in_use not in [key.id for key in keys]:  # Its visit ends within a second.
            raise StonehallError(ClubRefusal.KEY_REMOVED())
        check_room_for_key(keys)
        code, _ = self.invitations.make(name, 60 * KEY_CODE_MINUTES, guest)
        return code
