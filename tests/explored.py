"""Small libraries for the explorer's tests."""

from core.records.record import Details, Record, Result
from core.rules.position import Colour
from core.storage.database.database import FILE_NAME, GameDatabase
from core.storage.database.prepared import prepare
from tests.games import game_of

_RESULTS = {"1-0": Result(Colour.BLACK), "0-1": Result(Colour.WHITE), "=": Result(None), "*": None}


def played(game, black="Ann", white="Bo", year=2000, result="1-0"):
    """Return the record of a game, or of Reversi moves."""
    game = game_of(game) if isinstance(game, str) else game
    return Record(game, Details(black, white, "Open", str(year)), _RESULTS[result])


def collect(folders, *records, name="Club"):
    GameDatabase(folders.data / FILE_NAME).add([prepare(record) for record in records], name)


def collect_club_games(folders):
    """Add four games of Reversi. The last is the first's mirror image, up to its third move."""
    collect(
        folders,
        played("f5 d6 c3 d3", "Ann", "Bo", 2001, "1-0"),
        played("f5 d6 c5 f4", "Bo", "Ann", 2002, "0-1"),
        played("f5 f6 e6 f4", "Cy", "Ann", 2003, "="),
    )
    collect(folders, played("c4 e3 f6 b4", "Dee", "Cy", 2004, "0-1"), name="League")


def damage_the_database(folders):
    (folders.data / FILE_NAME).write_bytes(b"not a database " * 100)
