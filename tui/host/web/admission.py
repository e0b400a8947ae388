"""Whether a browser is let in, and what its visitor is asked first.

Nothing is used up or made until the visitor has confirmed. So a chat program that fetches a link
for its preview leaves the invitation open.
"""

import json
import logging
from enum import StrEnum
from typing import NamedTuple

from core.errors import StonehallError
from core.hall.club.browser_key import browser_key, new_browser_secret
from core.hall.club.codes import is_meant_as_code
from core.hall.club.invitations import Invitation
from core.hall.club.reasons import ClubRefusal
from core.hall.database import ClubFileError
from core.hall.reasons import BadName
from tui.host.gate import ConnectionGate
from tui.i18n import _
from tui.wording.errors import word_as_sentence

log = logging.getLogger(__name__)


class AdmissionForm(NamedTuple):
    """What the page sends."""

    #: From an invitation's link, or empty.
    code: str
    #: The name that a visitor to an open hall has chosen.
    name: str
    is_confirmed: bool

    @classmethod
    def read(cls, body: bytes) -> "AdmissionForm | None":
        """Return the form in a request's body, or None if there is none."""
        try:
            fields = json.loads(body)
        except (ValueError, RecursionError):
            return None
        match fields:
            case {"code": str(code), "name": str(name), "is_confirmed": bool(is_confirmed)}:
                if not code or (code.isascii() and is_meant_as_code(code)):
                    return cls(code, name, is_confirmed)
        return None


class State(StrEnum):
    ADMITTED = "admitted"
    MUST_CONFIRM = "must_confirm"
    MUST_GIVE_NAME = "must_give_name"
    REFUSED = "refused"


class Admission(NamedTuple):
    state: State
    #: For the visitor to read.
    text: str = ""
    #: For the cookie of one who is admitted.
    secret: str = ""


def decide_admission(
    gate: ConnectionGate, form: AdmissionForm, secret: str, address: str
) -> Admission:
    """Answer a page whose cookie has this secret, and enrol its browser if that is due."""
    try:
        return _decide(gate, form, secret, address)
    except ClubFileError as error:
        log.warning("%s", error)
        return Admission(State.REFUSED, word_as_sentence(ClubRefusal.OUT_OF_ORDER()))
    except StonehallError as error:
        log.info("%s is refused: %s", address, error)
        return Admission(State.REFUSED, word_as_sentence(error))


def _decide(gate: ConnectionGate, form: AdmissionForm, secret: str, address: str) -> Admission:
    login = gate.begin_login(form.code, address)
    is_member = login.is_member(browser_key(secret))
    if not is_member:
        if not form.code:
            return _decide_for_stranger(gate, form, address)
        secret = new_browser_secret()  # Never one that the visitor has chosen.
    key = browser_key(secret)
    refusal = login.refusal_of(key)
    if refusal:
        is_unlisted = refusal.code is ClubRefusal.NOT_LISTED
        raise StonehallError(ClubRefusal.NEEDS_INVITATION() if is_unlisted else refusal)
    if login.invitation and not form.is_confirmed:
        owner = gate.hall.club.accounts.owners_of([key.id])[key.id] if is_member else None
        owners_name = gate.hall.register.name_of(owner) if owner else ""
        if owner and login.invitation.guest not in (None, owner):
            text = _(
                "This browser belongs to {owner}, and that link is for another account. "
                "To use it here, clear this site's cookies, and open it again."
            )
            return Admission(State.REFUSED, text.format(owner=owners_name))
        return Admission(State.MUST_CONFIRM, _word_invitation(login.invitation, owners_name))
    login.admit(key)
    return Admission(State.ADMITTED, secret=secret)


def _decide_for_stranger(gate: ConnectionGate, form: AdmissionForm, address: str) -> Admission:
    """Decide on a browser that is no member's, and has no code."""
    if not gate.authorized_keys.is_open:
        return Admission(State.REFUSED, word_as_sentence(ClubRefusal.NEEDS_INVITATION()))
    if not form.is_confirmed:
        return Admission(State.MUST_GIVE_NAME, _("Welcome! What would you like to be called?"))
    try:
        name = gate.hall.register.free_name(form.name)
    except StonehallError as error:
        return Admission(State.MUST_GIVE_NAME, word_as_sentence(error))
    if is_meant_as_code(name):
        return Admission(State.MUST_GIVE_NAME, word_as_sentence(BadName.TAKEN(name=name)))
    if gate.hall.club.new_names.are_too_many(address):
        raise StonehallError(ClubRefusal.TOO_MANY_NEW_NAMES())
    gate.hall.club.new_names.count(address)
    secret = new_browser_secret()
    gate.begin_login(name, address).admit(browser_key(secret))
    return Admission(State.ADMITTED, secret=secret)


def _word_invitation(invitation: Invitation, owners_name: str) -> str:
    """Return what confirming does. `owners_name` is that of the member whose browser this is."""
    if owners_name:
        text = _("This browser belongs to {owner} already, and comes in under that name.")
    elif invitation.guest:
        text = _("Coming in adds this browser to the account of {name}.")
    else:
        text = _("You are invited to this hall as {name}. This browser will be your way in.")
    return text.format(name=invitation.name, owner=owners_name)
