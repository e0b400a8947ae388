"""A Textual app that takes its input strictly in order, and writes little."""

import asyncio
import sys
from collections.abc import Sequence
from typing import Any, Protocol, runtime_checkable

from rich.console import RenderableType
from textual import events
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.app import App
from textual.driver import Driver
from textual.errors import NoWidget
from textual.filter import ANSIToTruecolor, LineFilter
from textual.geometry import Offset
from textual.screen import Screen

from tui.terminal import palette
from tui.terminal.glyphs import AsciiFilter
from tui.terminal.repeats import REPEAT_SECONDS, Press, Repeats
from tui.terminal.shadow import Shadow

QUIT_KEYS = ("ctrl+q", "ctrl+c")
REDRAW_KEY = "ctrl+l"
_LEFT_BUTTON = 1
#: Some terminals report these by themselves. They must not count as "any key".
_MODIFIERS = ("left_", "right_", "caps_lock", "num_lock", "scroll_lock", "iso_level")


@runtime_checkable
class Pressable(Protocol):
    ready: asyncio.Event

    def press(self, press: Press) -> None: ...


@runtime_checkable
class Clickable(Protocol):
    def click_at(self, offset: Offset) -> None: ...


class BaseApp(App[None], inherit_bindings=False):
    """Keys and clicks are handled here, each to its end before the next is looked at.

    Textual's own way is to queue them at the focused widget, and to run bindings when they have
    bubbled back. In a burst from a slow link, keys then overtake each other, or go to a screen
    that an earlier key has closed.
    """

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, *, ascii_only: bool) -> None:
        super().__init__()
        self.ascii_only = ascii_only
        self._extra_filters = [AsciiFilter()] if ascii_only else []
        self._repeats = Repeats()
        self._shadow = Shadow()
        # Each would add a widget to every screen.
        self._disable_tooltips = self._disable_notifications = True

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return palette.STYLESHEET_VARIABLES

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        from tui.terminal.posix_driver import PosixDriver

        return PosixDriver

    def get_line_filters(self) -> Sequence[LineFilter]:
        # The palette has no ANSI colours, so translating them would only slow each frame.
        filters = (it for it in super().get_line_filters() if not isinstance(it, ANSIToTruecolor))
        return [*filters, *self._extra_filters]

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            await self._take_key(event)
        elif isinstance(event, events.MouseDown):
            self._take_click(event)
        elif isinstance(event, events.Paste):
            for character in filter(str.isprintable, event.text.strip()[:16]):
                await self._deliver(Press("paste", character))
        elif not isinstance(event, events.MouseUp):
            if isinstance(event, events.Resize | Driver.SignalResume):
                self._shadow.forget()
            await super().on_event(event)

    async def _take_key(self, key: events.Key) -> None:
        if key.key in QUIT_KEYS:
            self.exit()
        elif key.key == REDRAW_KEY:
            self._shadow.forget()
            self.screen.refresh()
        elif key.is_printable or not key.key.startswith(_MODIFIERS):
            gap = self._repeats.gap_before(key.key, key.time)
            character = key.character if key.character and key.is_printable else ""
            await self._deliver(Press(key.key, character, gap))

    async def _deliver(self, press: Press) -> None:
        if not self._exit and isinstance(screen := self.screen, Pressable):
            await screen.ready.wait()
            screen.press(press)

    def _take_click(self, click: events.MouseDown) -> None:
        at = click.screen_offset
        if click.button != _LEFT_BUTTON or self._exit:
            return
        if self._repeats.gap_before(at, click.time) < REPEAT_SECONDS:
            return
        try:
            widget, _ = self.screen.get_widget_at(*at)
        except NoWidget:
            return
        if isinstance(widget, Clickable):
            widget.click_at(at - widget.content_region.offset)

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if isinstance(renderable, ChopsUpdate | LayoutUpdate):
            super()._display(screen, self._shadow.of(renderable))  # type: ignore[arg-type]
        else:
            super()._display(screen, renderable)
