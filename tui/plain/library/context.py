"""What the library's commands share: the games, which of them are listed, and the terminal."""

from collections.abc import Callable
from dataclasses import dataclass, field

from core.errors import N_, Reason, ReasonCode, StonehallError
from core.records.infer_rules import Hints
from core.rules.rules import Rules
from core.storage.database.query import Order
from core.storage.library.library import Library
from core.storage.library.summary import GameSummary
from core.storage.studies.studies import Studies
from core.storage.studies.summary import StudySummary
from core.storage.user_data import UserData
from core.study.document import StudyDocument
from tui.library.filters import Filters
from tui.plain.activity import OpenStudy
from tui.plain.keyboard import Keyboard
from tui.plain.narrator import Narrator
from tui.plain.study.command_table import read_number

Summary = GameSummary | StudySummary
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
    #: Since plain mode began, the latest last.
    just_deleted: list[Summary] = field(default_factory=list)
    #: The collection that imports go into, and the rules that they assume.
    target: str | None = None
    hints: Hints = field(default_factory=Hints)
    #: The study from which the library was opened.
    way_back: OpenStudy | None = None
    #: The game or study that was last opened from it.
    opened: StudyDocument | None = None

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

    def require_fair_play(self, rules: Rules) -> None:
        """Raise `StonehallError` if a study could help a guest with a game in play."""
        refusal = self.refusal_to_study(rules)
        if refusal:
            raise StonehallError(refusal)
