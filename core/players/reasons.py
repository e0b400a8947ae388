"""Why an opponent cannot be had, or has not moved."""

from core.errors import N_, ReasonCode


class Unavailable(ReasonCode):
    """Why the catalogue has no such opponent, or no engine."""

    ONLY_3X3 = N_("{name} plays only three in a row on 3x3. Choices: {choices}.")
    ONLY_FIVE_IN_A_ROW = N_("{name} plays only five in a row. Choices: {choices}.")
    NO_ENGINE = N_("{game} has no engine.")
    NO_FOURS = N_("{game} has no fours or threats to win by.")
    NO_BALANCED_START = N_(
        "A balanced start is for Reversi, and for Gomoku and Renju on 15x15 with the free or "
        "centre opening."
    )
    NO_BOOK = N_("The opening book is missing or damaged. Install Stonehall again.")
    NO_NUMBA = N_(
        "Levels, master, hints, solving and reviews need Numba, which is not installed. "
        "It has no build for Intel Macs or musl Linux."
    )


class WorkerProblem(ReasonCode):
    """What became of the worker's process."""

    NOT_STARTED = N_("its process could not start: {cause}")
    ENDED = N_("its process ended")
    FROZEN = N_("its process stopped answering")


class MatchProblem(ReasonCode):
    """Why a match has stopped."""

    NOT_STARTED = N_("{name} failed to start: {reason}.")
    NO_FIRST_MOVE = N_("{name} failed to move in game {number}: {reason}. The moves were: none.")
    NO_MOVE = N_("{name} failed to move in game {number}: {reason}. The moves were: {moves}.")
