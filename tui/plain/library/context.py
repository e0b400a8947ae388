"""What the library's commands share: the games, which of them are listed, and the terminal."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from core.errors import N_, Reason, ReasonCode, StonehallError
from core.records.infer_rules import Hints
from core.rules.rules import Rules
from core.storage.database.names import folded
from core.storage.database.query import Order
from core.storage.library.library import Library
from core.storage.studies.studies import Studies
from core.storage.user_data import UserData
from core.study.document import StudyDocument
from tui.library.filters import Filters, after_renaming
from tui.library.summaries import Deletions, Summary
from tui.plain.activity import OpenStudy
from tui.plain.keyboard import Keyboard
from tui.plain.narrator import Narrator
from tui.plain.study.command_table import read_number

MOST_ROWS = 999_999_999


class BadRow(ReasonCode):
    NOT_LISTED = N_("Number {number} has not been listed. Type list for the numbers.")


@dataclass
class LibraryContext:
    user_data: UserData
    keyboard: Keyboard
    narrator: Narrator
    #: Returns why a guest of a hall may not study a game now.
    refusal_to_study: Callable[[Rules], Reason | None]
    library: Library
    studies: Studies
    has_engines: bool
    #: The game that was being played or studied.
    usual_game: str = ""
    filters: Filters = field(default_factory=Filters)
    order: Order = field(default_factory=Order)
    #: What has been said of the list, by number. A number stays when a game is deleted.
    rows: dict[int, Summary] = field(default_factory=dict)
    #: How many of those rows have left the list since.
    rows_gone: int = 0
    #: Where in the list the rows that were said last begin, from 0.
    start: int = 0
    deletions: Deletions = field(init=False)
    #: The collection that imports go into, and the rules that they assume.
    target: str | None = None
    hints: Hints = field(default_factory=Hints)
    #: The study from which the library was opened.
    way_back: OpenStudy | None = None
    #: The game or study that was last opened from it.
    opened: StudyDocument | None = None

    def __post_init__(self) -> None:
        self.deletions = Deletions(self.library, self.studies)

    @property
    def game(self) -> str:
        """The game for which an opponent is suggested."""
        return self.filters.games.game or self.usual_game

    def tell(self, *lines: str) -> None:
        self.narrator.tell(*lines)

    def listed_number(self, text: str) -> int:
        """Return the number of a row that has been said. Raises `StonehallError`."""
        number = read_number(text, 1, MOST_ROWS)
        if number not in self.rows:
            raise StonehallError(BadRow.NOT_LISTED(number=number))
        return number

    def follow_collection(self, old: str, new: str) -> None:
        """Have all that names a collection follow its new name, which is "" if it is gone."""
        self.filters = replace(self.filters, games=after_renaming(self.filters.games, old, new))
        self.deletions.follow_collection(old, new)
        if self.target and folded(self.target) == folded(old):
            self.target = new or None
        if self.way_back and self.way_back.explorer_filter:
            limit = after_renaming(self.way_back.explorer_filter, old, new)
            self.way_back = replace(self.way_back, explorer_filter=limit)

    def require_fair_play(self, rules: Rules) -> None:
        """Raise `StonehallError` if a study could help a guest with a game in play."""
        refusal = self.refusal_to_study(rules)
        if refusal:
            raise StonehallError(refusal)
