"""The keys of `[keys]` in the settings, as Textual's bindings and keymap.

Private to Textual: `_character_to_key`, its one way from `,` to the key's name `comma`.
"""

from collections.abc import Container, Mapping
from typing import Any

from textual import events
from textual.binding import ActiveBinding, Binding
from textual.keys import _character_to_key, format_key
from textual.screen import Screen

from core.rules.names import plain_form
from core.storage.settings.bindings import COMMANDS, UNBOUND
from tui.i18n import N_, _

#: A command without a key gets one that no keyboard has, so that it can still be clicked.
_NO_KEY = "unbound-"
_KEY_NAMES = {
    "enter": N_("Enter"),
    "escape": N_("Esc"),
    "tab": N_("Tab"),
    "space": N_("Space"),
    "pageup": N_("PgUp"),
    "pagedown": N_("PgDn"),
    "home": N_("Home"),
    "end": N_("End"),
    "delete": N_("Del"),
    "backspace": N_("Backspace"),
}
#: The keys behind an input method's signs that mean something else in a text.
_SIGN_KEYS = dict(zip("…—￥·“”‘’", "^_$`\"\"''", strict=True))  # noqa: RUF001


def command(name: str, label: str, about: str, *, action: str = "", show: bool = False) -> Binding:
    """Return the binding of a command that `[keys]` knows by this name.

    Its default key is in `COMMANDS`. It runs the action of the same name, unless another is given.
    `about` becomes the tooltip, which puts a binding into the menu and the help.
    """
    key = _textual_key(name, COMMANDS[name].default)
    return Binding(key, action or name, label, show, tooltip=about, id=name)


def menu_command(action: str, label: str, about: str) -> Binding:
    """Return the binding of a command that has no key, and is only in the menu."""
    return Binding(_textual_key(action, UNBOUND), action, label, show=False, tooltip=about)


def keymap_for(keys: Mapping[str, str]) -> dict[str, str]:
    """Return Textual's keymap for the commands whose keys are not their defaults."""
    changed = {name: key for name, key in keys.items() if key != COMMANDS[name].default}
    return {name: _textual_key(name, key) for name, key in changed.items()}


def bindings_of(screen: Screen[Any]) -> list[ActiveBinding]:
    """Return a screen's active bindings as they are declared. The keymap would reorder them."""
    active = screen.active_bindings.values()
    declared = (
        (node, binding.action if isinstance(binding, Binding) else binding[1])
        for node in dict.fromkeys(bound.node for bound in active)
        for binding in node.BINDINGS
    )
    places = {node_and_action: place for place, node_and_action in enumerate(declared)}
    return sorted(active, key=lambda bound: places.get((bound.node, bound.binding.action), -1))


def key_name(key: str) -> str:
    """Return what a key is called on the screen, such as `^z`. It is empty for no key."""
    if key == UNBOUND or key.startswith(_NO_KEY):
        return ""
    if key in _KEY_NAMES:
        return _(_KEY_NAMES[key])
    if key[1:].isdigit():
        return key.upper()
    return key.replace("ctrl+", "^") if key.startswith("ctrl+") else format_key(key)


def by_character(event: events.Key, bound: Container[str]) -> events.Key:
    """Return the event named after the key that types its character on a plain keyboard.

    So Shift, Caps Lock and an input method do not matter to bindings. The character stays as it
    is, for text fields. `bound` are the keys that have a binding.
    """
    typed = event.character or ""
    # Input methods send the same sign for both slashes.
    sign = "\\" if typed == "、" and "backslash" in bound else _SIGN_KEYS.get(typed)
    character = sign or plain_form(typed).lower()
    if len(character) != 1 or not character.isprintable():
        return event
    renamed = events.Key(_character_to_key(character), typed)
    renamed.time = event.time
    return renamed


def as_key(paste: events.Paste) -> events.Key | None:
    """Return a paste of one character as its key, since an input method's text may come so."""
    if len(paste.text) != 1 or not plain_form(paste.text).isprintable():
        return None
    key = events.Key(_character_to_key(paste.text), paste.text)
    key.time = paste.time
    return key


def _textual_key(name: str, key: str) -> str:
    if key == UNBOUND:
        return _NO_KEY + name
    return _character_to_key(key) if len(key) == 1 else key
