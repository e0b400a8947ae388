"""What one guest of a hall can ask of the other."""

from enum import Enum, auto


class Request(Enum):
    """Something that needs the other player's consent."""

    UNDO = auto()
    DRAW = auto()
    REMATCH = auto()
