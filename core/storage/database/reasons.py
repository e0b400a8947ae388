"""What can go wrong with a games database and its collections."""

from core.errors import N_, ReasonCode


class DatabaseProblem(ReasonCode):
    """A file that cannot be used at all has `StorageProblem.UNREADABLE`."""

    NOT_READ = N_("The games could not be read: {cause} ({path}).")
    NOT_CHANGED = N_("The games database could not be changed: {cause} ({path}).")


class CollectionProblem(ReasonCode):
    NO_NAME = N_("Type a name for the collection.")
    BAD_NAME = N_("A collection's name has at most {most} characters, and no control characters.")
    NAME_TAKEN = N_("There is a collection named {name} already.")
    UNKNOWN = N_("There is no collection named {name}.")
    GONE = N_("The collection was removed meanwhile, so no more games are added to it.")
