"""A position of any row game, in its opening or after it."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from zlib import crc32

from core.errors import N_, Phrase, Reason
from core.rules.actions import CLAIM, PASS, SWAP, Action, IllegalAction, Verb
from core.rules.grid import Grid, Point
from core.rules.instructions import AnswerPass, ClaimOrPlayOn, Instruction, OfferMove
from core.rules.k_in_a_row.board import Board
from core.rules.k_in_a_row.dangers import dangers_from
from core.rules.k_in_a_row.fouls import Foul, FoulRule, foul_at
from core.rules.k_in_a_row.openings import MOVE_6, Decide, Keep, Offer, Place, Script, Step
from core.rules.k_in_a_row.variant import Variant
from core.rules.position import Colour, Danger, OpeningName, Outcome, Position
from core.rules.reasons import Cause, Illegal

# An enum's members are slow to look up.
_PLACE, _BLACK = Verb.PLACE, Colour.BLACK
_MOST_DECISIONS_NAMED = 8
_NUMBERS = {
    2: N_("two"),
    3: N_("three"),
    4: N_("four"),
    5: N_("five"),
    6: N_("six"),
    7: N_("seven"),
    8: N_("eight"),
    9: N_("nine"),
}


@cache
def _places_on(grid: Grid) -> dict[Point, Action]:
    """Return the action of placing a stone on each point. Making them anew is slow."""
    return {point: Action.place(point) for point in grid.points}


@dataclass(frozen=True)
class RowsPosition(Position):
    variant: Variant
    board: Board
    #: The colour of the next stone. In an opening, the other side's player may be placing it.
    turn: Colour
    script: Script = ()
    swapped: bool = False
    offered_points: tuple[Point, ...] = ()
    opening_name: OpeningName | None = None
    just_passed: bool = False
    #: What Black has just committed, while White may still claim it.
    claimable: Foul | None = None
    winning_rows: frozenset[tuple[Point, ...]] = frozenset()
    ending: Outcome | None = None

    @property
    def step(self) -> Step | None:
        """The step of the opening rule that is due, if there is one."""
        return self.script[0] if self.script and not self.outcome else None

    @property
    def in_opening(self) -> bool:
        return self.step is not None

    @property
    def aims_at_balance(self) -> bool:
        return self.in_opening and self.script != (MOVE_6,)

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
            length = Phrase(_NUMBERS[len(row)]) if len(row) in _NUMBERS else len(row)
            return Outcome.because(self.board[row[0]], Cause.ROW(length=length))
        if not self.ending and self.board.is_full and not self.claimable:
            return Outcome.because(None, Cause.BOARD_FULL())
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
    def instruction(self) -> Instruction | None:
        if self.claimable:
            return ClaimOrPlayOn(self.claimable())
        if isinstance(self.step, Offer):
            return OfferMove(len(self.offered_points) + 1, self.step.total)
        if self.just_passed and not self.outcome:
            return AnswerPass()
        return self.step.instruction if self.step else None

    @property
    def hidden_state(self) -> str:
        states = {"passed": self.just_passed, "claimable": self.claimable, "ended": self.ending}
        words = [word for word, holds in states.items() if holds]
        if self.step:
            words.append(f"opening:{crc32(repr(self.script).encode()):08x}")
        return "".join(f" {word}" for word in words)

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
            places = _places_on(self.board.grid)
            free = (places[point] for point in self.board.empty_points if point not in blocked)
            return (*free, *self.decisions)
        actions = (*map(self.action_at, self.board.grid.points), CLAIM, PASS)
        return tuple(action for action in actions if not self._why_illegal(action))

    @property
    def decisions(self) -> tuple[Action, ...]:
        """As for any position, but without trying each point, which takes milliseconds."""
        if isinstance(self.step, Decide):
            return self.legal_actions
        return tuple(decision for decision in (CLAIM, PASS) if not self._why_illegal(decision))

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
        empties = self.board.empty_points
        return tuple(
            point for point in empties if self.variant.foul(self.board, point, Colour.BLACK)
        )

    def play(self, action: Action) -> "RowsPosition":
        quiet = self._after_quiet_move(action)
        if quiet:
            return quiet
        reason = self._why_illegal(action)
        if reason:
            raise IllegalAction(reason)
        step, rest = self.step, self.script[1:]
        if isinstance(step, Decide):
            then = next(branch.then for branch in step.branches if branch.action == action)
            swapped = not self.swapped if action == SWAP else self.swapped
            return replace(self, script=then + rest, swapped=swapped)
        if action == CLAIM and self.claimable:
            return self._lost_by(self.claimable)
        if action.point is None:
            ending = Outcome.because(None, Cause.BOTH_PASSED()) if self.just_passed else None
            return replace(
                self, turn=self.turn.opponent, just_passed=True, claimable=None, ending=ending
            )
        if isinstance(step, Offer):
            offers = (*self.offered_points, action.point)
            script = rest if len(offers) == step.total else self.script
            return replace(self, offered_points=offers, script=script)
        return self._with_stone(action.point)

    def leading_to(self, action: Action) -> Action | None:
        """Return Taraguchi's choice of ten offers, for an offer that comes without it."""
        if isinstance(self.step, Decide) and action.verb is Verb.OFFER:
            for branch in self.step.branches:
                if branch.then and isinstance(branch.then[0], Offer):
                    return branch.action
        return None

    def _after_quiet_move(self, action: Action) -> "RowsPosition | None":
        """Return the position after a legal stone that neither wins nor fouls, and else None.

        It is the usual case by a quicker way, which a tree of 30,000 moves needs to open in time.
        """
        point, turn, variant = action.point, self.turn, self.variant
        if (
            self.script
            or self.winning_rows
            or self.ending
            or action.verb is not _PLACE
            or not point
        ):
            return None
        board = self.board.with_stone_short_of(point, turn, variant.win)
        if not board or (variant.fouls and turn is _BLACK and foul_at(self.board, point)):
            return None
        name = self.opening_name or variant.opening_on(board)
        after = object.__new__(RowsPosition)  # A frozen `__init__` takes as long as all the rest.
        vars(after).update(
            variant=variant,
            board=board,
            turn=turn.opponent,
            swapped=self.swapped,
            opening_name=name,
        )
        return after

    def _with_stone(self, point: Point) -> "RowsPosition":
        foul = self.variant.foul(self.board, point, self.turn)
        board = self.board.with_stone(point, self.turn)
        after = RowsPosition(
            self.variant,
            board,
            self.turn.opponent,
            self.script[1:],
            self.swapped,
            opening_name=self.opening_name or self.variant.opening_on(board),
            claimable=foul,
            winning_rows=self.variant.winning_rows(board, point, self.turn),
        )
        return after._lost_by(foul) if foul and self.variant.fouls is FoulRule.LOSE else after

    def _lost_by(self, foul: Foul) -> "RowsPosition":
        ending = Outcome.because(Colour.WHITE, Cause.FOUL(foul=foul()))
        return replace(self, claimable=None, ending=ending)

    def _why_illegal(self, action: Action) -> Reason | None:
        step = self.step
        if self.outcome:
            return Illegal.GAME_OVER()
        if isinstance(step, Decide):
            if any(branch.action == action for branch in step.branches):
                return None
            words = [branch.action.word for branch in step.branches]
            if len(words) > _MOST_DECISIONS_NAMED:
                words[2:-1] = ["..."]
            return Illegal.DECISION_DUE(side=step.by, decisions=", ".join(words))
        if action == CLAIM:
            return None if self.claimable else Illegal.NO_FOUL_TO_CLAIM()
        if action == PASS:
            if not self.variant.fouls:
                return Illegal.NO_PASSING()
            too_early = step or self.board.stone_count < 3
            return Illegal.TOO_EARLY_TO_PASS() if too_early else None
        if action.point is None or action != self.action_at(action.point):
            return Illegal.NOT_NOW(action=action.word)
        return self._why_point_is_illegal(action.point)

    def _why_point_is_illegal(self, point: Point) -> Reason | None:
        grid = self.board.grid
        if point not in grid:
            return Illegal.OFF_BOARD(column=point.column, row=point.row)
        if self.board[point]:
            return Illegal.OCCUPIED(point=grid.name(point))
        reason = self._why_opening_forbids(point)
        if reason:
            return reason
        if self.variant.fouls is FoulRule.BLOCK:
            foul = self.variant.foul(self.board, point, self.turn)
            if foul:
                return Illegal.FOUL(point=grid.name(point), foul=foul())
        return None

    def _why_opening_forbids(self, point: Point) -> Reason | None:
        grid, step = self.board.grid, self.step
        name = grid.name(point)
        if isinstance(step, Keep) and point not in self.offered_points:
            offers = " ".join(map(grid.name, self.offered_points))
            return Illegal.NOT_OFFERED(point=name, offers=offers)
        if isinstance(step, Offer) and point in self._offers_and_their_images:
            offer = self._offers_and_their_images[point]
            if offer == point:
                return Illegal.ALREADY_OFFERED(point=name)
            return Illegal.MIRRORS_AN_OFFER(point=name, offer=grid.name(offer))
        if isinstance(step, Place) and step.within is not None:
            distance = max(abs(point.column - grid.centre.column), abs(point.row - grid.centre.row))
            if distance <= step.within:
                return None
            centre = grid.name(grid.centre)
            if step.within == 0:
                return Illegal.NOT_THE_CENTRE(point=name, centre=centre)
            return Illegal.OUTSIDE_THE_AREA(point=name, size=2 * step.within + 1, centre=centre)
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
