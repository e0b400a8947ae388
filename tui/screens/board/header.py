"""The right end of the board's header: the music's button, or else an alert."""

from textual.content import Content

from core.table.events import TableState
from tui.i18n import _
from tui.preferences import Preferences
from tui.widgets.buttons import ButtonSpec
from tui.widgets.text import plain


def alert_of(state: TableState) -> Content:
    """Return a few words on a state that must not be overlooked. Mostly there are none."""
    if not (state.taken_over or state.unsaved):
        return Content()
    text = _("TAKEN OVER") if state.taken_over else _("NOT SAVED")
    return plain(f" {text} ", "bold $on-deep on $alarm")


def music_button(preferences: Preferences, room: int) -> ButtonSpec:
    """Return the button that shows whether music plays. It says less where there is less room."""
    if not preferences.music_on:
        label, short_label = _("♪ Music off"), _("♪ off")
    elif preferences.music.no_device:
        label, short_label = _("No sound device"), _("No sound")
    else:
        label, short_label = _("♪ Music on"), _("♪ on")
    full = ButtonSpec(label, "music", preferences.key_of("music"))
    return full if full.text.cell_length <= room else ButtonSpec(short_label, "music")
