"""What an import has done so far."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from core.errors import Reason
from core.records.record import Record
from core.storage.importing.background import JobReport
from core.storage.studies.summary import StudySummary

#: Each list of a report ends here. The counts go on.
MOST_NAMED = 10_000
MOST_NOTES = 200


class Remark(NamedTuple):
    """Something about one game or one file."""

    #: Such as `games.zip/2024.pgn`. It is "" for a paste.
    file: str
    #: The game's number in the file, from 1. It is 0 if the remark is on the whole file.
    number: int
    reason: Reason


class RepeatedNote(NamedTuple):
    """Something that was assumed, with the first game that it was assumed for."""

    first: Remark
    games: int


@dataclass
class ImportReport(JobReport):
    """The counts of an import. The lists come when it is done.

    `added`, `duplicates`, `shared` and `without_names` count games once they are committed. The
    others count what has been read, even if the commit that follows fails.
    """

    collection: str
    added: int = 0
    duplicates: int = 0
    #: The duplicates that were only in other collections, and are now in this one too.
    shared: int = 0
    left_out: int = 0
    #: The new studies: of games with variations, comments, marks or a title, and the `new_trees`.
    studies: int = 0
    #: The opening trees, which are studies and no games: those added, and those there already.
    new_trees: int = 0
    known_trees: int = 0
    #: The files that gave no game, or could not be read to their end.
    unreadable: int = 0
    #: The games whose moves stop before the end, and which have the result that their file states.
    stated_results: int = 0
    #: The games whose moves give another result than their file states. That of the moves counts.
    other_results: int = 0
    #: The WTHOR games that were added without some of their names.
    without_names: int = 0

    left_out_games: list[Remark] = field(default_factory=list)
    #: A `number` is that of the first game that was not reached.
    unreadable_files: list[Remark] = field(default_factory=list)
    other_result_games: list[Remark] = field(default_factory=list)
    notes: list[RepeatedNote] = field(default_factory=list)

    #: The first game that came through, even if it is a duplicate, and the first study.
    first: Record | None = None
    first_study: StudySummary | None = None

    @property
    def came_through(self) -> int:
        """The number of games and opening trees that are in the library now."""
        return self.added + self.duplicates + self.new_trees + self.known_trees

    @property
    def is_single_game(self) -> bool:
        """Whether there was one game or opening tree, and it came through."""
        return self.came_through == 1 and not self.left_out

    def counts(self) -> "ImportReport":
        """Return a copy without the lists and the games, which is cheap to send."""
        return replace(
            self,
            left_out_games=[],
            unreadable_files=[],
            other_result_games=[],
            notes=[],
            first=None,
            first_study=None,
        )
