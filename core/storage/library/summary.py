"""What the library knows of a game without opening it."""

from typing import NamedTuple

from core.game.setup import Mode
from core.records.json_lines import read_details
from core.records.record import TWO_PEOPLE, Record
from core.rules.position import Colour
from core.storage.save import Save

WON, LOST, DRAWN, UNFINISHED = "won", "lost", "drawn", "unfinished"


class GameSummary(NamedTuple):
    """Plain values only, since ten thousand are read from the index at once."""

    #: Of its file, within the data folder.
    path: str
    #: The file's size and time of change. A card with another is out of date.
    stamp: str
    #: When it was played or imported, in seconds since 1970.
    time: float
    #: Of an imported game, as its file has it.
    date: str
    game: str
    black: str
    white: str
    #: `black`, `white`, `drawn` or `unfinished`.
    winner: str
    #: The colour of the one person who played it here against the computer, if there was one.
    own_colour: str
    #: Whether it belongs in that person's record, which a game from a given position does not.
    counts_in_standings: bool
    imported: bool

    @classmethod
    def of(cls, path: str, stamp: str, save: Save) -> "GameSummary":
        record, setup = record_of(save), save.game.setup
        result, details = record.result, record.details
        alone = setup.mode in (Mode.PERSON_FIRST, Mode.PERSON_SECOND)
        own = [it.value for it in Colour if alone and save.game.player_of(it).is_person]
        return cls(
            path,
            stamp,
            save.played_at.timestamp(),
            details.date,
            setup.rules.name,
            details.black,
            details.white,
            UNFINISHED if not result else result.winner.value if result.winner else DRAWN,
            "".join(own),
            bool(own and result and setup.start == setup.rules.start and not setup.borrowed),
            save.imported is not None,
        )

    @property
    def is_deleted(self) -> bool:
        return self.path.startswith("deleted/")

    @property
    def is_of_two_people(self) -> bool:
        return not self.imported and self.black in TWO_PEOPLE

    @property
    def opponent(self) -> str:
        """Empty unless one person played the computer."""
        return self.own_colour and (self.white if self.own_colour == "black" else self.black)

    @property
    def result(self) -> str:
        """`won` or `lost` where there is an `own` colour, and otherwise as `winner`."""
        if not self.own_colour or self.winner in (DRAWN, UNFINISHED):
            return self.winner
        return WON if self.winner == self.own_colour else LOST


def record_of(save: Save) -> Record:
    """Raises `UnreadableText`."""
    if save.imported is not None:
        return Record(save.game, *read_details(save.imported))
    return Record.as_played(save.game, save.played_at.astimezone().isoformat())
