"""A member's record in one game: their rating and its graph, and their recent games."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Sparkline

from core.hall.client.client import HallClient
from core.hall.ratings.profile import Profile
from tui.i18n import _, ngettext
from tui.screens.lobby.entries import played_entry
from tui.screens.lobby.entry_list import EntryGroup, EntryList
from tui.terminal.terminal_app import profile_of
from tui.widgets.text import TextLabel, lines, plain
from tui.wording.lobby import word_tally
from tui.wording.text import with_label

_WIDEST_BAR = 3  # Columns.


class ProfilePanel(Vertical):
    DEFAULT_CSS = """
    ProfilePanel {
        background: $surface;
        TextLabel, Sparkline { margin: 0 1 0 2; }
        Sparkline { height: 3; }
        Sparkline > .sparkline--min-color, Sparkline > .sparkline--max-color { color: $secondary; }
        #range { color: $text-muted; }
        EntryList { height: 1fr; max-height: 100%; }
    }
    """

    def __init__(self, hall: HallClient) -> None:
        super().__init__()
        self._hall, self.games = hall, EntryList("recent", is_aside=True)

    def compose(self) -> ComposeResult:
        yield TextLabel(id="record")
        yield Sparkline(summary_function=lambda ratings: ratings[-1])
        yield TextLabel(id="range")
        yield self.games

    def show(self, profile: Profile) -> None:
        history, graph = profile.history, self.query_one(Sparkline)
        self.query_one("#record", TextLabel).show(
            lines(plain(profile.name, "bold $accent"), *map(plain, self._record(profile)))
        )
        graph.display, graph.data = bool(history) and profile_of(self).has_blocks, history
        graph.styles.max_width = _WIDEST_BAR * len(history)
        span = _("Lowest {lowest}, highest {highest}")
        span = span.format(lowest=min(history), highest=max(history)) if history else ""
        self.query_one("#range", TextLabel).show(plain(span))
        entries = [played_entry(self._hall, game, with_date=True) for game in profile.recent]
        self.games.show([EntryGroup(_("Recent games"), entries, _("None yet."))])

    def _record(self, profile: Profile) -> list[str]:
        rating = profile.ratings.get(profile.game)
        texts = [_("No rated game yet")]
        if rating:
            text = ngettext(
                "Rating {rating}, after {count} game",
                "Rating {rating}, after {count} games",
                rating.games,
            )
            texts = [text.format(rating=rating, count=rating.games)]
        if any(profile.tally):
            texts.append(with_label(_("In all"), word_tally(profile.tally)))
        if any(profile.head_to_head):
            texts.append(with_label(_("You against them"), word_tally(profile.head_to_head)))
        return texts
