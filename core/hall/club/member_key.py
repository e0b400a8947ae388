"""A key of a member's account, as they see it."""

from typing import NamedTuple

MOST_KEYS = 5
#: How long the code lasts with which a member adds a key.
KEY_CODE_MINUTES = 15


class MemberKey(NamedTuple):
    id: str
    fingerprint: str
    #: Seconds since 1970.
    added_at: float
