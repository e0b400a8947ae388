"""Which of the library's games are listed, and which is chosen. It outlasts the screen."""

from collections.abc import Callable
from functools import partial

from core.rules.games import GAMES
from core.storage.library.card import DRAWN, LOST, UNFINISHED, WON, Card
from core.storage.library.library import Library
from core.storage.library.standing import standings
from tui.widgets.choices import Section

Test = Callable[[Card], bool]
_DELETED = "Deleted"


def _any(card: Card) -> bool:
    return True


_RESULTS: dict[str, Test] = {
    "Any result": _any,
    "Won": lambda card: card.result == WON,
    "Lost": lambda card: card.result == LOST,
    "Drawn": lambda card: card.result == DRAWN,
    "Black won": lambda card: card.winner == "black",
    "White won": lambda card: card.winner == "white",
    "Unfinished": lambda card: card.result == UNFINISHED,
    _DELETED: _any,
}
_KINDS: dict[str, Test] = {
    "Two people": lambda card: card.is_of_two_people,
    "Computers": lambda card: not (card.imported or card.own or card.is_of_two_people),
    "Imported": lambda card: card.imported,
}
_GAME, _OPPONENT, _RESULT = NAMES = ("Game", "Opponent", "Result")


class View:
    def __init__(self, library: Library, usual_game: str) -> None:
        self.library, self._usual_game = library, usual_game
        #: All of them, and those that pass the filters.
        self.cards: list[Card] = []
        self.listed: list[Card] = []
        self.index, self.focus, self.sought = 0, _GAME, ""
        #: Since the app began, the latest last.
        self.just_deleted: list[Card] = []
        self._tests: dict[str, dict[str, Test]] = {}
        self._chosen: dict[str, str] = {}
        self._edition = -1

    @property
    def card(self) -> Card | None:
        return self.listed[self.index] if self.listed else None

    @property
    def game(self) -> str:
        """The one that a record and a suggestion are shown for."""
        titled = (name for name, it in GAMES.items() if it.title == self._chosen[_GAME])
        return next(titled, self.card.game if self.card else self._usual_game)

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

    def refresh(self, showing: Card | None = None) -> None:
        """The filters give way if they would hide the card that is to be shown."""
        if self._edition == self.library.edition and not showing:
            return
        self.cards, self._edition = self.library.cards, self.library.edition
        self.standings = standings(self.cards)
        games = {it.title: partial(_is_of, name) for name, it in GAMES.items()}
        opponents = sorted({card.opponent for card in self.cards if card.own})
        self._tests = {
            _GAME: {"All games": _any, **games},
            _OPPONENT: {
                "Any opponent": _any,
                **{name: partial(_is_against, name) for name in opponents},
                **{name: it for name, it in _KINDS.items() if any(map(it, self.cards))},
            },
            _RESULT: _RESULTS,
        }
        kept = showing or (self.card if self.index else None)  # At the top, it stays at the top.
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
        listed = [card for card in self.cards if card.is_deleted == deleted]
        for name, tests in self._tests.items():
            if (test := tests[self._chosen[name]]) is not _any:
                listed = list(filter(test, listed))
        if sought:
            listed = [it for it in listed if sought in f"{it.black}\n{it.white}".casefold()]
        self.listed = listed
        self.go_to(self.index)


def _is_of(game: str, card: Card) -> bool:
    return card.game == game


def _is_against(opponent: str, card: Card) -> bool:
    return card.opponent == opponent
