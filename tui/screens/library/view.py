"""Which of the library's games are listed, and which is chosen. It outlasts the screen."""

from collections.abc import Callable
from functools import partial

from core.rules.games import GAMES
from core.storage.library.library import Library
from core.storage.library.standing import standings
from core.storage.library.summary import DRAWN, LOST, UNFINISHED, WON, GameSummary
from tui.widgets.choices import Section

Test = Callable[[GameSummary], bool]
_DELETED = "Deleted"


def _any(summary: GameSummary) -> bool:
    return True


_RESULTS: dict[str, Test] = {
    "Any result": _any,
    "Won": lambda summary: summary.result == WON,
    "Lost": lambda summary: summary.result == LOST,
    "Drawn": lambda summary: summary.result == DRAWN,
    "Black won": lambda summary: summary.winner == "black",
    "White won": lambda summary: summary.winner == "white",
    "Unfinished": lambda summary: summary.result == UNFINISHED,
    _DELETED: _any,
}
_KINDS: dict[str, Test] = {
    "Two people": lambda summary: summary.is_of_two_people,
    "Computers": lambda summary: (
        not (summary.imported or summary.own_colour or summary.is_of_two_people)
    ),
    "Imported": lambda summary: summary.imported,
}
_GAME, _OPPONENT, _RESULT = NAMES = ("Game", "Opponent", "Result")


class View:
    def __init__(self, library: Library, usual_game: str) -> None:
        self.library, self._usual_game = library, usual_game
        #: All of them, and those that pass the filters.
        self.summaries: list[GameSummary] = []
        self.listed: list[GameSummary] = []
        self.index, self.focus, self.sought = 0, _GAME, ""
        #: Since the app began, the latest last.
        self.just_deleted: list[GameSummary] = []
        self._tests: dict[str, dict[str, Test]] = {}
        self._chosen: dict[str, str] = {}
        self._edition = -1

    @property
    def summary(self) -> GameSummary | None:
        return self.listed[self.index] if self.listed else None

    @property
    def game(self) -> str:
        """The one that a record and a suggestion are shown for."""
        titled = (name for name, it in GAMES.items() if it.title == self._chosen[_GAME])
        return next(titled, self.summary.game if self.summary else self._usual_game)

    @property
    def filters(self) -> list[Section]:
        return [
            Section(
                name,
                items := list(tests),
                items.index(self._chosen[name]),
                partial(self._take, name),
            )
            for name, tests in self._tests.items()
        ]

    def refresh(self, showing: GameSummary | None = None) -> None:
        """The filters give way if they would hide the card that is to be shown."""
        if self._edition == self.library.revision and not showing:
            return
        self.summaries, self._edition = self.library.summaries, self.library.revision
        self.standings = standings(self.summaries)
        games = {it.title: partial(_is_of, name) for name, it in GAMES.items()}
        opponents = sorted({summary.opponent for summary in self.summaries if summary.own_colour})
        self._tests = {
            _GAME: {"All games": _any, **games},
            _OPPONENT: {
                "Any opponent": _any,
                **{name: partial(_is_against, name) for name in opponents},
                **{name: it for name, it in _KINDS.items() if any(map(it, self.summaries))},
            },
            _RESULT: _RESULTS,
        }
        kept = showing or (self.summary if self.index else None)  # At the top, it stays at the top.
        for name, tests in self._tests.items():
            if self._chosen.get(name) not in tests:
                self._chosen[name] = next(iter(tests))
        self._filter()
        if showing and showing not in self.listed:
            self._chosen, self.sought, self._edition = {}, "", -1
            self.refresh()
        if kept in self.listed:
            self.index = self.listed.index(kept)

    def go_to(self, index: int) -> None:
        self.index = max(min(index, len(self.listed) - 1), 0)

    def seek(self, text: str) -> None:
        self.sought, self.index = text.strip(), 0
        self._filter()

    def _take(self, name: str, index: int) -> None:
        self._chosen[name], self.focus, self.index = list(self._tests[name])[index], name, 0
        self._filter()

    def _filter(self) -> None:
        deleted, sought = self._chosen[_RESULT] == _DELETED, self.sought.casefold()
        listed = [summary for summary in self.summaries if summary.is_deleted == deleted]
        for name, tests in self._tests.items():
            if (test := tests[self._chosen[name]]) is not _any:
                listed = list(filter(test, listed))
        if sought:
            listed = [it for it in listed if sought in f"{it.black}\n{it.white}".casefold()]
        self.listed = listed
        self.go_to(self.index)


def _is_of(game: str, summary: GameSummary) -> bool:
    return summary.game == game


def _is_against(opponent: str, summary: GameSummary) -> bool:
    return summary.opponent == opponent
