"""An engine's line played out on the board, as far as it can be trusted."""

from dataclasses import dataclass
from typing import NamedTuple

from core.coach.explanation import Explanation
from core.coach.reversi.features import CORNERS
from core.coach.theme import Theme
from core.coach.why import Why
from core.rules.actions import Action, IllegalAction
from core.rules.reversi.bitboard import ALL, legal_moves, point_of, square_at, squares_in
from core.rules.reversi.position import ReversiPosition
from core.strategies.analysis import Line

#: Of a line that is not exact, no more plies than this are used.
_TRUSTED_PLIES = 12
#: A reason spells out a line only for what happens within so many plies.
NEAR_PLIES = 8


class Ply(NamedTuple):
    """A move of a line, and the board after it. `own` is always the side that began the line."""

    action: Action
    #: 0 for a pass.
    square: int
    flipped: int
    own: int
    other: int

    @property
    def empty(self) -> int:
        return ALL ^ self.own ^ self.other

    @property
    def own_moves(self) -> int:
        return legal_moves(self.own, self.other)

    @property
    def other_moves(self) -> int:
        return legal_moves(self.other, self.own)


@dataclass(frozen=True)
class Variation:
    """The plies of a line. The mover has the even ones, since a pass is a ply too."""

    start: ReversiPosition
    plies: tuple[Ply, ...]
    #: Whether it is perfect play up to the end of the game.
    is_solved: bool

    @classmethod
    def of(cls, start: ReversiPosition, line: Line) -> "Variation":
        position, plies = start, []
        for action in line.actions if line.exact else line.actions[:_TRUSTED_PLIES]:
            try:
                after = position.play(action)
            except IllegalAction:  # Only the first move of a stored line has been checked.
                break
            is_own = position.to_move is start.to_move
            own, other = (after.other, after.own) if is_own else (after.own, after.other)
            square = square_at(action.point) if action.point else 0
            plies.append(Ply(action, square, position.other ^ after.own, own, other))
            position = after
        return cls(start, tuple(plies), line.exact and position.outcome is not None)

    @property
    def first(self) -> Ply:
        return self.plies[0]

    @property
    def reply(self) -> Ply | None:
        return self.plies[1] if len(self.plies) > 1 else None

    @property
    def empty(self) -> int:
        """The squares that are empty before the first move."""
        return ALL ^ self.start.own ^ self.start.other

    def reaches(self, index: int) -> bool:
        """Return whether it is known how things stand after this ply."""
        return self.is_solved or index < len(self.plies)

    def at(self, index: int) -> Ply:
        """Return this ply, or the last if there are fewer."""
        return self.plies[min(index, len(self.plies) - 1)]

    def index_of(self, square: int) -> int | None:
        """Return the ply in which a square is played."""
        return next((index for index, ply in enumerate(self.plies) if ply.square == square), None)

    def mover_takes(self, square: int) -> bool:
        return any(ply.square == square for ply in self.plies[::2])

    def opponent_takes(self, square: int) -> bool:
        return any(ply.square == square for ply in self.plies[1::2])

    def corner_lead(self, index: int) -> int:
        """Return how many more corners the mover has than the opponent, after this ply."""
        ply = self.at(index)
        return (ply.own & CORNERS).bit_count() - (ply.other & CORNERS).bit_count()

    def last_in(self, region: int) -> int:
        """Return the last ply that is played in these squares, or -1."""
        return max((at for at, ply in enumerate(self.plies) if ply.square & region), default=-1)

    def actions_before(self, index: int) -> tuple[Action, ...]:
        """Return the actions between the first move and this ply."""
        return tuple(ply.action for ply in self.plies[1:index])

    def explanation(
        self,
        why: Why,
        theme: Theme,
        squares: dict[str, int],
        *,
        shown: int = 0,
        line: tuple[Action, ...] = (),
        **counts: int,
    ) -> Explanation:
        """Return an explanation of the first move, given its points as bitboards."""
        named = {name: point_of(square) for name, square in squares.items()}
        points = tuple(map(point_of, squares_in(shown)))
        return Explanation(why, theme, self.start.to_move, named, counts, points, line)
