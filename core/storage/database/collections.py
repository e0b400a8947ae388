"""The named collections of a database. Case and accents make no difference to a name."""

import sqlite3
from collections import Counter, defaultdict
from typing import NamedTuple

from core.errors import StonehallError, quoted
from core.files.text import has_controls
from core.records.limits import LONGEST_NAME
from core.storage.database.memberships import read_memberships
from core.storage.database.names import folded
from core.storage.database.reasons import CollectionProblem
from core.storage.database.schema import BATCH_SIZE
from core.storage.reasons import BadDatabase
from core.storage.sqlite_file import UnusableFile

#: The space and the two zero-width joiners, which make no name by themselves.
_BLANKS = " \u200c\u200d"
_GONE = "SELECT id FROM games WHERE deleted UNION ALL SELECT id FROM forgotten"


class Collection(NamedTuple):
    name: str
    #: Without the deleted ones.
    games: int


def collection_name(text: str) -> str:
    """Return the name that a user has typed, tidied. Raises `StonehallError`."""
    name = " ".join(text.split())
    if not name.strip(_BLANKS):
        raise StonehallError(CollectionProblem.NO_NAME())
    if len(name) > LONGEST_NAME or has_controls(name):
        raise StonehallError(CollectionProblem.BAD_NAME(most=LONGEST_NAME))
    return name


def read_names(connection: sqlite3.Connection) -> dict[int, str]:
    """Return each collection's name, by its id."""
    names = dict(connection.execute("SELECT id, name FROM collections"))
    if not all(isinstance(name, str) and not has_controls(name) for name in names.values()):
        raise UnusableFile(BadDatabase.DAMAGED())
    return names


def list_collections(connection: sqlite3.Connection) -> list[Collection]:
    """Return the collections in the order of their names."""
    gone = defaultdict(list)
    for (game_id,) in connection.execute(_GONE):
        gone[game_id // BATCH_SIZE].append(game_id % BATCH_SIZE)
    games: Counter[int] = Counter()
    for batch, collection, size in connection.execute("SELECT id, collection, size FROM batches"):
        if not isinstance(size, int) or not len(gone[batch]) <= size <= BATCH_SIZE:
            raise UnusableFile(BadDatabase.DAMAGED())
        games[collection] += size - len(gone[batch])
    for collection, batch, flags in read_memberships(connection):
        games[collection] += flags.count(1) - sum(flags[number] for number in gone[batch])
    found = [Collection(name, games[each]) for each, name in read_names(connection).items()]
    return sorted(found, key=lambda collection: folded(collection.name))


def find_collection(connection: sqlite3.Connection, name: str) -> int | None:
    """Return a collection's id, or None if none has the name.

    Names are folded anew each time, since another version of Python may fold them otherwise.
    """
    names, wanted = read_names(connection), folded(name)
    alike = [collection for collection in names if folded(names[collection]) == wanted]
    return min(alike, key=lambda collection: names[collection] != name, default=None)


def known_collection(connection: sqlite3.Connection, name: str) -> int:
    """Return a collection's id. Raises `StonehallError` if none has the name."""
    collection = find_collection(connection, name)
    if collection is None:
        raise StonehallError(CollectionProblem.UNKNOWN(name=quoted(name)))
    return collection


def ensure_collection(connection: sqlite3.Connection, name_or_id: str | int) -> int:
    """Return a collection's id. It is made if none has the name. Raises `StonehallError`."""
    if isinstance(name_or_id, int):
        if name_or_id not in read_names(connection):
            raise StonehallError(CollectionProblem.GONE())
        return name_or_id
    if find_collection(connection, name_or_id) is None:
        connection.execute("INSERT INTO collections (name) VALUES (?)", (name_or_id,))
    return known_collection(connection, name_or_id)


def ids_in(connection: sqlite3.Connection, name: str) -> list[int]:
    """Return the ids of a collection's games as they were stored. Raises `StonehallError`."""
    collection = known_collection(connection, name)
    query = "SELECT id FROM batches WHERE collection = ?"
    batches = {batch: b"\1" * BATCH_SIZE for (batch,) in connection.execute(query, (collection,))}
    for _, batch, flags in read_memberships(connection, collection=collection):
        batches[batch] = flags
    query = "SELECT id FROM games WHERE id >= ? AND id < ? AND NOT deleted ORDER BY id"
    return [
        game_id
        for batch, flags in sorted(batches.items())
        for (game_id,) in connection.execute(query, (batch * BATCH_SIZE, (batch + 1) * BATCH_SIZE))
        if flags[game_id % BATCH_SIZE]
    ]


def count_shared(connection: sqlite3.Connection, name: str) -> int:
    """Return how many of a collection's games, without the deleted, are in another one too."""
    collection = find_collection(connection, name)
    query = "SELECT id FROM batches WHERE collection = ?"
    own_batches = {batch for (batch,) in connection.execute(query, (collection,))}
    shared: set[int] = set()
    for membership in read_memberships(connection):
        if membership.collection == collection or membership.batch in own_batches:
            shared.update(membership.ids())
    return len(shared.difference(game_id for (game_id,) in connection.execute(_GONE)))


def rename_collection(connection: sqlite3.Connection, old: str, new: str) -> None:
    """Give a collection another name. Raises `StonehallError`."""
    collection, name = known_collection(connection, old), collection_name(new)
    if find_collection(connection, name) not in (None, collection):
        raise StonehallError(CollectionProblem.NAME_TAKEN(name=quoted(name)))
    connection.execute("UPDATE collections SET name = ? WHERE id = ?", (name, collection))
