"""What the library knows of a game without opening it."""

from typing import NamedTuple

from core.game.setup import Mode
from core.records.json_lines import read_details
from core.records.record import TWO_PEOPLE, Record
from core.rules.position import Colour
from core.storage.save import Save

WON, LOST, DRAWN, UNFINISHED = "won", "lost", "drawn", "unfinished"


class GameSummary(NamedTuple):
    """A row of the library's index. Its values are plain, since thousands are read at once."""

    #: Its file, within the data folder.
    path: str
    #: The file's size and time of change. A summary with another is out of date.
    stamp: str
    #: When it was played or imported, in seconds since 1970.
    time: float
    #: The day on which it was played. An imported game has it as its file does.
    date: str
    game: str
    black: str
    white: str
    #: `black`, `white`, `drawn` or `unfinished`.
    winner: str
    #: The colour of the one person who played it here against the computer, if there was one.
    own_colour: str
    #: Whether it counts in that person's record. Coached games and given starts do not count.
    counts_in_standings: bool
    imported: bool
    coached: bool = False

    @classmethod
    def of(cls, path: str, stamp: str, save: Save) -> "GameSummary":
        record, setup = record_of(save), save.game.setup
        winner = UNFINISHED
        if record.result:
            winner = record.result.winner.value if record.result.winner else DRAWN
        own_colour = ""
        if setup.mode in (Mode.PERSON_FIRST, Mode.PERSON_SECOND):
            own_colour = "black" if save.game.player_of(Colour.BLACK).is_person else "white"
        is_from_the_start = setup.start == setup.rules.start and not setup.given_entries
        is_unaided = is_from_the_start and not setup.coached
        return cls(
            path=path,
            stamp=stamp,
            time=save.played_at.timestamp(),
            date=record.details.date,
            game=setup.rules.name,
            black=record.details.black,
            white=record.details.white,
            winner=winner,
            own_colour=own_colour,
            counts_in_standings=bool(own_colour) and winner != UNFINISHED and is_unaided,
            imported=save.imported is not None,
            coached=setup.coached,
        )

    @property
    def is_deleted(self) -> bool:
        return self.path.startswith("deleted/")

    @property
    def is_of_two_people(self) -> bool:
        return not self.imported and self.black in TWO_PEOPLE

    @property
    def opponent(self) -> str:
        """The computer that one person played against, or "" in any other game."""
        if not self.own_colour:
            return ""
        return self.white if self.own_colour == "black" else self.black

    @property
    def result(self) -> str:
        """`won` or `lost` where there is an `own_colour`, and otherwise as `winner`."""
        if not self.own_colour or self.winner in (DRAWN, UNFINISHED):
            return self.winner
        return WON if self.winner == self.own_colour else LOST


def record_of(save: Save) -> Record:
    """Return a saved game with its players' names and its date. Raises `UnreadableText`."""
    if save.imported is not None:
        return Record(save.game, *read_details(save.imported))
    return Record.as_played(save.game, save.played_at.astimezone().isoformat())
