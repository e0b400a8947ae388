"""What both web servers answer: the page, its files, its WebSocket, downloads and uploads."""

import asyncio
import logging
from contextlib import suppress
from typing import NamedTuple, Protocol
from urllib.parse import quote

from aiohttp import hdrs, web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from tui.i18n import _, in_language
from tui.listening import name_for
from tui.web import guards
from tui.web.html import page_html
from tui.web.listener import Listener
from tui.web.options import WebOptions, origin_of
from tui.web.page_request import PageRequest, language_for
from tui.web.relay import MOST_MESSAGE_BYTES, PageLimits, PageSocket, Relay
from tui.web.static_files import static_routes

_READING_METHODS = hdrs.METH_GET, hdrs.METH_HEAD
_MOST_BODY_BYTES = 4096  # Of any request but an upload.
_HEARTBEAT_SECONDS = 20.0  # A silent link is dropped within one and a half times this.
_CLOSING_SECONDS = 2.0
_TRANSFER_SECONDS = 300.0  # For one download or upload.
log = logging.getLogger(__name__)


class Visit(Protocol):
    """One page's time with one app."""

    async def run(self) -> None:
        """Start the app, and return once it has ended."""

    def end(self) -> None: ...


class _OpenPage(NamedTuple):
    relay: Relay
    visit: Visit
    has_ended: asyncio.Event


