"""Handing keys and clicks to Textual one at a time.

Every widget has a message queue of its own, and a key runs its binding only when it has bubbled
through several. In a burst from a slow link, keys would overtake each other, or go to a screen
that an earlier key has closed. So the next one waits here until the last has had its effect.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any

from textual import events
from textual.app import App
from textual.widget import Widget

#: A screen that is never at rest must not keep the user out.
_MOST_TURNS = 1000
#: More turns than any handler of Textual's waits between two messages, as when it mounts a widget.
_QUIET_TURNS = 8
#: Unless more input waits, the screen has this long to itself before its widgets are watched.
_PAINT_SECONDS = 0.01


class InputQueue:
    def __init__(self, app: App[Any], handle: Callable[[events.Event], Awaitable[None]]) -> None:
        self._app, self._handle = app, handle
        self._waiting: deque[events.Event] = deque()
        self._has_work = asyncio.Event()

    @property
    def is_idle(self) -> bool:
        """Whether every event has had its effect."""
        return not self._has_work.is_set()

    def put(self, event: events.Event, *, first: bool = False) -> None:
        """Queue an event. One that the event in hand has caused goes `first`."""
        if first:
            self._waiting.appendleft(event)
        else:
            self._waiting.append(event)
        self._has_work.set()

    async def peek(self, seconds: float) -> events.Event | None:
        """Return the next event without taking it, or None if none comes in this time."""
        if not self._waiting:
            await asyncio.sleep(seconds)
        return self._waiting[0] if self._waiting else None

    async def run(self) -> None:
        """Handle the events until cancelled."""
        while True:
            await self._has_work.wait()
            if not self._app.screen.is_mounted:
                await self._settle()  # Something other than the user has opened it.
            await self._handle(self._waiting.popleft())
            await self.peek(_PAINT_SECONDS)
            await self._settle()
            if not self._waiting:
                self._has_work.clear()

    async def _settle(self) -> None:
        """Wait until no widget of the screen has had anything to do for some turns of the loop.

        Sending every widget a marker would be exact, and cost ten times as much.
        """
        widgets, quiet_turns = self._widgets(), 0
        for _turn in range(_MOST_TURNS):
            is_busy = self._app.message_queue_size or any(
                widget.message_queue_size or not widget.is_mounted for widget in widgets
            )
            quiet_turns = 0 if is_busy else quiet_turns + 1
            if is_busy or quiet_turns == _QUIET_TURNS:
                before, widgets = widgets, self._widgets()
                if quiet_turns and widgets == before:
                    return
                quiet_turns = 0
            await asyncio.sleep(0)

    def _widgets(self) -> list[Widget]:
        return self._app.screen.walk_children(Widget, with_self=True)
