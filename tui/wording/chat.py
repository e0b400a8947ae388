"""A line of chat, with who has said it."""

from core.hall.chat.line import ChatLine
from tui.i18n import pgettext
from tui.wording.text import with_label, with_remark


def word_speaker(line: ChatLine) -> str:
    """Return who has said a line. No member can take the name that the host has here."""
    name = line.name or pgettext("speaker", "Host")
    return with_remark(name, pgettext("guest", "watching")) if line.is_spectator else name


def word_line(line: ChatLine) -> str:
    return with_label(word_speaker(line), line.text)
