"""Carrying messages between one page's WebSocket and its app.

The page sends JSON lists, of a kind and its content. It gets the screen's bytes as binary messages,
and all else as such lists.

Private to textual-serve: `_process` and `_stdin`, since it can only start a process by a shell.
"""

import asyncio
import json
import logging
from collections.abc import AsyncIterator
from contextlib import suppress
from types import SimpleNamespace
from typing import Literal, NamedTuple, Protocol

from aiohttp import WSMsgType, web
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

#: The page cuts a longer paste into several messages.
MOST_MESSAGE_BYTES = 2**16
_LEAST_BYTES = 20  # What even an empty message counts as, against the input rate.
_MOST_UNREAD = 2**20  # Bytes of input, for an app that has stalled.
_MOST_PIXELS = 1000
_GOODBYE_SECONDS = 1.0  # For a page that has stopped reading.

# It takes a page that leaves early for an app that has failed to start.
logging.getLogger("textual-serve").disabled = True

#: One that gives text as its bytes, which are what the input rate counts.
PageSocket = web.WebSocketResponse[Literal[False]]


class PageLimits(NamedTuple):
    #: The most columns and rows.
    window: tuple[int, int]
    upload_bytes: int


class InputLimit(Protocol):
    def accepts_input(self, count: int) -> bool:
        """Count bytes, and return whether the visit goes on."""

    def note_activity(self) -> None:
        """Note a key or a click."""


class Relay(AppService):
    """Joins a page to an app, once `attach` has been called. Until then, input waits."""

    def __init__(self, socket: PageSocket, limits: PageLimits) -> None:
        self._socket, self._limits, self._downloads = socket, limits, DownloadManager()
        super().__init__(
            "",
            write_bytes=socket.send_bytes,
            write_str=socket.send_str,
            close=_do_nothing,  # The server has yet to say goodbye.
            download_manager=self._downloads,
        )
        self._is_attached = asyncio.Event()
        #: Whether the app has asked for a file, and none has come yet.
        self.awaits_upload = False
        self.has_hung_up = False

    def attach(self, from_app: asyncio.StreamReader, to_app: asyncio.StreamWriter) -> None:
        no_errors = asyncio.StreamReader()
        no_errors.feed_eof()
        self._process = SimpleNamespace(stdout=from_app, stderr=no_errors)  # type: ignore[assignment]
        self._stdin = to_app
        self._is_attached.set()

    async def forward_output(self) -> None:
        """Pass on what the app writes, no faster than the page reads, until either has ended."""
        with suppress(ConnectionError):
            await self.run()

    async def forward_input(self, limit: InputLimit) -> None:
        """Pass on what the page sends, until it has gone or has sent what no page of ours does."""
        await self._is_attached.wait()
        with suppress(ConnectionError):
            async for message in self._socket:
                if message.type not in (WSMsgType.TEXT, WSMsgType.PING, WSMsgType.PONG):
                    return
                if not limit.accepts_input(max(len(message.data), _LEAST_BYTES)):
                    return
                if message.type is WSMsgType.PING:
                    await self._socket.pong(message.data)
                elif message.type is WSMsgType.TEXT and not await self._take(message.data, limit):
                    return

    async def say_goodbye(self, text: str, *, should_return: bool) -> None:
        """Give the page a text to show. With `should_return`, it connects again by itself."""
        with suppress(ConnectionError, TimeoutError):
            async with asyncio.timeout(_GOODBYE_SECONDS):
                await self._tell_page("ended", {"text": text, "should_return": should_return})

    async def download(self, key: str) -> tuple[str, int, AsyncIterator[bytes]]:
        """Return the name, size and content of a file that the app offers. Raises `KeyError`."""
        download = await self._downloads.get_download_metadata(key)
        return download.file_name, int(download.name or 0), self._downloads.download(key)

    async def upload(self, name: str, content: bytes) -> None:
        """Give the app a file. Raises `ConnectionError`."""
        self._send_message(type="upload", name=name)
        self._tell_app(b"U", content)
        await self.stdin.drain()

    def hang_up(self) -> None:
        """End the app's input, at which it says what is unsaved, and exits."""
        self.has_hung_up = True
        with suppress(OSError):  # It has just ended.
            self.stdin.write_eof()

    async def on_meta(self, data: bytes) -> None:
        message = json.loads(data)
        if message["type"] == "state":
            await self._tell_page("state", message)
        elif message["type"] == "ask_for_upload":
            self.awaits_upload = True
            await self._tell_page("ask_for_upload", self._limits.upload_bytes)
        else:
            await super().on_meta(data)

    async def _take(self, text: bytes, limit: InputLimit) -> bool:
        """Act on a page's message, and return whether it makes sense."""
        try:
            message = json.loads(text)
        except (ValueError, RecursionError):
            return False
        match message:
            case "stdin", str(keys):
                limit.note_activity()
                self._tell_app(b"D", keys.encode(errors="ignore"))
            case "resize", {"width": int(width), "height": int(height)} if min(width, height) > 0:
                width, height = map(min, (width, height), self._limits.window)
                self._send_message(type="resize", width=width, height=height)
            case "touch", int(pixels) | float(pixels) if 0 <= pixels <= _MOST_PIXELS:
                self._send_message(type="touch", column_pixels=pixels)
            case "ping", _:
                await self._tell_page("pong", None)
            case _:
                return False
        return True

    def _send_message(self, **message: object) -> None:
        self._tell_app(b"M", json.dumps(message).encode())

    def _tell_app(self, kind: bytes, content: bytes) -> None:
        """Write without waiting, so that the page's leaving is noticed even if the app hangs."""
        transport = self.stdin.transport
        most = _MOST_UNREAD + self._limits.upload_bytes
        is_open = not (self.has_hung_up or transport.is_closing())
        if is_open and transport.get_write_buffer_size() < most:
            self.stdin.write(self.encode_packet(kind, content))  # type: ignore[arg-type]

    async def _tell_page(self, kind: str, content: object) -> None:
        await self._socket.send_json([kind, content])


async def _do_nothing() -> None:
    pass
