"""What a side can do on its turn."""

from dataclasses import dataclass
from enum import Enum

from core.errors import StonehallError
from core.rules.grid import Point


class UnreadableText(StonehallError):
    """Text that does not spell a move, a position or a valid choice."""


class IllegalAction(StonehallError):
    """An action that the rules do not allow here. Its text gives the reason."""


class Verb(Enum):
    PLACE = "place"
    PASS = "pass"


@dataclass(frozen=True)
class Action:
    """One with a point is made on the board; one without is a decision, such as a pass."""

    verb: Verb
    point: Point | None = None

    @classmethod
    def place(cls, point: Point) -> "Action":
        return cls(Verb.PLACE, point)


PASS = Action(Verb.PASS)
