"""Why a clock or a game's JSON data cannot be read."""

from core.errors import N_, ReasonCode


class BadClock(ReasonCode):
    UNREADABLE = N_(
        "{text} is not a clock. Choices: {choices}, or whole seconds from 1s to 100h, with an "
        "increment if wanted, as in 10m+5s."
    )


class BadDocument(ReasonCode):
    MISSING = N_("{key} is missing")
    NOT_TEXT = N_("{key} should be text, not {value}")
    NOT_A_WHOLE_NUMBER = N_("{key} should be a whole number, not {value}")
    NOT_A_NUMBER = N_("{key} should be a number, not {value}")
    NOT_A_BOOLEAN = N_("{key} should be true or false, not {value}")
    NOT_A_LIST = N_("{key} should be a list, not {value}")
    NOT_A_TABLE = N_("{key} should be a table, not {value}")
    SEAT_COUNT = N_("a game has two seats, not {count}")
    NO_SUCH_SEAT = N_("there is no seat {seat}")
    LOT = N_("a lot is two numbers, not {value}")
    SECONDS = N_("a move cannot take {value} seconds")
    NAME = N_("{name} is not a name")
