"""A Textual app that takes its input strictly in order, acts once on a held key, and writes little.

Private to Textual, each with its reason where it is used: `_display`, `_batch_count`,
`_set_pointer_shape`, `_disable_tooltips`, `_disable_notifications`, `_exception`,
`_print_error_renderables`, and `_time`, which is the clock that stamps events.
"""

import asyncio
import math
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, TypeVar

from rich.console import RenderableType
from textual import constants, events
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual._time import get_time
from textual.app import App
from textual.binding import Binding
from textual.driver import Driver
from textual.errors import NoWidget
from textual.filter import LineFilter
from textual.geometry import Offset, Region
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from tui.terminal.display_profile import DisplayProfile
from tui.terminal.environment import in_browser, on_touch_screen
from tui.terminal.glyphs import GlyphFilter, in_ascii, with_narrow_decorations
from tui.terminal.input_queue import InputQueue
from tui.terminal.keymap import as_key, by_character, key_name
from tui.terminal.line_breaks import break_lines_between_wide_characters
from tui.terminal.page import Page, PageState
from tui.terminal.repeats import FIRST_REPEAT_SECONDS, HELD_SECONDS, REPEAT_SECONDS, Repeats
from tui.terminal.roles import Role
from tui.terminal.screen_diff import ScreenDiff
from tui.terminal.themes import theme_for

#: The CSS class of a widget that gets both clicks of a double click. Others get only the first.
DOUBLE_CLICKS = "double-clicks"

_Mouse = TypeVar("_Mouse", bound=events.MouseEvent)
_LEFT_BUTTON = 1
_ASCII_FILTER, _NARROW_FILTER = GlyphFilter(in_ascii), GlyphFilter(with_narrow_decorations)
_QUEUED = (
    events.Key,
    events.Paste,
    events.MouseDown,
    events.MouseUp,
    events.MouseScrollDown,
    events.MouseScrollUp,
)
#: Some terminals report these by themselves. They must not count as "any key".
_MODIFIERS = ("left_", "right_", "caps_lock", "num_lock", "scroll_lock", "iso_level")
#: With or without modifiers, these count each time, however fast they come.
_EDITING_KEYS = {"up", "down", "left", "right", "tab", "pageup", "pagedown", "backspace", "delete"}


