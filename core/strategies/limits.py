"""What a strategy may spend, on a move and on getting ready."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from core.game.game import Game

#: What a process needs beside its hash table: Python, NumPy and LLVM's loader, and some to spare.
PROCESS_BYTES = 120 * 2**20


@dataclass(frozen=True)
class Limits:
    """What a strategy may spend on a move. One that searches to a fixed depth ignores them."""

    seconds: float = 1.0
    threads: int = 1
    #: In plies, for an engine. Near the end it sees further.
    depth: int | None = None
    #: Bytes for the whole process, where a referee has set a limit.
    memory: int | None = None
    #: For an engine. It stops within some milliseconds of having searched so many.
    nodes: int | None = None
    #: Whether the engine of the row games first forgets what its earlier searches have found.
    clears_table: bool = False
    #: Whether `master` and a hint may take a move from the opening book, without a search.
    book: bool = False

    def under_clock(self, game: Game, used: float = 0.0) -> "Limits":
        """Return limits of at most a twentieth of the time left, so that the flag never falls.

        So the time that a book move saves lengthens every later move that the clock limits.
        """
        share = (game.time_left(game.seat_to_move) - used) / 20
        return replace(self, seconds=max(min(self.seconds, share), 0.001))


class Waiting(NamedTuple):
    """The callbacks and limits for the time in which a strategy is loaded or compiled."""

    #: Called often, and raises to end the wait.
    check_stop: Callable[[], None] = lambda: None
    #: Called with True when an engine begins to be compiled, and with False when that is done.
    compiling: Callable[[bool], None] = lambda compiling: None
    #: As in `Limits`.
    memory: int | None = None
