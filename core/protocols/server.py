"""What it takes to be an engine for another program. A subclass speaks one protocol."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from core.game.setup import Setup
from core.strategies.strategy import Analyst, Limits, Strategy


@dataclass
class Server(ABC):
    #: For a new game.
    setup: Setup
    #: Gets the strategy ready, once. Each protocol has its own moment for that.
    load: Callable[[], Strategy]
    analyst: Analyst
    limits: Limits
    #: Whether the user has given the time a move. If not, the other program's word counts.
    time_is_set: bool
    version: str

    @abstractmethod
    def serve(self, lines: Iterable[str], write: Callable[[str], None]) -> None:
        """Until the lines end, or ask it to. `write` adds a line end, and flushes."""
