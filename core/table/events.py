"""What a table tells its front end."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from core.errors import Reason
from core.game.game import Game
from core.game.setup import Seat
from core.rules.grid import Point
from core.rules.position import Colour
from core.strategies.analysis import Analysis
from core.table import notices
from core.table.request import Request
from core.table.stopwatch import Stopwatch

if TYPE_CHECKING:  # The board's first frame does without these.
    from core.coach.explanation import Explanation
    from core.study.verdict import Verdict


@dataclass(frozen=True)
class Advice:
    """The engine's help that has been asked for, and what it has found so far."""

    #: What has been asked for. A hint is for one turn, and the values until they are turned off.
    hint: bool = False
    values: bool = False
    #: Of the position on the board.
    analysis: Analysis | None = None
    working: bool = False
    #: Whether the engine is being compiled, for a hint or for a move.
    compiling: bool = False
    #: Whether a hint or the values wait for a worker, as for a hall's while it is busy.
    queued: bool = False
    #: Why the hint's move is good, once the search is over and if the coach can tell.
    explanation: "Explanation | None" = None


class Blunder(NamedTuple):
    """The move after which the coach has stopped the game."""

    #: Its index in the history.
    at: int
    verdict: "Verdict"
    explanation: "Explanation | None"


class RemoteGameStatus(NamedTuple):
    """What there is to show of a game in the hall, besides the game."""

    asked: tuple[Seat, Request] | None
    away: tuple[Seat, ...]
    #: When the one who is away loses, by `time.monotonic`.
    loses_at: float | None
    #: The seconds that anyone has to come back. In a slow game nobody has to, and it is None.
    return_time: float | None
    paused: bool
    watchers: int
    #: Why the game is not on the host's disk, while it is not.
    unsaved: Reason | None


@dataclass(frozen=True)
class TableState:
    """All there is to show. A new one is sent at each change, once that is on disk."""

    game: Game
    markers: bool
    #: The side whose forced pass is being announced.
    passed: Colour | None = None
    thinking: bool = False
    examining: Point | None = None
    #: Whether two computers play on without being asked for each move.
    running: bool = False
    #: Whether the computer has failed to move, and waits to be asked again.
    stalled: bool = False
    #: Whether a computer has a seat, in a hall that runs no engines. The game stays as it is.
    lacks_engine: bool = False
    #: Why the game is not on disk, while it is not.
    unsaved: Reason | None = None
    taken_over: bool = False
    stopwatch: Stopwatch = field(default=Stopwatch(), compare=False)
    #: Whether the person to move is out of time. The game is lost once a key has seen that.
    flag_fell: bool = False
    advice: Advice = Advice()
    #: What the engine thinks while it chooses a move, and afterwards what it thought.
    thought: Analysis | None = None
    remote_status: RemoteGameStatus | None = None
    #: Whether the coach is looking at the person's last move.
    checking: bool = False
    #: While the person is asked whether to take it back.
    blunder: Blunder | None = None

    @property
    def waits_for_coach(self) -> bool:
        """Whether the coach holds the game up. No clock runs, and even its end is not final."""
        return self.checking or self.blunder is not None

    @property
    def asked_of_me(self) -> Request | None:
        """The other guest's request, while it waits for the user's answer."""
        if not (self.remote_status and self.remote_status.asked):
            return None
        asker, request = self.remote_status.asked
        return request if self.game.setup.players[asker.other].is_person else None

    def time_left(self, seat: Seat) -> float:
        """Return a seat's seconds at this moment."""
        return self.stopwatch.time_left(self.game, seat)


Event = TableState | notices.Notice
