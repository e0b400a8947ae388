"""The dialogs in which a member adds an SSH key or a browser to their account, or removes one."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial

from textual.content import Content

from core.hall.client.client import HallClient
from core.hall.club.member_key import MemberKey
from tui.dialogs.choice import Choice, ChoiceDialog
from tui.dialogs.confirm import ConfirmDialog
from tui.dialogs.text import TextDialog
from tui.i18n import _
from tui.screens.base import BaseScreen
from tui.widgets.text import plain
from tui.wording.member_keys import word_key_code
from tui.wording.text import join_sentences
from tui.wording.times import word_age

_SHOWN_FINGERPRINT = len("SHA256:") + 12


def ask_about_keys(
    screen: BaseScreen, hall: HallClient, keys: Sequence[MemberKey], in_use: str
) -> None:
    """Offer to add a key, or to remove any but the one in use."""

    def ask_to_remove(key: MemberKey) -> None:
        text = _("{fingerprint} will no longer let you in. A visit with it ends at once.")
        text = text.format(fingerprint=key.fingerprint)
        title = _("Remove this browser?") if key.is_browser else _("Remove this key?")
        dialog = ConfirmDialog(title, text, _("Remove"))
        screen.ask(dialog, lambda _yes: hall.remove_key(key.id))

    choices: list[Choice[Callable[[], None]]] = [
        Choice(hall.ask_for_key_code, _("Add a device"), detail=_("To come in from there too"))
    ]
    lines_of_text = []
    for key in keys:
        fingerprint = key.fingerprint[:_SHOWN_FINGERPRINT]
        if key.id == in_use:
            text = _("You are connected with the key {fingerprint}.")
            if key.is_browser:
                text = _("You are connected with {fingerprint}.")
            lines_of_text.append(text.format(fingerprint=fingerprint))
        else:
            added = word_age(datetime.fromtimestamp(key.added_at).astimezone())
            label = _("Remove {fingerprint}").format(fingerprint=fingerprint)
            choices.append(
                Choice(
                    partial(ask_to_remove, key), label, detail=_("Added {when}").format(when=added)
                )
            )
    screen.ask(
        ChoiceDialog(_("Your keys and browsers"), choices, "\n".join(lines_of_text)),
        lambda action: action(),
    )


def show_key_code(screen: BaseScreen, command: str, link: str) -> None:
    """Show the ways in. A link is copied too, since it is too long to type."""
    *ways, warning = word_key_code(command, link)
    if link and screen.app.page:
        warning = join_sentences(_("The link is copied."), warning)
    parts = (plain(part, "bold" if part in (command, link) else "") for part in (*ways, warning))
    screen.app.push_screen(TextDialog(_("Add a device"), Content("\n\n").join(parts)))
    if link:
        screen.app.copy_to_clipboard(link)
