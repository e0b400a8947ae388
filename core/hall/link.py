"""Messages between the hall and one guest's app: a JSON object a line."""

import asyncio
import json
import socket
from collections.abc import AsyncIterator
from contextlib import suppress

from core.game.document import Document

_MOST_UNREAD = 2**20  # Bytes. An end that has fallen so far behind is given up.


class Link:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    @classmethod
    async def over(cls, end: socket.socket) -> "Link":
        return cls(*await asyncio.open_connection(sock=end, limit=_MOST_UNREAD))

    def send(self, kind: str, **content: object) -> None:
        """Send a message without waiting, so that an app that has stalled holds nobody up."""
        if self._writer.transport.get_write_buffer_size() > _MOST_UNREAD:
            self.close()
        if not self._writer.is_closing():
            self._writer.write(json.dumps({"kind": kind, **content}).encode() + b"\n")

    async def messages(self) -> AsyncIterator[Document]:
        """Yield the messages that come, until the other end has gone."""
        with suppress(OSError):
            async for line in self._reader:
                if not line.endswith(b"\n"):
                    return  # The other end died in the middle of a message.
                yield json.loads(line)

    def close(self) -> None:
        self._writer.transport.abort()
