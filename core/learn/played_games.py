"""What the library says of the player's games against the computer."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from core.errors import StonehallError
from core.files.folders import Folders
from core.learn.overview import Standing
from core.players.catalogue import LADDERS
from core.storage.database.query import GameFilter, Matchup
from core.storage.library.library import Library
from core.storage.library.reviews import Reviews
from core.storage.library.standing import Suggestion
from core.storage.library.summary import UNFINISHED, WON, GameSummary

#: The most games that are read for one overview, if the library's index lacks them.
READ_AT_ONCE = 20


class GameResults(NamedTuple):
    """One game's share of the library."""

    #: How many games against the computer have been finished, and the latest of them.
    played: int
    latest: GameSummary | None
    standings: tuple[Standing, ...]
    suggestion: Suggestion
    #: The strength of the strongest opponent beaten.
    best_win: float
    #: The library's games, of any kind, that have not been read yet.
    unindexed: int


class PlayedGames:
    def __init__(self, folders: Folders) -> None:
        self._library, self._reviews = Library(folders), Reviews(folders)

    def results_in(self, game: str) -> GameResults:
        """Return the results by the library's index, and by the newest games that it lacks."""
        library = self._library
        library.scan()
        for _game in library.catch_up(most=READ_AT_ONCE):
            pass
        against_computer = GameFilter(game=game, own_only=True, kind=Matchup.AGAINST_COMPUTER)
        unfinished = library.count(replace(against_computer, result=UNFINISHED))
        latest = library.page(against_computer, count=unfinished + 1)
        by_game = library.standings().items()
        tallies = {opponent: tally for (name, opponent), tally in by_game if name == game}
        strengths = {each.name: each.strength or 0 for each in LADDERS[game].opponents}
        names = [name for name in strengths if name in tallies]
        names += sorted(tallies.keys() - strengths.keys())  # The user's own engines.
        return GameResults(
            library.count(against_computer) - unfinished,
            next((summary for summary in latest if summary.winner != UNFINISHED), None),
            tuple(Standing(name, tallies[name]) for name in names),
            library.suggestion(game),
            max((strengths.get(name, 0) for name in names if tallies[name][WON]), default=0),
            len(library.unindexed),
        )

    def catch_up(self) -> Iterator[None]:
        """Read the games that `results_in` has left. It yields after each."""
        return self._library.catch_up()

    def lacks_review(self, summary: GameSummary) -> bool:
        """Return whether a game can be opened, and has no complete review."""
        with suppress(StonehallError):
            review = self._reviews.recall(self._library.open(summary).game)
            return not review.completed_in
        return False
