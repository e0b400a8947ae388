"""The root of the errors that are worded for the user."""


class StonehallError(Exception):
    """Something a user can put right. Its text names the cause, and is shown as it is."""


def quoted(value: object, limit: int = 40) -> str:
    """A value from a user or a file, cut short and with its control characters spelled out."""
    text = str(value)
    return repr(text if len(text) <= limit else text[:limit] + "...")
