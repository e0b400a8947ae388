"""An invitation's secret. A guest gives it as their SSH user name, and only its hash is kept."""

import hashlib
import secrets

_PREFIX = "join-"
#: Crockford's base 32, which leaves out the letters that are easily taken for others.
_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
_AS_MEANT = str.maketrans("oil", "011", "-")
_GROUPS, _GROUP_LENGTH = 4, 5  # 100 bits, so a hash needs no salt.


def new_code() -> str:
    groups = (
        "".join(secrets.choice(_ALPHABET) for _ in range(_GROUP_LENGTH)) for _ in range(_GROUPS)
    )
    return _PREFIX + "-".join(groups)


def is_meant_as_code(user: str) -> bool:
    """Return whether a user name is a code, be it right or mistyped."""
    return user.lower().startswith(_PREFIX)


def hash_of(code: str) -> str:
    """Return a code's hash. Case, hyphens and letters that look like digits make no difference."""
    return hashlib.sha256(code.lower().translate(_AS_MEANT).encode()).hexdigest()
