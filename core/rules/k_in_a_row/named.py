"""The 26 named openings of Renju: three stones, in any orientation."""

from functools import lru_cache

from core.errors import N_
from core.rules.grid import Point
from core.rules.k_in_a_row.board import Board
from core.rules.k_in_a_row.grids import GoGrid
from core.rules.position import Colour, OpeningName

# Each name with its third move, in the order of their numbers. The first move is h8.
_DIRECT = {
    N_("Kansei"): "h10",
    N_("Keigetsu"): "i10",
    N_("Sosei"): "j10",
    N_("Kagetsu"): "i9",
    N_("Zangetsu"): "j9",
    N_("Ugetsu"): "i8",
    N_("Kinsei"): "j8",
    N_("Shogetsu"): "h7",
    N_("Kyugetsu"): "i7",
    N_("Shingetsu"): "j7",
    N_("Zuisei"): "h6",
    N_("Sangetsu"): "i6",
    N_("Yusei"): "j6",
}
_INDIRECT = {
    N_("Chosei"): "j10",
    N_("Kyogetsu"): "j9",
    N_("Kosei"): "j8",
    N_("Suigetsu"): "j7",
    N_("Ryusei"): "j6",
    N_("Ungetsu"): "i8",
    N_("Hogetsu"): "i7",
    N_("Rangetsu"): "i6",
    N_("Gingetsu"): "h7",
    N_("Myojo"): "h6",
    N_("Shagetsu"): "g7",
    N_("Meigetsu"): "g6",
    N_("Suisei"): "f6",
}

#: By the name in lower case, which is a value of the option `opening`.
NAMED = {
    name.lower(): OpeningName(name, f"{letter}{number}", ("h8", second, third))
    for letter, second, third_moves in (("D", "h9", _DIRECT), ("I", "i9", _INDIRECT))
    for number, (name, third) in enumerate(third_moves.items(), 1)
}


def stones_of(opening: OpeningName, grid: GoGrid) -> dict[Point, Colour]:
    """Return the opening's stones, moved so that h8 is the centre of this grid."""
    colours = (Colour.BLACK, Colour.WHITE, Colour.BLACK)
    x, y = grid.centre
    return {
        Point(x + ord(move[0]) - ord("h"), y + 8 - int(move[1:])): colour
        for move, colour in zip(opening.moves, colours, strict=True)
    }


def opening_on(board: Board) -> OpeningName | None:
    """Return the opening that these stones are, turned or mirrored about the centre as need be."""
    return _opening_of_three(board) if board.stone_count == 3 else None


@lru_cache(maxsize=1024)  # An import asks for every game, and most begin alike.
def _opening_of_three(board: Board) -> OpeningName | None:
    views = board.views()
    for opening in NAMED.values():
        if stones_of(opening, board.grid) in views:
            return opening
    return None
