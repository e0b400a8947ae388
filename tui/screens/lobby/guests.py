"""Who is in the hall."""

from functools import partial

from core.rules.games import GAMES
from tui.i18n import _, pgettext
from tui.screens.lobby.base import HallScreen
from tui.screens.lobby.entry_list import EntryGroup, LobbyEntry
from tui.wording.games import word_title
from tui.wording.lobby import word_activity
from tui.wording.text import join_list, join_sentences


def guests_of(screen: HallScreen) -> EntryGroup:
    """Return an entry for each guest, one's own first, with their rating."""
    hall, here, entries = screen.hall, screen.lobby.here, []
    game = screen.game_of_ratings
    for name in sorted(here, key=lambda name: (name != hall.name, name.casefold())):
        doing = pgettext("guest", "you") if name == hall.name else word_activity(here[name])
        rating = hall.ratings_of(name).get(game)
        description = join_sentences(
            _("{clause}.").format(clause=join_list((name, doing))),
            _("Enter shows the profile, from where you can challenge or mute a member."),
        )
        profile = partial(screen.app.to_members, name, game)
        title = f"{name} {rating}" if rating else name
        entries.append(LobbyEntry(name, title, doing, description, _("Profile"), profile))
    is_anyone_rated = any(game in hall.ratings_of(name) for name in here)
    with_ratings = _("Here, with {game} ratings").format(game=word_title(GAMES[game]))
    return EntryGroup(with_ratings if is_anyone_rated else _("Here"), entries)
