"""A Reversi position."""

from dataclasses import dataclass
from functools import cached_property

from core.rules.actions import PASS, Action, IllegalAction, Verb
from core.rules.grid import Point
from core.rules.position import Colour, Outcome, Position
from core.rules.reversi import bitboard
from core.rules.reversi.bitboard import GRID, point_of, square_at, squares_in
from core.rules.reversi.openings import opening_name

_SQUARES: dict[Point | None, int] = {point: square_at(point) for point in GRID.points}


@dataclass(frozen=True)
class ReversiPosition(Position):
    """`own` holds the discs of the side to move, and `other` those of its opponent."""

    own: int
    other: int
    to_move: Colour

    def stone_at(self, point: Point) -> Colour | None:
        square = square_at(point)
        if square & self.own:
            return self.to_move
        return self.to_move.opponent if square & self.other else None

    def score(self, colour: Colour) -> int:
        return (self.own if colour is self.to_move else self.other).bit_count()

    def final_margin(self, colour: Colour) -> int:
        margin = bitboard.final_difference(self.own, self.other)
        return margin if colour is self.to_move else -margin

    @cached_property
    def moves(self) -> int:
        return bitboard.legal_moves(self.own, self.other)

    @property
    def empties(self) -> int:
        return 64 - (self.own | self.other).bit_count()

    @property
    def forced_action(self) -> Action | None:
        return PASS if not self.moves and bitboard.legal_moves(self.other, self.own) else None

    @cached_property
    def legal_actions(self) -> tuple[Action, ...]:
        if self.forced_action:
            return (PASS,)
        return tuple(Action.place(point_of(move)) for move in squares_in(self.moves))

    @property
    def marked_points(self) -> tuple[Point, ...]:
        return self.legal_points

    @property
    def caption(self) -> str:
        return opening_name(self.own, self.other)

    @property
    def outcome(self) -> Outcome | None:
        if self.moves or self.forced_action:
            return None
        loser, winner = sorted(Colour, key=self.score)
        most, fewest = self.score(winner), self.score(loser)
        ending = "neither side can move" if self.empties else "the board is full"
        if most == fewest:
            return Outcome(None, f"{most} discs each; {ending}")
        return Outcome(winner, f"{most} disc{'s' * (most != 1)} to {fewest}; {ending}")

    def play(self, action: Action) -> "ReversiPosition":
        own, other, square = self.own, self.other, _SQUARES.get(point := action.point, 0)
        is_empty = action.stone and square & ~(own | other)
        if is_empty and (flipped := bitboard.flips(square, own, other)):
            return ReversiPosition(other ^ flipped, own | flipped | square, self.to_move.opponent)
        if action == PASS and self.forced_action:
            return ReversiPosition(self.other, self.own, self.to_move.opponent)
        if action.verb not in (Verb.PLACE, Verb.PASS):
            raise IllegalAction(f"Reversi has no {action.word}")
        raise IllegalAction(self._objection_to(point))

    def _objection_to(self, point: Point | None) -> str:
        if self.outcome:
            return "the game is over"
        if point is None:
            return f"{self.to_move} has a move, and so may not pass"
        if point not in GRID:
            return f"column {point.column}, row {point.row} is not on the board"
        if self.stone_at(point):
            return f"{GRID.name(point)} is already occupied"
        return (
            f"{GRID.name(point)} flips nothing: a move must trap {self.to_move.opponent.value} "
            f"discs between two {self.to_move.value} ones"
        )