class TerminalApp(App[None], inherit_bindings=False, inherit_css=False):
    # The rest of the stock stylesheet is for things that we do not use, and slows the first frame.
    DEFAULT_CSS = "TerminalApp { background: $background; color: $foreground; }"
    # The palette's screenshot would write a file on the host, which a guest may not.
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    #: Whether a crash is reported on the terminal.
    REPORTS_CRASH = True
    #: Whether output goes out without Textual's thread. That is cheaper, but waits for a slow link.
    WRITES_AT_ONCE = False

    def __init__(self, profile: DisplayProfile) -> None:
        super().__init__()
        break_lines_between_wide_characters()
        self.animation_level = "none"
        # Each would add a widget to every screen, and no public switch turns them off.
        self._disable_tooltips = self._disable_notifications = True
        self.input_queue = InputQueue(self, self._handle_input)
        #: The browser's page, if the app is shown in one.
        self.page = Page(self) if in_browser() else None
        if on_touch_screen():
            self.scroll_sensitivity_y = 1  # A text follows the finger.
        self._repeats = Repeats()
        self._button_is_down = False
        self._tap_shift = Offset()
        self._first_frame_at = math.inf
        self._clicked_key: events.Key | None = None
        # Setting `theme` the usual way would parse the stylesheets twice before the first frame.
        self.set_reactive(App.theme, self._use_profile(profile))
        self.stylesheet.set_variables(self.get_css_variables())

    @property
    def failure(self) -> Exception | None:
        """The exception that has ended the app, which `run_async` does not raise."""
        return self._exception

    def accepts_input(self, event: events.Event) -> bool:
        """Return whether a key, click or paste is to go on to the screen."""
        return True

    def meant_by_tap(self, at: Offset) -> Offset:
        """Return the cell that a finger has aimed at, which may be next to the one that it hit."""
        return at

    def repeat_seconds(self, key: events.Key) -> float:
        """Return how soon after itself this key counts as held, and is ignored."""
        is_typed = self.focused and self.focused.check_consume_key(key.key, key.character)
        if is_typed or key.key.rpartition("+")[2] in _EDITING_KEYS:
            return 0.0
        return REPEAT_SECONDS

    def page_state(self) -> PageState:
        """Return what a browser's page has to know of the screen."""
        # Only an `Input` or a `TextArea` has this. Importing them would delay the first frame.
        is_typing = hasattr(self.focused, "cursor_screen_offset")
        # A dialog leaves the board under it as it is.
        under = [screen for screen in self.screen_stack if not screen.is_modal]
        columns = getattr(under[-1], "phone_columns", 0)
        return PageState(self.profile.colour(Role.BACKGROUND), is_typing, columns)

    def change_profile(self, profile: DisplayProfile) -> None:
        self.theme = self._use_profile(profile)
        for screen in self.screen_stack:
            for widget in screen.walk_children(Widget, with_self=True):
                widget.refresh()

    def action_redraw(self) -> None:
        self._screen_diff.forget()
        self.screen.refresh()

    def exit(self, *arguments: Any, **options: Any) -> None:
        """End the app. A screen that is being mounted gets to finish: half of one would crash."""
        if self.screen_stack and not self.screen.is_mounted:
            self.screen.call_later(super().exit, *arguments, **options)
        else:
            super().exit(*arguments, **options)

    def show_first_screen(self) -> None:
        raise NotImplementedError

    def on_mount(self) -> None:
        # While the app mounts, Textual would draw the screen and throw that frame away.
        self.call_later(self._begin)

    def _begin(self) -> None:
        self.show_first_screen()
        self.run_worker(self.input_queue.run())

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, _QUEUED) and not event.is_forwarded:
            key = as_key(event) if isinstance(event, events.Paste) else None
            self.input_queue.put(key or event)
        elif not isinstance(event, events.AppBlur):  # It would take the focus off every widget.
            # A window that has shrunk and grown back has the same size, and has lost its text.
            # The sizes that are reported at the start are older than the first frame.
            may_lose_text = isinstance(event, events.Resize | Driver.SignalResume)
            if may_lose_text and event.time > self._first_frame_at and self.screen_stack:
                self.action_redraw()
            await super().on_event(event)

    def simulate_key(self, key: str) -> None:
        """Press a key for a click on the footer, ahead of what was typed after that click."""
        self._clicked_key = events.Key(key, None)
        self.input_queue.put(self._clicked_key, first=True)

    def get_key_display(self, binding: Binding) -> str:
        return binding.key_display or key_name(binding.key)

    def open_url(self, url: str, *, new_tab: bool = True) -> None:
        """Do nothing: no screen has a link, and a guest may not start the host's browser."""

    def get_driver_class(self) -> type[Driver]:
        if in_browser():  # Textual has read TEXTUAL_DRIVER already, before a guest's was set.
            from tui.terminal.browser_driver import BrowserDriver

            return BrowserDriver
        if sys.platform != "win32" and not constants.DRIVER:
            from tui.terminal.posix_driver import PosixDriver

            return PosixDriver
        return super().get_driver_class()

    def get_line_filters(self) -> Sequence[LineFilter]:
        # Textual's own filter for NO_COLOR is left out, since the theme has taken care of that.
        if self.profile.avoids_ambiguous:
            return [_NARROW_FILTER]
        return [_ASCII_FILTER] if self.profile.ascii_only else []

    def _use_profile(self, profile: DisplayProfile) -> str:
        """Draw by this profile from now on, and return the name of its theme."""
        self.profile, self._screen_diff = profile, ScreenDiff(profile)
        theme = theme_for(profile)
        self.register_theme(theme)
        return theme.name

    async def _handle_input(self, event: events.Event) -> None:
        if self.return_code is not None:
            return  # An earlier key has quit.
        if event is self._clicked_key:
            counts = True  # Its click has been counted.
        elif isinstance(event, events.Key):
            event = self._named(event)
            counts = await self._key_counts(event)
        elif isinstance(event, events.MouseDown):
            await self._screen_is_drawn()
            is_tap = self.page and self.page.touch_column_pixels
            at = event.screen_offset
            self._tap_shift = self.meant_by_tap(at) - at if is_tap else Offset()
            event = self._shifted(event)
            counts = self._button_is_down = self._click_counts(event)
        elif isinstance(event, events.MouseUp):
            event = self._shifted(event)
            counts, self._button_is_down = self._button_is_down, False
        else:
            counts = self.accepts_input(event)
        if counts:
            await super().on_event(event)

    def _shifted(self, event: _Mouse) -> _Mouse:
        """Return a tap's press or release at the cell that was meant."""
        if not self._tap_shift:
            return event
        x, y = event.screen_offset + self._tap_shift
        shifted = type(event)(None, x, y, 0, 0, event.button, False, False, False)
        shifted.time = event.time
        return shifted

    def _named(self, key: events.Key) -> events.Key:
        is_plain = (key.character or "").isascii()  # Listing the bindings takes time.
        return by_character(key, () if is_plain else self.screen.active_bindings)

    async def _key_counts(self, key: events.Key) -> bool:
        if key.key.startswith(_MODIFIERS) and not key.is_printable:
            return False
        gap = self._repeats.seconds_since_same_key(key.key, key.time)
        shortest_gap = self.repeat_seconds(key)
        if gap < shortest_gap:
            return False
        if shortest_gap and REPEAT_SECONDS <= gap < FIRST_REPEAT_SECONDS:
            # Only what follows can tell a second press from a held key's first repeat.
            following = await self.input_queue.peek(HELD_SECONDS)
            is_same = isinstance(following, events.Key) and self._named(following).key == key.key
            if is_same and following and following.time - key.time < HELD_SECONDS:
                return False
        return self.accepts_input(key)

    def _click_counts(self, click: events.MouseDown) -> bool:
        if click.button != _LEFT_BUTTON:
            return False
        if self._repeats.is_double_click(click.screen_offset, self.screen, click.time):
            try:
                widget, _region = self.screen.get_widget_at(*click.screen_offset)
            except NoWidget:
                return False
            if not widget.has_class(DOUBLE_CLICKS):
                return False
        return self.accepts_input(click)

    async def _screen_is_drawn(self) -> None:
        """Wait until what earlier input has changed is laid out, so that a click can find it."""
        drawn = asyncio.Event()
        self.call_after_refresh(drawn.set)
        await drawn.wait()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        """Write a frame through `ScreenDiff`. Textual has no public hook for its output."""
        if isinstance(renderable, ChopsUpdate | LayoutUpdate):
            self._first_frame_at = min(self._first_frame_at, get_time())
            before, self.cursor_position = self.cursor_position, self._typing_offset()
            update = self._screen_diff.of(renderable)
            is_needed = self.cursor_position != before or update.changes_anything()
            super()._display(screen, update if is_needed else None)  # type: ignore[arg-type]
            if self.page:
                self.page.show(self.page_state())
            elif not self.WRITES_AT_ONCE:
                time.sleep(0)  # Textual's writer is a thread, which would wait for our next pause.
        else:
            super()._display(screen, renderable)

    def write_strip(self, widget: Widget, at: Offset, strip: Strip) -> None:
        """Write a part of a widget's line, as the widget would now render it.

        A frame takes several times as long, which adds up for the clocks of a full hall.
        """
        screen = widget.screen
        if self.screen_stack[-1:] == [screen] and not self._batch_count:
            place = widget.region.offset + at
            last = place + Offset(strip.cell_length - 1, 0)
            with suppress(NoWidget):
                if all(screen.get_widget_at(*end)[0] is widget for end in (place, last)):
                    update = self._screen_diff.of_strip(place, strip)
                    super()._display(screen, update)  # type: ignore[arg-type]
                    return
        widget.refresh(Region(*at, strip.cell_length, 1))

    def _typing_offset(self) -> Offset:
        """Return where the hidden cursor is left, and so where an input method opens its window.

        That is the `cursor_screen_offset` of the screen, or of the focused `Input`.
        """
        for node in (self.screen, self.focused):
            offset: Offset | None = getattr(node, "cursor_screen_offset", None)
            if offset:
                return offset
        return Offset()

    def _set_pointer_shape(self, shape: str) -> None:
        """Leave the mouse pointer alone: the Linux console would print the sequence as text."""

    def _print_error_renderables(self) -> None:
        """Print Textual's crash report, which shows paths and variables, only where allowed."""
        if self.REPORTS_CRASH:
            super()._print_error_renderables()


def profile_of(widget: Widget) -> DisplayProfile:
    """Return how a widget is to draw itself."""
    app = widget.app
    assert isinstance(app, TerminalApp)
    return app.profile
