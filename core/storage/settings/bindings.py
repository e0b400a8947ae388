"""The commands whose keys can be set under `[keys]`, and how a key is written there."""

import re
from collections.abc import Iterator, Mapping
from string import punctuation
from typing import NamedTuple

from core.errors import quoted
from core.rules.actions import UnreadableText

UNBOUND = "none"
_BOARD, _MODE_SELECT, _REVIEW = "board", "mode select", "review"


class Binding(NamedTuple):
    default: str
    #: The one screen that has the command. Commands of different screens may share a key.
    screen: str | None = None


BINDINGS = {
    "undo": Binding("ctrl+z", _BOARD),
    "save": Binding("ctrl+s", _BOARD),
    "restart": Binding("ctrl+r", _BOARD),
    "markers": Binding("ctrl+t", _BOARD),
    "resign": Binding("ctrl+g", _BOARD),
    "draw": Binding("ctrl+d", _BOARD),
    "numbers": Binding("ctrl+u", _BOARD),
    "rematch": Binding("ctrl+n", _BOARD),
    "run": Binding("ctrl+p", _BOARD),
    "hint": Binding("ctrl+f", _BOARD),
    "values": Binding("ctrl+v", _BOARD),
    "line": Binding("ctrl+w", _BOARD),
    "music": Binding("ctrl+y", _BOARD),
    "decline": Binding("x", _BOARD),
    "review": Binding("v", _BOARD),
    "copy": Binding("ctrl+k", _BOARD),
    "retry": Binding("ctrl+r", _REVIEW),
    "clue": Binding("ctrl+f", _REVIEW),
    "better": Binding("ctrl+v", _REVIEW),
    "take_back": Binding("ctrl+z", _REVIEW),
    "play_on": Binding("ctrl+p", _REVIEW),
    "summary": Binding("ctrl+u", _REVIEW),
    "export": Binding("ctrl+s", _REVIEW),
    "copy_record": Binding("ctrl+k", _REVIEW),
    "library": Binding("ctrl+g", _MODE_SELECT),
    "lobby": Binding("ctrl+n", _MODE_SELECT),
    "make_default": Binding("ctrl+s", _MODE_SELECT),
    "unfinished": Binding("ctrl+u", _MODE_SELECT),
    "cleared": Binding("ctrl+k", _MODE_SELECT),
    "other_value": Binding("ctrl+t", _MODE_SELECT),
    "settings": Binding("ctrl+x"),
    "message": Binding("ctrl+e"),
    "redraw": Binding("ctrl+l"),
    "menu": Binding("ctrl+o"),
    "help": Binding("?"),
    "quit": Binding("ctrl+q"),
}
#: The letters that name no column and answer no question, and the signs that no move holds.
_FREE_CHARACTERS = set("uvwxz" + punctuation) - set(":[")
_TAKEN = {
    "ctrl+c": "always quits",
    "ctrl+h": "is Backspace to a terminal",
    "ctrl+i": "is Tab to a terminal",
    "ctrl+j": "is Enter to a terminal",
    "ctrl+m": "is Enter to a terminal",
}


def read_binding(value: object) -> str:
    """The one spelling of `Ctrl-Z`, `^z` or `C-z` is `ctrl+z`. Raises `UnreadableText`."""
    key = "".join(str(value).lower().split()) or UNBOUND
    key = re.sub(r"^(?:(?:ctrl|control|c)[-+_]|\^)(?=[a-z]$)", "ctrl+", key)
    if key in _TAKEN:
        raise UnreadableText(f"{key} {_TAKEN[key]}, so it cannot be bound.")
    if key in _FREE_CHARACTERS or re.fullmatch(rf"ctrl\+[a-z]|f[1-9]|f1[012]|{UNBOUND}", key):
        return key
    fault = "is needed for moves and answers" if len(key) == 1 and key.isascii() else "is not a key"
    raise UnreadableText(
        f"{quoted(value)} {fault}. Choices: ctrl+ and a letter, f1 to f12, u, v, w, x, z, "
        f"a sign such as ! or /, {UNBOUND}."
    )


def rivals(name: str, keys: Mapping[str, str]) -> Iterator[str]:
    """The other commands that have this one's key, on a screen where it is too."""
    for other, key in keys.items():
        screens = {BINDINGS[name].screen, BINDINGS[other].screen} - {None}
        if other != name and key == keys[name] != UNBOUND and len(screens) < 2:
            yield other


def keys_in_force(chosen: Mapping[str, str]) -> dict[str, str]:
    """A chosen key beats a default, so a command that a later version adds takes nobody's key."""
    keys = {name: binding.default for name, binding in BINDINGS.items()} | dict(chosen)
    return keys | {loser: UNBOUND for name in chosen for loser in rivals(name, keys)}
