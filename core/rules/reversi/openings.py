"""The names that players have for openings, as listed by Gunnar Andersson for Zebra."""

from functools import cache

from core.errors import N_
from core.rules.reversi.bitboard import GRID, play, square_at

#: Each in the one of its four orientations that begins with c4.
NAMES = {
    "c4c3": N_("Diagonal Opening"),
    "c4c3d3c5b2": N_("X-square Opening"),
    "c4c3d3c5b3": N_("Snake / Peasant"),
    "c4c3d3c5b3f4b5b4c6d6f5": N_("Pyramid / Checkerboarding Peasant"),
    "c4c3d3c5b4": N_("Heath / Tobidashi"),
    "c4c3d3c5b4d2c2f4d6c6f5e6f7": N_("Mimura variation II"),
    "c4c3d3c5b4d2d6": N_("Heath-Bat"),
    "c4c3d3c5b4d2e2": N_("Iwasaki variation"),
    "c4c3d3c5b4e3": N_("Heath-Chimney"),
    "c4c3d3c5b5": N_("Raccoon Dog"),
    "c4c3d3c5b6": N_("Rocket"),
    "c4c3d3c5b6c6b5": N_("Hamilton"),
    "c4c3d3c5b6e3": N_("Lollipop"),
    "c4c3d3c5d6": N_("Cow"),
    "c4c3d3c5d6e3": N_("Chimney"),
    "c4c3d3c5d6f4b4": N_("Cow Bat / Bat / Cambridge"),
    "c4c3d3c5d6f4b4b6b5c6b3": N_("Bat (Piau Continuation 2)"),
    "c4c3d3c5d6f4b4b6b5c6f5": N_("Melnikov / Bat (Piau Continuation 1)"),
    "c4c3d3c5d6f4b4c6b5b3b6e3c2a4a5a6d2": N_("Bat (Kling Continuation)"),
    "c4c3d3c5d6f4b4e3b3": N_("Bat (Kling Alternative)"),
    "c4c3d3c5d6f4f5": N_("Rose-v-Toth"),
    "c4c3d3c5d6f4f5d2": N_("Tanida"),
    "c4c3d3c5d6f4f5d2b5": N_("Aircraft / Feldborg"),
    "c4c3d3c5d6f4f5d2g4d7": N_("Sailboat"),
    "c4c3d3c5d6f4f5e6c6d7": N_("Maruoka"),
    "c4c3d3c5d6f4f5e6f6": N_("Landau"),
    "c4c3d3c5f6": N_("Buffalo / Kenichi Variation"),
    "c4c3d3c5f6e2c6": N_("Maruoka Buffalo"),
    "c4c3d3c5f6e3c6f5f4g5": N_("Tanida Buffalo"),
    "c4c3d3c5f6f5": N_("Hokuriku Buffalo"),
    "c4c3d3e3c2c6": N_("Lysons"),
    "c4c3e6c5": N_("Wing Variation"),
    "c4c3f5c5": N_("Semi-Wing Variation"),
    "c4c5": N_("Parallel Opening"),
    "c4e3": N_("Perpendicular Opening"),
    "c4e3f4c5d6f3c6": N_("Shaman / Danish"),
    "c4e3f4c5d6f3d3": N_("Inoue"),
    "c4e3f4c5d6f3d3c3": N_("Iago"),
    "c4e3f4c5d6f3e2": N_("Bhagat"),
    "c4e3f4c5d6f3e6c3d3e2": N_("Rose"),
    "c4e3f4c5d6f3e6c3d3e2b5": N_("Flat"),
    "c4e3f4c5d6f3e6c3d3e2b5f5": N_("Rotating Flat"),
    "c4e3f4c5d6f3e6c3d3e2b5f5b3": N_("Murakami Variation"),
    "c4e3f4c5d6f3e6c3d3e2b5f5b4f6c2e7d2c7": N_("Rotating Flat (Kling Continuation)"),
    "c4e3f4c5d6f3e6c3d3e2b6f5": N_("Rose-Birth"),
    "c4e3f4c5d6f3e6c3d3e2b6f5b4f6g5d7": N_("Brightstein"),
    "c4e3f4c5d6f3e6c3d3e2b6f5g5": N_("Rose-birdie / Rose-Tamenori"),
    "c4e3f4c5d6f3e6c3d3e2b6f5g5f6": N_("Rose-Tamenori-Kling"),
    "c4e3f4c5d6f3e6c3d3e2d2": N_("Greenberg / Dawg"),
    "c4e3f4c5d6f3e6c6": N_("Ralle"),
    "c4e3f4c5e6": N_("Horse"),
    "c4e3f5b4": N_("Ganglion / No-Cat"),
    "c4e3f5b4f3": N_("Swallow"),
    "c4e3f5b4f3f4e2e6g5f6d6c6": N_("No-Cat (Continuation)"),
    "c4e3f5e6d3": N_("Italian"),
    "c4e3f5e6f4": N_("Cat"),
    "c4e3f5e6f4c5d6c6f7f3": N_("Sakaguchi"),
    "c4e3f5e6f4c5d6c6f7g5g6": N_("Berner"),
    "c4e3f6b4": N_("Bent ganglion"),
    "c4e3f6e6f5": N_("Tiger"),
    "c4e3f6e6f5c5c3": N_("Stephenson"),
    "c4e3f6e6f5c5c3b4": N_("No-Kung"),
    "c4e3f6e6f5c5c3b4d6c6b5a6b6c7": N_("No-Kung (Continuation)"),
    "c4e3f6e6f5c5c3c6": N_("Comp'Oth"),
    "c4e3f6e6f5c5c3c6d3d2e2b3c1c2b4a3a5b5a6a4a2": N_("F.A.T. draw"),
    "c4e3f6e6f5c5c3c6d6": N_("Lightning bolt"),
    "c4e3f6e6f5c5c3g5": N_("Kung"),
    "c4e3f6e6f5c5d3": N_("Leader's Tiger"),
    "c4e3f6e6f5c5d6": N_("Brightwell"),
    "c4e3f6e6f5c5f4g5g4f3c6d3d6": N_("Ishii"),
    "c4e3f6e6f5c5f4g5g4f3c6d3d6b3c3b4e2b6": N_("Mainline Tiger"),
    "c4e3f6e6f5c5f4g6f7": N_("Rose-Bill"),
    "c4e3f6e6f5c5f4g6f7g5": N_("Central Rose-Bill / Dead draw"),
    "c4e3f6e6f5c5f4g6f7d3": N_("Tamenori"),
    "c4e3f6e6f5g6": N_("Aubrey / Tanaka"),
    "c4e3f6e6f5g6e7c5": N_("Aubrey (Feldborg continuation)"),
}
_START = (0x0000000810000000, 0x0000001008000000)


def lines_from_f5() -> dict[str, str]:
    """Return `NAMES` with the board turned half round, so that each begins with f5 as in WTHOR."""
    half_turn = str.maketrans("abcdefgh12345678", "hgfedcba87654321")
    return {moves.translate(half_turn): name for moves, name in NAMES.items()}


def opening_name(own: int, other: int) -> str:
    """Return the position's name or "", however it is turned and however it was reached."""
    if (own | other).bit_count() <= 5:  # A board's first frame does not wait for the table.
        return ""
    return _by_position().get((own, other), "")


def _views(squares: int) -> list[int]:
    """Return the squares under the four symmetries that leave the start as it is."""
    bits = f"{squares:064b}"
    transposed = "".join(bits[column::8] for column in range(8))
    return [int(view, 2) for view in (bits, bits[::-1], transposed, transposed[::-1])]


@cache
def _by_position() -> dict[tuple[int, int], str]:
    squares = {GRID.name(point): square_at(point) for point in GRID.points}

    @cache
    def after(moves: str) -> tuple[int, int]:
        return play(squares[moves[-2:]], *after(moves[:-2])) if moves else _START

    return {
        view: name
        for moves, name in NAMES.items()
        for view in zip(*map(_views, after(moves)), strict=True)
    }
