"""Looking positions up in the opening book of a game."""

from collections.abc import Sequence
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from random import Random

from core.book.format import NO_CHILD, BookFile, DamagedBook, StoredMove
from core.book.key import book_key
from core.book.reasons import BookProblem
from core.rules.actions import Action
from core.rules.games import rules_for
from core.rules.grid import Point
from core.rules.k_in_a_row.position import RowsPosition
from core.rules.position import Position
from core.rules.rules import Rules
from core.rules.symmetry import Symmetry, symmetries_of
from core.strategies.analysis import EVEN, Line

FOLDER = Path(__file__).parent / "data"
#: Each book's game, and the options on which its values depend. Opening rules are not among them,
#: nor is what a foul leads to, since no line of a book has one.
BOOKS: dict[str, tuple[str, dict[str, str]]] = {
    "reversi": ("reversi", {}),
    "gomoku-freestyle": ("gomoku", {"size": "15", "rule": "freestyle"}),
    "gomoku-standard": ("gomoku", {"size": "15", "rule": "standard"}),
    "renju": ("renju", {}),
}


class Book:
    """Moves and values for the positions near a game's start. It goes by the stones alone."""

    def __init__(self, rules: Rules, file: BookFile) -> None:
        self._start, self._grid, self._file = rules.start, rules.grid, file
        self._symmetries = symmetries_of(rules.grid)
        self._is_chance = isinstance(rules.start, RowsPosition)

    def lines(self, position: Position) -> tuple[Line, ...]:
        """Return the book's moves, best first, with their values for the next stone's colour.

        Moves that mirror each other in a symmetric position are all there. An opening rule may
        forbid some of the moves, or ask for an offer or a decision first.
        """
        return tuple(self._line(move, turn) for move, turn in self._moves(position))

    def choose(self, position: Position, random: Random) -> Line | None:
        """Return one of the nearly equal best moves, or None where a search would do better."""
        choices = [
            (move, turn)
            for move, turn in self._moves(position)
            if move.weight and position.allows(self._action(move.point, turn))
        ]
        if not choices:
            return None
        # A move's weight is shared by its mirror images.
        moves = [move for move, _ in choices]
        weights = [move.weight / moves.count(move) for move in moves]
        return self._line(*random.choices(choices, weights)[0])

    def balanced_opening(self, random: Random) -> tuple[Action, ...]:
        """Return the moves from the usual start to a random even position, turned at random."""
        openings = self._file.openings()
        self._file.require(bool(openings))
        return self._turned(random.choice(openings), random)

    def balanced_openings(self, random: Random, count: int) -> list[tuple[Action, ...]]:
        """Return so many as `balanced_opening` does. None comes again until all have come."""
        openings = self._file.openings()
        self._file.require(bool(openings))
        shuffled = random.sample(openings, len(openings))
        return [self._turned(opening, random) for opening in islice(cycle(shuffled), count)]

    def _turned(self, opening: Sequence[int], random: Random) -> tuple[Action, ...]:
        turn = random.choice(book_key(self._grid, self._start).symmetries)
        return tuple(self._action(point, turn) for point in opening)

    def _moves(self, position: Position) -> list[tuple[StoredMove, Symmetry]]:
        """Return a position's moves, each with the symmetry that takes it to the board."""
        if isinstance(position, RowsPosition) and (
            position.outcome or position.just_passed or position.claimable
        ):
            return []
        key = book_key(self._grid, position)
        index = self._file.find(key.number)
        if index is None:
            return []
        found: dict[Point, tuple[StoredMove, Symmetry]] = {}
        for move in self._file.moves(index):
            for symmetry in key.symmetries:
                turn = symmetry.inverse
                found.setdefault(self._point(move.point, turn), (move, turn))
        return list(found.values())

    def _line(self, first: StoredMove, turn: Symmetry) -> Line:
        move, actions = first, [self._action(first.point, turn)]
        while move.child != NO_CHILD:
            self._file.require(move.symmetry < len(self._symmetries) and len(actions) < first.depth)
            turn = self._symmetries[move.symmetry].inverse.then(turn)
            move = self._file.best_move(move.child)
            actions.append(self._action(move.point, turn))
        value = (first.value + (100 * EVEN if self._is_chance else 0)) / 100
        return Line(tuple(actions), value, first.depth, is_chance=self._is_chance)

    def _action(self, number: int, turn: Symmetry) -> Action:
        return Action.place(self._point(number, turn))

    def _point(self, number: int, turn: Symmetry) -> Point:
        self._file.require(number < len(self._grid.points))
        return turn.point(self._grid, self._grid.points[number])


def book_for(rules: Rules) -> Book | None:
    """Return the book for these rules. There is none if its file is missing or damaged."""
    name = book_name(rules)
    return _book_or_none(name) if name else None


def book_name(rules: Rules) -> str | None:
    """Return the name of the book whose values hold under these rules, if there is one."""
    for name, (game, options) in BOOKS.items():
        if rules.name == game and options.items() <= rules.chosen.items():
            return name
    return None


def rules_of_book(name: str) -> Rules:
    return rules_for(*BOOKS[name])


def read_book_file(name: str, folder: Path = FOLDER) -> BookFile:
    """Read a book's file, or raise `DamagedBook`."""
    try:
        return BookFile(name, (folder / f"{name}.book").read_bytes())
    except OSError:
        raise DamagedBook(BookProblem.DAMAGED(name=name)) from None


@cache
def _book_or_none(name: str) -> Book | None:
    try:
        return Book(rules_of_book(name), read_book_file(name, FOLDER))
    except DamagedBook:
        return None
