"""The hall's lobby. This imports `core.hall`, so the first screen must not import it."""

from core.hall.lobby import Activity
from tui.i18n import pgettext


def word_activity(activity: Activity) -> str:
    """Return what a guest is doing, to stand after their name."""
    names = {
        Activity.PLAYING: pgettext("guest", "playing"),
        Activity.WATCHING: pgettext("guest", "watching"),
        Activity.IN_THE_LOBBY: pgettext("guest", "in the lobby"),
        Activity.ON_THEIR_OWN: pgettext("guest", "on their own"),
    }
    return names[activity]
