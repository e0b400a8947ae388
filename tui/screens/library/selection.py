"""Which games and studies the library lists, and which is chosen. It outlasts the screen."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from core.rules.symmetry import IDENTITY, Symmetry
from core.storage.database.query import Column, Matchup, Order
from core.storage.library.library import Library
from core.storage.save import UnreadableSave
from core.storage.studies.studies import Studies
from core.storage.studies.summary import StudySummary
from tui.library.filters import Filters, Holdings, after_renaming
from tui.library.summaries import Deletions, Summary
from tui.screens.library.listing import Listing

#: From so many games in collections on, the table's columns matter more than the preview.
_MANY_GAMES = 100


class LibrarySelection:
    #: It is there after the first `refresh`.
    listing: Listing

    def __init__(
        self,
        library: Library,
        studies: Studies,
        usual_game: str,
        filters: Filters | None = None,
        leave: Callable[[], None] | None = None,
        orientation: Symmetry = IDENTITY,
    ) -> None:
        """A visit from a study has that board's `orientation`, and `leave` leads back there."""
        self.library, self.studies, self._usual_game = library, studies, usual_game
        self.filters, self.order, self.index = filters or Filters(), Order(), 0
        self.leave, self.orientation = leave, orientation
        self.holdings = Holdings()
        self.standings: dict[tuple[str, str], Counter[str]] = {}
        #: The files that cannot be read.
        self.problems: list[UnreadableSave] = []
        self.deletions = Deletions(library, studies)
        self._study_summaries: list[StudySummary] = []
        self._study_problems: list[UnreadableSave] = []
        self._revision: int | None = None

    @property
    def chosen(self) -> Summary | None:
        return self.listing.at(self.index)

    @property
    def game(self) -> str:
        """The game for which a record and a suggestion are shown."""
        return self.filters.games.game or (self.chosen.game if self.chosen else self._usual_game)

    @property
    def has_many_games(self) -> bool:
        return sum(collection.games for collection in self.holdings.collections) >= _MANY_GAMES

    @property
    def sortable_columns(self) -> list[Column]:
        """The columns in which some game may have a value."""
        only_imported = (
            () if Matchup.IMPORTED in self.holdings.kinds else (Column.EVENT, Column.COLLECTION)
        )
        return [each for each in Column if each not in only_imported or each is self.order.column]

    def scan_studies(self) -> None:
        """List the studies again. The next `refresh` shows them."""
        kept, deleted = self.studies.listing(), self.studies.listing(deleted=True)
        self._study_summaries = kept.studies + deleted.studies
        self._study_problems, self._revision = kept.problems + deleted.problems, None

    def refresh(self, showing: Summary | None = None) -> bool:
        """Catch up with the library, and return whether anything has changed.

        The filters give way if they would hide what is `showing`.
        """
        library, revision, problems_before = self.library, self.library.revision, self.problems
        has_changed = revision != self._revision or showing is not None
        if has_changed:
            kept = showing or (self.chosen if self.index else None)  # The top stays the top.
            self._revision, self.standings = revision, library.standings()
            self.holdings = Holdings(
                library.collections(),
                library.opponents(),
                library.kinds(),
                has_studies=bool(self._study_summaries),
            )
            self._list()
            index = self.listing.index_of(kept) if kept else None
            if showing and index is None:
                self.set_filters(Filters())
                index = self.listing.index_of(showing)
            self.index = max(min(self.index, len(self.listing) - 1), 0) if index is None else index
        self.problems = library.problems + self._study_problems
        return has_changed or len(self.problems) != len(problems_before)

    def set_filters(self, filters: Filters) -> None:
        self.filters, self.index = filters, 0
        self._list()

    def sort_by(self, column: Column) -> None:
        """Sort by a column. If it is sorted by that already, turn the order round."""
        descending = column is Column.DATE
        if column is self.order.column:
            descending = not self.order.descending
        self.order, self.index = Order(column, descending), 0
        self._list()

    def delete(self, summary: Summary) -> None:
        """Delete a game or a study. Raises `StonehallError`."""
        self.deletions.delete(summary)
        if isinstance(summary, StudySummary):
            self.scan_studies()
        self.refresh()

    def restore(self, summary: Summary) -> None:
        """Bring a game or a study back, and choose it. Raises `StonehallError`."""
        restored = self.deletions.restore(summary)
        if isinstance(summary, StudySummary):
            self.scan_studies()
        self.refresh(showing=restored)

    def follow_collection(self, old: str, new: str) -> None:
        """Follow a collection's new name, or "" if it is gone. The next `refresh` shows it."""
        self.deletions.follow_collection(old, new)
        games = after_renaming(self.filters.games, old, new)
        if games != self.filters.games:
            self.filters, self.index = replace(self.filters, games=games), 0

    def _list(self) -> None:
        self.listing = Listing(self.library, self._study_summaries, self.filters, self.order)
