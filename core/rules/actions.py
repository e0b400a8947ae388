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
    """The kinds of action. A value is the word that transcripts and saves use."""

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
    """A move on the board if it has a point, and otherwise a decision, such as a pass."""

    verb: Verb
    point: Point | None = None
    number: int | None = None

    @classmethod
    def place(cls, point: Point) -> "Action":
        """Return the action of putting a stone on this point."""
        return cls(Verb.PLACE, point)

    @property
    def word(self) -> str:
        """The action as it is written, without its point: `pass`, `offer` or `count:3`."""
        return self.verb.value if self.number is None else f"{self.verb.value}:{self.number}"

    @cached_property
    def stone(self) -> Point | None:
        """The point on which it puts a stone. An offer puts none."""
        return None if self.verb is Verb.OFFER else self.point


PASS, CLAIM = Action(Verb.PASS), Action(Verb.CLAIM)
SWAP, STAY, ADD = Action(Verb.SWAP), Action(Verb.STAY), Action(Verb.ADD)
