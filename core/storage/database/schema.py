"""The tables of a games database, as the steps that lead from each version to the next."""

#: SQLite's mark of the program that a file belongs to: "StnG".
APPLICATION_ID = 0x53746E47

#: The most games in a batch. A game's id is its batch times this, plus its number in the batch.
BATCH_SIZE = 8192
#: How many rows of `positions` a batch has at most. A row's id is made as a game's is.
BUCKETS = 1024

#: The values of `games.result`, in the order of Black's score.
NO_RESULT, WHITE_WON, DRAW, BLACK_WON = range(4)
#: The `games.time` of a game without a date: the start of the year 1.
NO_TIME = -62_135_596_800

_VERSION_1 = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    # One row, which every transaction that changes something sets to a new random number.
    "CREATE TABLE revision (number INTEGER NOT NULL)",
    "INSERT INTO revision VALUES (0)",
    "CREATE TABLE collections (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE)",
    # Ids are never used again. `size` also counts the games that have been forgotten.
    """CREATE TABLE batches (
        id INTEGER PRIMARY KEY AUTOINCREMENT, collection INTEGER NOT NULL, size INTEGER NOT NULL
    )""",
    # Players, events and openings. What is not known has the name "".
    # A game's `opening` names all that it has passed through: `Perpendicular Opening > Tiger`.
    "CREATE TABLE names (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, folded TEXT NOT NULL)",
    # `black`, `white`, `event` and `opening` are ids of names. `date` is `2026-12-25`, less of it,
    # or "". `time` is in seconds since 1970. `margin` is Black's discs less White's, or NULL.
    # `own_colour` is `black` or `white` if the user played the computer, and otherwise "".
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY, collection INTEGER NOT NULL, game TEXT NOT NULL,
        black INTEGER NOT NULL, white INTEGER NOT NULL, event INTEGER NOT NULL,
        opening INTEGER NOT NULL, date TEXT NOT NULL, time INTEGER NOT NULL,
        result INTEGER NOT NULL, margin INTEGER, is_own INTEGER NOT NULL, own_colour TEXT NOT NULL,
        checksum INTEGER NOT NULL, deleted INTEGER NOT NULL DEFAULT 0
    )""",
    "CREATE INDEX deleted_games ON games (deleted) WHERE deleted",
    # Each game in full, and what it shares with its duplicates.
    """CREATE TABLE records (
        id INTEGER PRIMARY KEY, digest BLOB NOT NULL, content BLOB NOT NULL,
        checksum INTEGER NOT NULL
    )""",
    "CREATE INDEX records_by_digest ON records (digest)",
    # The position index. `entries.py` describes a row.
    """CREATE TABLE positions (
        id INTEGER PRIMARY KEY, checksum INTEGER NOT NULL, entries BLOB NOT NULL
    )""",
    # What each batch's games are filtered and sorted by. `listing_columns.py` describes a row.
    """CREATE TABLE listings (
        id INTEGER PRIMARY KEY, checksum INTEGER NOT NULL, content BLOB NOT NULL
    )""",
    # The games of a batch that are in another collection too. `memberships.py` describes a row.
    """CREATE TABLE memberships (
        collection INTEGER NOT NULL, batch INTEGER NOT NULL, flags BLOB NOT NULL,
        checksum INTEGER NOT NULL, UNIQUE (collection, batch)
    )""",
    # The games that are gone, but still have entries in `positions`.
    "CREATE TABLE forgotten (id INTEGER PRIMARY KEY)",
)

#: A step that has been released never changes. A file's `user_version` counts those it has had.
MIGRATIONS = (_VERSION_1,)
