"""Which columns the table has at a width, and the text of its header and its rows."""

from datetime import date
from typing import NamedTuple

from textual.content import Content

from core.rules.games import GAMES
from core.storage.database.query import Column
from core.storage.library.summary import DRAWN, LOST, WON, GameSummary
from core.storage.studies.summary import StudySummary
from tui.i18n import _, pgettext
from tui.library.summaries import Summary
from tui.screens.library.listing import Listing
from tui.widgets.text import fitted, plain
from tui.wording.collections import word_collection
from tui.wording.games import word_title
from tui.wording.library import word_column, word_name, word_stored_opening, word_study_name
from tui.wording.players import word_coached
from tui.wording.text import cell_width
from tui.wording.times import word_day

#: The one column that does not sort, since a filter picks a game.
_GAME = None
_Key = Column | None
_NAMES = (Column.BLACK, Column.WHITE)
_IN_ORDER = (Column.DATE, _GAME, *list(Column)[1:])

# All widths are in cells, and a column's includes the gap after it.
_POINTER = _ARROW = 2
_ROOM_FOR_FULL_DATE = 100
#: What a name must keep: for the date and the result, and for any further column.
_LEAST_NAME, _SHORT_NAME, _LONG_NAME = 6, 9, 17


class _Width(NamedTuple):
    least: int
    most: int


class ColumnLayout:
    def __init__(self, listing: Listing, width: int, has_many_games: bool) -> None:
        self.width, self._order = width, listing.order
        self._has_full_date = width >= _ROOM_FOR_FULL_DATE
        self._results = {
            WON: plain(pgettext("result", "won"), "$success"),
            LOST: plain(pgettext("result", "lost"), "$error"),
            DRAWN: plain(pgettext("result", "draw")),
            "black": plain("1–0"),
            "white": plain("0–1"),
        }
        self._widths = self._share_out(_wanted(listing, has_many_games))

    def header(self) -> Content:
        cells = [plain(" " * _POINTER)]
        for key, width in self._widths.items():
            label = plain(_label(key), "$text-muted")
            if key is self._order.column:
                arrow = " ▼" if self._order.descending else " ▲"
                label = fitted(label, width - 1 - _ARROW).rstrip().without_spans + arrow
                label = label.stylize("bold $accent")
            cells.append(_cell(label, width))
        return fitted(Content().join(cells), self.width)

    def column_at(self, x: int) -> Column | None:
        end = _POINTER
        for key, width in self._widths.items():
            end += width
            if x < end:
                return key
        return None

    def row(self, summary: Summary) -> Content:
        if isinstance(summary, GameSummary):
            texts = self._of_game(summary)
        else:
            texts = self._of_study(summary)
        texts[_GAME] = plain(word_title(GAMES[summary.game]), "$text-muted")
        widths = dict(self._widths)
        if Column.WHITE not in texts:  # A title takes the room of both players.
            widths[Column.BLACK] += widths.pop(Column.WHITE)
        cells = [_cell(texts.get(key, Content()), width) for key, width in widths.items()]
        return fitted(Content().join([plain(" " * _POINTER), *cells]), self.width)

    def _of_game(self, game: GameSummary) -> dict[_Key, Content]:
        texts: dict[_Key, Content] = {
            Column.DATE: self._date(game.date),
            Column.BLACK: plain(_("No names"), "$text-muted"),
            Column.RESULT: self._results.get(game.result, plain("–", "$text-muted")),
            Column.EVENT: plain(game.event, "$text-muted"),
            Column.OPENING: plain(word_stored_opening(game.opening), "$text-muted"),
            Column.COLLECTION: plain(word_collection(game.collection), "$text-muted"),
        }
        if game.black or game.white:
            for column, name in zip(_NAMES, (game.black, game.white), strict=True):
                shown = word_name(name) or "?"
                is_coached = game.coached and name == game.opponent
                texts[column] = plain(word_coached(shown) if is_coached else shown)
        return texts

    def _of_study(self, study: StudySummary) -> dict[_Key, Content]:
        return {
            Column.DATE: self._date(str(date.fromtimestamp(study.time))),
            Column.BLACK: plain(word_study_name(study), "bold"),
            Column.RESULT: plain(pgettext("result", "study"), "$accent"),
            Column.EVENT: plain(study.details.event, "$text-muted"),
        }

    def _date(self, day: str) -> Content:
        """Return the date, or where room is short, the day in this year and otherwise the year."""
        year, *month_and_day = day.split("-")
        if not self._has_full_date:
            is_recent = year == str(date.today().year) and len(month_and_day) == 2
            day = word_day(*map(int, month_and_day)) if is_recent else year
        return plain(day, "$text-muted")

    def _share_out(self, wanted: list[tuple[_Key, int]]) -> dict[_Key, int]:
        """Take the wanted columns that fit, and then widen them all in turn."""
        limits = self._limits()
        needed = (*_NAMES, self._order.column)
        widths: dict[_Key, int] = {key: limits[key].least for key in needed}
        for key, name_width in wanted:
            wider = widths | dict.fromkeys(_NAMES, name_width) | {key: limits[key].least}
            if key not in widths and sum(wider.values()) <= self.width - _POINTER:
                widths = wider
        spare = self.width - _POINTER - sum(widths.values())
        while spare > 0:
            narrow = [key for key, width in widths.items() if width < limits[key].most][:spare]
            widths |= {key: widths[key] + 1 for key in narrow}
            spare = spare - len(narrow) if narrow else 0
        return {key: widths[key] for key in _IN_ORDER if key in widths}

    def _limits(self) -> dict[_Key, _Width]:
        def fixed(key: Column, *texts: str) -> _Width:
            arrow = _ARROW if key is self._order.column else 0
            width = 1 + max(cell_width(_label(key)) + arrow, *map(cell_width, texts))
            return _Width(width, width + 1)

        titles = [cell_width(word_title(rules)) + 1 for rules in GAMES.values()]
        results = [result.plain for result in self._results.values()]
        day = "2000-01-01" if self._has_full_date else word_day(12, 31)
        return {
            Column.DATE: fixed(Column.DATE, day),
            _GAME: _Width(titles[0], max(titles) + 1),
            Column.BLACK: _Width(_LEAST_NAME, 26),
            Column.WHITE: _Width(_LEAST_NAME, 26),
            Column.RESULT: fixed(Column.RESULT, pgettext("result", "study"), *results),
            Column.EVENT: _Width(14, 34),
            Column.OPENING: _Width(11, 24),
            Column.COLLECTION: _Width(13, 20),
        }


def _wanted(listing: Listing, has_many_games: bool) -> list[tuple[_Key, int]]:
    """Return the further columns, the most useful first, each with what it must leave a name."""
    keys: list[_Key] = [_GAME, Column.OPENING]
    if has_many_games:
        keys = [Column.EVENT, Column.OPENING, _GAME, Column.COLLECTION]
    games = listing.filters.games
    if games.game:
        keys.remove(_GAME)
    if has_many_games and (games.collection or games.own_only):
        keys.remove(Column.COLLECTION)
    name_width = _LONG_NAME if has_many_games else _SHORT_NAME
    first: list[tuple[_Key, int]] = [(Column.RESULT, _LEAST_NAME), (Column.DATE, _LEAST_NAME)]
    return first + [(key, name_width) for key in keys]


def _label(key: _Key) -> str:
    return word_column(key) if key else _("Game")


def _cell(text: Content, width: int) -> Content:
    return fitted(text, width - 1) + " "
