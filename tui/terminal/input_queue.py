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
from textual.dom import DOMNode

#: A screen that is never at rest must not keep the user out.
_MOST_ROUNDS = 20
#: Unless more input waits, the screen has this long to itself before its widgets are asked.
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
        """Wait until the app, its screen and all the widgets there have nothing left to do."""
        app = self._app
        for _round in range(_MOST_ROUNDS):
            screen = app.screen
            # Children come before their parents, as messages bubble.
            nodes = [*screen.walk_children(DOMNode, reverse=True), screen, app]
            for node in nodes:
                await _caught_up(node)
            if app.screen is screen and not any(node.message_queue_size for node in nodes):
                return


async def _caught_up(node: DOMNode) -> None:
    """Wait until a node has handled the messages that it has now, or has been removed."""
    marker = asyncio.get_running_loop().create_future()
    if node.call_later(marker.set_result, None):
        ends: list[asyncio.Future[None]] = [marker] if node is node.app else [marker, node.task]
        await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
