"""What a game is, apart from its positions."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING, ClassVar

from core.rules.actions import Action
from core.rules.aliases import VALUE_ALIASES
from core.rules.grid import Grid, Point
from core.rules.names import choose_name
from core.rules.position import Colour, OpeningName, Position
from core.rules.reasons import NameKind

if TYPE_CHECKING:
    from core.rules.impossible import Flaw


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
    #: The choices that put a named opening on the board.
    named_openings: Mapping[str, OpeningName] = field(default_factory=dict)
    #: Whether there are values besides the choices on offer.
    open_ended: bool = False

    def read(self, text: str) -> str:
        """Return a value in its one spelling, or raise `UnreadableText` with the choices."""
        if self.reader:
            return self.reader(text)
        kind = NameKind.OPTION_VALUE(option=self.name)
        return choose_name(text, self.choices, kind, VALUE_ALIASES.get(self.name))


@dataclass(frozen=True)
class Rules(ABC):
    """A game, with a value chosen for each of its options."""

    chosen: Mapping[str, str] = field(default_factory=dict)

    name: ClassVar[str]
    #: In English. As a `Phrase`, it is translated wherever an error names it.
    title: ClassVar[str]
    surface: ClassVar[Surface]
    options: ClassVar[tuple[Option, ...]] = ()
    #: Whether screens call the sides X and O. Files, settings and commands never do.
    sides_are_letters: ClassVar[bool] = False
    #: How many stones of the usual start are nobody's moves.
    given_stones: ClassVar[int] = 0
    #: The side that a person appears as against the computer, if it is always the same.
    person_looks: ClassVar[Colour | None] = None

    def __post_init__(self) -> None:  # noqa: B027
        """Raise `UnreadableText` if the chosen values do not go together."""

    @property
    @abstractmethod
    def grid(self) -> Grid: ...

    @property
    @abstractmethod
    def start(self) -> Position: ...

    @abstractmethod
    def arrange(self, stones: Mapping[Point, Colour], to_move: Colour) -> Position:
        """Return the position with these stones on the board."""

    def flaws_of(self, stones: Mapping[Point, Colour], to_move: Colour) -> "list[Flaw]":
        """Return why no game leads to these stones, as far as that can be told quickly.

        A game imports its tests only here, since the app's first frame does not need them.
        """
        return []

    def named_openings(self) -> Mapping[OpeningName, tuple[Action, ...]]:
        """Return the openings that have names, each with the stones that lead to it."""
        return {}

    def move_count(self, position: Position) -> int:
        """Return the number of the last move: how many stones have been placed."""
        stones = sum(position.stone_at(point) is not None for point in self.grid.points)
        return max(stones - self.given_stones, 0)
