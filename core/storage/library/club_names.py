"""The names that a club's games go by. Importing this brings in no database."""

from core.errors import N_

#: The collection's stored name, which a front end translates.
CLUB = N_("The club")
#: The collection's file, in the hall's folder.
CLUB_GAMES_FILE = "club-games.sqlite"
#: What comes before and after a game's id in the name of its file in a player's library.
FILE_PREFIX, FILE_SUFFIX = "hall-", ".json"


def hall_id_of(file_name: str) -> str:
    """Return the hall's id of the game in a library's file, by the file's name or path."""
    return file_name.rpartition(FILE_PREFIX)[2].removesuffix(FILE_SUFFIX)