class Site:
    """A subclass says who is admitted, and starts their app.

    All the site's paths begin with `prefix`, and the page refers to them relatively.
    """

    def __init__(self, options: WebOptions, limits: PageLimits, prefix: str = "") -> None:
        self._options, self._limits, self._prefix = options, limits, prefix
        #: By the visitor and their page's id.
        self._pages: dict[tuple[str, str], _OpenPage] = {}
        self._closing: set[asyncio.Task[None]] = set()
        #: Where browsers reach it, without the prefix. It is known once it listens.
        self.url = ""
        self._app = web.Application(middlewares=[self._guard], client_max_size=_MOST_BODY_BYTES)
        self._app.on_response_prepare.append(_add_headers)
        self._app.add_routes(
            [
                web.get(f"{prefix}/", self._send_page),
                web.post(f"{prefix}/admission", self.answer_admission),
                web.get(f"{prefix}/ws", self._serve_socket),
                web.get(f"{prefix}/download", self._send_download, allow_head=False),
                web.post(f"{prefix}/upload", self._take_upload),
                *static_routes(prefix),
            ]
        )

    async def answer_admission(self, request: web.Request) -> web.Response:
        """Tell the page whether it may connect, or what it is to show or ask first."""
        raise NotImplementedError

    def visitor_of(self, request: web.Request) -> str:
        """Return an id for whoever has sent a request. Raises `web.HTTPForbidden`."""
        raise NotImplementedError

    def new_visit(self, request: web.Request, page: PageRequest, relay: Relay) -> Visit:
        raise NotImplementedError

    async def listen(self, login_seconds: float, visits_per_address: int) -> None:
        """Open the port. Raises `StonehallError`."""
        # No access log, and no word of a malformed request: either may have a secret in it.
        log.addFilter(_is_our_fault)
        self._runner = web.AppRunner(
            self._app, access_log=None, logger=log, shutdown_timeout=_CLOSING_SECONDS
        )
        await self._runner.setup()
        assert self._runner.server
        options = self._options
        self._listener = Listener(options, self._runner.server, login_seconds, visits_per_address)
        self._server = await self._listener.open()
        bound, port = self._server.sockets[0].getsockname()[:2]
        self.url = options.public_url or origin_of("http", name_for(options.host, bound), port)

    def stop_listening(self) -> None:
        self._server.close()

    async def close(self) -> None:
        """End every visit, and then every connection."""
        self.stop_listening()
        await asyncio.gather(*map(_end, list(self._pages.values())))
        # First, since from the clean-up on, aiohttp no longer reads a page's answer to the closing.
        await asyncio.gather(*self._closing, return_exceptions=True)
        await self._runner.cleanup()

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        visitor = guards.visitors_address(request, self._options)
        if not self._listener.count_under(visitor, request.transport):
            raise web.HTTPTooManyRequests
        only_reads = request.method in _READING_METHODS and hdrs.UPGRADE not in request.headers
        is_foreign = not only_reads and not guards.has_own_origin(request, self._options)
        if is_foreign or not guards.has_known_host(request, self.url):
            with in_language(language_for(request)):
                text = _("This Stonehall answers only at {url}").format(url=self.url)
            raise web.HTTPForbidden(text=text)
        return await handler(request)

    async def _send_page(self, request: web.Request) -> web.Response:
        return web.Response(text=page_html(language_for(request)), content_type="text/html")

    async def _serve_socket(self, request: web.Request) -> PageSocket:
        visitor, page = self.visitor_of(request), PageRequest.read(request, self._limits.window)
        socket = PageSocket(
            timeout=_CLOSING_SECONDS,
            heartbeat=_HEARTBEAT_SECONDS,
            autoping=False,  # So that pings count against the input rate.
            compress=False,  # It would take 300 kB for each connection.
            max_msg_size=MOST_MESSAGE_BYTES,
            decode_text=False,
        )
        await socket.prepare(request)
        key = visitor, page.page_id or str(id(socket))
        while key in self._pages:  # Its old connection has broken without our noticing.
            await _end(self._pages[key])
        relay = Relay(socket, self._limits)
        visit = self.new_visit(request, page, relay)
        self._pages[key] = open_page = _OpenPage(relay, visit, asyncio.Event())
        self._listener.keep(request.transport)
        try:
            await visit.run()
        finally:
            del self._pages[key]
            closing = asyncio.create_task(_close(socket, request))
            self._closing.add(closing)
            closing.add_done_callback(self._closing.discard)
            open_page.has_ended.set()
            await closing
        return socket

    async def _send_download(self, request: web.Request) -> web.StreamResponse:
        try:
            name, size, chunks = await self._relay_of(request).download(request.query["key"])
        except KeyError:
            raise web.HTTPNotFound from None
        disposition = f"attachment; filename*=UTF-8''{quote(name, safe='', errors='replace')}"
        response = web.StreamResponse(headers={hdrs.CONTENT_DISPOSITION: disposition})
        response.content_length = size  # By this, a browser knows a download that is cut short.
        self._listener.allow(request.transport, _TRANSFER_SECONDS)
        # textual-serve raises `ValueError` if the app has sent nothing for some seconds.
        with suppress(ConnectionError, ValueError):
            await response.prepare(request)
            async for chunk in chunks:
                await response.write(chunk)
        return response

    async def _take_upload(self, request: web.Request) -> web.Response:
        relay = self._relay_of(request)
        size, most = request.content_length, self._limits.upload_bytes
        if not relay.awaits_upload:
            raise web.HTTPConflict
        if size is None or hdrs.CONTENT_ENCODING in request.headers:
            raise web.HTTPLengthRequired
        if size > most:
            raise web.HTTPRequestEntityTooLarge(most, size)
        relay.awaits_upload = False
        self._listener.allow(request.transport, _TRANSFER_SECONDS)
        try:
            await relay.upload(request.query.get("name", ""), await request.content.read())
        except ConnectionError:
            relay.awaits_upload = True  # The page may try again.
            raise web.HTTPGone from None
        return web.Response()

    def _relay_of(self, request: web.Request) -> Relay:
        """Return the relay of the visitor's page that a request names."""
        open_page = self._pages.get((self.visitor_of(request), request.query.get("page", "")))
        if not open_page:
            raise web.HTTPNotFound
        return open_page.relay


async def _end(page: _OpenPage) -> None:
    page.visit.end()
    await page.has_ended.wait()


async def _close(socket: PageSocket, request: web.Request) -> None:
    """Close a WebSocket, even if its page reads nothing."""
    transport = request.transport
    if transport:
        asyncio.get_running_loop().call_later(_CLOSING_SECONDS, transport.abort)
    await socket.close()


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(guards.SECURITY_HEADERS)
    response.headers[hdrs.SERVER] = "Stonehall"
    response.headers[hdrs.CACHE_CONTROL] = "no-cache" if response.etag else "no-store"
    if not isinstance(response, web.WebSocketResponse):
        # Each connection has one request, so that the listener's deadline is that request's.
        response.headers[hdrs.CONNECTION] = "close"
        response.force_close()


def _is_our_fault(record: logging.LogRecord) -> bool:
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, HttpProcessingError | ConnectionError)
