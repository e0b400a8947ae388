"""What the coach can say of a move."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from core.coach.theme import Theme
from core.coach.why import Why
from core.rules.actions import Action
from core.rules.grid import Point
from core.rules.position import Colour


@dataclass(frozen=True)
class Explanation:
    """Why a move is worse than another, or why it is good."""

    why: Why
    #: The idea that has a lesson on it, in this game.
    theme: Theme
    #: The side whose move it is about.
    mover: Colour
    #: The points and the numbers that its sentence names, by the names of their placeholders.
    named: Mapping[str, Point] = field(default_factory=dict)
    counts: Mapping[str, int] = field(default_factory=dict)
    #: More points that it is about, such as the moves that are left.
    shown: tuple[Point, ...] = ()
    #: The moves that its sentence spells out.
    line: tuple[Action, ...] = ()

    @property
    def points(self) -> tuple[Point, ...]:
        """The points to show on the board: first those that it names. Some may have stones."""
        on_the_way = (action.point for action in self.line if action.point)
        return tuple(dict.fromkeys((*self.named.values(), *(self.shown or on_the_way))))

    def points_to(self, move: Action) -> bool:
        """Return whether it names or shows this move."""
        return move.point in self.points or move in self.line
