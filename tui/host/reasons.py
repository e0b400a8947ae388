"""Why the server refuses a connection or ends a visit.

The guest reads the reason through `word_reason`, and the log keeps its English text.
"""

from core.errors import N_, Nn_, Reason, ReasonCode


class EndReason(ReasonCode):
    HALL_IS_FULL = Nn_(
        "The hall is full: it takes {count} connection.",
        "The hall is full: it takes {count} connections.",
    )
    TOO_MANY_FROM_ADDRESS = Nn_(
        "This host takes {count} connection from one address.",
        "This host takes {count} connections from one address.",
    )
    TOO_MANY_FOR_KEY = Nn_(
        "This host takes {count} connection for one member.",
        "This host takes {count} connections for one member.",
    )
    LOGIN_SECONDS = N_("Logging in took more than {seconds:g} s.")
    LOGIN_MINUTES = Nn_(
        "Logging in took more than {count} minute.",
        "Logging in took more than {count} minutes.",
    )
    IDLE_SECONDS = N_("You were idle for {seconds:g} s. Your games are kept.")
    IDLE_MINUTES = Nn_(
        "You were idle for {count} minute. Your games are kept.",
        "You were idle for {count} minutes. Your games are kept.",
    )
    TOO_MUCH_INPUT = Nn_(
        "Too much input: this host takes {count:,} byte a second. Your games are kept.",
        "Too much input: this host takes {count:,} bytes a second. Your games are kept.",
    )
    NO_COMMANDS = N_("This is a games hall, and runs no command. Connect without one.")
    NEEDS_TERMINAL = N_("Playing needs a terminal. Connect from one, or give ssh its -t.")
    APP_DID_NOT_START = N_("The host could not start the game: {cause}.")
    APP_CRASHED = N_("The game has crashed. Your games are kept. Connect again to go on.")
    HALL_CLOSED = N_("The host has closed the hall. Your games are kept, and no clock runs.")


def login_timed_out(seconds: float) -> Reason:
    if seconds % 60:
        return EndReason.LOGIN_SECONDS(seconds=seconds)
    return EndReason.LOGIN_MINUTES(count=int(seconds // 60))


def idle_too_long(seconds: float) -> Reason:
    if seconds % 60:
        return EndReason.IDLE_SECONDS(seconds=seconds)
    return EndReason.IDLE_MINUTES(count=int(seconds // 60))
