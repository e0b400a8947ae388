"""The page, in a browser's language. Nothing that a user has written goes into it."""

from html import escape
from pathlib import Path
from string import Template

from tui.i18n import _, in_language

_TEMPLATE = Path(__file__).with_name("page.html")


def page_html(language: str) -> str:
    with in_language(language):
        texts = {
            "needs_script": _("Stonehall needs JavaScript."),
            "loading": _("Loading…"),
            "reconnecting": _("Connecting again… Your games are kept."),
            "has_left": _("You have left. Your games are kept."),
            "is_stale": _("This address no longer works. Open the one that the server printed."),
            "come_in": _("Come in"),
            "your_name": _("Your name"),
            "choose_file": _("Choose a file"),
            "upload_limit": _("Choose a file of up to {megabytes} MB, or drop it here."),
            "too_large": _("That file is larger than {megabytes} MB."),
            "sending": _("Sending the file…"),
            "upload_failed": _("The file could not be sent."),
            "copy_this": _("Copy this text:"),
            "type_here": _("Type or paste here"),
            "text_is_above": _("Your text appears above"),
            "copy": _("Copy"),
            "close": _("Close"),
        }
    escaped = {name: escape(text) for name, text in texts.items()}
    return Template(_TEMPLATE.read_text("utf-8")).substitute(escaped, language=language)
