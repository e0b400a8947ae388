"""The tables of the progress file, as the steps that lead from each version to the next."""

from core.storage.sqlite_file import Migration

#: SQLite's mark of the program that a file belongs to: "StnP".
APPLICATION_ID = 0x53746E50

_VERSION_1 = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    """CREATE TABLE tasks (
        game TEXT NOT NULL, lesson TEXT NOT NULL, task TEXT NOT NULL, time REAL NOT NULL,
        PRIMARY KEY (game, lesson, task)
    ) WITHOUT ROWID""",
    """CREATE TABLE results (
        number INTEGER PRIMARY KEY, game TEXT NOT NULL, exercise TEXT NOT NULL,
        training TEXT NOT NULL, result TEXT NOT NULL, time REAL NOT NULL
    )""",
    "CREATE INDEX results_by_time ON results (game, time)",
    """CREATE TABLE puzzles (
        game TEXT NOT NULL, puzzle TEXT NOT NULL, theme TEXT NOT NULL, difficulty INTEGER NOT NULL,
        result TEXT NOT NULL, day TEXT NOT NULL, rating REAL,
        first_number INTEGER NOT NULL, last_number INTEGER NOT NULL,
        PRIMARY KEY (game, puzzle)
    ) WITHOUT ROWID""",
    """CREATE TABLE hints (
        game TEXT NOT NULL, exercise TEXT NOT NULL, PRIMARY KEY (game, exercise)
    ) WITHOUT ROWID""",
    """CREATE TABLE streaks (
        game TEXT PRIMARY KEY, number INTEGER NOT NULL, length INTEGER NOT NULL,
        best INTEGER NOT NULL
    ) WITHOUT ROWID""",
    """CREATE TABLE cards (
        game TEXT NOT NULL, exercise TEXT NOT NULL, due TEXT NOT NULL,
        stability REAL, difficulty REAL, last_day TEXT,
        PRIMARY KEY (game, exercise)
    ) WITHOUT ROWID""",
    """CREATE TABLE mistakes (
        game TEXT NOT NULL, exercise TEXT NOT NULL, source TEXT NOT NULL, data TEXT NOT NULL,
        PRIMARY KEY (game, exercise)
    )""",
)

_VERSION_2 = (
    """CREATE TABLE lines (
        game TEXT NOT NULL, subject TEXT NOT NULL, colour TEXT NOT NULL, moves TEXT NOT NULL,
        due TEXT NOT NULL, stability REAL NOT NULL, difficulty REAL NOT NULL,
        last_day TEXT NOT NULL, revision TEXT NOT NULL,
        PRIMARY KEY (game, subject, colour, moves)
    ) WITHOUT ROWID""",
)

#: A step that has been released never changes. A file's `user_version` counts those it has had.
MIGRATIONS: tuple[Migration, ...] = (_VERSION_1, _VERSION_2)
