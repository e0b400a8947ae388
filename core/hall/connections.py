"""The connections that are open. A guest may have several."""

from collections.abc import Iterator

from core.hall.guest_connection import GuestConnection
from core.table.notices import HallNotice


class Connections:
    def __init__(self) -> None:
        self._by_guest: dict[str, list[GuestConnection]] = {}

    def __iter__(self) -> Iterator[GuestConnection]:
        return (connection for own in self._by_guest.values() for connection in own)

    @property
    def guests(self) -> list[str]:
        """The ids of those who are here."""
        return list(self._by_guest)

    def of(self, guest: str) -> list[GuestConnection]:
        return list(self._by_guest.get(guest, ()))

    def notify(self, guest: str, notice: HallNotice) -> None:
        for connection in self.of(guest):
            connection.notify(notice)

    def add(self, connection: GuestConnection) -> None:
        self._by_guest.setdefault(connection.guest, []).append(connection)

    def remove(self, connection: GuestConnection) -> None:
        own = self._by_guest[connection.guest]
        own.remove(connection)
        if not own:
            del self._by_guest[connection.guest]
