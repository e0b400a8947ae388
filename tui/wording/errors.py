"""Errors and their reasons, in the user's language."""

from core.errors import Reason, StonehallError
from tui.i18n import _


def word_reason(reason: Reason) -> str:
    arguments = {
        name: word_reason(value) if isinstance(value, Reason) else value
        for name, value in reason.arguments.items()
    }
    return _(reason.code.value).format_map(arguments)


def word_error(error: StonehallError) -> str:
    return word_reason(error.reason) if error.reason else str(error)
