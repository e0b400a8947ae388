"""The keys in force, and what they are called on the screen."""

from core.storage.settings.bindings import UNBOUND
from core.storage.settings.settings import Settings

_NAMES = {"enter": "Enter", "escape": "Esc", "tab": "Tab"}


def key_name(key: str) -> str:
    return _NAMES.get(key, key.upper() if key[1:].isdigit() else key.replace("ctrl+", "^"))


class Keymap:
    def __init__(self, settings: Settings) -> None:
        self._keys = settings.bindings

    def __getitem__(self, command: str) -> str:
        """Empty for a command that has no key."""
        return "" if self._keys[command] == UNBOUND else self._keys[command]

    def mention(self, command: str) -> str:
        """To follow the word `use` in a sentence."""
        return key_name(self[command]) or "the menu"
