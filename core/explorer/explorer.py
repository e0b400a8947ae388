"""The explorer, which the study's panel, the command and plain mode share."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from core.book.book import book_for
from core.errors import N_, Reason, ReasonCode, StonehallError
from core.explorer.symmetric_moves import SymmetricMoves, symmetries_between
from core.game.game import Game
from core.records.record import Record
from core.records.tree_record import TreeRecord
from core.rules.actions import STAY, Action, IllegalAction
from core.rules.grid import Point
from core.rules.position import OpeningName, Position
from core.rules.symmetry import Symmetry
from core.storage.database.exploration import Results
from core.storage.database.query import GameFilter, Reached
from core.storage.library.library import Library
from core.storage.library.summary import GameSummary
from core.strategies.analysis import Line
from core.study.document import BoardLook, StudyDocument
from core.study.study import Study

#: No more than there are digits to open them with.
MOST_LATEST = 9


class ExplorerRefusal(ReasonCode):
    """Why the explorer cannot do what it was asked."""

    NO_LONGER_HERE = N_("That game does not reach this position.")


@dataclass(frozen=True)
class Continuation:
    """A stone or a pass that a game or the book has in a position."""

    move: Action
    #: The other moves that a symmetry of the position makes the same.
    equivalents: tuple[Action, ...]
    #: It has no games if only the book has the move.
    results: Results
    #: The opening that it leads to, unless that is on the board already.
    opening: OpeningName | None
    #: With the value for the side whose stone it is.
    book: Line | None


@dataclass(frozen=True)
class PositionReport:
    """All that is known of the last position of a game."""

    game: Game
    filter: GameFilter
    #: With the games that end here.
    results: Results
    #: The most played first, and then the book's other moves, the best first.
    continuations: tuple[Continuation, ...]
    latest: tuple[GameSummary, ...]
    #: Whether the library has any game of this kind, wherever it leads.
    has_games: bool
    #: False if no game of the library has the filter's player.
    knows_player: bool
    #: Why games may be missing, such as a damaged database.
    problem: Reason | None

    @property
    def played(self) -> list[Continuation]:
        return [each for each in self.continuations if each.results.games]

    @property
    def only_in_book(self) -> list[Continuation]:
        return [each for each in self.continuations if not each.results.games]

    def action_for(self, continuation: Continuation) -> Action:
        """Return what a move is here: an offer while offers are due, or the offer that is kept."""
        point = continuation.move.point
        return self.game.position.action_at(point) if point else continuation.move


class Explorer:
    """Joins the library's games, the openings' names and the book's values."""

    def __init__(self, library: Library) -> None:
        self.library = library

    def report(
        self, game: Game, filter: GameFilter, preferred: Collection[Point] = ()
    ) -> PositionReport:
        """Return what is known of a game's last position.

        Of moves that are the same by symmetry, one on a `preferred` point stands for the others.
        """
        library, reached = self.library, Reached(game.rules, game.position)
        exploration = library.explore(reached, filter)
        symmetric = SymmetricMoves(game.rules.grid, game.position)
        book = book_for(game.rules)
        lines: dict[frozenset[Action], Line] = {}
        for line in book.lines(game.position) if book else ():
            lines.setdefault(symmetric.group_of(line.actions[0]), line)

        def continuation(move: Action, results: Results) -> Continuation:
            line = lines.pop(symmetric.group_of(move), None)
            move, *equivalents = _most_fitting_first(game.position, symmetric.like(move), preferred)
            opening = _opening_after(game, move)
            return Continuation(move, tuple(equivalents), results, opening, line)

        played = [continuation(move.action, move.results) for move in exploration.moves]
        unplayed = [continuation(line.actions[0], Results()) for line in list(lines.values())]
        is_reached = exploration.results.games > 0
        knows_player = (
            is_reached or not filter.player or library.count(GameFilter(player=filter.player)) > 0
        )
        return PositionReport(
            game,
            filter,
            exploration.results,
            (*played, *unplayed),
            tuple(library.latest(reached, filter, MOST_LATEST)) if is_reached else (),
            has_games=is_reached or bool(library.count(GameFilter(game=game.rules.name))),
            knows_player=knows_player,
            problem=library.database_problem or library.club_problem,
        )

    def report_on_study(self, study: Study, filter: GameFilter) -> PositionReport:
        """Return the report on a study's board, which prefers the moves that the study has."""
        actions = (child.action for child in study.node.children)
        return self.report(
            study.game, filter, [each.point for each in actions if each and each.point]
        )

    def game_at(self, summary: GameSummary, study: Study) -> StudyDocument:
        """Return a new study of a listed game, at the position on another study's board.

        Its board is turned so as to look the same. Raises `StonehallError`.
        """
        record = self.library.open(summary)
        return study_at(record, study.game.position, study.document.look.orientation)


def study_at(record: Record, position: Position, orientation: Symmetry) -> StudyDocument:
    """Return a new study of a game, at a position that it reaches. Raises `StonehallError`.

    Its board looks as that position does in this orientation.
    """
    at, symmetry = _place_of(position, record.game)
    tree = TreeRecord.of_record(record)
    node = [tree.tree.root, *tree.tree.root.main_line()][at]
    return StudyDocument(tree, node, BoardLook(symmetry.then(orientation)))


def games_reaching(game: Game, filter: GameFilter | None) -> GameFilter:
    """Return the filter by which the library lists the games that reach a game's last position."""
    reached = Reached(game.rules, game.position)
    return replace(filter or GameFilter(), game=game.rules.name, reached=reached)


def _most_fitting_first(
    position: Position, moves: Iterable[Action], preferred: Collection[Point]
) -> list[Action]:
    """Sort moves that are the same: a preferred one first, or else one that is on offer."""
    offered = position.offered_points
    return sorted(moves, key=lambda move: (move.point not in preferred, move.point not in offered))


def _opening_after(game: Game, move: Action) -> OpeningName | None:
    position = game.position
    if position.in_opening and position.allows(STAY):
        position = position.play(STAY)  # A swap changes no stone, and so no name.
    try:
        opening = position.play(move).opening_name
    except IllegalAction:
        return None
    return None if opening == game.opening_name else opening


def _place_of(position: Position, game: Game) -> tuple[int, Symmetry]:
    """Return where a game has a position, and what turns the game's into it."""
    for at, candidate in enumerate(game.positions):
        if candidate.next_stone is position.next_stone:
            for symmetry in symmetries_between(game.rules.grid, candidate, position):
                return at, symmetry
    raise StonehallError(ExplorerRefusal.NO_LONGER_HERE())
