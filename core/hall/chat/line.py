"""A line of chat, and what it may hold."""

from typing import NamedTuple

from core.files.text import printable
from core.hall.reasons import ChatRefusal
from core.rules.actions import UnreadableText

LONGEST_LINE = 200  # Characters.
#: The lobby's room. A table's room is its id.
LOBBY = "lobby"


class ChatLine(NamedTuple):
    #: The speaker's name, or None for the host.
    name: str | None
    text: str
    #: Seconds since 1970.
    said_at: float
    is_spectator: bool = False


def read_line(text: str) -> str:
    """Return the text as one line that no terminal obeys, or raise `UnreadableText`."""
    line = " ".join(text.split())
    if not line:
        raise UnreadableText(ChatRefusal.EMPTY())
    if len(line) > LONGEST_LINE:
        raise UnreadableText(ChatRefusal.TOO_LONG(longest=LONGEST_LINE))
    return printable(line)
