"""Textual's footer, translated, and with only as many keys as fit."""

from typing import Any

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.binding import ActiveBinding
from textual.screen import Screen
from textual.widgets import Footer

from tui.i18n import _
from tui.terminal.keymap import bindings_of

_FIRST_CLAIM = ("menu", "help", "quit")
_GAP = 3  # Columns: before the key, between it and its label, and after that.


class KeyFooter(Footer):
    """A key that does not fit is left out. The menu lists it."""

    def __init__(self) -> None:
        super().__init__(show_command_palette=False, compact=True)
        self._shown: list[ActiveBinding] | None = None

    def compose(self) -> ComposeResult:
        # Textual does not export the class of these widgets.
        footer_keys: list[Any] = list(super().compose())
        by_action = {footer_key.action: footer_key for footer_key in footer_keys}
        for active in self._fitting_bindings() if footer_keys else ():
            footer_key = by_action[active.binding.action]
            footer_key.description = _(active.binding.description)
            yield footer_key

    def bindings_changed(self, screen: Screen[Any]) -> None:
        """Rebuild the footer only if it would look different: that takes longer than a move."""
        if self.is_attached and screen.is_active:
            fitting = self._fitting_bindings()
            if fitting != self._shown:
                self._shown = fitting
                super().bindings_changed(screen)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """Press a dimmed key that is clicked, so that the screen says why it does not apply."""
        footer_key: Any = self.screen.get_widget_at(*event.screen_offset)[0]
        if footer_key.has_class("-disabled"):
            self.app.simulate_key(footer_key.key)

    def on_resize(self) -> None:
        self.bindings_changed(self.screen)

    def _fitting_bindings(self) -> list[ActiveBinding]:
        # Some stock widgets have a key for the footer. Its label is not ours to translate.
        offered = [
            active
            for active in bindings_of(self.screen)
            if active.binding.show and active.node in (self.screen, self.app)
        ]
        room, fitting = self.app.size.width + 1, []
        for active in sorted(offered, key=lambda active: active.binding.action not in _FIRST_CLAIM):
            binding = active.binding
            width = cell_len(self.app.get_key_display(binding) + _(binding.description)) + _GAP
            if width <= room:
                fitting.append(active)
                room -= width
        return [active for active in offered if active in fitting]
