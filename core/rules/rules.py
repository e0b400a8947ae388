"""What a game is, apart from its positions."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import ClassVar

from core.rules.grid import Grid, Point
from core.rules.position import Colour, Position


class Surface(Enum):
    """What the game is played on. A front end has one way of drawing each."""

    FELT = auto()


@dataclass(frozen=True)
class Option:
    """A way in which a game's rules can vary. The first choice is the default."""

    name: str
    choices: tuple[str, ...]


@dataclass(frozen=True)
class Rules(ABC):
    """A game, with a value chosen for each of its options."""

    chosen: Mapping[str, str] = field(default_factory=dict)

    name: ClassVar[str]
    title: ClassVar[str]
    surface: ClassVar[Surface]
    options: ClassVar[tuple[Option, ...]] = ()
    #: The rules as the help tells them, a paragraph each.
    explanation: ClassVar[tuple[str, ...]]

    @property
    @abstractmethod
    def grid(self) -> Grid: ...

    @property
    @abstractmethod
    def start(self) -> Position: ...

    @abstractmethod
    def arrange(self, stones: Mapping[Point, Colour], to_move: Colour) -> Position:
        """The position with these stones on the board."""
