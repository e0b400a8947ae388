import sqlite3
import time
from contextlib import closing
from random import Random
from types import SimpleNamespace

import pytest

from core.errors import StonehallError
from core.hall.club import invitations, wrong_codes
from core.hall.club.club import Club
from core.hall.club.codes import hash_of, is_meant_as_code, new_code
from core.hall.club.file import ClubFileError
from core.hall.club.login import Login
from core.hall.club.member_key import MOST_KEYS
from core.hall.house_rules import HouseRules
from core.hall.register import Register
from tests.hall import key_of


class Door:
    """A club whose list of keys is a set of names."""

    def __init__(self, folder):
        self.club, self.register = Club(folder, HouseRules()), Register(folder / "guests", 99)
        self.listed = set()

    def invite(self, name, seconds=60):
        return self.club.invitations.make(name, seconds)[0]

    def login(self, user, address="192.0.2.1"):
        return Login(self.club, self.register, user, address, self.listed.__contains__)

    def enter(self, key, user="someone", address="192.0.2.1"):
        """Return the name under which the key comes in, or else why it does not."""
        login = self.login(user, address)
        refusal = login.refusal_of(key_of(key))
        if refusal:
            return refusal.code.name
        try:
            return self.register.name_of(login.admit(key_of(key)).guest)
        except StonehallError as error:
            return error.reason.code.name

    def add_key(self, guest, key):
        return self.enter(key, self.club.key_code_for(guest, self.register.name_of(guest)))


@pytest.fixture
def door(tmp_path):
    return Door(tmp_path)


def test_an_invitation_enrols_one_key_under_its_name(door):
    code = door.invite("Anna-Lena Müller")
    assert door.enter("laptop") == "NOT_LISTED"
    assert door.enter("laptop", code) == door.enter("laptop") == "Anna-Lena Müller"
    assert door.enter("other", code) == "BAD_CODE"
    assert door.club.invitations.listing() == []


def test_of_two_who_log_in_with_one_code_only_one_is_enrolled(door):
    code = door.invite("Ann")
    first, second = door.login(code), door.login(code)
    first.admit(key_of("first"))
    with pytest.raises(StonehallError, match="does not work"):
        second.admit(key_of("second"))
    assert door.enter("second") == "NOT_LISTED"


def test_a_code_that_has_expired_was_withdrawn_or_was_replaced_does_not_work(door, monkeypatch):
    brief, withdrawn, replaced = door.invite("Ann", 5), door.invite("Bob"), door.invite("Cy")
    newer, under_way = door.invite("CY"), door.login(brief)
    assert [door.club.invitations.withdraw("bob") for _ in range(2)] == [True, False]
    later = time.time() + 6
    monkeypatch.setattr(invitations, "time", SimpleNamespace(time=lambda: later))
    assert {door.enter("key", code) for code in (brief, withdrawn, replaced)} == {"BAD_CODE"}
    with pytest.raises(StonehallError, match="does not work"):
        under_way.admit(key_of("key"))
    assert door.enter("key", newer) == "CY"


def test_no_code_is_on_the_disk(door, tmp_path):
    used, unused = door.invite("Ann"), door.invite("Bob")
    door.enter("ann", used)
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    for code in (used, unused):
        assert hash_of(code).encode() in stored
        assert code[5:16].encode() not in stored


def test_a_code_survives_being_copied_by_hand_and_no_other_slip(door):
    random = Random(1)
    for _ in range(200):
        code = new_code()
        by_hand = "JOIN-" + code[5:].upper().replace("0", "O").replace("1", "l").replace("-", "")
        assert is_meant_as_code(by_hand) and hash_of(by_hand) == hash_of(code)
        at = random.choice([at for at in range(5, len(code)) if code[at] != "-"])
        other = random.choice([sign for sign in "23456789abc\x00'%王" if sign != code[at]])
        assert hash_of(code[:at] + other + code[at + 1 :]) != hash_of(code)


def test_a_member_who_tries_an_invitation_leaves_it_open(door):
    door.listed.add("host")
    door.enter("host", "hilda")
    code = door.invite("Ann")
    assert [door.enter("host", code), door.enter("ann", code)] == ["hilda", "Ann"]


def test_an_invitation_gives_a_former_guest_their_old_account(door):
    door.register.admit("ann", "Ann")  # As in a hall from before there were accounts.
    assert door.enter("ann") == "NOT_LISTED"
    assert door.enter("ann", door.invite("Annie")) == door.enter("ann") == "Ann"


def test_a_name_that_was_taken_after_the_invitation_gets_a_number(door):
    code = door.invite("Ann")
    door.register.admit("quicker", "Ann")
    assert door.enter("ann", code) == "Ann2"


