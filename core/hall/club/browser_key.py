"""A browser's key: a secret in its cookie. The club keeps its hash, beside members' SSH keys."""

import hashlib
import secrets

from core.hall.club.accounts import PublicKey
from core.hall.club.member_key import BROWSER_PREFIX

_SECRET_BYTES = 32


def new_browser_secret() -> str:
    return secrets.token_urlsafe(_SECRET_BYTES)


def browser_key(secret: str) -> PublicKey:
    """Return the key that a secret stands for. Nothing in it gives the secret away."""
    # With the prefix, no cookie can have the id of an SSH key, which is the hash of public data.
    id = hashlib.sha256((BROWSER_PREFIX + secret).encode(errors="replace")).hexdigest()[:32]
    return PublicKey(id, fingerprint=BROWSER_PREFIX + id[:8], text=BROWSER_PREFIX + id)


def is_browser_key(text: str) -> bool:
    return text.startswith(BROWSER_PREFIX)
