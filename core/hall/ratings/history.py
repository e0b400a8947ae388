"""What the recorded results say of one member: their profile, and the games that are news."""

import sqlite3
from collections import Counter

from core.hall.database import ClubFile
from core.hall.members.register import Register
from core.hall.ratings.profile import PlayedGame, Profile, Tally
from core.hall.ratings.results import Results

_MOST_LISTED, _MOST_IN_A_GRAPH = 30, 200
_GAMES_OF = "FROM scores JOIN results USING (number) WHERE guest = ?"


class History:
    """Reads a member's results. The methods raise `ClubFileError`."""

    def __init__(self, file: ClubFile, results: Results, register: Register) -> None:
        self._file, self._results, self._register = file, results, register

    def profile(self, guest: str, game: str, asker: str) -> Profile:
        def read(connection: sqlite3.Connection) -> Profile:
            return Profile(
                self._register.name_of(guest),
                game,
                self._results.ratings_of(guest),
                _rating_history(connection, guest, game),
                self._latest_games(connection, "game = ?", guest, game),
                _tally(connection, "game = ?", guest, game),
                _tally(connection, "game = ? AND opponent = ?", asker, game, guest),
            )

        return self._file.read(read)

    def unseen(self, guest: str) -> list[PlayedGame]:
        """Return the games that have ended while a member was away, the newest first."""
        return self._file.read(
            lambda connection: self._latest_games(connection, "NOT is_seen", guest)
        )

    def mark_seen(self, guest: str) -> None:
        self._file.run("UPDATE scores SET is_seen = TRUE WHERE guest = ? AND NOT is_seen", guest)

    def _latest_games(
        self, connection: sqlite3.Connection, condition: str, *arguments: str
    ) -> list[PlayedGame]:
        rows = connection.execute(
            f"SELECT id, game, opponent, score, ended_at, change {_GAMES_OF} AND {condition}"
            f" ORDER BY number DESC LIMIT {_MOST_LISTED}",
            arguments,
        )
        games = (PlayedGame(*row) for row in rows)
        return [game._replace(opponent=self._register.name_of(game.opponent)) for game in games]


def _rating_history(connection: sqlite3.Connection, guest: str, game: str) -> list[int]:
    rows = connection.execute(
        f"SELECT points, change {_GAMES_OF} AND game = ? AND points IS NOT NULL"
        f" ORDER BY number DESC LIMIT {_MOST_IN_A_GRAPH}",
        (guest, game),
    ).fetchall()
    if not rows:
        return []
    first_points, first_change = rows[-1]
    return [round(first_points) - first_change, *(round(points) for points, _ in reversed(rows))]


def _tally(connection: sqlite3.Connection, condition: str, *arguments: str) -> Tally:
    rows = connection.execute(f"SELECT score {_GAMES_OF} AND {condition}", arguments)
    scores = Counter(score for (score,) in rows)
    return Tally(scores[1.0], scores[0.5], scores[0.0])
