"""The names of players, events and openings, and the form in which they are compared."""

import re
import sqlite3
import unicodedata
from collections.abc import Callable, Iterable

_ACCENTS = re.compile("[\u0300-\u036f]")
#: The letters whose stroke Unicode does not count as an accent.
_PLAIN_LETTERS = str.maketrans("øłđħı", "oldhi")
#: A game's openings are stored as one name, with this between them.
_THEN = " > "


def folded(name: str) -> str:
    """Return a name without its case and accents. The result is part of the stored format."""
    name = " ".join(name.split())
    if name.isascii():
        return name.lower()
    name = name.encode(errors="replace").decode()  # An argument may hold half a character.
    letters = _ACCENTS.sub("", unicodedata.normalize("NFKD", name).casefold())
    return unicodedata.normalize("NFC", letters.translate(_PLAIN_LETTERS))


def word_test(typed: str) -> Callable[[str], bool]:
    """Return a test of whether a folded name holds each typed word, in any order.

    Commas only part the words, unless there is nothing else.
    """
    text = folded(typed)
    longest, *others = sorted(text.replace(",", " ").split() or [text], key=len, reverse=True)
    return lambda name: longest in name and all(word in name for word in others)


def join_openings(openings: Iterable[str]) -> str:
    """Return the stored name for the openings that a game has passed through, in their order."""
    return _THEN.join(openings)


def split_openings(stored: str) -> list[str]:
    """Return the openings in a stored name. The last is the game's own, which may be ""."""
    return stored.split(_THEN)


def name_ids(connection: sqlite3.Connection, names: Iterable[str]) -> dict[str, int]:
    """Return the id of each name. Those that the database lacks are added."""
    ids = {}
    for name in dict.fromkeys(names):
        row = connection.execute("SELECT id FROM names WHERE name = ?", (name,)).fetchone()
        if row:
            ids[name] = row[0]
        else:
            insert = "INSERT INTO names (name, folded) VALUES (?, ?)"
            ids[name] = connection.execute(insert, (name, folded(name))).lastrowid
    return ids


def drop_unused_names(connection: sqlite3.Connection) -> None:
    used = (f"SELECT {column} FROM games" for column in ("black", "white", "event", "opening"))
    connection.execute(f"DELETE FROM names WHERE id NOT IN ({' UNION ALL '.join(used)})")
