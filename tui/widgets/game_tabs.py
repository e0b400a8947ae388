"""A tab for each game."""

from textual.widgets import Tab, Tabs

from core.rules.games import GAMES
from tui.widgets.text import plain
from tui.wording.games import word_title


class GameTabs(Tabs):
    """A tab's id is its game's name."""

    def __init__(self, game: str) -> None:
        tabs = (Tab(plain(word_title(rules)), id=name) for name, rules in GAMES.items())
        super().__init__(*tabs, active=game)

    def step(self, by: int) -> None:
        """Go to the next game, or with -1 to the one before."""
        names = list(GAMES)
        self.active = names[(names.index(self.active) + by) % len(names)]

    def reword(self) -> None:
        for name, rules in GAMES.items():
            self.query_one(f"#{name}", Tab).label = plain(word_title(rules))

    def fit_underline(self) -> None:
        """Fit the underline to its tab, which a change of language may have moved or widened."""
        tab = self.active_tab
        if tab:
            self.screen.call_after_refresh(tab.post_message, Tab.Relabelled(tab))
