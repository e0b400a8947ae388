"""The name that a collection is shown by."""

from core.storage.library.club_names import CLUB
from tui.i18n import _


def word_collection(name: str) -> str:
    """Return a user's name for a collection as it is, and the club's in the user's language."""
    return _(CLUB) if name == CLUB else name
