"""What goes into each book, and how much search is spent on it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from core.rules.position import Colour
from tools.build_book.balanced import Opening, OpeningKind
from tools.build_book.coverage import cover_gomoku, cover_renju, cover_reversi, finish_renju
from tools.build_book.learning import Sparring
from tools.build_book.tree import Tree


@dataclass(frozen=True)
class Plan:
    """Values are hundredths of a disc, or in the row games of the log-odds."""

    #: For each search of the tree. A move that is `bad_move` below the best gets fewer.
    nodes: int
    bad_move: int
    #: For a balanced start, and for the tree to have even starts for the swap rules.
    balanced: OpeningKind
    swap_starts: OpeningKind | None
    cover: Callable[[Tree, Sequence[Opening]], None]
    sparring: Sparring
    #: The games that it learns from, and its colours in them, which repeat. Only the row games
    #: have real ones, since in Reversi the simulated `master` is near enough to the real one.
    simulated_games: int
    real_games: int
    colours: tuple[Colour, ...]
    #: A book whose balanced openings are tested again for this one, before any random ones.
    openings_from: str | None = None
    #: Adds what must be there once the games have changed the values.
    finish: Callable[[Tree], None] | None = None


_REVERSI = Plan(
    nodes=1_200_000,
    bad_move=300,
    balanced=OpeningKind(500, 8, ((5_000, 350), (100_000, 200), (1_200_000, 150))),
    swap_starts=None,
    cover=cover_reversi,
    sparring=Sparring(
        (300_000, 1_600_000), noise=50, scale=500, ply_bonus=0.012, exploration=0.1, last_ply=36
    ),
    simulated_games=1500,
    real_games=0,
    colours=(Colour.BLACK, Colour.WHITE),
)
_ROWS_TESTS = ((1_500, 40), (15_000, 30), (100_000, 25))
#: A whole game rests on a balanced start, and the shorter searches miss many a forced win.
_BALANCED_ROWS_TESTS = (*_ROWS_TESTS, (800_000, 30))
_GOMOKU = Plan(
    nodes=80_000,
    bad_move=60,
    balanced=OpeningKind(200, 5, _BALANCED_ROWS_TESTS, reach=3),
    swap_starts=OpeningKind(24, 3, _ROWS_TESTS, reach=6),
    cover=cover_gomoku,
    sparring=Sparring(
        (30_000, 160_000), noise=15, scale=65, ply_bonus=0.05, exploration=0.7, last_ply=36
    ),
    simulated_games=4500,
    real_games=840,
    # Black wins nearly every game with or without a book, so White has the most to learn.
    colours=(Colour.BLACK, *[Colour.WHITE] * 5),
)

PLANS = {
    "reversi": _REVERSI,
    "gomoku-freestyle": _GOMOKU,
    "gomoku-standard": replace(
        _GOMOKU,
        openings_from="gomoku-freestyle",
        simulated_games=0,
        real_games=0,
    ),
    "renju": replace(
        _GOMOKU,
        swap_starts=None,
        cover=cover_renju,
        finish=finish_renju,
        sparring=replace(_GOMOKU.sparring, exploration=0.3),
        simulated_games=1500,
        real_games=360,
    ),
}
