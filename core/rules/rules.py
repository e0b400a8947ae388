"""What a game is, apart from its positions."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import ClassVar

from core.rules.grid import Grid, Point
from core.rules.names import choose_name
from core.rules.position import Colour, Position


class Surface(Enum):
    """What the game is played on. A front end has one way of drawing each."""

    FELT = auto()
    WOOD = auto()
    SLATE = auto()


@dataclass(frozen=True)
class Option:
    """A way in which a game's rules can vary."""

    name: str
    choices: tuple[str, ...]
    default: str
    #: Gives a value in its one spelling, where there is more to it than picking a choice.
    reader: Callable[[str], str] | None = None
    #: A line on each choice, where its name says too little.
    about: Mapping[str, str] = field(default_factory=dict)
    #: Whether there are values besides the choices on offer.
    open_ended: bool = False

    def read(self, text: str) -> str:
        """Raises `UnreadableText`, with the valid choices."""
        if self.reader:
            return self.reader(text)
        return choose_name(text, self.choices, f"a value for {self.name} in this game")


@dataclass(frozen=True)
class Rules(ABC):
    """A game, with a value chosen for each of its options."""

    chosen: Mapping[str, str] = field(default_factory=dict)

    name: ClassVar[str]
    title: ClassVar[str]
    surface: ClassVar[Surface]
    options: ClassVar[tuple[Option, ...]] = ()
    #: What screens call Black and White. Files, settings and commands never do.
    side_names: ClassVar[tuple[str, str]] = ("Black", "White")
    #: The side that a person appears as against the computer, if it is always the same.
    person_looks: ClassVar[Colour | None] = None

    def __post_init__(self) -> None:  # noqa: B027
        """Raises `UnreadableText` if the chosen values do not go together."""

    @property
    @abstractmethod
    def explanation(self) -> tuple[str, ...]:
        """The rules as the help tells them, a paragraph each."""

    @property
    @abstractmethod
    def grid(self) -> Grid: ...

    @property
    @abstractmethod
    def start(self) -> Position: ...

    @abstractmethod
    def arrange(self, stones: Mapping[Point, Colour], to_move: Colour) -> Position:
        """The position with these stones on the board."""
