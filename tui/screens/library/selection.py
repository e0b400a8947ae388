"""Which games and studies the library lists, and which is chosen. It outlasts the screen."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from core.rules.games import GAMES
from core.storage.database.query import GameFilter
from core.storage.library.library import Library
from core.storage.library.summary import DRAWN, LOST, UNFINISHED, WON, GameSummary
from core.storage.save import UnreadableSave
from core.storage.studies.studies import Studies
from core.storage.studies.summary import StudySummary
from tui.i18n import _, pgettext
from tui.wording.games import word_title
from tui.wording.opponents import word_strategy

GAME, OPPONENT, RESULT = FILTERS = ("game", "opponent", "result")
_ANY, _DELETED, _STUDIES = "", "deleted", "studies"

Summary = GameSummary | StudySummary


class FilterValue(NamedTuple):
    label: str
    #: None lets every game through.
    passes: Callable[[GameSummary], bool] | None = None


class LibrarySelection:
    def __init__(self, library: Library, studies: Studies, usual_game: str) -> None:
        self.library, self.studies, self._usual_game = library, studies, usual_game
        #: All the games, and all the studies.
        self.summaries: list[GameSummary] = []
        self.study_summaries: list[StudySummary] = []
        self.study_problems: list[UnreadableSave] = []
        #: Those of either that pass the filters, the latest first.
        self.listed: list[Summary] = []
        self.index, self.search_text = 0, ""
        #: Since the app began, the latest last.
        self.just_deleted: list[Summary] = []
        #: For each filter: its values by key, and the key of the one in force.
        self.filter_values: dict[str, dict[str, FilterValue]] = {}
        self.filters = dict.fromkeys(FILTERS, _ANY)
        self._revision: int | None = None

    @property
    def chosen(self) -> Summary | None:
        return self.listed[self.index] if self.listed else None

    @property
    def game(self) -> str:
        """The game for which a record and a suggestion are shown."""
        return self.filters[GAME] or (self.chosen.game if self.chosen else self._usual_game)

    def scan_studies(self) -> None:
        """List the studies again. The next `refresh` shows them."""
        kept, deleted = self.studies.listing(), self.studies.listing(deleted=True)
        self.study_summaries = kept.studies + deleted.studies
        self.study_problems, self._revision = kept.problems + deleted.problems, None

    def refresh(self, showing: Summary | None = None) -> None:
        """Catch up with the library. The filters give way if they would hide what is `showing`."""
        if self._revision == self.library.revision and not showing:
            return
        self._revision = self.library.revision
        self.summaries = [*self.library.stream(), *self.library.stream(GameFilter(deleted=True))]
        self.standings = self.library.standings()
        self.word_filters()
        kept = showing or (self.chosen if self.index else None)  # At the top, it stays at the top.
        if self.filters[OPPONENT] not in self.filter_values[OPPONENT]:
            self.filters[OPPONENT] = _ANY
        self._apply_filters()
        if showing and self._index_of(showing) is None:
            self.filters, self.search_text = dict.fromkeys(FILTERS, _ANY), ""
            self._apply_filters()
        index = self._index_of(kept) if kept else None
        if index is not None:
            self.index = index

    def delete(self, summary: Summary) -> Summary:
        """Delete a game or a study, and return its new summary. Raises `StonehallError`."""
        if isinstance(summary, GameSummary):
            return self.library.delete(summary)
        deleted = self.studies.delete(summary)
        self.scan_studies()
        return deleted

    def restore(self, summary: Summary) -> Summary:
        """Bring a game or a study back, and return its new summary. Raises `StonehallError`."""
        if isinstance(summary, GameSummary):
            return self.library.restore(summary)
        restored = self.studies.restore(summary)
        self.scan_studies()
        return restored

    def word_filters(self) -> None:
        """List each filter's values, in the language that is in force."""
        self.filter_values = {
            GAME: _game_values(),
            OPPONENT: _opponent_values(self.summaries, bool(self.study_summaries)),
            RESULT: _result_values(),
        }

    def search(self, text: str) -> None:
        """List only what has this text in a player's name, or in its title."""
        self.search_text, self.index = text.strip(), 0
        self._apply_filters()

    def set_filter(self, name: str, key: str) -> None:
        self.filters[name], self.index = key, 0
        self._apply_filters()

    def _apply_filters(self) -> None:
        wants_deleted, search_text = self.filters[RESULT] == _DELETED, self.search_text.casefold()
        listed = [summary for summary in self.summaries if summary.is_deleted == wants_deleted]
        for name, key in self.filters.items():
            passes = self.filter_values[name][key].passes
            if passes:
                listed = list(filter(passes, listed))
        if search_text:
            names = {name for game in listed for name in (game.black, game.white)}
            found = {
                name for name in names if search_text in f"{name}\n{word_strategy(name)}".casefold()
            }
            listed = [game for game in listed if game.black in found or game.white in found]
        both: list[Summary] = [*listed, *filter(self._passes, self.study_summaries)]
        self.listed = sorted(both, key=lambda summary: -summary.time)
        self.index = max(min(self.index, len(both) - 1), 0)

    def _passes(self, study: StudySummary) -> bool:
        """Return whether a study passes the filters. It has no opponent and no result."""
        names = study.details.black, study.details.white
        words = "\n".join([study.title, *names, *map(word_strategy, names)])
        return (
            self.filters[GAME] in (_ANY, study.game)
            and self.filters[OPPONENT] in (_ANY, _STUDIES)
            and self.filters[RESULT] == (_DELETED if study.is_deleted else _ANY)
            and self.search_text.casefold() in words.casefold()
        )

    def _index_of(self, wanted: Summary) -> int | None:
        found = (index for index, summary in enumerate(self.listed) if is_same(summary, wanted))
        return next(found, None)


