"""What can go wrong with stored progress."""

from core.errors import N_, ReasonCode


class ProgressProblem(ReasonCode):
    UNUSABLE = N_(
        "Your progress is not being stored. Cannot read {path}: {cause}. "
        "It is kept until you move or delete it."
    )
    NOT_STORED = N_("Your progress could not be stored: {cause} ({path}).")
    NOT_READ = N_("Your progress could not be read: {cause} ({path}).")
