"""What a table or the hall has to tell a player, besides the state of the game.

These classes are not frozen, since defining them would then delay the first frame by 5 ms.
"""

from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from core.errors import Reason
from core.table.request import Request


class Refusal(Enum):
    """Why a command cannot be carried out now, where there is no more to say."""

    TAKEN_OVER = auto()
    ONLY_WATCHING = auto()
    GAME_OVER = auto()
    UNDO_AFTER_THE_END = auto()
    UNDO_BEFORE_ANY_MOVE = auto()
    UNDO_BEFORE_OWN_MOVE = auto()
    UNDO_INTO_BALANCED_START = auto()
    SAVE_IN_THE_HALL = auto()
    SAVE_AFTER_THE_END = auto()
    SAVE_BEFORE_ANY_MOVE = auto()
    RESIGN_NEEDS_A_PERSON = auto()
    DRAW_NEEDS_TWO_PEOPLE = auto()
    RUN_NEEDS_TWO_COMPUTERS = auto()
    ADVICE_IN_THE_HALL = auto()
    COMPUTER_LACKS_ENGINE = auto()
    COACH_IS_CHECKING = auto()
    COACH_HAS_ASKED = auto()


@dataclass
class NotYourTurn:
    player: str


@dataclass
class StillThinking:
    player: str


@dataclass
class NoEngineToAsk:
    #: The game's title in English.
    game: str


@dataclass
class Refused:
    """The rules have refused a move, the hall a command, or the catalogue an engine."""

    reason: Reason


@dataclass
class SavedToSlot:
    number: int
    #: Where the unreadable file is now, if the slot held one.
    set_aside: Path | None = None


@dataclass
class SlotNotSaved:
    reason: Reason


@dataclass
class SavingResumed:
    """The game is on disk again, after a time in which it could not be written."""


@dataclass
class EngineNotInSettings:
    """The game's player is an outside engine that the settings no longer have."""

    name: str


@dataclass
class ComputerFailed:
    player: str
    reason: Reason
    will_retry: bool


@dataclass
class AdviceFailed:
    """The engine has failed to give a hint or the values."""

    reason: Reason


@dataclass
class CoachFailed:
    """The coach cannot check a move, since its engine has failed or cannot run."""

    reason: Reason


@dataclass
class RequestDeclined:
    request: Request


@dataclass
class Renamed:
    name: str


@dataclass
class ChallengeAccepted:
    """A slow game has begun, to whose table the challenger is not called."""

    name: str


@dataclass
class ChallengeDeclined:
    name: str


@dataclass
class HostSays:
    text: str


@dataclass
class EngineTimeLimited:
    """The host gives an engine less time than the guest's settings ask for."""

    seconds: float


@dataclass
class WaitingForEngine:
    #: How many the host runs at a time.
    engines: int


@dataclass
class IdleWarning:
    seconds_left: float


@dataclass
class WindowCropped:
    """The guest's window is larger than the host allows."""

    columns: int
    rows: int


#: The notices that cross the link from the hall to a guest.
HallNotice = (
    Refused
    | RequestDeclined
    | ChallengeAccepted
    | ChallengeDeclined
    | HostSays
    | EngineTimeLimited
    | WaitingForEngine
    | IdleWarning
    | WindowCropped
)
Notice = (
    Refusal
    | NotYourTurn
    | StillThinking
    | NoEngineToAsk
    | SavedToSlot
    | SlotNotSaved
    | SavingResumed
    | EngineNotInSettings
    | ComputerFailed
    | AdviceFailed
    | CoachFailed
    | Renamed
    | HallNotice
)
