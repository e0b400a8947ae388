"""What can go wrong with saved games and the library."""

from core.errors import N_, ReasonCode


class StorageProblem(ReasonCode):
    TAKEN_OVER = N_("This game was taken over by another terminal, and cannot change here.")
    GAME_GONE = N_("That game was finished, saved or cleared in another terminal.")
    AUTOSAVE_FAILED = N_("{cause} ({folder})")
    SLOT_NOT_SAVED = N_("Not saved to slot {number}: {cause} ({path}).")
    NOT_CLEARED = N_("The game could not be cleared: {cause}.")
    UNREADABLE = N_("Cannot read {path}: {cause}. It is kept until you move or delete it.")
    #: For a cause that has its own full stop.
    UNREADABLE_SINCE = N_("Cannot read {path}: {sentence} It is kept until you move or delete it.")


class BadSave(ReasonCode):
    """Why a file holds no game. Each is the `cause` in `StorageProblem.UNREADABLE`."""

    EMPTY = N_("it is empty")
    NOT_JSON = N_("it is cut short or damaged (not valid JSON)")
    NEWER_FORMAT = N_("it has format {version}, from a newer Stonehall than this")
    UNKNOWN_FORMAT = N_("there is no format {version}")
    BAD_NAME = N_("its name is not valid text")
    NOT_A_TIME = N_("{text} is not a date and time")


class BadDatabase(ReasonCode):
    """Why an SQLite file cannot be used. Each is the `cause` in a sentence about that file."""

    DAMAGED = N_("it is damaged")
    FOREIGN = N_("it is another program's database")
    LOCKED = N_("another terminal or program is holding the file")
    NO_ACCESS = N_("the file cannot be opened, or is read-only")


class LibraryProblem(ReasonCode):
    GAME_GONE = N_("That game was deleted or moved in another terminal.")
    NOT_MOVED = N_("The game could not be moved: {cause}.")
    CLUB_NOT_READ = N_("The club's games cannot be read just now, and are left out.")
    CLUB_IS_FIXED = N_("The club's games belong to the hall, so they cannot be changed or deleted.")
    NO_FILE_NAME = N_("Type a name for the file.")
    FILE_EXISTS = N_("{path} exists already. Choose another name.")
    NOT_WRITTEN = N_("Cannot write {path}: {cause}.")
    MATCH_SUFFIX = N_("Cannot save the games as {path}. Its name must end in one of {choices}.")


class StudyProblem(ReasonCode):
    GONE = N_("That study was deleted or moved in another terminal.")
    DAMAGED = N_("This study's file is damaged. Open it first, which saves what can be saved.")
    NOT_MOVED = N_("The study could not be moved: {cause}.")


class StudyNotice(ReasonCode):
    DAMAGED = N_(
        "This study's file was damaged or changed by hand, and some of it may be lost. "
        "The file as it was is kept as {path}."
    )
    COPIED = N_(
        "Another terminal has changed or deleted this study. "
        "Yours goes on as a copy, which is in the library."
    )
