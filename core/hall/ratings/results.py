"""The record of finished games. A result and its two ratings are written in one transaction.

A game's id is unique in it, so a game that is recorded again after a crash counts once.
"""

import json
import sqlite3
import time
from collections.abc import Collection
from typing import NamedTuple

from core.game.game import Game
from core.game.setup import Seat
from core.hall.database import ClubFile
from core.hall.games.conditions import DAY_SECONDS, Conditions
from core.hall.ratings.glicko import Rating, after_games, after_idle
from core.hall.ratings.profile import Ratings, ShownRating
from core.storage.save import Save, save_from

#: Each game is a rating period by itself, and so is each whole week without one.
_IDLE_PERIOD_SECONDS = 7 * DAY_SECONDS
# Beside `max`, SQLite takes the other columns from the row that has the maximum.
_LATEST = """
    SELECT guest, game, points, deviation, volatility, ended_at, id, change, count(*), max(number)
    FROM scores JOIN results USING (number) WHERE points IS NOT NULL {} GROUP BY guest, game
"""


class LatestRating(NamedTuple):
    """A member's rating in one game, as their last rated game has left it."""

    rating: Rating = Rating()
    ended_at: float = 0.0
    last_game: str = ""
    change: int = 0
    games: int = 0

    def at(self, now: float) -> Rating:
        return after_idle(self.rating, int(max(now - self.ended_at, 0) // _IDLE_PERIOD_SECONDS))

    @property
    def shown(self) -> ShownRating:
        rating = self.at(time.time())
        return ShownRating(round(rating.points), rating.is_provisional, self.games)


class Results:
    """Reads the ratings once, since only the server changes them. Raises `ClubFileError`."""

    def __init__(self, file: ClubFile) -> None:
        self._file = file
        self._latest = file.read(_latest_ratings)

    def latest(self, guest: str, game: str) -> LatestRating:
        return self._latest.get(guest, {}).get(game, LatestRating())

    def ratings_of(self, guest: str) -> Ratings:
        return {game: latest.shown for game, latest in self._latest.get(guest, {}).items()}

    def record(self, id: str, save: Save, seen_by: Collection[str]) -> None:
        """Record a finished game, unless that has been done. To the others, it will be news."""
        game, conditions = save.game, Conditions.read(save.hall or {})
        guests = [player.name for player in game.setup.players]
        ended_at, is_played = save.played_at.timestamp(), seats_that_have_moved(game) == set(Seat)

        def record(connection: sqlite3.Connection) -> dict[str, dict[str, LatestRating]]:
            added = connection.execute(
                "INSERT OR IGNORE INTO results VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                (id, game.rules.name, ended_at, conditions.tournament, is_played, save.to_bytes()),
            )
            if added.rowcount:
                latest = _latest_ratings(connection, guests)
                before = [
                    latest.get(guest, {}).get(game.rules.name, LatestRating()).at(ended_at)
                    for guest in guests
                ]
                for seat in Seat:
                    score, guest = score_of(game, seat), guests[seat]
                    row = added.lastrowid, guest, guests[seat.other], score, guest in seen_by
                    connection.execute(
                        "INSERT INTO scores (number, guest, opponent, score, is_seen)"
                        " VALUES (?, ?, ?, ?, ?)",
                        row,
                    )
                    if conditions.rated and is_played:
                        after = after_games(before[seat], [(before[seat.other], score)])
                        change = round(after.points) - round(before[seat].points)
                        connection.execute(
                            "UPDATE scores SET points = ?, deviation = ?, volatility = ?,"
                            " change = ? WHERE guest = ? AND number = ?",
                            (*after, change, guest, added.lastrowid),
                        )
            return _latest_ratings(connection, guests)

        self._latest |= self._file.write(record)

    def ids_after(self, number: int) -> dict[int, str]:
        """Return the ids of the games that were recorded after this many, by their numbers."""
        query = "SELECT number, id FROM results WHERE number > ? ORDER BY number"
        return dict(self._file.rows(query, number))

    def save_of(self, id: str) -> Save | None:
        """Return a recorded game, whose players are named by their ids."""
        rows = self._file.rows("SELECT save FROM results WHERE id = ?", id)
        return save_from(json.loads(rows[0][0])) if rows else None


def score_of(game: Game, seat: Seat) -> float:
    """Return 1, 0.5 or 0, for a game that is over."""
    assert game.outcome
    if game.outcome.winner is None:
        return 0.5
    return 1.0 if game.seat_of(game.outcome.winner) is seat else 0.0


def seats_that_have_moved(game: Game) -> set[Seat]:
    return {game.history[index].seat for index in game.own_choices}


def _latest_ratings(
    connection: sqlite3.Connection, guests: Collection[str] = ()
) -> dict[str, dict[str, LatestRating]]:
    """Return the ratings by guest and by game: those of the two players, or else everyone's."""
    query = _LATEST.format("AND guest IN (?, ?)" if guests else "")
    latest: dict[str, dict[str, LatestRating]] = {}
    for guest, game, points, deviation, volatility, *last_game, _ in connection.execute(
        query, tuple(guests)
    ):
        rating = Rating(points, deviation, volatility)
        latest.setdefault(guest, {})[game] = LatestRating(rating, *last_game)
    return latest
