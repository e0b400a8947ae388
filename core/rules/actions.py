"""What a side can do on its turn."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from core.errors import StonehallError
from core.rules.grid import Point


class UnreadableText(StonehallError):
    """Text that does not spell a move, a position or a valid choice."""


class IllegalAction(StonehallError):
    """An action that the rules do not allow here. Its text gives the reason."""


class Verb(Enum):
    PLACE = "place"
    PASS = "pass"
    SWAP = "swap"
    STAY = "stay"
    ADD = "add"
    COUNT = "count"
    OFFER = "offer"
    KEEP = "keep"
    CLAIM = "claim"


@dataclass(frozen=True)
class Action:
    """One with a point is made on the board; one without is a decision, such as a pass."""

    verb: Verb
    point: Point | None = None
    number: int | None = None

    @classmethod
    def place(cls, point: Point) -> "Action":
        return cls(Verb.PLACE, point)

    @property
    def word(self) -> str:
        """How it is written, its point aside."""
        return self.verb.value if self.number is None else f"{self.verb.value}:{self.number}"

    @cached_property
    def stone(self) -> Point | None:
        """Where it puts a stone. An offer puts none."""
        return None if self.verb is Verb.OFFER else self.point


PASS, CLAIM = Action(Verb.PASS), Action(Verb.CLAIM)
SWAP, STAY, ADD = Action(Verb.SWAP), Action(Verb.STAY), Action(Verb.ADD)
