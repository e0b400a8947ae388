import sqlite3
import time
from contextlib import closing
from random import Random
from types import SimpleNamespace

import pytest

from core.errors import StonehallError
from core.hall.club import invitations, tries_by_address
from core.hall.club.club import Club
from core.hall.club.codes import hash_of, is_meant_as_code, new_code
from core.hall.club.login import Login
from core.hall.club.member_key import MOST_KEYS
from core.hall.database import ClubFileError
from core.hall.house_rules import HouseRules
from core.hall.members.register import Register
from tests.hall import key_of


class ClubFixture:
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
        return self.enter(key, self.key_code(guest))

    def key_code(self, guest):
        """Return the code that a member gets who is connected with their first key."""
        return self.club.key_code_for(guest, self.register.name_of(guest), key_in_use=guest)


@pytest.fixture
def hall(tmp_path):
    return ClubFixture(tmp_path)


def test_an_invitation_enrols_one_key_under_its_name(hall):
    code = hall.invite("Anna-Lena Müller")
    assert hall.enter("laptop") == "NOT_LISTED"
    assert hall.enter("laptop", code) == hall.enter("laptop") == "Anna-Lena Müller"
    assert hall.enter("other", code) == "BAD_CODE"
    assert hall.club.invitations.listing() == []


def test_of_two_who_log_in_with_one_code_only_one_is_enrolled(hall):
    code = hall.invite("Ann")
    first, second = hall.login(code), hall.login(code)
    first.admit(key_of("first"))
    with pytest.raises(StonehallError, match="does not work"):
        second.admit(key_of("second"))
    assert hall.enter("second") == "NOT_LISTED"


def test_a_code_that_has_expired_was_withdrawn_or_was_replaced_does_not_work(hall, monkeypatch):
    brief, withdrawn, replaced = hall.invite("Ann", 5), hall.invite("Bob"), hall.invite("Cy")
    newer, under_way = hall.invite("CY"), hall.login(brief)
    assert [hall.club.invitations.withdraw("bob") for _ in range(2)] == [True, False]
    later = time.time() + 6
    monkeypatch.setattr(invitations, "time", SimpleNamespace(time=lambda: later))
    assert {hall.enter("key", code) for code in (brief, withdrawn, replaced)} == {"BAD_CODE"}
    with pytest.raises(StonehallError, match="does not work"):
        under_way.admit(key_of("key"))
    assert hall.enter("key", newer) == "CY"


def test_no_code_is_on_the_disk(hall, tmp_path):
    used, unused = hall.invite("Ann"), hall.invite("Bob")
    hall.enter("ann", used)
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    for code in (used, unused):
        assert hash_of(code).encode() in stored
        assert code[5:16].encode() not in stored


def test_a_code_survives_being_copied_by_hand_and_no_other_slip(hall):
    random = Random(1)
    for _ in range(200):
        code = new_code()
        by_hand = "JOIN-" + code[5:].upper().replace("0", "O").replace("1", "l").replace("-", "")
        assert is_meant_as_code(by_hand) and hash_of(by_hand) == hash_of(code)
        at = random.choice([at for at in range(5, len(code)) if code[at] != "-"])
        other = random.choice([sign for sign in "23456789abc\x00'%王" if sign != code[at]])
        assert hash_of(code[:at] + other + code[at + 1 :]) != hash_of(code)


def test_a_member_who_tries_an_invitation_leaves_it_open(hall):
    hall.listed.add("host")
    hall.enter("host", "hilda")
    code = hall.invite("Ann")
    assert [hall.enter("host", code), hall.enter("ann", code)] == ["hilda", "Ann"]


def test_an_invitation_gives_a_former_guest_their_old_account(hall):
    hall.register.admit("ann", "Ann")  # As in a hall from before there were accounts.
    assert hall.enter("ann") == "NOT_LISTED"
    assert hall.enter("ann", hall.invite("Annie")) == hall.enter("ann") == "Ann"


def test_a_name_that_was_taken_after_the_invitation_gets_a_number(hall):
    code = hall.invite("Ann")
    hall.register.admit("quicker", "Ann")
    assert hall.enter("ann", code) == "Ann2"


def test_a_mistyped_code_makes_no_account_for_a_listed_key(hall):
    hall.listed.add("ann")
    assert hall.enter("ann", hall.invite("Ann")[:-1]) == "BAD_CODE"
    assert hall.register.names == {}


