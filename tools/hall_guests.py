"""Clients of a hall that only look for words in their output: emulating screens takes a core."""

import asyncio
import json
import time

import aiohttp
import asyncssh

from core.hall.club.browser_key import browser_key
from core.hall.club.invitations import Invitations
from core.hall.database import ClubFile
from tools.hall import Host
from tools.web_client import WebClient

_PING_SECONDS = 5  # As the page does.


class Guest:
    def __init__(self, id: str) -> None:
        self.id = id
        self._output, self._wanted = b"", b""
        self._seen: asyncio.Future[float] | None = None

    def write(self, keys: str) -> None:
        raise NotImplementedError

    async def drop(self) -> None:
        """End the connection, without quitting."""
        raise NotImplementedError

    def send(self, keys: str) -> None:
        self.clear_output()
        self.write(keys)

    def clear_output(self) -> None:
        self._output = b""

    async def wait_for(self, words: str) -> float:
        """Wait until the output has these words, and return the time at which they came."""
        self._wanted, self._seen = words.encode(), asyncio.get_running_loop().create_future()
        self.note_output(b"")
        return await asyncio.wait_for(self._seen, 30)

    def note_output(self, data: bytes) -> None:
        self._output = self._output[-100_000:] + data
        if self._seen and not self._seen.done() and self._wanted in self._output:
            self._seen.set_result(time.perf_counter())


class SshGuest(Guest, asyncssh.SSHClientSession):
    @classmethod
    async def connect(cls, host: Host, name: str) -> "SshGuest":
        guest = cls(host.home_of(name).name)
        guest.connection = await host.connect(name)
        guest.channel, _ = await guest.connection.create_session(
            lambda: guest,
            term_type="xterm-256color",
            term_size=(80, 24),
            encoding=None,
            window=2**16,
        )
        return guest

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self.note_output(data)

    def write(self, keys: str) -> None:
        self.channel.write(keys.encode())

    async def drop(self) -> None:
        self.connection.abort()


class WebGuest(Guest):
    """It comes in by an invitation, and sends what the page would."""

    @classmethod
    async def connect(cls, host: Host, name: str) -> "WebGuest":
        code, _ = Invitations(ClubFile(host.hall)).make(name, 60)
        client = WebClient(host.url)
        await client.ask_admission(code)
        page = await client.connect("width=80&height=24")
        return cls(client, page.socket)

    def __init__(self, client: WebClient, socket: aiohttp.ClientWebSocketResponse) -> None:
        super().__init__(browser_key(client.cookie.partition("=")[2]).id)
        self._client, self._socket = client, socket
        self._outbox: asyncio.Queue[list[object]] = asyncio.Queue()
        self._tasks = [asyncio.create_task(job()) for job in (self._read, self._write, self._ping)]

    def write(self, keys: str) -> None:
        self._outbox.put_nowait(["stdin", keys])

    async def drop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await self._client.close()

    async def _read(self) -> None:
        async for message in self._socket:
            if message.type is aiohttp.WSMsgType.BINARY:
                self.note_output(message.data)

    async def _write(self) -> None:
        while True:
            await self._socket.send_str(json.dumps(await self._outbox.get()))

    async def _ping(self) -> None:
        while True:
            await asyncio.sleep(_PING_SECONDS)
            self._outbox.put_nowait(["ping", None])


async def connect_guest(host: Host, name: str, number: int) -> Guest:
    """Connect a guest. In a hall with a page, those with an odd number come by that."""
    kind = WebGuest if host.url and number % 2 else SshGuest
    return await kind.connect(host, name)