def is_same(one: Summary, other: Summary) -> bool:
    """Return whether two summaries are of the same thing. A study's changes as it is worked on."""
    if isinstance(one, StudySummary) and isinstance(other, StudySummary):
        return (one.id, one.is_deleted) == (other.id, other.is_deleted)
    return one == other


def _has(attribute: str, value: object, summary: GameSummary) -> bool:
    return bool(getattr(summary, attribute) == value)


def _game_values() -> dict[str, FilterValue]:
    values = {_ANY: FilterValue(_("All games"))}
    for name, rules in GAMES.items():
        values[name] = FilterValue(word_title(rules), partial(_has, "game", name))
    return values


def _opponent_values(summaries: list[GameSummary], has_studies: bool) -> dict[str, FilterValue]:
    """Return the opponents that have been played, and the other kinds of game that there are."""
    values = {_ANY: FilterValue(_("Any opponent"))}
    if has_studies:
        values[_STUDIES] = FilterValue(_("Studies"), lambda game: False)
    for name in sorted({summary.opponent for summary in summaries if summary.own_colour}):
        is_against = partial(_has, "opponent", name)
        values[f"against {name}"] = FilterValue(word_strategy(name), is_against)
    kinds: dict[str, tuple[str, Callable[[GameSummary], bool]]] = {
        "two people": (_("Two people"), partial(_has, "is_of_two_people", True)),
        "computers": (_("Two computers"), _is_of_computers),
        "imported": (_("Imported"), partial(_has, "imported", True)),
    }
    for key, (label, passes) in kinds.items():
        if any(map(passes, summaries)):
            values[key] = FilterValue(label, passes)
    return values


def _is_of_computers(summary: GameSummary) -> bool:
    return not (summary.imported or summary.own_colour or summary.is_of_two_people)


def _result_values() -> dict[str, FilterValue]:
    return {
        _ANY: FilterValue(_("Any result")),
        WON: FilterValue(pgettext("filter", "Won"), partial(_has, "result", WON)),
        LOST: FilterValue(pgettext("filter", "Lost"), partial(_has, "result", LOST)),
        DRAWN: FilterValue(pgettext("filter", "Drawn"), partial(_has, "result", DRAWN)),
        "black": FilterValue(_("Black won"), partial(_has, "winner", "black")),
        "white": FilterValue(_("White won"), partial(_has, "winner", "white")),
        UNFINISHED: FilterValue(
            pgettext("filter", "Unfinished"), partial(_has, "result", UNFINISHED)
        ),
        _DELETED: FilterValue(pgettext("filter", "Deleted")),
    }
