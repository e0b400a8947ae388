"""What an engine thinks of a position, at some moment of its search."""

from dataclasses import dataclass

from core.rules.actions import Action

#: The value of an even game, where a value is a chance.
EVEN = 50


@dataclass(frozen=True)
class Line:
    """A move with its value and its principal variation."""

    #: A move, and the play that is expected to follow it.
    actions: tuple[Action, ...]
    #: For the mover: the final margin, or if `is_chance` the points to expect from 100 games.
    value: float
    #: In plies.
    depth: int
    #: Whether the value is proved, and not an estimate.
    exact: bool = False
    is_chance: bool = False
    #: For a proved win or loss: at most how many plies it takes.
    ends_in: int = 0

    def as_estimate(self) -> "Line":
        """Return only the move and its chance, for a search that has not seen all that comes."""
        return Line(self.actions[:1], min(max(self.value, 1), 99), self.depth, is_chance=True)


@dataclass(frozen=True)
class Analysis:
    """The best moves of a position, with their values."""

    #: The best first. There is at least one.
    lines: tuple[Line, ...]
    nodes: int = 0

    @property
    def best(self) -> Line:
        return self.lines[0]

    @property
    def depth(self) -> int:
        return min(line.depth for line in self.lines)

    @property
    def exact(self) -> bool:
        return all(line.exact for line in self.lines)
