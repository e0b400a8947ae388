"""A collection as a command takes it."""

from core.errors import StonehallError, quoted
from core.storage.database.collections import Collection
from core.storage.database.database import GameDatabase
from core.storage.database.names import folded
from tui.i18n import _
from tui.wording.text import join_list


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
    if collections:
        text = _("there is no collection {name}. There are: {names}.")
    else:
        text = _("there is no collection {name}, nor any other.")
    names = join_list([collection.name for collection in collections])
    raise StonehallError(text.format(name=quoted(typed), names=names))
