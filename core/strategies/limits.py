"""What a strategy may spend, on a move and on getting ready."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from core.game.game import Game

#: What a process needs beside its hash table: Python, NumPy and LLVM's loader, and some to spare.
PROCESS_BYTES = 120 * 2**20
#: Seconds that a move may take beyond its limit: to be asked for, set up, stopped and handed back.
MOVE_OVERHEAD = 0.01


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
        The overhead of all the moves that may still come is kept in hand.
        """
        left, position = game.time_left(game.seat_to_move) - used, game.position
        empty_points = sum(not position.stone_at(point) for point in game.rules.grid.points)
        reserve = MOVE_OVERHEAD * math.ceil(empty_points / 2)
        share = min(left / 20, (left - reserve) / 10)
        return replace(self, seconds=max(min(self.seconds, share), 0.001))


class Waiting(NamedTuple):
    """The callbacks and limits for the time in which a strategy is loaded or compiled."""

    #: Called often, and raises to end the wait.
    check_stop: Callable[[], None] = lambda: None
    #: Called with True when an engine begins to be compiled, and with False when that is done.
    compiling: Callable[[bool], None] = lambda compiling: None
    #: As in `Limits`.
    memory: int | None = None
