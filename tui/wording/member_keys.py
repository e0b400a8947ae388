"""The ways in that a member is given for another device."""

from core.hall.club.member_key import KEY_CODE_MINUTES
from tui.i18n import _


def word_key_code(command: str, link: str) -> list[str]:
    """Return the paragraphs around an `ssh` command and a link. One of the two may be empty."""
    if not link:
        how = _("Run this on the other computer within {minutes} minutes:")
        warning = _("It works once. Whoever runs it can come in as you, so keep it to yourself.")
        return [how.format(minutes=KEY_CODE_MINUTES), command, warning]
    how = _("Open this link on the other device within {minutes} minutes:")
    warning = _("It works once. Whoever uses it can come in as you, so keep it to yourself.")
    other_way = [_("Or run this there:"), command] if command else []
    return [how.format(minutes=KEY_CODE_MINUTES), link, *other_way, warning]
