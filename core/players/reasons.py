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


class ExecutorProblem(ReasonCode):
    """Why tasks cannot be run, in other processes or on a cluster."""

    PROCESS_ENDED = N_("a job's process ended with status {status}.")
    NO_DASK = N_(
        "a cluster needs Dask. Install Stonehall with its extra: pip install '.[cluster]' in its "
        "folder."
    )
    BAD_ADDRESS = N_("{address} is not the address of a Dask scheduler, such as tcp://HOST:8786.")
    UNREACHABLE = N_("no Dask scheduler answers at {address}.")
    REFUSED = N_("cannot connect to the Dask scheduler at {address}: {cause}")
    NO_WORKERS = N_("the cluster at {address} has no workers.")
    NO_STONEHALL = N_(
        "Stonehall is not installed at {address}. The scheduler and every worker need it."
    )
    OTHER_STONEHALL = N_(
        "{address} has another version of Stonehall. Install this one there, and restart Dask."
    )
    NO_MODULE = N_("a worker cannot import {module}. Install Stonehall there with pip install -e.")
    WORKERS_KILLED = N_("one task has ended several of the cluster's workers in turn.")
    CLUSTER_LOST = N_("the connection to the cluster at {address} was lost.")
