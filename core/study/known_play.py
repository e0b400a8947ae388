"""Where a reviewed game left known play. `core/explorer/departures.py` finds that out."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from core.rules.actions import Action


class KnownFrom(Enum):
    """What counts as known play. A value is the word that JSON output uses."""

    GAMES = "games"
    BOOK = "book"


class UsualMove(NamedTuple):
    move: Action
    #: How many other games have it. A move of the book has none.
    games: int


class Departure(NamedTuple):
    """A move that is not known, in a position that is."""

    #: The number of entries before it.
    at: int
    #: What knows the position, or else the move before. The games come before the book.
    source: KnownFrom
    #: The most played first, or the book's best. It is empty where known play ends.
    usual: tuple[UsualMove, ...]


@dataclass(frozen=True)
class KnownPlay:
    #: The book, if no other game shares a position with this one.
    source: KnownFrom
    #: A later one follows a transposition back into known play. With none, all is known.
    departures: tuple[Departure, ...]

    def departure_at(self, at: int) -> Departure | None:
        return next((each for each in self.departures if each.at == at), None)
