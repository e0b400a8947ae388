"""How much a file may hold. Each is far above what real files need."""

from core.errors import StonehallError
from core.files.confinement import is_guest
from core.records.reasons import BadFile

LARGEST_FILE = 512 * 2**20  # Bytes. The whole RIF database has about a tenth of it.
LONGEST_GAME = 4 * 2**20  # Characters. In a tree, it is the limit for a line or a value.
LONGEST_TREE = 32 * 2**20  # Characters of SGF or PGN, with all comments and variations.
LONGEST_TEXT_LINE = 2**16  # Characters, in a transcript.
MOST_SGF_PARTS = 3_000_000  # Nodes and values in one game. A large opening tree has 100,000.
DEEPEST_NESTING = 1_000  # Some programs open a variation for every move.
MOST_MOVES = 1_000
MOST_REFUSALS = 5_000  # In a row. After that it is no file of games that we can play.
LONGEST_NAME = 100
#: A guest's are lower, since a tree takes a hundred times its file's size of a hall's memory.
_GUESTS_LONGEST_GAME, _GUESTS_MOST_MARKS = 2**18, 200_000


class UnreadableFile(StonehallError):
    """A file cannot be read any further. The games before that point stand."""


def check_length(characters: int, limit: int = LONGEST_GAME) -> None:
    """Raise `UnreadableFile` if one game or line has too many characters."""
    if characters > _GUESTS_LONGEST_GAME and is_guest():
        raise UnreadableFile(BadFile.GAME_TOO_LONG(megabytes=_GUESTS_LONGEST_GAME / 2**20))
    if characters > limit:
        raise UnreadableFile(BadFile.GAME_TOO_LONG(megabytes=limit // 2**20))


def most_marks() -> int:
    """Return how many marks on points one game may have."""
    return _GUESTS_MOST_MARKS if is_guest() else MOST_SGF_PARTS


def check_refusals(in_a_row: int) -> None:
    """Raise `UnreadableFile` if too many games in a row could not be read."""
    if in_a_row >= MOST_REFUSALS:
        raise UnreadableFile(BadFile.TOO_MANY_BAD_GAMES(limit=MOST_REFUSALS))


def check_nesting(depth: int) -> None:
    """Raise `UnreadableFile` if brackets or elements are nested too deep."""
    if depth > DEEPEST_NESTING:
        raise UnreadableFile(BadFile.NESTED_TOO_DEEP(limit=DEEPEST_NESTING))
