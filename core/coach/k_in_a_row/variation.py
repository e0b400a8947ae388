"""An engine's line played out on the board of a row game."""

from dataclasses import dataclass
from functools import cached_property

from core.coach.explanation import Explanation
from core.coach.k_in_a_row.threats import FoursWin, Threats
from core.coach.theme import Theme
from core.coach.why import Why
from core.rules.actions import IllegalAction
from core.rules.grid import Point
from core.rules.k_in_a_row.board import Board
from core.rules.k_in_a_row.position import RowsPosition
from core.rules.position import Colour
from core.strategies.analysis import EVEN, Line

#: Of a line that is not exact, no more plies than this are used.
_TRUSTED_PLIES = 8
_MOST_THREATS_SHOWN = 5


@dataclass(frozen=True)
class Variation:
    """The stones of a line, up to any pass. The mover has the even ones."""

    threats: Threats
    mover: Colour
    line: Line
    stones: tuple[Point, ...]
    #: The board before each stone, and the one after the last.
    boards: tuple[Board, ...]

    @classmethod
    def of(cls, start: RowsPosition, line: Line, threats: Threats) -> "Variation":
        position, stones, boards = start, [], [start.board]
        for action in line.actions if line.exact else line.actions[:_TRUSTED_PLIES]:
            if not action.stone:
                break
            try:
                position = position.play(action)
            except IllegalAction:  # Only the first move of a stored line has been checked.
                break
            stones.append(action.stone)
            boards.append(position.board)
        return cls(threats, start.turn, line, tuple(stones), tuple(boards))

    @property
    def opponent(self) -> Colour:
        return self.mover.opponent

    @property
    def move(self) -> Point:
        return self.stones[0]

    @property
    def reply(self) -> Point | None:
        return self.stones[1] if len(self.stones) > 1 else None

    @property
    def before(self) -> Board:
        return self.boards[0]

    @property
    def after(self) -> Board:
        return self.boards[1]

    @property
    def is_won(self) -> bool:
        """Whether the engine has proved that the mover wins."""
        return self.line.exact and self.line.value > EVEN

    @property
    def is_lost(self) -> bool:
        return self.line.exact and self.line.value < EVEN

    @property
    def wins_at_once(self) -> bool:
        return self.threats.wins_at(self.before, self.move, self.mover)

    @cached_property
    def fives(self) -> list[Point]:
        """The winning points that the move makes."""
        return self.threats.fives_after(self.before, self.move, self.mover)

    @property
    def own_fours(self) -> FoursWin | None:
        """The win by fours that the move starts, if one is found."""
        return self._own_fours[0]

    @property
    def may_win_by_fours(self) -> bool:
        """Whether the move starts a win by fours, or the search could not rule that out."""
        win, is_sure = self._own_fours
        return bool(win) or not is_sure

    @cached_property
    def _own_fours(self) -> tuple[FoursWin | None, bool]:
        return self.threats.win_starting_at(self.before, self.move, self.mover, self.stones[2::2])

    @cached_property
    def opponents_fours(self) -> FoursWin | None:
        """The opponent's win by fours after the move."""
        return self.threats.win_by_fours(self.after, self.opponent, self.stones[1::2])

    @cached_property
    def blocks_a_three(self) -> bool:
        """Whether the opponent could make an open four before the move, and cannot after it."""
        points = self.threats.open_four_points
        return bool(points(self.before, self.opponent)) and not points(self.after, self.opponent)

    @cached_property
    def lines_built(self) -> list[list[Point]]:
        """For each line on which the move makes an open two or more, the mover's other stones."""
        return self.threats.lines_built(self.before, self.move, self.mover)

    @property
    def stones_built_on(self) -> tuple[Point, ...]:
        return tuple(stone for line in self.lines_built for stone in line)

    def colour_of(self, index: int) -> Colour:
        return self.opponent if index % 2 else self.mover

    def fives_at(self, index: int) -> list[Point]:
        """Return the winning points that this ply makes."""
        return self.threats.fives_after(*self._ply(index))

    def threes_at(self, index: int) -> list[list[Point]]:
        """Return the open threes that this ply makes, as `Threats.threes_after` does."""
        return self.threats.threes_after(*self._ply(index))

    def is_forcing(self, index: int) -> bool:
        """Return whether the line has this ply, and it makes a four or an open three."""
        return index < len(self.stones) and self.threats.is_forcing(*self._ply(index))

    def is_threat(self, index: int) -> bool:
        """Return whether this ply is forcing, or a win by fours would follow it."""
        return self.is_forcing(index) or bool(self.threatened_fours(index))

    def is_quiet(self, index: int) -> bool:
        """Return whether the line has this ply, and that is surely no threat."""
        if index >= len(self.stones) or self.is_forcing(index):
            return False
        return self.threats.has_no_win_by_fours(self.boards[index + 1], self.colour_of(index))

    def threatened_fours(self, index: int) -> FoursWin | None:
        """Return the win by fours that a side would have if it moved again after this ply."""
        board, likely = self.boards[index + 1], self.stones[index + 2 :: 2]
        return self.threats.win_by_fours(board, self.colour_of(index), likely)

    def attack_from(self, first: int) -> tuple[Point, ...]:
        """Return the threats that one side makes without a break, from this ply on.

        The block of a four is no break, but the first stone has to be a threat.
        """
        attack: list[Point] = []
        for index in range(first, len(self.stones), 2):
            # Only the two that a sentence names are worth a search.
            if self.is_threat(index) if len(attack) < 2 else self.is_forcing(index):
                attack.append(self.stones[index])
            elif not attack or self.stones[index] not in self.fives_at(index - 1):
                break
        return tuple(attack[:_MOST_THREATS_SHOWN])

    def explanation(
        self, why: Why, theme: Theme, shown: tuple[Point, ...] = (), **named: Point
    ) -> Explanation:
        """Return an explanation of the first move."""
        return Explanation(why, theme, self.mover, named, shown=shown)

    def _ply(self, index: int) -> tuple[Board, Point, Colour]:
        return self.boards[index], self.stones[index], self.colour_of(index)
