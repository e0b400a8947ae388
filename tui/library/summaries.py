"""A row of the library, which is a game or a study, and deleting and restoring one."""

from core.storage.library.library import Library
from core.storage.library.summary import GameSummary
from core.storage.studies.studies import Studies
from core.storage.studies.summary import StudySummary

Summary = GameSummary | StudySummary


def is_same(one: Summary, other: Summary) -> bool:
    """Return whether two summaries are of the same thing. A study's changes as it is worked on."""
    if isinstance(one, GameSummary) and isinstance(other, GameSummary):
        return (one.path, one.id, one.is_deleted) == (other.path, other.id, other.is_deleted)
    if isinstance(one, StudySummary) and isinstance(other, StudySummary):
        return (one.id, one.is_deleted) == (other.id, other.is_deleted)
    return False


class Deletions:
    """Deletes and restores games and studies, and remembers which it has deleted."""

    def __init__(self, library: Library, studies: Studies) -> None:
        self._library, self._studies = library, studies
        self._deleted: list[Summary] = []

    @property
    def latest(self) -> Summary | None:
        """The last that was deleted here and has not been restored."""
        return self._deleted[-1] if self._deleted else None

    def delete(self, summary: Summary) -> Summary:
        """Delete a game or a study, and return its new summary. Raises `StonehallError`."""
        if isinstance(summary, GameSummary):
            self._deleted.append(self._library.delete(summary))
        else:
            self._deleted.append(self._studies.delete(summary))
        return self._deleted[-1]

    def restore(self, summary: Summary) -> Summary:
        """Bring a game or a study back, and return its new summary. Raises `StonehallError`."""
        self._deleted = [other for other in self._deleted if not is_same(other, summary)]
        if isinstance(summary, GameSummary):
            return self._library.restore(summary)
        return self._studies.restore(summary)

    def follow_collection(self, old: str, new: str) -> None:
        """Give a collection's deleted games its new name, or with "" forget them."""
        kept: list[Summary] = []
        for summary in self._deleted:
            if isinstance(summary, StudySummary) or summary.collection != old:
                kept.append(summary)
            elif new:
                kept.append(summary._replace(collection=new))
        self._deleted = kept
