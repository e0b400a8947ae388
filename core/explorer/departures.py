"""Finding where a game left known play: the imported games, or without any the book."""

import asyncio
from collections import Counter

from core.book.book import book_for
from core.errors import StonehallError
from core.explorer.new_games import read_new_games
from core.explorer.symmetric_moves import SymmetricMoves, as_move
from core.game.game import Game
from core.records.record import Record
from core.rules.actions import Action
from core.storage.database.query import GameFilter, Reached
from core.storage.library.library import Library
from core.study.known_play import Departure, KnownPlay, Source, UsualMove

_MOST_USUAL = 3
#: Of the games that end as the reviewed one does, so many are compared with it.
_MOST_COMPARED = 50


async def find_known_play(library: Library, record: Record) -> KnownPlay | None:
    """Return where a game left known play, or None if it never was in it.

    The games that were played here are no known play: a mistake does not become theory by being
    repeated. Nor is the game itself. Other tasks get a turn after each position.
    """
    await read_new_games(library)
    game = record.game
    chosen = [at for at in game.choices if at >= game.setup.given_entries]
    moves = {at: move for at in chosen for move in [as_move(game.history[at].action)] if move}
    known: dict[int, list[UsualMove]] = {}
    copies = _imported_copies(library, record) if moves else 0
    for at, move in moves.items():
        usual = _played_by_others(library, Reached(game.rules, game.positions[at]), move, copies)
        if usual:
            known[at] = usual
        await asyncio.sleep(0)
    source = Source.GAMES
    if not known:
        source, known = Source.BOOK, _in_the_book(game, list(moves))
    return KnownPlay(source, _departures(game, moves, known)) if known else None


def _departures(
    game: Game, moves: dict[int, Action], known: dict[int, list[UsualMove]]
) -> tuple[Departure, ...]:
    """Return each move that is unknown, although its position or the move before it is known."""
    departures, follows_known_move = [], False
    for at, move in moves.items():
        usual = known.get(at, [])
        same = SymmetricMoves(game.rules.grid, game.positions[at]).like(move) if usual else ()
        is_known = any(each.move in same for each in usual)
        if not is_known and (usual or follows_known_move):
            departures.append(Departure(at, tuple(usual[:_MOST_USUAL])))
        follows_known_move = is_known
    return tuple(departures)


def _played_by_others(
    library: Library, reached: Reached, played: Action, copies: int
) -> list[UsualMove]:
    """Return the moves of the imported games, without the `copies` of the one that has `played`."""
    explored = library.explore(reached, GameFilter()).moves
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


def _in_the_book(game: Game, places: list[int]) -> dict[int, list[UsualMove]]:
    """Return the book's moves at each of these places that has any, without mirror images."""
    book, known = book_for(game.rules), {}
    for at in places:
        lines = book.lines(game.positions[at]) if book else ()
        if lines:
            like = SymmetricMoves(game.rules.grid, game.positions[at]).like
            moves: list[Action] = []
            for line in lines:
                if set(like(line.actions[0])).isdisjoint(moves):
                    moves.append(line.actions[0])
            known[at] = [UsualMove(move, 0) for move in moves]
    return known


def _imported_copies(library: Library, record: Record) -> int:
    """Return how many imported games have this one's moves, players, event and date."""
    game, copies = record.game, 0
    end = Reached(game.rules, game.position)
    for summary in library.latest(end, GameFilter(player=record.details.black), _MOST_COMPARED):
        if summary.imported:
            try:
                other = library.open(summary)
            except StonehallError:
                continue  # The library's own screen names it.
            if other.details == record.details and _moves_of(other.game) == _moves_of(game):
                copies += 1
    return copies


def _moves_of(game: Game) -> list[Action]:
    return list(filter(None, (as_move(entry.action) for entry in game.history)))
