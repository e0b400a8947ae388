"""What can go wrong in an import or an export."""

from core.errors import N_, ReasonCode


class BadArchive(ReasonCode):
    """Why an archive, or a file in it, is not read. Each is a clause after the file's name."""

    TOO_LARGE = N_("it unpacks to more than {megabytes} MB; unpack it, and import the files")
    DAMAGED = N_("its packed data is cut short or damaged")
    ENCRYPTED = N_("it is encrypted; unpack it with its password, and import the files")
    NESTED = N_("it is an archive inside an archive; unpack the outer one, and import the files")
    OTHER_METHOD = N_("it is packed by an unusual method; unpack it, and import the files")
    OTHER_KIND = N_("it is a {kind} archive; unpack it, and import the files")


class BadSource(ReasonCode):
    NO_FILES = N_("it holds no files")


class ImportNote(ReasonCode):
    TITLE_NOT_KEPT = N_("its title is not kept, since a collection holds none")


class BadStoredGame(ReasonCode):
    """Why an export leaves a game out, besides its format."""

    DAMAGED = N_(
        "it is damaged in the database; its players are {black} and {white}, its date {date}"
    )


class JobProblem(ReasonCode):
    """Why an import or an export has stopped."""

    FAILED = N_("The work could not go on: {cause}.")
    ENDED = N_("The work ended unexpectedly. Its log is {path}.")
    TOO_SLOW = N_("A guest's import stops after {seconds:g} seconds of work. Split the file.")
    WORKER_LOST = N_("The work could not go on, since one of its processes was killed.")
    BEYOND_QUOTA = N_(
        "The file would be larger than your {megabytes:g} MB on this host. Try another format."
    )
    NO_GAMES = N_("The collection has no games, so no file is written.")
    NONE_WRITTEN = N_("No file is written, since every game is left out: {reason}.")
