"""Finding where a game left known play: the imported games and the book's good moves."""

import asyncio
from collections import Counter

from core.book.book import book_for
from core.errors import StonehallError
from core.explorer.indexing import index_new_games
from core.explorer.symmetric_moves import SymmetricMoves, as_move
from core.game.game import Game
from core.records.record import Record
from core.rules.actions import Action
from core.storage.database.query import GameFilter, Reached
from core.storage.library.library import Library
from core.study.known_play import Departure, KnownFrom, KnownPlay, UsualMove
from core.study.verdict import Verdict

_MOST_USUAL = 3
#: Of the games that end as the reviewed one does, so many are compared with it.
_MOST_COMPARED = 50


async def find_known_play(library: Library, record: Record) -> KnownPlay | None:
    """Return where a game left known play, or None if it never was in it.

    A move that is not known is a departure if its position or the move before it is known.
    The games that were played here or in the club are no known play: a mistake does not become
    theory by being repeated. Nor is the game itself. Other tasks get a turn after each position.
    """
    await index_new_games(library)
    game = record.game
    chosen = [at for at in game.choices if at >= game.setup.given_entries]
    moves = {at: move for at in chosen for move in [as_move(game.history[at].action)] if move}
    copies = _imported_copies(library, record) if moves else 0
    departures: list[Departure] = []
    sources: set[KnownFrom] = set()
    #: What knows the move before, if anything does.
    last_source: KnownFrom | None = None
    for at, move in moves.items():
        reached = Reached(game.rules, game.positions[at])
        found = {
            KnownFrom.GAMES: _played_by_others(library, reached, move, copies),
            KnownFrom.BOOK: _good_in_the_book(reached),
        }
        known = {source: usual for source, usual in found.items() if usual}
        sources.update(known)
        knowing = _source_of(move, reached, known)
        left = next(iter(known), last_source)
        if left and not knowing:
            departures.append(Departure(at, left, tuple(found[left][:_MOST_USUAL])))
        last_source = knowing
        await asyncio.sleep(0)
    if not sources:
        return None
    source = KnownFrom.GAMES if KnownFrom.GAMES in sources else KnownFrom.BOOK
    return KnownPlay(source, tuple(departures))


def _source_of(
    move: Action, reached: Reached, known: dict[KnownFrom, list[UsualMove]]
) -> KnownFrom | None:
    """Return the first source that has a move, or a mirror image of it."""
    same = SymmetricMoves(reached.rules.grid, reached.position).like(move) if known else ()
    for source, usual in known.items():
        if any(each.move in same for each in usual):
            return source
    return None


def _played_by_others(
    library: Library, reached: Reached, played: Action, copies: int
) -> list[UsualMove]:
    """Return the moves of the imported games, without the `copies` of the one that has `played`."""
    explored = library.explore(reached, GameFilter(), with_club=False).moves
    if not explored:
        return []
    group_of = SymmetricMoves(reached.rules.grid, reached.position).group_of
    left_out = Counter({group_of(played): copies})
    for own in library.explore(reached, GameFilter(own_only=True)).moves:
        left_out[group_of(own.action)] += own.results.games
    counted = (
        UsualMove(move.action, move.results.games - left_out[group_of(move.action)])
        for move in explored
    )
    return sorted((move for move in counted if move.games > 0), key=lambda move: -move.games)


def _good_in_the_book(reached: Reached) -> list[UsualMove]:
    """Return the book's moves that lose too little for a mark, without mirror images."""
    book = book_for(reached.rules)
    lines = book.lines(reached.position) if book else ()
    if not lines:
        return []
    like = SymmetricMoves(reached.rules.grid, reached.position).like
    moves: list[Action] = []
    for line in lines:
        if not Verdict(line, lines[0]).mark and set(like(line.actions[0])).isdisjoint(moves):
            moves.append(line.actions[0])
    return [UsualMove(move, 0) for move in moves]


def _imported_copies(library: Library, record: Record) -> int:
    """Return how many imported games have this one's moves, players, event and date."""
    game, copies = record.game, 0
    end = Reached(game.rules, game.position)
    for summary in library.latest(end, GameFilter(player=record.details.black), _MOST_COMPARED):
        if summary.imported and not summary.is_clubs:
            try:
                other = library.open(summary)
            except StonehallError:
                continue  # The library's own screen names it.
            if other.details == record.details and _moves_of(other.game) == _moves_of(game):
                copies += 1
    return copies


def _moves_of(game: Game) -> list[Action]:
    return list(filter(None, (as_move(entry.action) for entry in game.history)))
