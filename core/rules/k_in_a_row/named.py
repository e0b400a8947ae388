"""The 26 named openings of Renju: three stones, in any orientation."""

from typing import NamedTuple

from core.rules.grid import Point
from core.rules.k_in_a_row.board import Board
from core.rules.k_in_a_row.grids import GoGrid
from core.rules.position import Colour

# Each name with its third move, in the order of their numbers. The first move is h8.
_DIRECT = """
    kansei:h10 keigetsu:i10 sosei:j10 kagetsu:i9 zangetsu:j9 ugetsu:i8 kinsei:j8 shogetsu:h7
    kyugetsu:i7 shingetsu:j7 zuisei:h6 sangetsu:i6 yusei:j6
"""
_INDIRECT = """
    chosei:j10 kyogetsu:j9 kosei:j8 suigetsu:j7 ryusei:j6 ungetsu:i8 hogetsu:i7 rangetsu:i6
    gingetsu:h7 myojo:h6 shagetsu:g7 meigetsu:g6 suisei:f6
"""


class NamedOpening(NamedTuple):
    name: str
    code: str
    moves: tuple[str, str, str]

    def stones_on(self, grid: GoGrid) -> dict[Point, Colour]:
        colours = (Colour.BLACK, Colour.WHITE, Colour.BLACK)
        x, y = grid.centre
        return {
            Point(x + ord(move[0]) - ord("h"), y + 8 - int(move[1:])): colour
            for move, colour in zip(self.moves, colours, strict=True)
        }


NAMED = {
    name: NamedOpening(name, f"{letter}{number}", ("h8", second, third))
    for letter, second, entries in (("D", "h9", _DIRECT), ("I", "i9", _INDIRECT))
    for number, (name, third) in enumerate((entry.split(":") for entry in entries.split()), 1)
}


def opening_on(board: Board) -> NamedOpening | None:
    """The opening that these stones are, turned or mirrored about the centre as need be."""
    if board.stone_count != 3:
        return None
    views = board.views()
    return next((it for it in NAMED.values() if it.stones_on(board.grid) in views), None)
