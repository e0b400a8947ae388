"""The three row games on offer. Each states only how it differs."""

from abc import abstractmethod
from collections.abc import Mapping
from functools import cached_property

from core.errors import quoted
from core.rules.actions import UnreadableText
from core.rules.grid import Point
from core.rules.k_in_a_row.board import Board
from core.rules.k_in_a_row.fouls import FoulRule
from core.rules.k_in_a_row.grids import LARGEST, DigitGrid, GoGrid, dimensions, size_reader
from core.rules.k_in_a_row.named import NAMED
from core.rules.k_in_a_row.openings import OPENING_RULES, OpeningRule
from core.rules.k_in_a_row.position import RowsPosition
from core.rules.k_in_a_row.variant import Variant
from core.rules.names import choose_name, fold
from core.rules.position import Colour
from core.rules.rules import Option, Rules, Surface

_OPENINGS = OPENING_RULES | {
    name: OpeningRule(
        (),
        f"{it.code}: {' '.join(it.moves)}, and White moves",
        f"The game begins with {name.capitalize()} on the board, and White moves.",
        shortest_side=5,
    )
    for name, it in NAMED.items()
}


def _read_opening(text: str) -> str:
    aliases = {"center": "centre"} | {it.code.lower(): name for name, it in NAMED.items()}
    return aliases.get(fold(text)) or choose_name(text, _OPENINGS, "an opening")


def _opening_option(default: str) -> Option:
    about = {name: rule.summary for name, rule in _OPENINGS.items()}
    return Option("opening", tuple(_OPENINGS), default, _read_opening, about)


def _read_win(text: str) -> str:
    lengths = [str(length) for length in range(2, LARGEST + 1)]
    if text.strip() not in lengths:
        raise UnreadableText(f"{quoted(text)} is not the length of a row. Choices: 2 to {LARGEST}.")
    return text.strip()


def _only_15x15(text: str) -> str:
    if fold(text) not in ("15", "15x15"):
        raise UnreadableText(f"Renju is played on 15x15, not {quoted(text)}. Choices: 15.")
    return "15"


class RowsRules(Rules):
    def __post_init__(self) -> None:
        grid, win = self.grid, self.variant.win
        size = f"{grid.width}x{grid.height}"
        if win > (longest := max(grid.width, grid.height)):
            raise UnreadableText(f"A row of {win} does not fit on {size}. Choices: 2 to {longest}.")
        side = min(grid.width, grid.height)
        if side < (needed := self._opening.shortest_side):
            fitting = ", ".join(n for n, it in OPENING_RULES.items() if it.shortest_side <= side)
            raise UnreadableText(
                f"The opening {self.chosen['opening']} needs {needed}x{needed} or more. "
                f"Choices on {size}: {fitting}."
            )

    @property
    @abstractmethod
    def variant(self) -> Variant: ...

    @cached_property
    def grid(self) -> GoGrid:
        return GoGrid(*dimensions(self.chosen["size"]))

    @property
    def start(self) -> RowsPosition:
        if named := NAMED.get(self.chosen["opening"]):
            return self.arrange(named.stones_on(self.grid), Colour.WHITE)
        return self.arrange({}, Colour.BLACK)

    def arrange(self, stones: Mapping[Point, Colour], to_move: Colour) -> RowsPosition:
        """The opening rule applies only from the empty board."""
        board = Board.empty(self.grid)
        for point, colour in stones.items():
            board = board.with_stone(point, colour)
        won = frozenset(
            row
            for at, colour in stones.items()
            for row in self.variant.winning_rows(board, at, colour)
        )
        if len({stones[row[0]] for row in won}) > 1:
            raise UnreadableText("both sides have a winning row, which no game can reach")
        script = () if stones or to_move is Colour.WHITE else self._opening.script
        opening = self.variant.opening_on(board)
        return RowsPosition(self.variant, board, to_move, script, opening=opening, winning_rows=won)

    @property
    def _opening(self) -> OpeningRule:
        return _OPENINGS[self.chosen["opening"]]

    def _with_opening(self, *paragraphs: str) -> tuple[str, ...]:
        opening = self._opening.description
        courtesy = "By courtesy, White's first stone goes on that player's own side of the board."
        return (*paragraphs, f"Opening: {opening} {courtesy}" if opening else courtesy)


class Gomoku(RowsRules):
    name = "gomoku"
    title = "Gomoku"
    surface = Surface.WOOD
    options = (
        Option("size", ("10", "15", "19", "20"), "15", size_reader(1, 5), open_ended=True),
        Option("rule", ("freestyle", "standard"), "freestyle"),
        _opening_option("free"),
    )

    @cached_property
    def variant(self) -> Variant:
        return Variant(5, exact=frozenset(Colour if self.chosen["rule"] == "standard" else ()))

    @property
    def explanation(self) -> tuple[str, ...]:
        row = "Exactly five" if self.variant.exact else "Five or more"
        return self._with_opening(
            f"Black moves first. Place a stone on any empty intersection. {row} in a row wins: "
            "across, down or diagonal. A full board is a draw."
        )


class Renju(RowsRules):
    name = "renju"
    title = "Renju"
    surface = Surface.WOOD
    options = (
        Option("size", ("15",), "15", _only_15x15),
        Option("fouls", tuple(rule.value for rule in FoulRule), "block"),
        _opening_option("centre"),
    )

    @cached_property
    def variant(self) -> Variant:
        return Variant(5, frozenset({Colour.BLACK}), FoulRule(self.chosen["fouls"]))

    @property
    def explanation(self) -> tuple[str, ...]:
        fouls = {
            "block": "A foul cannot be played.",
            "lose": "A foul loses at once.",
            "claim": "A foul loses if White claims it at once.",
        }
        return self._with_opening(
            "Black moves first. Five in a row wins: exactly five for Black, five or more for "
            "White. After the third move a player may pass, and two passes in a row are a draw.",
            "Short of a five, Black may not make six or more in a row (an overline), two fours at "
            f"once, or two open threes at once. {fouls[self.chosen['fouls']]}",
        )


class TicTacToe(RowsRules):
    name = "tictactoe"
    title = "Tic-tac-toe"
    surface = Surface.SLATE
    side_names = ("X", "O")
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

    @property
    def explanation(self) -> tuple[str, ...]:
        return (
            f"Take turns to mark an empty cell. The first to have {self.variant.win} in a row "
            "wins: across, down or diagonal. A full board is a draw. Against the computer you are "
            "O, whoever starts.",
        )
