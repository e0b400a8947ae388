"""The commands whose keys can be set under `[keys]`, and how a key is written there."""

import re
from collections.abc import Iterator, Mapping
from string import punctuation
from typing import NamedTuple

from core.errors import N_, ReasonCode, quoted
from core.rules.actions import UnreadableText
from core.rules.names import plain_form

UNBOUND = "none"
_BOARD, _MODE_SELECT, _REVIEW = "board", "mode select", "review"


class BadKey(ReasonCode):
    QUITS = N_("{key} always quits, so it cannot be bound.")
    IS_ANOTHER_KEY = N_("{key} is {meaning} to a terminal, so it cannot be bound.")
    IS_NEEDED = N_(
        "{value} is needed for moves and answers. Choices: ctrl+ and a letter, f1 to f12, "
        "u, v, w, x, z, a sign such as ! or /, none."
    )
    IS_NO_KEY = N_(
        "{value} is not a key. Choices: ctrl+ and a letter, f1 to f12, "
        "u, v, w, x, z, a sign such as ! or /, none."
    )


class KeyCommand(NamedTuple):
    default: str
    #: The screen that the command mainly belongs to. Commands of different ones may share a key.
    screen: str | None = None


#: Two commands share a default only where they mean the same. No default is a key that a browser,
#: Windows Terminal, screen or tmux takes: ctrl+ with a, b, n, t, v or w.
COMMANDS = {
    "undo": KeyCommand("ctrl+z", _BOARD),
    "save": KeyCommand("ctrl+s", _BOARD),
    "restart": KeyCommand("ctrl+r", _BOARD),
    "markers": KeyCommand("*", _BOARD),
    "resign": KeyCommand("ctrl+g", _BOARD),
    "draw": KeyCommand("ctrl+d", _BOARD),
    "numbers": KeyCommand("#", _BOARD),
    "rematch": KeyCommand("+", _BOARD),
    "run": KeyCommand("ctrl+p", _BOARD),
    "hint": KeyCommand("ctrl+f", _BOARD),
    "values": KeyCommand("%", _BOARD),
    "line": KeyCommand("/", _BOARD),
    "music": KeyCommand("ctrl+y", _BOARD),
    "decline": KeyCommand("x", _BOARD),
    "review": KeyCommand("v", _BOARD),
    "share": KeyCommand("f9", _BOARD),
    "copy": KeyCommand("ctrl+k", _BOARD),
    "chat": KeyCommand("@", _BOARD),
    "retry": KeyCommand("!", _REVIEW),
    "clue": KeyCommand("ctrl+f", _REVIEW),
    "skip": KeyCommand("]", _REVIEW),
    "better": KeyCommand("z", _REVIEW),
    "take_back": KeyCommand("ctrl+z", _REVIEW),
    "play_on": KeyCommand(">", _REVIEW),
    "summary": KeyCommand("u", _REVIEW),
    "export": KeyCommand("w", _REVIEW),
    "copy_record": KeyCommand("ctrl+k", _REVIEW),
    "editor": KeyCommand("$", _REVIEW),
    "study_position": KeyCommand("f9", _REVIEW),
    "other_side": KeyCommand("\\", _REVIEW),
    "clear_board": KeyCommand("f8", _REVIEW),
    "paste_position": KeyCommand("f3", _REVIEW),
    "last_mistake": KeyCommand(",", _REVIEW),
    "next_mistake": KeyCommand(".", _REVIEW),
    "comment": KeyCommand(";", _REVIEW),
    "judge": KeyCommand("'", _REVIEW),
    "mark": KeyCommand("&", _REVIEW),
    "promote": KeyCommand("^", _REVIEW),
    "delete": KeyCommand("delete", _REVIEW),
    "redo": KeyCommand("_", _REVIEW),
    "fold": KeyCommand("-", _REVIEW),
    "find": KeyCommand('"', _REVIEW),
    "transposition": KeyCommand("~", _REVIEW),
    "turn": KeyCommand("(", _REVIEW),
    "mirror": KeyCommand("|", _REVIEW),
    "pass_move": KeyCommand("<", _REVIEW),
    "title": KeyCommand("f2", _REVIEW),
    "review_line": KeyCommand("v", _REVIEW),
    "number_from": KeyCommand("#", _REVIEW),
    "engine": KeyCommand("%", _REVIEW),
    "preview": KeyCommand(")", _REVIEW),
    "add_line": KeyCommand("`", _REVIEW),
    "more_lines": KeyCommand("}", _REVIEW),
    "fewer_lines": KeyCommand("{", _REVIEW),
    "win_by_fours": KeyCommand("f4", _REVIEW),
    "win_by_threats": KeyCommand("f5", _REVIEW),
    "solve": KeyCommand("f6", _REVIEW),
    "analyst": KeyCommand("f7", _REVIEW),
    "explorer": KeyCommand("[", _REVIEW),
    "limit_games": KeyCommand(":", _REVIEW),
    "games_here": KeyCommand("0", _REVIEW),
    "practise": KeyCommand("f10", _REVIEW),
    "library": KeyCommand("b", _MODE_SELECT),
    "learn": KeyCommand("h", _MODE_SELECT),
    "study": KeyCommand("s", _MODE_SELECT),
    "new_study": KeyCommand("j", _MODE_SELECT),
    "lobby": KeyCommand("@", _MODE_SELECT),
    "make_default": KeyCommand("m", _MODE_SELECT),
    "unfinished": KeyCommand("ctrl+u", _MODE_SELECT),
    "cleared": KeyCommand("e", _MODE_SELECT),
    "other_value": KeyCommand("=", _MODE_SELECT),
    "settings": KeyCommand("ctrl+x"),
    "message": KeyCommand("ctrl+e"),
    "redraw": KeyCommand("ctrl+l"),
    "menu": KeyCommand("ctrl+o"),
    "help": KeyCommand("?"),
    "quit": KeyCommand("ctrl+q"),
}
#: The commands of the first release. Somebody may have set any other's default for one of these
#: before that command existed, and is not to be warned at every start for it.
FIRST_COMMANDS = frozenset(
    {
        *("restart", "markers", "resign", "undo", "save", "draw"),
        *("numbers", "rematch", "run", "hint", "values", "line"),
        *("music", "decline", "review", "copy", "retry", "clue"),
        *("better", "take_back", "play_on", "summary", "export", "copy_record"),
        *("library", "lobby", "make_default", "unfinished", "cleared", "other_value"),
        *("settings", "message", "redraw", "menu", "help", "quit"),
    }
)
#: The letters that name no column and answer no question, and the signs that no move holds.
_FREE_CHARACTERS = set("uvwxz" + punctuation) - set(":[")
_OTHER_KEYS = {"ctrl+h": "Backspace", "ctrl+i": "Tab", "ctrl+j": "Enter", "ctrl+m": "Enter"}


