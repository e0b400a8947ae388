"""A position of any row game, in its opening or after it."""

from dataclasses import dataclass, replace
from functools import cached_property

from core.rules.actions import CLAIM, PASS, SWAP, Action, IllegalAction, Verb
from core.rules.grid import Point
from core.rules.k_in_a_row.board import Board
from core.rules.k_in_a_row.dangers import dangers_from
from core.rules.k_in_a_row.fouls import Foul, FoulRule
from core.rules.k_in_a_row.named import NamedOpening
from core.rules.k_in_a_row.openings import Decide, Keep, Offer, Place, Script, Step, area
from core.rules.k_in_a_row.variant import Variant
from core.rules.position import Colour, Danger, Outcome, Position

_NUMBERS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight", 9: "nine"}


@dataclass(frozen=True)
class RowsPosition(Position):
    variant: Variant
    board: Board
    #: The colour of the next stone. In an opening, the other side's player may be placing it.
    turn: Colour
    script: Script = ()
    swapped: bool = False
    offered_points: tuple[Point, ...] = ()
    opening: NamedOpening | None = None
    just_passed: bool = False
    #: What Black has just committed, while White may still claim it.
    claimable: Foul | None = None
    winning_rows: frozenset[tuple[Point, ...]] = frozenset()
    ending: Outcome | None = None

    @property
    def step(self) -> Step | None:
        return self.script[0] if self.script and not self.outcome else None

    @property
    def in_opening(self) -> bool:
        return self.step is not None

    @property
    def to_move(self) -> Colour:
        return self.step.by if self.step else self.turn

    @property
    def next_stone(self) -> Colour:
        return self.turn

    def stone_at(self, point: Point) -> Colour | None:
        return self.board[point]

    @cached_property
    def outcome(self) -> Outcome | None:
        if self.winning_rows:
            row = max(self.winning_rows, key=len)
            return Outcome(self.board[row[0]], f"{_NUMBERS.get(len(row), len(row))} in a row")
        if not self.ending and self.board.is_full and not self.claimable:
            return Outcome(None, "the board is full")
        return self.ending

    @property
    def winning_points(self) -> frozenset[Point]:
        return frozenset().union(*self.winning_rows)

    @cached_property
    def dangers(self) -> tuple[Danger, ...]:
        if self.outcome or self.step:
            return ()
        return tuple(dangers_from(self.variant, self.board, self.turn.opponent))

    @property
    def caption(self) -> str:
        return f"{self.opening.name.capitalize()} ({self.opening.code})" if self.opening else ""

    @property
    def instruction(self) -> str:
        if self.claimable:
            return f"Black's move is {self.claimable.value}. Claim the win, or play on."
        if isinstance(self.step, Offer):
            number = len(self.offered_points) + 1
            return (
                f"Propose a place for move 5 ({number} of {self.step.total}; no mirror images). "
                "White will keep one."
            )
        if self.just_passed and not self.outcome:
            return f"{self.turn.opponent} passed. A second pass draws the game."
        return self.step.instruction if self.step else ""

    def label(self, decision: Action) -> str:
        branches = self.step.branches if isinstance(self.step, Decide) else ()
        return next((it.label for it in branches if it.action == decision), super().label(decision))

    def action_at(self, point: Point) -> Action:
        verbs = {Offer: Verb.OFFER, Keep: Verb.KEEP}
        return Action(verbs.get(type(self.step), Verb.PLACE), point)

    @cached_property
    def legal_actions(self) -> tuple[Action, ...]:
        if isinstance(self.step, Decide):
            return tuple(branch.action for branch in self.step.branches)
        if not (self.step or self.outcome):  # The usual case, by a quicker way.
            blocked = (
                self.forbidden_points(self.turn) if self.variant.fouls is FoulRule.BLOCK else ()
            )
            points = (
                it for it in self.board.grid.points if not self.board[it] and it not in blocked
            )
            decisions = (it for it in (CLAIM, PASS) if not self._objection_to(it))
            return (*map(Action.place, points), *decisions)
        actions = (*map(self.action_at, self.board.grid.points), CLAIM, PASS)
        return tuple(action for action in actions if not self._objection_to(action))

    @property
    def marked_points(self) -> tuple[Point, ...]:
        confined = isinstance(self.step, Place) and self.step.within is not None
        return self.legal_points if confined else ()

    def forbidden_points(self, colour: Colour) -> tuple[Point, ...]:
        return self._black_fouls if colour is Colour.BLACK else ()

    @cached_property
    def _black_fouls(self) -> tuple[Point, ...]:
        if self.outcome or not self.variant.fouls:
            return ()
        empties = (point for point in self.board.grid.points if not self.board[point])
        return tuple(at for at in empties if self.variant.foul(self.board, at, Colour.BLACK))

    def play(self, action: Action) -> "RowsPosition":
        if objection := self._objection_to(action):
            raise IllegalAction(objection)
        step, rest = self.step, self.script[1:]
        if isinstance(step, Decide):
            then = next(branch.then for branch in step.branches if branch.action == action)
            return replace(self, script=then + rest, swapped=self.swapped != (action == SWAP))
        if action == CLAIM and self.claimable:
            return self._lost_by(self.claimable)
        if action.point is None:
            ending = Outcome(None, "both sides passed") if self.just_passed else None
            return replace(
                self, turn=self.turn.opponent, just_passed=True, claimable=None, ending=ending
            )
        if isinstance(step, Offer):
            offers = (*self.offered_points, action.point)
            script = rest if len(offers) == step.total else self.script
            return replace(self, offered_points=offers, script=script)
        return self._with_stone(action.point)

    def leading_to(self, action: Action) -> Action | None:
        """In Taraguchi's rule, to begin offering is to choose the ten offers."""
        if isinstance(self.step, Decide) and action.verb is Verb.OFFER:
            for branch in self.step.branches:
                if branch.then and isinstance(branch.then[0], Offer):
                    return branch.action
        return None

    def _with_stone(self, point: Point) -> "RowsPosition":
        foul = self.variant.foul(self.board, point, self.turn)
        board = self.board.with_stone(point, self.turn)
        after = RowsPosition(
            self.variant,
            board,
            self.turn.opponent,
            self.script[1:],
            self.swapped,
            opening=self.opening or self.variant.opening_on(board),
            claimable=foul,
            winning_rows=self.variant.winning_rows(board, point, self.turn),
        )
        return after._lost_by(foul) if foul and self.variant.fouls is FoulRule.LOSE else after

    def _lost_by(self, foul: Foul) -> "RowsPosition":
        ending = Outcome(Colour.WHITE, f"Black made a foul; it was {foul.value}")
        return replace(self, claimable=None, ending=ending)

    def _objection_to(self, action: Action) -> str | None:
        step = self.step
        if self.outcome:
            return "the game is over"
        if isinstance(step, Decide):
            if any(branch.action == action for branch in step.branches):
                return None
            words = ", ".join(branch.action.word for branch in step.branches)
            return f"{step.by} must first take a decision ({words})"
        if action == CLAIM:
            return None if self.claimable else "there is no foul to claim"
        if action == PASS:
            if not self.variant.fouls:
                return "this game has no passing"
            too_early = step or self.board.stone_count < 3
            return "nobody may pass before the third move, or in the opening" if too_early else None
        if action.point is None or action != self.action_at(action.point):
            return f"this is not the moment for {action.word}"
        return self._objection_to_point(action.point)

    def _objection_to_point(self, point: Point) -> str | None:
        grid, step = self.board.grid, self.step
        if point not in grid:
            return f"column {point.column}, row {point.row} is not on the board"
        name = grid.name(point)
        if self.board[point]:
            return f"{name} is already occupied"
        if isinstance(step, Keep) and point not in self.offered_points:
            return (
                f"{name} is not one of the offers: {' '.join(map(grid.name, self.offered_points))}"
            )
        if isinstance(step, Offer) and (twin := self._offers_and_their_images.get(point)):
            same = "on offer already" if twin == point else f"a mirror image of {grid.name(twin)}"
            return f"{name} is {same}"
        if isinstance(step, Place) and step.within is not None:
            distance = max(abs(point.column - grid.centre.column), abs(point.row - grid.centre.row))
            if distance > step.within:
                middle = f"{'round ' * bool(step.within)}{grid.name(grid.centre)}"
                return f"{name} is too far out: the stone goes {area(step.within)}, {middle}"
        blocked = self.variant.fouls is FoulRule.BLOCK
        if blocked and (foul := self.variant.foul(self.board, point, self.turn)):
            return f"{name} is a foul for Black: {foul.value}"
        return None

    @cached_property
    def _offers_and_their_images(self) -> dict[Point, Point]:
        """Each point that a symmetry of the position makes the same as an offer, and that offer."""
        board = self.board
        return {
            image: offer
            for offer in self.offered_points
            for image, view in zip(board.grid.images(offer), board.views(), strict=True)
            if view == board.stones
        }
