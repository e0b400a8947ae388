"""What the page does, without a browser: for tests of the guards, and for many guests at once."""

import asyncio
import json
import re

import aiohttp

_SEQUENCE = re.compile(rb"\x1b\[[0-9;?]*[A-Za-z]")


class WebClient:
    """One browser, with its cookie. `url` is the page's, and `headers` go with every request."""

    def __init__(self, url: str, **headers: str) -> None:
        self.url, self.cookie = url.rstrip("/"), ""
        self._headers = {"Origin": "/".join(url.split("/")[:3])} | headers
        self._session = aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar())
        #: All that it has opened. One that nobody held would be closed by the garbage collector.
        self.pages: list[WebPage] = []
        self.set_cookie = ""

    async def __aenter__(self) -> "WebClient":
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._session.close()

    async def request(
        self, method: str, path: str, data: object = None, **headers: str | None
    ) -> aiohttp.ClientResponse:
        """Return a response whose body has been read. A header of None is left out."""
        response = await self._session.request(
            method, self.url + path, data=data, headers=self._with(headers), allow_redirects=False
        )
        await response.read()
        return response

    async def ask_admission(self, code: str = "", name: str = "", confirms: bool = True) -> dict:
        form = {"code": code, "name": name, "is_confirmed": confirms}
        response = await self.request("POST", "/admission", json.dumps(form))
        response.raise_for_status()
        self.set_cookie = response.headers.get("Set-Cookie", "")
        self.cookie = self.set_cookie.partition(";")[0] or self.cookie
        return await response.json()

    async def connect(self, query: str = "", **headers: str | None) -> "WebPage":
        """Open the WebSocket. Raises `aiohttp.WSServerHandshakeError`."""
        url = f"{self.url}/ws?{query}"
        self.pages.append(WebPage(await self._session.ws_connect(url, headers=self._with(headers))))
        return self.pages[-1]

    def _with(self, headers: dict[str, str | None]) -> dict[str, str]:
        merged = self._headers | {"Cookie": self.cookie} | headers
        return {name.replace("_", "-"): value for name, value in merged.items() if value}


class WebPage:
    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self.socket, self.output = socket, b""
        #: The last of each kind of message.
        self.told: dict[str, object] = {}

    async def send(self, kind: str, content: object) -> None:
        await self.socket.send_json([kind, content])

    async def until(self, words: str) -> None:
        """Read until the app has written these words."""
        while words.encode() not in _SEQUENCE.sub(b"", self.output):
            assert await self._receive(), f"no {words!r} before the end: {self.told}"

    async def goodbye(self) -> str | None:
        """Read until the server closes the connection, and return any text that it gave."""
        while await self._receive():
            pass
        return self.told["ended"]["text"] if "ended" in self.told else None

    async def _receive(self) -> bool:
        message = await asyncio.wait_for(self.socket.receive(), 30)
        if message.type is aiohttp.WSMsgType.BINARY:
            self.output += message.data
        elif message.type is aiohttp.WSMsgType.TEXT:
            kind, content = message.json()
            self.told[kind] = content
        return message.type in (aiohttp.WSMsgType.BINARY, aiohttp.WSMsgType.TEXT)
