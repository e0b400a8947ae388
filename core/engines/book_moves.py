"""Taking a move or a hint from the opening book, in place of a search."""

from core.book.book import Book, book_for
from core.engines.k_in_a_row.book_steps import known_step
from core.engines.k_in_a_row.decisions import weighs_swaps_or_offers
from core.rules.actions import Action
from core.rules.k_in_a_row.position import RowsPosition
from core.rules.position import Position
from core.strategies.analysis import Analysis, Line
from core.strategies.strategy import Turn


def book_move(turn: Turn) -> Analysis | None:
    """Return one of the book's nearly equal best moves, by the turn's seed, or None."""
    book, position = _book_of(turn), turn.game.position
    if not book:
        return None
    if isinstance(position, RowsPosition) and weighs_swaps_or_offers(position):
        return _as_analysis(position, known_step(book, position, turn.random))
    return _as_analysis(position, book.choose(position, turn.random))


def book_hint(turn: Turn, wanted: int) -> Analysis | None:
    """Return up to `wanted` of the book's best moves, or None."""
    book, position = _book_of(turn), turn.game.position
    if not book:
        return None
    if isinstance(position, RowsPosition) and weighs_swaps_or_offers(position):
        return book_move(turn)
    if not book.choose(position, turn.random):  # The book leaves this position to a search.
        return None
    return _as_analysis(position, *book.lines(position)[:wanted])


def _book_of(turn: Turn) -> Book | None:
    """Return the game's book, if it may be used. It knows nothing of passes or claims.

    Whoever sets a depth or a node count wants the result of just that search, as to measure it.
    """
    limits, position = turn.limits, turn.game.position
    if not limits.book or limits.depth or limits.nodes:
        return None
    if isinstance(position, RowsPosition) and (position.claimable or position.just_passed):
        return None
    return book_for(turn.game.rules)


def _as_analysis(position: Position, *lines: Line | None) -> Analysis | None:
    """Return the lines as an analysis, or None if there is none or one cannot be played."""
    playable = tuple(line for line in lines if line and _is_playable(position, line.actions[0]))
    if not playable or len(playable) < len(lines):
        return None
    return Analysis(playable, from_book=True)


def _is_playable(position: Position, action: Action) -> bool:
    """Return whether an action is legal and no foul, which under some rules is legal too."""
    fouls = position.forbidden_points(position.next_stone)
    return position.allows(action) and action.point not in fouls
