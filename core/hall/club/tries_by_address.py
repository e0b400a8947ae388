"""Counting what each address has lately tried, such as wrong codes."""

import time
from collections import deque
from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network

_WINDOW_SECONDS = 600


class TriesByAddress:
    """Allows an address `most` tries in any ten minutes."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._tries: deque[tuple[float, str]] = deque()

    def are_too_many(self, address: str) -> bool:
        while self._tries and self._tries[0][0] < time.monotonic() - _WINDOW_SECONDS:
            self._tries.popleft()
        source = _source_of(address)
        return sum(other == source for _, other in self._tries) >= self._most

    def count(self, address: str) -> None:
        self._tries.append((time.monotonic(), _source_of(address)))


def _source_of(address: str) -> str:
    """Return the address, or in IPv6 its /64, all of which one household usually has."""
    with suppress(ValueError):
        ipv6 = IPv6Address(address)
        return str(ipv6.ipv4_mapped or IPv6Network((int(ipv6), 64), strict=False))
    return address
