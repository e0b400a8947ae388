"""Checking a line of `authorized_keys`, whose options asyncssh would pass over in silence.

The options and their syntax are those of sshd(8). asyncssh enforces `from` and `expiry-time`.
"""

import re

import asyncssh

from core.errors import quoted

_PERMISSIONS = ("agent-forwarding", "port-forwarding", "x11-forwarding", "pty", "user-rc")
_NEGATABLE = (*_PERMISSIONS, "touch-required", "verify-required")
_FLAGS = ("restrict", "cert-authority", *_NEGATABLE, *(f"no-{flag}" for flag in _NEGATABLE))
_WITH_VALUE = (
    *("command", "environment", "expiry-time", "from"),
    *("permitlisten", "permitopen", "principals", "tunnel"),
)
#: Every other restriction holds anyway, since the hall forwards nothing and runs no user's file.
_NOT_ENFORCED = {
    "command": "the hall runs no commands",
    "cert-authority": "the hall takes no certificates",
    "principals": "the hall takes no certificates",
    "verify-required": "the hall cannot tell whether a security key has verified its user",
}

_QUOTED = r'"(?>\\"|[^"])*+"'
_OPTIONS_AND_KEY = re.compile(rf'((?>[^ "]|{_QUOTED})++) (.*)')
_OPTION = re.compile(rf'(?>[^,"]|{_QUOTED})++')
_ADDRESS_PATTERN = re.compile(r"!?(?:[0-9.*?/]+|[0-9a-f.*?/]*:[0-9a-f:.*?/]*)", re.IGNORECASE)


def check_line(line: str) -> None:
    """Raise `ValueError`, with the cause for the log, if the line must not let its key in."""
    if _is_public_key(line):
        return
    parts = _OPTIONS_AND_KEY.fullmatch(line)
    if not parts or not _is_public_key(parts[2]):
        raise ValueError(
            "it is not a public key, or its options have a space or an unclosed quotation mark"
        )
    options = [_read_option(text) for text in _OPTION.findall(parts[1])]
    names = [name for name, _value in options]
    for name, value in options:
        if name in _NOT_ENFORCED:
            raise ValueError(f"{name} cannot be enforced, since {_NOT_ENFORCED[name]}")
        if name == "from":
            _check_addresses(value)
    if names.count("from") > 1:
        raise ValueError("from is given twice")
    last_on_terminals = [name for name in names if name in ("restrict", "no-pty", "pty")][-1:]
    if last_on_terminals not in ([], ["pty"]):
        raise ValueError(
            f"{last_on_terminals[0]} forbids a terminal, which playing needs: put pty after it"
        )


def _is_public_key(text: str) -> bool:
    try:
        asyncssh.import_public_key(text)
    except ValueError:
        return False
    return True


def _read_option(text: str) -> tuple[str, str]:
    """Return an option's name in lower case, and its value without the quotation marks."""
    written, equals, value = text.partition("=")
    name = written.lower()
    if name in _FLAGS:
        if equals:
            raise ValueError(f"{name} takes no value")
    elif name not in _WITH_VALUE:
        raise ValueError(f"{quoted(written)} is not an option")
    elif not re.fullmatch(_QUOTED, value):
        raise ValueError(f"{name} needs a value in double quotation marks")
    return name, value[1:-1]


def _check_addresses(patterns: str) -> None:
    """Refuse a `from` that depends on a host's name, since names are never looked up.

    A name among addresses only fails to match, but one that is excluded would be let in.
    """
    names = [part for part in patterns.split(",") if not _ADDRESS_PATTERN.fullmatch(part)]
    has_only_names = len(names) == len(patterns.split(","))
    for name in names:
        if has_only_names or name.strip().startswith("!"):
            raise ValueError(f"from cannot be enforced for {quoted(name)}, which is no address")
