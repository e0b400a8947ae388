"""The hall's engines, as a guest's app has them."""

import asyncio
from collections.abc import Callable
from itertools import count

from core.game.document import Document
from core.hall.link import Link
from core.players.engine_client import AnyEngineClient, WorkerFailed


class RemoteEngineClient(AnyEngineClient):
    def __init__(self, link: Link, has_engines: bool) -> None:
        self._link, self._ids, self.has_engines = link, count(1), has_engines
        self._replies: asyncio.Queue[Document] = asyncio.Queue()
        self._one_at_a_time = asyncio.Lock()

    def hear(self, reply: Document) -> None:
        """Take a reply that has come from the hall."""
        self._replies.put_nowait(reply)

    async def ask(self, request: Document, hear: Callable[[Document], None]) -> object:
        async with self._one_at_a_time:
            request_id = next(self._ids)
            self._link.send("think", id=request_id, request=request)
            try:
                while True:
                    reply = await self._replies.get()
                    if reply["id"] != request_id:
                        continue
                    if "error" in reply:
                        raise WorkerFailed.from_reply(reply)
                    if "result" in reply:
                        return reply["result"]
                    hear(reply)
            except asyncio.CancelledError:
                self._link.send("stop")
                raise
