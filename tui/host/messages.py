"""Why the server refuses a connection or ends a visit.

The guest reads the reason in translation, and the log keeps it in English. So `gettext` and
`ngettext` here return both forms. They have those names so that their texts are extracted.
"""

from typing import NamedTuple

from core.errors import StonehallError
from core.files.folders import cause
from tui import i18n
from tui.wording.errors import word_error


class Message(NamedTuple):
    english: str
    translated: str

    def format(self, **arguments: object) -> "Message":
        return Message(self.english.format(**arguments), self.translated.format(**arguments))


def gettext(text: str) -> Message:
    return Message(text, i18n._(text))


def ngettext(singular: str, plural: str, number: int) -> Message:
    return Message(singular if number == 1 else plural, i18n.ngettext(singular, plural, number))


def from_error(error: StonehallError) -> Message:
    return Message(str(error), word_error(error))


def hall_is_full(limit: int) -> Message:
    return ngettext(
        "The hall is full: it takes {limit} connection.",
        "The hall is full: it takes {limit} connections.",
        limit,
    ).format(limit=limit)


def too_many_from_address(limit: int) -> Message:
    return ngettext(
        "This host takes {limit} connection from one address.",
        "This host takes {limit} connections from one address.",
        limit,
    ).format(limit=limit)


def too_many_for_key(limit: int) -> Message:
    return ngettext(
        "This host takes {limit} connection for one key.",
        "This host takes {limit} connections for one key.",
        limit,
    ).format(limit=limit)


def login_timed_out(seconds: float) -> Message:
    minutes = _whole_minutes(seconds)
    if not minutes:
        return gettext("Logging in took more than {seconds:g} s.").format(seconds=seconds)
    return ngettext(
        "Logging in took more than {minutes} minute.",
        "Logging in took more than {minutes} minutes.",
        minutes,
    ).format(minutes=minutes)


def idle_warning(seconds: int) -> Message:
    minutes = _whole_minutes(seconds)
    if not minutes:
        return gettext("Press a key, or this visit ends in {seconds} s.").format(seconds=seconds)
    return ngettext(
        "Press a key, or this visit ends in {minutes} minute.",
        "Press a key, or this visit ends in {minutes} minutes.",
        minutes,
    ).format(minutes=minutes)


def idle_too_long(seconds: float) -> Message:
    minutes = _whole_minutes(seconds)
    if not minutes:
        message = gettext("You were idle for {seconds:g} s. Your games are kept.")
        return message.format(seconds=seconds)
    return ngettext(
        "You were idle for {minutes} minute. Your games are kept.",
        "You were idle for {minutes} minutes. Your games are kept.",
        minutes,
    ).format(minutes=minutes)


def too_much_input(rate: int) -> Message:
    return ngettext(
        "Too much input: this host takes {rate:,} byte a second. Your games are kept.",
        "Too much input: this host takes {rate:,} bytes a second. Your games are kept.",
        rate,
    ).format(rate=rate)


def window_is_cropped(columns: int, rows: int) -> Message:
    message = gettext("This host uses at most {columns}x{rows} of a window.")
    return message.format(columns=columns, rows=rows)


def key_revoked() -> Message:
    return gettext("The host has taken your key off the list.")


def no_commands() -> Message:
    return gettext("This is a games hall, and runs no command. Connect without one.")


def needs_terminal() -> Message:
    return gettext("Playing needs a terminal. Connect from one, or give ssh its -t.")


def app_did_not_start(error: OSError) -> Message:
    return gettext("The host could not start the game: {cause}.").format(cause=cause(error))


def app_crashed() -> Message:
    return gettext("The game has crashed. Your games are kept. Connect again to go on.")


def hall_closed() -> Message:
    return gettext("The host has closed the hall. Your games are kept, and no clock runs.")


def _whole_minutes(seconds: float) -> int:
    """Return the time in minutes, or 0 if that would leave seconds over."""
    minutes, rest = divmod(seconds, 60)
    return 0 if rest else int(minutes)
