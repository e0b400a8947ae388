"""A key of a member's account, as they see it."""

from typing import NamedTuple

#: SSH keys and browsers together.
MOST_KEYS = 10
#: How long the code lasts with which a member adds a key.
KEY_CODE_MINUTES = 15
#: The start of a browser's fingerprint, and of its key's text.
BROWSER_PREFIX = "browser:"


class MemberKey(NamedTuple):
    id: str
    fingerprint: str
    #: Seconds since 1970.
    added_at: float

    @property
    def is_browser(self) -> bool:
        return self.fingerprint.startswith(BROWSER_PREFIX)