def test_a_mistyped_code_makes_no_account_for_a_listed_key(door):
    door.listed.add("ann")
    assert door.enter("ann", door.invite("Ann")[:-1]) == "BAD_CODE"
    assert door.register.names == {}


@pytest.mark.parametrize(
    ("guesser", "neighbour", "stranger"),
    [
        ("192.0.2.1", "::ffff:192.0.2.1", "::ffff:192.0.2.2"),
        ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1"),
    ],
)
def test_wrong_codes_close_an_address_to_codes_for_a_while_but_not_to_members(
    door, monkeypatch, guesser, neighbour, stranger
):
    old_line, code = door.invite("Ann"), door.invite("Bob")
    for _ in range(7):
        assert door.enter("ann", old_line, guesser) == "Ann"
    for _ in range(5):
        assert door.enter("eve", new_code(), guesser) == "BAD_CODE"
    assert door.enter("bob", code, neighbour) == "TOO_MANY_WRONG_CODES"
    assert door.enter("ann", old_line, guesser) == "Ann"
    assert door.login(code, stranger).invitation
    later = time.monotonic() + 601
    monkeypatch.setattr(wrong_codes, "time", SimpleNamespace(monotonic=lambda: later))
    assert door.enter("bob", code, guesser) == "Bob"


def test_an_added_key_leads_to_the_same_account_and_a_removed_one_nowhere(door):
    accounts = door.club.accounts
    door.enter("first", door.invite("Ann"))
    assert door.add_key("first", "second") == door.enter("second") == "Ann"
    with pytest.raises(StonehallError, match="connected with that key"):
        accounts.remove_key("first", "second", key_in_use="second")
    made_by_the_thief = door.club.key_code_for("first", "Ann")
    accounts.remove_key("first", "first", key_in_use="second")
    with pytest.raises(StonehallError, match="has been removed"):
        accounts.remove_key("first", "second", key_in_use="first")
    door.listed.add("first")
    assert [door.enter("first"), door.enter("second")] == ["KEY_REMOVED", "Ann"]
    assert door.enter("thief", made_by_the_thief) == "BAD_CODE"
    assert door.enter("first", door.invite("Eve")) == "Eve"


def test_nobody_removes_or_takes_over_the_key_of_another(door):
    door.enter("ann", door.invite("Ann"))
    door.enter("bob", door.invite("Bob"))
    door.club.accounts.remove_key("bob", "ann", key_in_use="bob")
    assert [door.add_key("bob", "ann"), door.enter("ann")] == ["KEY_HAS_AN_ACCOUNT", "Ann"]


def test_an_account_has_only_so_many_keys(door):
    door.enter("ann", door.invite("Ann"))
    for number in range(1, MOST_KEYS):
        assert door.add_key("ann", f"key{number}") == "Ann"
    with pytest.raises(StonehallError, match="at most 5 keys"):
        door.add_key("ann", "one too many")


def test_a_key_that_is_taken_off_the_list_takes_its_added_keys_along(door):
    door.listed.add("first")
    door.enter("first", "ann")
    assert door.add_key("first", "second") == "ann"
    assert door.login("ann").admit(key_of("second")).listed_key == "first"
    made_before = door.club.key_code_for("first", "ann")
    door.listed.clear()
    assert door.enter("second") == door.enter("third", made_before) == "NOT_LISTED"


def test_a_ban_holds_for_every_key_and_against_every_code(door):
    door.enter("first", door.invite("Eve"))
    door.add_key("first", "second")
    key_code, invitation = door.club.key_code_for("first", "Eve"), door.invite("Eva")
    door.club.accounts.set_banned("first", True)
    tries = [("first", "eve"), ("second", invitation), ("third", key_code)]
    assert {door.enter(key, user) for key, user in tries} == {"BANNED"}
    door.club.accounts.set_banned("first", False)
    assert door.enter("second") == "Eve"


@pytest.mark.parametrize("damage", ["garbage", "newer"])
def test_a_file_that_cannot_be_read_admits_nobody_and_is_left_as_it_is(door, damage):
    path = door.club.file.path
    door.listed.add("ann")
    door.enter("ann")
    if damage == "garbage":
        path.write_bytes(b"not a database" * 99)
    else:
        with closing(sqlite3.connect(path)) as database:
            database.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    for attempt in (lambda: door.enter("ann"), lambda: door.invite("Bob")):
        with pytest.raises(ClubFileError, match=r"club\.sqlite"):
            attempt()
    assert path.read_bytes() == before
