"""What the environment tells of the terminal, and of the way to it."""

import os
from collections.abc import Mapping
from contextlib import suppress
from enum import StrEnum
from pathlib import Path

from core.files.confinement import is_guest

#: sshd passes `TERM` on, but not `COLORTERM`. Terminals with these names have true colour.
_TRUE_COLOUR_TERMINALS = ("direct", "alacritty", "foot", "ghostty", "kitty", "wezterm")
#: The Linux console and the old DEC terminals, whose fonts have little besides English letters.
SMALL_FONTS = ("linux", "vt1", "vt2")
#: What Python writes into `LC_CTYPE`, where it finds the C locale or one that is not installed.
_PYTHONS_LOCALES = ("C.UTF-8", "C.utf8", "UTF-8")
BROWSER_DRIVER = "tui.terminal.browser_driver:BrowserDriver"
PLACE_VARIABLE = "STONEHALL_PLACE"
TOUCH_VARIABLE = "STONEHALL_TOUCH"


class Depth(StrEnum):
    """How many colours there are. The values are those of the setting."""

    TRUE = "truecolor"
    ANSI_256 = "256"
    ANSI_16 = "16"
    NONE = "none"


def over_ssh() -> bool:
    return any(map(os.environ.get, ("SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY")))


def has_other_driver() -> bool:
    """Return whether a program such as textual-serve stands in for the terminal."""
    return bool(os.environ.get("TEXTUAL_DRIVER"))


def in_browser() -> bool:
    """Return whether the app is shown in our own page, by `stonehall web` or by a hall."""
    return os.environ.get("TEXTUAL_DRIVER") == BROWSER_DRIVER


def on_touch_screen() -> bool:
    """Return whether the page is on a phone or a tablet, where the names of keys mean nothing."""
    return bool(os.environ.get(TOUCH_VARIABLE))


def colour_depth() -> Depth:
    term = os.environ.get("TERM", "").lower()
    if os.environ.get("NO_COLOR") or term.startswith(("vt1", "vt2")) or term.endswith("-mono"):
        return Depth.NONE
    if os.environ.get("TEXTUAL_COLOR_SYSTEM") == "truecolor":  # As textual-serve sets it.
        return Depth.TRUE
    # GNU screen hands down the COLORTERM of the terminal around it, and then garbles such colours.
    claimed = os.environ.get("COLORTERM", "").lower() in ("truecolor", "24bit")
    if (claimed and "STY" not in os.environ) or any(
        name in term for name in _TRUE_COLOUR_TERMINALS
    ):
        return Depth.TRUE
    if not term and os.name == "nt":
        return Depth.TRUE
    return Depth.ANSI_256 if "256" in term else Depth.ANSI_16


def has_unicode() -> bool:
    """Return whether the terminal can be expected to draw block glyphs.

    The Linux console's usual fonts lack them, whatever the locale. Elsewhere the locale's
    name counts, not whether it is installed: over SSH it is the client's. Where
    nothing names one, as in a container, the terminal is most likely a modern one.
    """
    if os.environ.get("TERM", "").startswith(SMALL_FONTS):
        return False
    locale = _character_locale(os.environ)
    return not locale or "utf8" in locale.lower().replace("-", "")


def locale_encoding(environment: Mapping[str, str]) -> str | None:
    """Return the encoding that the locale names, as `zh_CN.GBK` does, if a terminal can have it."""
    name = _character_locale(environment).partition(".")[2].partition("@")[0]
    with suppress(LookupError, ValueError):
        if "\x1b[m".encode(name, "replace") == b"\x1b[m":
            return name
    return None


def _character_locale(environment: Mapping[str, str]) -> str:
    lc_ctype = _users_lc_ctype() if environment is os.environ else environment.get("LC_CTYPE")
    return environment.get("LC_ALL") or lc_ctype or environment.get("LANG", "")


def _users_lc_ctype() -> str | None:
    value = os.environ.get("LC_CTYPE")
    if value in _PYTHONS_LOCALES and not is_guest():  # A guest's is set after Python's start.
        with suppress(OSError):
            entries = os.fsdecode(Path("/proc/self/environ").read_bytes()).split("\0")
            return dict(entry.partition("=")[::2] for entry in entries).get("LC_CTYPE")
    return value