@pytest.mark.parametrize(
    ("guesser", "neighbour", "stranger"),
    [
        ("192.0.2.1", "::ffff:192.0.2.1", "::ffff:192.0.2.2"),
        ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1"),
    ],
)
def test_wrong_codes_close_an_address_to_codes_for_a_while_but_not_to_members(
    hall, monkeypatch, guesser, neighbour, stranger
):
    old_line, code = hall.invite("Ann"), hall.invite("Bob")
    for _ in range(7):
        assert hall.enter("ann", old_line, guesser) == "Ann"
    for _ in range(5):
        assert hall.enter("eve", new_code(), guesser) == "BAD_CODE"
    assert hall.enter("bob", code, neighbour) == "TOO_MANY_WRONG_CODES"
    assert hall.enter("ann", old_line, guesser) == "Ann"
    assert hall.login(code, stranger).invitation
    later = time.monotonic() + 601
    monkeypatch.setattr(tries_by_address, "time", SimpleNamespace(monotonic=lambda: later))
    assert hall.enter("bob", code, guesser) == "Bob"


def test_an_added_key_leads_to_the_same_account_and_a_removed_one_nowhere(hall):
    accounts = hall.club.accounts
    hall.enter("first", hall.invite("Ann"))
    assert hall.add_key("first", "second") == hall.enter("second") == "Ann"
    with pytest.raises(StonehallError, match="connected with that key"):
        accounts.remove_key("first", "second", key_in_use="second")
    made_by_the_thief = hall.key_code("first")
    accounts.remove_key("first", "first", key_in_use="second")
    with pytest.raises(StonehallError, match="has been removed"):
        accounts.remove_key("first", "second", key_in_use="first")
    with pytest.raises(StonehallError, match="has been removed"):
        hall.key_code("first")
    hall.listed.add("first")
    assert [hall.enter("first"), hall.enter("second")] == ["KEY_REMOVED", "Ann"]
    assert hall.enter("thief", made_by_the_thief) == "BAD_CODE"
    assert hall.enter("first", hall.invite("Eve")) == "Eve"


def test_nobody_removes_or_takes_over_the_key_of_another(hall):
    hall.enter("ann", hall.invite("Ann"))
    hall.enter("bob", hall.invite("Bob"))
    hall.club.accounts.remove_key("bob", "ann", key_in_use="bob")
    assert [hall.add_key("bob", "ann"), hall.enter("ann")] == ["KEY_HAS_AN_ACCOUNT", "Ann"]


def test_an_account_has_only_so_many_keys(hall):
    hall.enter("ann", hall.invite("Ann"))
    for number in range(1, MOST_KEYS):
        assert hall.add_key("ann", f"key{number}") == "Ann"
    with pytest.raises(StonehallError, match="at most 10 keys"):
        hall.add_key("ann", "one too many")


def test_a_key_that_is_taken_off_the_list_takes_its_added_keys_along(hall):
    hall.listed.add("first")
    hall.enter("first", "ann")
    assert hall.add_key("first", "second") == "ann"
    assert hall.login("ann").admit(key_of("second")).listed_keys == ["first"]
    made_before = hall.key_code("first")
    hall.listed.clear()
    assert hall.enter("second") == "NOT_LISTED"
    assert hall.enter("third", made_before) == "TAKEN_OFF_THE_LIST"
    hall.listed.add("first")
    assert [hall.enter("second"), hall.enter("third")] == ["ann", "NOT_LISTED"]


def test_a_ban_holds_for_every_key_and_against_every_code(hall):
    hall.enter("first", hall.invite("Eve"))
    hall.add_key("first", "second")
    key_code, invitation = hall.key_code("first"), hall.invite("Eva")
    hall.club.accounts.set_banned("first", True)
    tries = [("first", "eve"), ("second", invitation), ("third", key_code)]
    assert {hall.enter(key, user) for key, user in tries} == {"BANNED"}
    hall.club.accounts.set_banned("first", False)
    assert [hall.enter("second"), hall.enter("third")] == ["Eve", "NOT_LISTED"]


def test_an_invitation_stays_open_while_the_hall_takes_no_new_guests(hall, tmp_path):
    code, hall.register = hall.invite("Ann"), Register(tmp_path / "guests", 0)
    assert [hall.enter("ann", code), hall.enter("ann")] == ["NO_NEW_GUESTS", "NOT_LISTED"]
    assert hall.club.invitations.find(code)


@pytest.mark.parametrize("damage", ["garbage", "newer"])
def test_a_file_that_cannot_be_read_admits_nobody_and_is_left_as_it_is(hall, damage):
    path = hall.club.file.path
    hall.listed.add("ann")
    hall.enter("ann")
    if damage == "garbage":
        path.write_bytes(b"not a database" * 99)
    else:
        with closing(sqlite3.connect(path)) as database:
            database.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    for attempt in (lambda: hall.enter("ann"), lambda: hall.invite("Bob")):
        with pytest.raises(ClubFileError, match=r"club\.sqlite"):
            attempt()
    assert path.read_bytes() == before
