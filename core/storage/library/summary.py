"""What the library knows of a game without opening it."""

from typing import NamedTuple

from core.records.json_lines import read_details
from core.records.record import Record
from core.storage.database.listing import GameRow
from core.storage.database.names import split_openings
from core.storage.save import Save

WON, LOST, DRAWN, UNFINISHED = "won", "lost", "drawn", "unfinished"


class GameSummary(NamedTuple):
    """A row of the library: a game that is a file, or a game of a collection."""

    #: Its file within the data folder, such as `finished/0a1b2c.json`, or "" in a collection.
    path: str
    #: Its id among the games of the collections, or 0 if it is a file. A club's is negated.
    id: int
    #: When it was played, in seconds since 1970. An imported game has the start of its date, which
    #: is the year 1 if it has none.
    time: float
    #: `2026-12-25`, less of it, or "".
    date: str
    game: str
    black: str
    white: str
    event: str
    #: In English, as `Game.opening` gives it.
    opening: str
    #: "" for a file.
    collection: str
    #: `black`, `white`, `drawn` or `unfinished`.
    winner: str
    #: Black's discs less White's, if it was decided by them.
    margin: int | None = None
    #: The colour of the one person who played it here against the computer, if there was one.
    own_colour: str = ""
    #: Whether it counts in that person's record. Coached games and given starts do not count.
    counts_in_standings: bool = False
    imported: bool = False
    coached: bool = False
    is_deleted: bool = False

    @classmethod
    def of(cls, row: GameRow) -> "GameSummary":
        """Return the summary of a game of a collection."""
        return cls(
            *("", row.id, row.time, row.date, row.game),
            *(row.black, row.white, row.event, split_openings(row.opening)[-1], row.collection),
            *(row.winner, row.margin, row.own_colour),
            imported=not row.is_own,
            is_deleted=bool(row.deleted),
        )

    @property
    def is_clubs(self) -> bool:
        """Whether it is in the collection of the user's hall, which they cannot change."""
        return self.id < 0

    @property
    def opponent(self) -> str:
        """The computer that one person played against, or "" in any other game."""
        if not self.own_colour:
            return ""
        return self.white if self.own_colour == "black" else self.black

    @property
    def result(self) -> str:
        """`won` or `lost` where there is an `own_colour`, and otherwise as `winner`."""
        return own_result(self.winner, self.own_colour)


def own_result(winner: str, own_colour: str) -> str:
    """Return `won` or `lost` if the user had a colour and a side won, and otherwise `winner`."""
    if not own_colour or winner in (DRAWN, UNFINISHED):
        return winner
    return WON if winner == own_colour else LOST


def record_of(save: Save) -> Record:
    """Return a saved game with its players' names and its date. Raises `UnreadableText`."""
    if save.imported is not None:
        return Record(save.game, *read_details(save.imported))
    return Record.as_played(save.game, save.played_at.astimezone().isoformat())
