"""Finding a collection by the name that a user has typed."""

from collections.abc import Callable

from core.errors import N_, ReasonCode, StonehallError, quoted
from core.storage.database.collections import Collection
from core.storage.database.database import GameDatabase
from core.storage.database.names import folded
from core.storage.library.library import Library


class UnknownCollection(ReasonCode):
    NONE_YET = N_("There is no collection named {name}. The library has none yet.")
    AMONG_OTHERS = N_("There is no collection named {name}. Choices: {choices}.")


def collections_of(games: GameDatabase | Library) -> list[Collection]:
    """Return the collections. Raises `StonehallError` if their file cannot be read."""
    collections = games.collections()
    problem = games.database_problem if isinstance(games, Library) else games.problem
    if problem:
        raise StonehallError(problem)
    return collections


def collection_named(
    games: GameDatabase | Library, typed: str, shown: Callable[[str], str] = str
) -> Collection:
    """Return the collection that has a name, or is `shown` by it.

    Raises `StonehallError`, which names those there are.
    """
    collections = collections_of(games)
    for collection in collections:
        if folded(typed) in (folded(collection.name), folded(shown(collection.name))):
            return collection
    if not collections:
        raise StonehallError(UnknownCollection.NONE_YET(name=quoted(typed)))
    choices = ", ".join(shown(collection.name) for collection in collections)
    raise StonehallError(UnknownCollection.AMONG_OTHERS(name=quoted(typed), choices=choices))
