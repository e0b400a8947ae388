"""Textual's footer, translated, and with only as many keys as fit.

Private to Textual: `FooterKey` and its `_disabled`. `Footer` makes its keys untranslated, all of
them, and never for the first frame. The stock stylesheets and component classes of both are left
out, since they slow the first frame.
"""

from typing import Any

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.binding import ActiveBinding
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Footer
from textual.widgets._footer import FooterKey

from tui.i18n import _
from tui.terminal.environment import on_touch_screen
from tui.terminal.keymap import bindings_of

_PRIORITY_ACTIONS = ("menu", "help", "quit")
#: A page can simply be closed, and a finger has no Esc.
_TOUCH_PRIORITY_ACTIONS = ("menu", "back", "chat")
_GAP = 3  # Columns: before the key, between it and its label, and after that.


class CompactKey(FooterKey, inherit_css=False):
    DEFAULT_CSS = """
    CompactKey {
        width: auto;
        height: 1;
        text-wrap: nowrap;

        &:hover { background: $selected; }
    }
    """

    def render(self) -> Content:  # type: ignore[override]
        key, label = f" {self.key_display}", f" {self.description} "
        if on_touch_screen():  # The label has to look like a button by itself.
            key, label = f" {self.description}  ", ""
        if self._disabled:
            return Content.styled(key + label, "$text-disabled")
        return Content.assemble((key, "bold $accent"), label)

    def set_enabled(self, enabled: bool) -> None:
        if enabled == self._disabled:
            self._disabled = not enabled
            self.set_class(not enabled, "-disabled")
            self.refresh()


class KeyFooter(Footer, inherit_css=False):
    """A footer with the keys that fit. The menu lists the others too."""

    DEFAULT_CSS = """
    KeyFooter { layout: horizontal; dock: bottom; height: 1; background: $panel; }
    """

    def __init__(self, is_late: bool) -> None:
        """A late footer is empty until its screen first calls `refresh_bindings`."""
        super().__init__(show_command_palette=False)
        self._is_late = is_late
        self._shown: list[ActiveBinding] = []
        #: That of the window, when the keys were chosen.
        self._width = 0

    def compose(self) -> ComposeResult:
        self._shown = [] if self._is_late else self._fitting_bindings()
        self._is_late, self._width = False, self.app.size.width
        for _node, binding, enabled, _tooltip in self._shown:
            name, label = self.app.get_key_display(binding), _(binding.description)
            # With the class that it would give itself once mounted, it is styled only once.
            yield CompactKey(
                binding.key, name, label, binding.action, disabled=not enabled, classes="-compact"
            )

    def bindings_changed(self, screen: Screen[Any]) -> None:
        """Rebuild the footer only if it has other keys: that takes longer than a move.

        While a widget with `KEEPS_THE_FOOTER` has the focus, the keys that it takes are dimmed.
        """
        if not (self.is_attached and screen.is_active):
            return
        fitting, keys = self._fitting_bindings(), self.query_children(CompactKey)
        has_same_keys = [new.binding for new in fitting] == [old.binding for old in self._shown]
        is_kept = getattr(screen.focused, "KEEPS_THE_FOOTER", False)
        if has_same_keys and len(keys) == len(fitting):
            for key, active in zip(keys, fitting, strict=True):
                key.set_enabled(active.enabled)
        elif is_kept and keys and self._width == self.app.size.width:
            enabled = [active.binding for active in bindings_of(screen) if active.enabled]
            for key, shown in zip(keys, self._shown, strict=False):
                key.set_enabled(shown.binding in enabled)
        else:
            self.call_later(self.recompose)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """Press a dimmed key that is clicked, so that the screen says why it does not apply."""
        clicked, _region = self.screen.get_widget_at(*event.screen_offset)
        if isinstance(clicked, FooterKey) and clicked.has_class("-disabled"):
            self.app.simulate_key(clicked.key)

    def _fitting_bindings(self) -> list[ActiveBinding]:
        # Some stock widgets have a key for the footer. Its label is not ours to translate.
        offered = [
            active
            for active in bindings_of(self.screen)
            if active.binding.show and active.node in (self.screen, self.app)
        ]
        room, fitting = self.app.size.width, []
        is_touched = on_touch_screen()
        first = _TOUCH_PRIORITY_ACTIONS if is_touched else _PRIORITY_ACTIONS
        for active in sorted(offered, key=lambda active: active.binding.action not in first):
            key = "" if is_touched else self.app.get_key_display(active.binding)
            width = cell_len(key + _(active.binding.description)) + _GAP
            if width <= room:
                fitting.append(active)
                room -= width
        return [active for active in offered if active in fitting]
