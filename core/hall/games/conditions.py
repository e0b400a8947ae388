"""What the hall knows of a game besides its setup. It is stored in the game's own file."""

from dataclasses import dataclass

from core.game.document import Document, field
from core.hall.reasons import HallRefusal
from core.rules.actions import UnreadableText

DAY_SECONDS = 24 * 3600
MOST_DAYS = 14


@dataclass(frozen=True)
class Conditions:
    rated: bool = False
    #: The days for each move of a slow game. A live game has 0.
    days: int = 0
    #: The number of the tournament that the game belongs to, or 0.
    tournament: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.days <= MOST_DAYS:
            raise UnreadableText(HallRefusal.BAD_DAYS(most=MOST_DAYS))

    @property
    def is_slow(self) -> bool:
        return self.days > 0

    @classmethod
    def read(cls, data: Document) -> "Conditions":
        """Raises `UnreadableText`. A key that is missing has its default."""
        data = cls().write() | data
        return cls(
            field(data, "rated", bool), field(data, "days", int), field(data, "tournament", int)
        )

    def write(self) -> Document:
        return {"rated": self.rated, "days": self.days, "tournament": self.tournament}


#: Those of a live game that is not rated.
CASUAL = Conditions()