def read_binding(name: str, value: object) -> str:
    """Return a command's key in its one spelling: `Ctrl-Z`, `^z` and `C-z` are `ctrl+z`.

    Raises `UnreadableText`.
    """
    key = "".join(plain_form(str(value)).lower().split()) or UNBOUND
    key = re.sub(r"^(?:(?:ctrl|control|c)[-+_]|\^)(?=[a-z]$)", "ctrl+", key)
    if key == "ctrl+c":
        raise UnreadableText(BadKey.QUITS(key=key))
    if key in _OTHER_KEYS:
        raise UnreadableText(BadKey.IS_ANOTHER_KEY(key=key, meaning=_OTHER_KEYS[key]))
    if key in (*_FREE_CHARACTERS, UNBOUND, COMMANDS[name].default):
        return key
    if re.fullmatch(r"ctrl\+[a-z]|f[1-9]|f1[012]", key):
        return key
    fault = BadKey.IS_NEEDED if len(key) == 1 and key.isascii() else BadKey.IS_NO_KEY
    raise UnreadableText(fault(value=quoted(value)))


def rivals(name: str, keys: Mapping[str, str]) -> Iterator[str]:
    """Yield the other commands that have this one's key, on a screen where it is too."""
    if keys[name] == UNBOUND:
        return
    for other, key in keys.items():
        screens = {COMMANDS[name].screen, COMMANDS[other].screen} - {None}
        if other != name and key == keys[name] and len(screens) < 2:
            yield other


def keys_in_force(chosen: Mapping[str, str]) -> dict[str, str]:
    """Return each command's key. A chosen key beats a default, so no new default takes it away."""
    keys = {name: command.default for name, command in COMMANDS.items()} | dict(chosen)
    return keys | {loser: UNBOUND for name in chosen for loser in rivals(name, keys)}
