"""A Reversi position."""

from dataclasses import dataclass
from functools import cached_property

from core.errors import N_, Phrase, Reason
from core.rules.actions import PASS, Action, IllegalAction, Verb
from core.rules.grid import Point
from core.rules.position import Colour, OpeningName, Outcome, Position
from core.rules.reasons import Cause, Illegal
from core.rules.reversi import bitboard
from core.rules.reversi.bitboard import GRID, point_of, square_at, squares_in
from core.rules.reversi.openings import opening_name

TITLE = Phrase(N_("Reversi"))
_SQUARES: dict[Point | None, int] = {point: square_at(point) for point in GRID.points}


@dataclass(frozen=True)
class ReversiPosition(Position):
    """Two bitboards: `own` for the discs of the side to move, `other` for its opponent's."""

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
        """The legal moves, as a bitboard."""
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
    def opening_name(self) -> OpeningName | None:
        name = opening_name(self.own, self.other)
        return OpeningName(name) if name else None

    @property
    def outcome(self) -> Outcome | None:
        if self.moves or self.forced_action:
            return None
        loser, winner = sorted(Colour, key=self.score)
        most, fewest = self.score(winner), self.score(loser)
        ending = Cause.NO_MOVES() if self.empties else Cause.BOARD_FULL()
        if most == fewest:
            return Outcome.because(None, Cause.EQUAL_DISCS(count=most, ending=ending))
        return Outcome.because(winner, Cause.MORE_DISCS(count=most, fewer=fewest, ending=ending))

    def play(self, action: Action) -> "ReversiPosition":
        own, other, square = self.own, self.other, _SQUARES.get(action.stone, 0)
        if square & ~(own | other):
            flipped = bitboard.flips(square, own, other)
            if flipped:
                own_after = own | flipped | square
                return ReversiPosition(other ^ flipped, own_after, self.to_move.opponent)
        if action == PASS and self.forced_action:
            return ReversiPosition(other, own, self.to_move.opponent)
        raise IllegalAction(self._why_illegal(action))

    def _why_illegal(self, action: Action) -> Reason:
        point = action.point
        if action.verb not in (Verb.PLACE, Verb.PASS):
            return Illegal.NOT_IN_THIS_GAME(game=TITLE, action=action.word)
        if self.outcome:
            return Illegal.GAME_OVER()
        if point is None:
            return Illegal.HAS_A_MOVE(side=self.to_move)
        if point not in GRID:
            return Illegal.OFF_BOARD(column=point.column, row=point.row)
        if self.stone_at(point):
            return Illegal.OCCUPIED(point=GRID.name(point))
        if self.to_move is Colour.BLACK:
            return Illegal.BLACK_FLIPS_NOTHING(point=GRID.name(point))
        return Illegal.WHITE_FLIPS_NOTHING(point=GRID.name(point))
