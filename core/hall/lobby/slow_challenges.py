"""The challenges to slow games, which wait on disk while their makers are away."""

import json
from typing import NamedTuple

from core.hall.database import ClubFile
from core.hall.games.terms import Terms


class Challenge(NamedTuple):
    #: It becomes the id of the game.
    id: str
    guest: str
    #: None if anyone may accept it.
    opponent: str | None
    terms: Terms
    #: Seconds since 1970.
    made_at: float


class SlowChallenges:
    """Reads and writes their table. The methods raise `ClubFileError`."""

    def __init__(self, file: ClubFile) -> None:
        self._file = file

    def waiting(self) -> list[Challenge]:
        """Return the challenges, the oldest first, without those whose games have been played."""
        rows = self._file.rows(
            "SELECT id, guest, opponent, terms, made_at FROM challenges"
            " WHERE id NOT IN (SELECT id FROM results) ORDER BY made_at"
        )
        return [
            Challenge(id, guest, opponent, Terms.read(json.loads(terms)), made_at)
            for id, guest, opponent, terms, made_at in rows
        ]

    def add(self, challenge: Challenge) -> None:
        id, guest, opponent, terms, made_at = challenge
        row = id, guest, opponent, json.dumps(terms.write()), made_at
        self._file.run("INSERT INTO challenges VALUES (?, ?, ?, ?, ?)", *row)

    def remove(self, id: str) -> None:
        self._file.run("DELETE FROM challenges WHERE id = ?", id)
