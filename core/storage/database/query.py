"""Which games are asked for, and in what order."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from core.rules.position import Colour, Position
from core.rules.rules import Rules


class Reached(NamedTuple):
    """A position that a game must pass through, in any orientation and by any order of moves."""

    rules: Rules
    position: Position


class Matchup(Enum):
    """Who played a game. The values are stored."""

    AGAINST_COMPUTER = "against computer"
    TWO_PEOPLE = "two people"
    COMPUTERS = "computers"
    IMPORTED = "imported"


@dataclass(frozen=True)
class GameFilter:
    """What a game must have to be listed or counted. A field at its default lets all through."""

    #: Such as `reversi`.
    game: str = ""
    #: The name of a collection.
    collection: str = ""
    #: Only the games that were played here.
    own_only: bool = False
    #: Words of a name, or parts of them, in any order. Case, accents and commas make no
    #: difference, here or in `event` and `opening`.
    player: str = ""
    #: The colour that `player` had. Without a `player`, the colour that the user had.
    colour: Colour | None = None
    event: str = ""
    #: Any one of the named openings that the game has passed through.
    opening: str = ""
    #: The first and the last year.
    years: tuple[int, int] | None = None
    #: `black`, `white`, `drawn` or `unfinished`; or `won` or `lost`, by the user or by `player`.
    result: str = ""
    reached: Reached | None = None
    #: The deleted games, in place of the others.
    deleted: bool = False
    #: The whole name of the computer that the user played, such as `level-3`.
    opponent: str = ""
    kind: Matchup | None = None
    #: Whole stored names that count as holding `player`, or `opening`, since their shown names do.
    more_players: tuple[str, ...] = ()
    more_openings: tuple[str, ...] = ()
    #: The ids of games that do not pass. They mean something in one file only.
    left_out: frozenset[int] = frozenset()


class Column(Enum):
    DATE = auto()
    BLACK = auto()
    WHITE = auto()
    RESULT = auto()
    EVENT = auto()
    OPENING = auto()
    COLLECTION = auto()


class Order(NamedTuple):
    """How games are sorted. Of games that are equal in the column, the latest is first."""

    column: Column = Column.DATE
    descending: bool = True
