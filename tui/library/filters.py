"""What the library is to list, and the values that its three pickers offer."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from core.errors import StonehallError
from core.game.setup import HUMAN
from core.players.catalogue import LADDERS
from core.records.record import TWO_PEOPLE
from core.rules.games import GAMES
from core.rules.names import plain_form
from core.storage.database.collections import Collection
from core.storage.database.names import folded, word_test
from core.storage.database.query import GameFilter, Matchup
from core.storage.library.library import Library
from core.storage.library.summary import DRAWN, LOST, UNFINISHED, WON
from core.storage.settings.languages import ENGLISH
from core.storage.studies.summary import StudySummary
from tui.i18n import _, current_language, pgettext
from tui.wording.collections import word_collection
from tui.wording.games import word_title
from tui.wording.library import FIRST_YEAR, LAST_YEAR, word_name, word_stored_opening
from tui.wording.opponents import word_strategy

GAME, ORIGIN, RESULT = PICKERS = ("game", "origin", "result")
_DELETED = "deleted"
_YEARS = re.compile(r"([1-9]\d{3})?(-|–|—|~|\.\.)?([1-9]\d{3})?", re.ASCII)


class Origin(NamedTuple):
    """A value of the second picker: where the rows come from."""

    only_studies: bool = False
    own_only: bool = False
    collection: str = ""
    opponent: str = ""
    kind: Matchup | None = None


class Holdings(NamedTuple):
    """What the library has, whatever the filters."""

    collections: Sequence[Collection] = ()
    opponents: Sequence[str] = ()
    kinds: Sequence[Matchup] = ()
    has_studies: bool = False


@dataclass(frozen=True)
class Filters:
    games: GameFilter = field(default_factory=GameFilter)
    only_studies: bool = False

    @property
    def origin(self) -> Origin:
        games = self.games
        return Origin(
            self.only_studies, games.own_only, games.collection, games.opponent, games.kind
        )

    def value_of(self, picker: str) -> Hashable:
        result = _DELETED if self.games.deleted else self.games.result
        return {GAME: self.games.game, ORIGIN: self.origin, RESULT: result}[picker]

    def with_value(self, picker: str, value: Hashable) -> "Filters":
        """Return the filters after a picker has been set to one of its values."""
        if isinstance(value, Origin):
            fields = value._asdict()
            only_studies = fields.pop("only_studies")
            return Filters(replace(self.games, **fields), only_studies)
        if picker == GAME:
            return replace(self, games=replace(self.games, game=str(value)))
        result = "" if value == _DELETED else str(value)
        return replace(self, games=replace(self.games, result=result, deleted=value == _DELETED))

    def without_typed(self) -> "Filters":
        """Return just what the pickers have set."""
        filters = Filters()
        for picker in PICKERS:
            filters = filters.with_value(picker, self.value_of(picker))
        return filters

    def passes(self, study: StudySummary) -> bool:
        """Return whether a study is listed. It has no result, year, opening or collection."""
        games, details = self.games, study.details
        asks_for_games = (games.result, games.colour, games.years, games.opening, games.reached)
        if any(asks_for_games) or self.origin._replace(only_studies=False) != Origin():
            return False
        players = [details.black, details.white]
        names = [study.title, *players, *map(word_name, players)]
        return (
            games.game in ("", study.game)
            and games.deleted == study.is_deleted
            and any(map(word_test(games.player), map(folded, names)))
            and word_test(games.event)(folded(details.event))
        )


def read_years(text: str) -> tuple[int, int] | None:
    """Return the first and the last year of `2019`, `1990-1999`, `2010-` or `-1999`.

    It is None for an empty text. Raises `StonehallError`.
    """
    text = "".join(plain_form(text).split())
    if not text:
        return None
    found = _YEARS.fullmatch(text)
    first, dash, last = found.groups() if found else (None, None, None)
    if not (first or last) or (last and not dash):
        raise StonehallError(_("A year has four digits: 2019, 1990-1999 or 2010-."))
    if not dash:
        last = first
    years = int(first or FIRST_YEAR), int(last or LAST_YEAR)
    return min(years), max(years)


def with_shown_names(wanted: GameFilter, library: Library) -> GameFilter:
    """Return a filter that also finds players and openings by their names on the screen."""
    players, openings = [], []
    if wanted.player:
        computers = {each.name for ladder in LADDERS.values() for each in ladder.opponents}
        names = (HUMAN, *TWO_PEOPLE, *sorted(computers))
        has_words = word_test(wanted.player)
        players = [name for name in names if has_words(folded(word_name(name)))]
    if wanted.opening and current_language() != ENGLISH:
        has_words = word_test(wanted.opening)
        openings = [
            each for each in library.openings() if has_words(folded(word_stored_opening(each)))
        ]
    return replace(wanted, more_players=tuple(players), more_openings=tuple(openings))


def picker_labels(picker: str, holdings: Holdings, filters: Filters) -> dict[Hashable, str]:
    """Return the label of each value of a picker. The first lets all through."""
    if picker == GAME:
        return {"": _("All games"), **{name: word_title(rules) for name, rules in GAMES.items()}}
    if picker == RESULT:
        return {
            "": _("Any result"),
            WON: pgettext("filter", "Won"),
            LOST: pgettext("filter", "Lost"),
            DRAWN: pgettext("filter", "Drawn"),
            "black": _("Black won"),
            "white": _("White won"),
            UNFINISHED: pgettext("filter", "Unfinished"),
            _DELETED: pgettext("filter", "Deleted"),
        }
    return {origin: _origin_label(origin) for origin in [*_origins(holdings), filters.origin]}


def _origins(holdings: Holdings) -> list[Origin]:
    """Return those that the library has, with one's own games and studies before all else."""
    origins = [Origin()]
    if Matchup.IMPORTED in holdings.kinds:
        origins.append(Origin(own_only=True))
    if holdings.has_studies:
        origins.append(Origin(only_studies=True))
    origins += [Origin(collection=collection.name) for collection in holdings.collections]
    origins += [Origin(opponent=name) for name in holdings.opponents]
    return origins + [
        Origin(kind=kind) for kind in holdings.kinds if kind != Matchup.AGAINST_COMPUTER
    ]


def _origin_label(origin: Origin) -> str:
    kinds = {
        Matchup.TWO_PEOPLE: _("Two people"),
        Matchup.COMPUTERS: _("Two computers"),
        Matchup.IMPORTED: _("All imported"),
    }
    if origin.only_studies:
        return _("Studies")
    if origin.opponent:
        return _("vs {opponent}").format(opponent=word_strategy(origin.opponent))
    if origin.kind in kinds:
        return kinds[origin.kind]
    if origin.collection:
        return word_collection(origin.collection)
    return _("My games") if origin.own_only else _("Everything")


def after_renaming(wanted: GameFilter, old: str, new: str) -> GameFilter:
    """Return a filter that follows a collection's new name, which is "" if it is removed."""
    return replace(wanted, collection=new) if folded(wanted.collection) == folded(old) else wanted
