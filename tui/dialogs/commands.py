"""The menu and the help. Both are made from the bindings of the screen under them."""

from collections.abc import Sequence
from typing import Any

from textual.binding import ActiveBinding, Binding
from textual.content import Content
from textual.screen import Screen

from tui.dialogs.choice import Choice, ChoiceDialog
from tui.dialogs.text import TextDialog
from tui.i18n import _
from tui.terminal.environment import on_touch_screen
from tui.terminal.keymap import bindings_of, key_name
from tui.widgets.text import FittedText, plain, two_columns
from tui.wording.text import with_label

#: In the menu, these keys keep the meaning that they have in every dialog.
_DIALOG_KEYS = ("escape", "enter", "space", "tab")


def menu_for(screen: Screen[Any]) -> ChoiceDialog[ActiveBinding]:
    """Return a list of the commands that apply now: the bindings that have a description."""
    choices = []
    for active in _documented_bindings(screen):
        binding = active.binding
        if active.enabled and binding.description and binding.action != "menu":
            key = "" if binding.key in _DIALOG_KEYS else binding.key
            about = _(binding.tooltip) if binding.tooltip else ""
            choices.append(Choice(active, _(binding.description), key, about))
    return ChoiceDialog(_("Menu"), choices)


def help_for(screen: Screen[Any], paragraphs: Sequence[str], opened_by: str) -> TextDialog:
    """Return these paragraphs, over a table of the screen's keys."""
    rows = []
    for active in _documented_bindings(screen):
        binding = active.binding
        keys = binding.key_display or key_name(binding.key)
        if keys and not on_touch_screen():
            rows.append((plain(keys, "$accent"), _explanation(binding)))

    def lay_out(width: int) -> Content:
        return Content("\n\n").join([*map(plain, paragraphs), two_columns(rows, width)])

    return TextDialog(_("Help"), FittedText(lay_out), opened_by)


def _explanation(binding: Binding) -> Content:
    """Return what a key does, after its label in bold if it has both."""
    if not (binding.description and binding.tooltip):
        return plain(_(binding.description or binding.tooltip))
    label = _(binding.description)
    text = plain(with_label(label, _(binding.tooltip)))
    start = text.plain.index(label)
    return text.stylize("bold", start, start + len(label))


def _documented_bindings(screen: Screen[Any]) -> list[ActiveBinding]:
    """Return the bindings that have a tooltip or are in the footer, as no stock widget's is."""
    return [
        active
        for active in bindings_of(screen)
        if active.binding.tooltip or (active.binding.show and active.node is screen)
    ]
