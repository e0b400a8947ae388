"""The three row games on offer. Each states only how it differs."""

from abc import abstractmethod
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from core.errors import N_, Phrase, quoted
from core.rules.actions import Action, UnreadableText
from core.rules.aliases import VALUE_ALIASES
from core.rules.grid import Point
from core.rules.k_in_a_row.board import Board
from core.rules.k_in_a_row.fouls import FoulRule
from core.rules.k_in_a_row.grids import LARGEST, DigitGrid, GoGrid, dimensions, size_reader
from core.rules.k_in_a_row.named import NAMED, stones_of
from core.rules.k_in_a_row.openings import OPENING_RULES, OpeningRule
from core.rules.k_in_a_row.position import RowsPosition
from core.rules.k_in_a_row.variant import Variant
from core.rules.names import choose_name, fold, plain_form
from core.rules.position import Colour, OpeningName
from core.rules.reasons import BadChoice, BadNotation, NameKind
from core.rules.rules import Option, Rules, Surface

if TYPE_CHECKING:
    from core.rules.impossible import Flaw

_OPENINGS = OPENING_RULES | dict.fromkeys(NAMED, OpeningRule((), shortest_side=5))


def _read_opening(text: str) -> str:
    spellings = {opening.code.lower(): name for name, opening in NAMED.items()}
    spellings["center"] = "centre"
    if fold(text) in spellings:
        return spellings[fold(text)]
    return choose_name(text, _OPENINGS, NameKind.OPENING(), VALUE_ALIASES["opening"])


def _opening_option(default: str) -> Option:
    return Option("opening", tuple(_OPENINGS), default, _read_opening, named_openings=NAMED)


def _read_win(text: str) -> str:
    lengths = [str(length) for length in range(2, LARGEST + 1)]
    length = plain_form(text).strip()
    if length not in lengths:
        raise UnreadableText(BadChoice.ROW_LENGTH(text=quoted(text), most=LARGEST))
    return length


def _only_15x15(text: str) -> str:
    if fold(text) not in ("15", "15x15", "15×15", "15*15"):
        raise UnreadableText(BadChoice.RENJU_SIZE(text=quoted(text)))
    return "15"


class RowsRules(Rules):
    """What the games that are won by a row have in common."""

    def __post_init__(self) -> None:
        grid, win = self.grid, self.variant.win
        size = f"{grid.width}x{grid.height}"
        shorter, longer = sorted((grid.width, grid.height))
        if win > longer:
            raise UnreadableText(BadChoice.ROW_DOES_NOT_FIT(length=win, size=size, most=longer))
        if shorter < self._opening.shortest_side:
            fitting = [
                name for name, rule in OPENING_RULES.items() if rule.shortest_side <= shorter
            ]
            raise UnreadableText(
                BadChoice.OPENING_DOES_NOT_FIT(
                    opening=self.chosen["opening"],
                    side=self._opening.shortest_side,
                    size=size,
                    choices=", ".join(fitting),
                )
            )

    @property
    @abstractmethod
    def variant(self) -> Variant: ...

    @cached_property
    def grid(self) -> GoGrid:
        return GoGrid(*dimensions(self.chosen["size"]))

    @property
    def start(self) -> RowsPosition:
        named = NAMED.get(self.chosen["opening"])
        if named:
            return self.arrange(stones_of(named, self.grid), Colour.WHITE)
        return self.arrange({}, Colour.BLACK)

    def arrange(self, stones: Mapping[Point, Colour], to_move: Colour) -> RowsPosition:
        """Return the position with these stones. The opening rule applies only without any."""
        board = self._board_with(stones)
        won = frozenset(
            row
            for at, colour in stones.items()
            for row in self.variant.winning_rows(board, at, colour)
        )
        if len({stones[row[0]] for row in won}) > 1:
            raise UnreadableText(BadNotation.BOTH_HAVE_WON())
        script = () if stones or to_move is Colour.WHITE else self._opening.script
        opening = self.variant.opening_on(board)
        return RowsPosition(
            self.variant, board, to_move, script, opening_name=opening, winning_rows=won
        )

    def named_openings(self) -> Mapping[OpeningName, tuple[Action, ...]]:
        names = NAMED.values() if self.variant.names_openings else ()
        return {name: tuple(map(Action.place, stones_of(name, self.grid))) for name in names}

    def flaws_of(self, stones: Mapping[Point, Colour], to_move: Colour) -> "list[Flaw]":
        from core.rules.k_in_a_row.impossible import flaws_of

        return flaws_of(self.variant, self._board_with(stones), to_move)

    def _board_with(self, stones: Mapping[Point, Colour]) -> Board:
        board = Board.empty(self.grid)
        for point, colour in stones.items():
            board = board.with_stone(point, colour)
        return board

    @property
    def _opening(self) -> OpeningRule:
        return _OPENINGS[self.chosen["opening"]]


class Gomoku(RowsRules):
    name = "gomoku"
    title = Phrase(N_("Gomoku"))
    surface = Surface.WOOD
    options = (
        Option("size", ("10", "15", "19", "20"), "15", size_reader(1, 5), open_ended=True),
        Option("rule", ("freestyle", "standard"), "freestyle"),
        _opening_option("free"),
    )

    @cached_property
    def variant(self) -> Variant:
        return Variant(5, exact=frozenset(Colour if self.chosen["rule"] == "standard" else ()))


class Renju(RowsRules):
    name = "renju"
    title = Phrase(N_("Renju"))
    surface = Surface.WOOD
    options = (
        Option("size", ("15",), "15", _only_15x15),
        Option("fouls", tuple(rule.value for rule in FoulRule), "block"),
        _opening_option("centre"),
    )

    @cached_property
    def variant(self) -> Variant:
        return Variant(5, frozenset({Colour.BLACK}), FoulRule(self.chosen["fouls"]))


class TicTacToe(RowsRules):
    name = "tictactoe"
    title = Phrase(N_("Tic-tac-toe"))
    surface = Surface.SLATE
    sides_are_letters = True
    person_looks = Colour.WHITE
    options = (
        Option("size", ("3", "4", "5", "7", "10"), "3", size_reader(3, 3), open_ended=True),
        Option("win", ("3", "4", "5"), "3", _read_win, open_ended=True),
        Option("opening", ("free",), "free"),
    )

    @cached_property
    def variant(self) -> Variant:
        return Variant(int(self.chosen["win"]), names_openings=False)

    @cached_property
    def grid(self) -> GoGrid:
        size = dimensions(self.chosen["size"])
        return DigitGrid(*size) if size == (3, 3) else GoGrid(*size)
