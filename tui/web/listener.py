"""A web server's port, with limits on the connections that have yet to become a visit."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple, cast

from tui.listening import explaining_failure
from tui.web.guards import is_proxy
from tui.web.options import WebOptions

MOST_PENDING = 200
#: A browser opens up to six connections to load a page.
_PENDING_PER_VISIT = 6


class _Pending(NamedTuple):
    address: str
    deadline: asyncio.TimerHandle


class Listener:
    """Hands connections to HTTP handlers, and ends each after `seconds` unless it is to be kept.

    aiohttp would take any number of them, and wait for a request for ever.
    """

    def __init__(
        self,
        options: WebOptions,
        new_handler: Callable[[], asyncio.Protocol],
        seconds: float,
        visits_per_address: int,
    ) -> None:
        self._options, self._new_handler, self._seconds = options, new_handler, seconds
        self._most_per_address = visits_per_address * _PENDING_PER_VISIT
        self._pending: dict[asyncio.BaseTransport, _Pending] = {}

    async def open(self) -> asyncio.Server:
        """Open the port. Raises `StonehallError`."""
        address = self._options.host, self._options.port
        with explaining_failure(*address):
            loop = asyncio.get_running_loop()
            return await loop.create_server(lambda: _NewConnection(self._accept), *address)

    def keep(self, transport: asyncio.BaseTransport | None) -> None:
        """Let a connection last, since a visitor who has been admitted is using it."""
        if transport in self._pending:
            self._pending.pop(transport).deadline.cancel()

    def allow(self, transport: asyncio.Transport | None, seconds: float) -> None:
        """Give a connection so long from now on."""
        if transport and transport in self._pending:
            address = self._pending[transport].address
            self.keep(transport)
            self._set_deadline(transport, address, seconds)

    def count_under(self, address: str, transport: asyncio.Transport | None) -> bool:
        """Count a proxy's connection as its visitor's, and return whether they have room for it."""
        pending = self._pending.get(transport) if transport else None
        if not (transport and pending) or pending.address == address:
            return True
        has_room = self._count_of(address) < self._most_per_address
        if has_room:
            self._pending[transport] = pending._replace(address=address)
        return has_room

    def _count_of(self, address: str) -> int:
        return sum(other.address == address for other in self._pending.values())

    def _set_deadline(self, transport: asyncio.Transport, address: str, seconds: float) -> None:
        deadline = asyncio.get_running_loop().call_later(seconds, self._end, transport)
        self._pending[transport] = _Pending(address, deadline)

    def _accept(self, transport: asyncio.Transport) -> None:
        for closed in [other for other in self._pending if other.is_closing()]:
            self._pending.pop(closed).deadline.cancel()
        address = (transport.get_extra_info("peername") or ("?",))[0]
        if not self._has_room_for(address):
            transport.abort()
            return
        self._set_deadline(transport, address, self._seconds)
        handler = self._new_handler()
        transport.set_protocol(handler)
        handler.connection_made(transport)

    def _has_room_for(self, address: str) -> bool:
        if len(self._pending) >= MOST_PENDING:
            return False
        return self._count_of(address) < self._most_per_address or is_proxy(address, self._options)

    def _end(self, transport: asyncio.Transport) -> None:
        del self._pending[transport]
        transport.abort()


class _NewConnection(asyncio.Protocol):
    def __init__(self, accept: Callable[[asyncio.Transport], None]) -> None:
        self._accept = accept

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._accept(cast(asyncio.Transport, transport))
