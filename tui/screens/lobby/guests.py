"""Who is in the hall."""

from textual.content import Content

from core.hall.lobby import Lobby
from tui.i18n import pgettext
from tui.widgets.text import lines, plain, spread
from tui.wording.lobby import word_activity


def guest_list(lobby: Lobby, own_name: str, width: int) -> Content:
    """Return a row for each guest, one's own first. A long name has its activity under it."""
    rows = []
    for name in sorted(lobby.here, key=lambda name: (name != own_name, name.casefold())):
        doing = pgettext("guest", "you") if name == own_name else word_activity(lobby.here[name])
        guest, activity = plain(name, "bold"), plain(f" {doing}", "$text-muted")
        if (guest + activity).cell_length <= width:
            rows.append(spread(guest, activity, width))
        else:
            rows += [guest, activity]
    return lines(*rows)
