"""Finding a collection by the name that a user has typed."""

from core.errors import N_, ReasonCode, StonehallError, quoted
from core.storage.database.collections import Collection
from core.storage.database.database import GameDatabase
from core.storage.database.names import folded


class UnknownCollection(ReasonCode):
    NONE_YET = N_("There is no collection named {name}. The library has none yet.")
    AMONG_OTHERS = N_("There is no collection named {name}. Choices: {choices}.")


def collections_of(database: GameDatabase) -> list[Collection]:
    """Return the collections. Raises `StonehallError` if their file cannot be read."""
    collections = database.collections()
    if database.problem:
        raise StonehallError(database.problem)
    return collections


def collection_named(database: GameDatabase, typed: str) -> Collection:
    """Return the collection of a name. Raises `StonehallError`, which names those there are."""
    collections = collections_of(database)
    for collection in collections:
        if folded(collection.name) == folded(typed):
            return collection
    if not collections:
        raise StonehallError(UnknownCollection.NONE_YET(name=quoted(typed)))
    choices = ", ".join(collection.name for collection in collections)
    raise StonehallError(UnknownCollection.AMONG_OTHERS(name=quoted(typed), choices=choices))
