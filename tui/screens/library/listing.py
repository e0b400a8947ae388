"""The rows of the table: games, which are read a page at a time, and the studies among them."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache

from core.storage.database.query import Column, Order
from core.storage.library.library import Library
from core.storage.library.summary import GameSummary
from core.storage.studies.summary import StudySummary
from tui.library.filters import Filters
from tui.library.summaries import Summary, is_same

_PAGE_ROWS, _PAGES_KEPT = 64, 16


class Listing:
    """By date, a study stands where it was last worked on. Otherwise studies follow the games."""

    def __init__(
        self, library: Library, studies: Sequence[StudySummary], filters: Filters, order: Order
    ) -> None:
        self._library, self.filters, self.order = library, filters, order
        is_earliest_first = order == Order(Column.DATE, descending=False)
        self.studies = sorted(
            filter(filters.passes, studies),
            key=lambda study: study.time,
            reverse=not is_earliest_first,
        )
        self.game_count = 0 if filters.only_studies else library.count(filters.games)
        self._page = lru_cache(_PAGES_KEPT)(self._read_page)

    def __len__(self) -> int:
        return self.game_count + len(self.studies)

    def at(self, index: int) -> Summary | None:
        """Return a row, or None if there is none, or if another process has just removed it."""
        if not 0 <= index < len(self):
            return None
        page, place = divmod(index, _PAGE_ROWS)
        rows = self._page(page)
        return rows[place] if place < len(rows) else None

    def index_of(self, summary: Summary) -> int | None:
        if isinstance(summary, GameSummary):
            if not self.game_count:
                return None
            place = self._library.place_of(summary, self.filters.games, self.order)
            return None if place is None else place + self._studies_before(summary)
        for place, study in enumerate(self.studies):
            if is_same(study, summary):
                return place + self._games_before(study)
        return None

    def _read_page(self, page: int) -> list[Summary]:
        """Return a page. It reads earlier games too, since any study may have pushed one here."""
        first = page * _PAGE_ROWS
        start = max(first - len(self.studies), 0)
        rows: list[Summary] = []
        studies_taken = 0
        for game in self._games(start, first + _PAGE_ROWS - start):
            before = max(self._studies_before(game), studies_taken)
            rows += [*self.studies[studies_taken:before], game]
            studies_taken = before
        rows += self.studies[studies_taken:]
        return rows[first - start :][:_PAGE_ROWS]

    def _games(self, start: int, count: int) -> list[GameSummary]:
        if not self.game_count:
            return []
        return self._library.page(self.filters.games, self.order, start, count)

    def _studies_before(self, game: GameSummary) -> int:
        return bisect_left(self.studies, True, key=lambda study: not self._is_before(study, game))

    def _games_before(self, study: StudySummary) -> int:
        def follows(place: int) -> bool:
            return all(self._is_before(study, game) for game in self._games(place, 1))

        if self.order.column is not Column.DATE:
            return self.game_count
        # Most studies are near the top, and each far page takes a pass over all games.
        end = _PAGE_ROWS if follows(_PAGE_ROWS) else self.game_count
        return bisect_left(range(min(end, self.game_count)), True, key=follows)

    def _is_before(self, study: StudySummary, game: GameSummary) -> bool:
        if self.order.column is not Column.DATE:
            return False
        is_later = study.time >= game.time
        return not game.date or is_later == self.order.descending
