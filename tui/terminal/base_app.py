"""A Textual app that takes its input strictly in order, and writes little."""

import asyncio
import sys
from collections.abc import Sequence
from functools import partial
from typing import Any, Protocol, runtime_checkable

from rich.console import RenderableType
from textual import events
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.app import App
from textual.driver import Driver
from textual.errors import NoWidget
from textual.filter import LineFilter
from textual.geometry import Offset
from textual.screen import Screen
from textual.widget import Widget

from tui.terminal import palette
from tui.terminal.display_profile import DisplayProfile
from tui.terminal.glyphs import AsciiFilter
from tui.terminal.keymap import Keymap
from tui.terminal.repeats import HELD_SECONDS, Press, Repeats
from tui.terminal.screen_diff import ScreenDiff

_LEFT_BUTTON = 1
_ASCII_FILTER = AsciiFilter()
#: Some terminals report these by themselves. They must not count as "any key".
_MODIFIERS = ("left_", "right_", "caps_lock", "num_lock", "scroll_lock", "iso_level")


@runtime_checkable
class Pressable(Protocol):
    ready: asyncio.Event

    def press(self, press: Press) -> None: ...

    def acts_on(self, press: Press) -> bool:
        """Whether the key does more than steer or type, and so must not count twice if held."""

    def takes_as_text(self, press: Press) -> bool:
        """Whether the key is part of a word here, whatever command it is bound to."""


@runtime_checkable
class Clickable(Protocol):
    def click_at(self, offset: Offset) -> None: ...


@runtime_checkable
class DoubleClickable(Protocol):
    """To anything else, the second click of a double click does not come at all."""

    def second_click_at(self, offset: Offset) -> None: ...


class BaseApp(App[None], inherit_bindings=False):
    """Keys and clicks are handled here, each to its end before the next is looked at.

    Textual's own way is to queue them at the focused widget, and to run bindings when they have
    bubbled back. In a burst from a slow link, keys then overtake each other, or go to a screen
    that an earlier key has closed.
    """

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, look: DisplayProfile, keys: Keymap) -> None:
        super().__init__()
        self._look, self._keys = look, keys
        self._repeats = Repeats()
        self._doubtful: Press | None = None
        self._shadow = ScreenDiff(look)
        # Each would add a widget to every screen.
        self._disable_tooltips = self._disable_notifications = True

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return palette.STYLESHEET_VARIABLES

    def heard_from_user(self) -> bool:
        """Called at each key or click before the screen gets it. True uses it up."""
        return False

    def change_look(self, look: DisplayProfile) -> None:
        if look != self._look:
            self._look, self._shadow = look, ScreenDiff(look)
            for screen in self.screen_stack:
                for widget in screen.walk_children(Widget, with_self=True):
                    widget.refresh()

    def repaint(self) -> None:
        self._shadow.forget()
        self.screen.refresh()

    def get_driver_class(self) -> type[Driver]:
        if sys.platform != "win32":
            from tui.terminal.posix_driver import PosixDriver

            return PosixDriver
        return super().get_driver_class()

    def get_line_filters(self) -> Sequence[LineFilter]:
        # Textual's own would change the inks, which the pens could then no longer tell apart.
        return [_ASCII_FILTER] if self._look.ascii_only else []

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            await self._take_key(event)
        elif isinstance(event, events.MouseDown):
            await self._end_doubt()
            self._take_click(event)
        elif isinstance(event, events.Paste):
            await self._end_doubt()
            await self._deliver(Press("paste", event.text))
        elif not isinstance(event, events.MouseUp):
            # A window that has shrunk and grown back has the same size, and has lost its text.
            if isinstance(event, events.Resize | Driver.SignalResume) and self.screen_stack:
                self.repaint()
            await super().on_event(event)

    async def _take_key(self, key: events.Key) -> None:
        if key.key.startswith(_MODIFIERS) and not key.is_printable:
            return
        text = key.character if key.character and key.is_printable else ""
        press = Press(key.key, text, self._repeats.gap_before(key.key, key.time))
        if press.held:
            self._doubtful = None
        await self._end_doubt()
        screen = self.screen
        used_up = not press.repeated and self.heard_from_user()
        typing = isinstance(screen, Pressable) and screen.takes_as_text(press)
        if key.key == "ctrl+c" or (not typing and press.means(self._keys["quit"])):
            self.exit()
        elif used_up:
            return
        elif not typing and press.means(self._keys["redraw"]):
            self.repaint()
        elif press.may_be_first_repeat and isinstance(screen, Pressable) and screen.acts_on(press):
            self._doubtful = press
            self.set_timer(HELD_SECONDS, partial(self._end_doubt, only=press))
        else:
            await self._deliver(press)

    async def _end_doubt(self, only: Press | None = None) -> None:
        """No repeat has followed the press that was held back, so it was meant."""
        if (press := self._doubtful) and (only is None or only is press):
            self._doubtful = None
            await self._deliver(press)

    async def _deliver(self, press: Press) -> None:
        if not self._exit and isinstance(screen := self.screen, Pressable):
            await screen.ready.wait()
            screen.press(press)

    def _take_click(self, click: events.MouseDown) -> None:
        at = click.screen_offset
        if click.button != _LEFT_BUTTON or self._exit:
            return
        second = self._repeats.is_double_click(at, self.screen, click.time)
        if not second and self.heard_from_user():
            return
        try:
            widget, _ = self.screen.get_widget_at(*at)
        except NoWidget:
            return
        if second and isinstance(widget, DoubleClickable):
            widget.second_click_at(at - widget.content_region.offset)
        elif not second and isinstance(widget, Clickable):
            widget.click_at(at - widget.content_region.offset)

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if isinstance(renderable, ChopsUpdate | LayoutUpdate):
            super()._display(screen, self._shadow.of(renderable))  # type: ignore[arg-type]
        else:
            super()._display(screen, renderable)
