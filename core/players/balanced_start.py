"""Beginning a game from a random even opening. The book is imported only when one is drawn."""

from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING

from core.errors import StonehallError
from core.game.game import Game
from core.game.setup import Setup
from core.players.reasons import Unavailable
from core.rules.notation import write_action
from core.rules.rules import Rules

if TYPE_CHECKING:
    from core.book.book import Book

#: The games that have a book, each with the values that its options need for a balanced start.
#: An opening rule has its own way to an even game, and a named opening is a start already.
BOOK_GAMES: dict[str, dict[str, tuple[str, ...]]] = {
    "reversi": {},
    "gomoku": {"size": ("15",), "opening": ("free", "centre")},
    "renju": {"opening": ("free", "centre")},
}


def has_balanced_start(rules: Rules) -> bool:
    """Return whether a game under these rules can begin from a balanced start."""
    needs = BOOK_GAMES.get(rules.name)
    return needs is not None and all(rules.chosen[name] in needs[name] for name in needs)


def require_balanced_start(rules: Rules) -> "Book":
    """Return the book with the balanced starts for these rules, or raise `StonehallError`."""
    if not has_balanced_start(rules):
        raise StonehallError(Unavailable.NO_BALANCED_START())
    book = _book_with_starts(rules)
    if not book:
        raise StonehallError(Unavailable.NO_BOOK())
    return book


def new_game(setup: Setup) -> Game:
    """Return the game after the balanced start that its seed draws, if it is to have one.

    Without a book, as in a damaged installation, it has the usual start and no mark of another.
    """
    book = _book_with_starts(setup.rules) if setup.balanced else None
    if not book:
        return Game.replay(replace(setup, balanced=False))
    game = Game.replay(setup)
    for action in book.balanced_opening(Random(setup.seed)):
        game = game.play(action)
    return game.with_given_entries(len(game.history))


def balanced_openings(rules: Rules, count: int, seed: int) -> list[str]:
    """Return so many even openings as transcripts, or raise `StonehallError` if there are none."""
    openings = require_balanced_start(rules).balanced_openings(Random(seed), count)
    return [" ".join(write_action(rules.grid, move) for move in moves) for moves in openings]


def _book_with_starts(rules: Rules) -> "Book | None":
    from core.book.book import book_for  # The first frame of most games does without it.

    return book_for(rules) if has_balanced_start(rules) else None
