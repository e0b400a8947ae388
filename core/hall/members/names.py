"""What a guest may be called."""

import unicodedata

from core.errors import quoted
from core.hall.reasons import BadName
from core.rules.actions import UnreadableText

LONGEST = 16
_SIGNS = " -_.'"
_INVISIBLE_LETTERS = "\u115f\u1160"  # Hangul's fillers.


def normal_form(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).split())


def read_name(text: str) -> str:
    """Return the name in its normal form, or raise `UnreadableText`."""
    name = normal_form(text)
    if not 0 < len(name) <= LONGEST:
        raise UnreadableText(BadName.LENGTH(longest=LONGEST))
    for character in name:
        if not _is_allowed(character):
            raise UnreadableText(BadName.CHARACTER(character=quoted(character)))
    if not name[0].isalnum():
        raise UnreadableText(BadName.FIRST_CHARACTER())
    return name


def name_from(user: str) -> str:
    """Return as much of a login name as can be a name, with room for a number after it."""
    letters = "".join(filter(_is_allowed, unicodedata.normalize("NFKC", user)))
    try:
        return read_name(letters.lstrip(_SIGNS)[: LONGEST - 4])
    except UnreadableText:
        return "guest"


def _is_allowed(character: str) -> bool:
    is_letter = character.isalnum() and character not in _INVISIBLE_LETTERS
    return is_letter or character in _SIGNS or unicodedata.category(character) in ("Mn", "Mc")
