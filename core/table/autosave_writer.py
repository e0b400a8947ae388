"""Keeping a table's game on disk, and knowing when it is not."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from core.errors import Reason, reason_of
from core.storage.autosave import Autosave, TakenOver
from core.storage.save import Save, SaveFailed

WATCH_SECONDS = 1.0  # How soon a takeover is noticed, and a failed save tried again.


class AutosaveWriter:
    """A `GameWriter` that writes a table's autosave, retries what fails, and notices a takeover."""

    def __init__(self, autosave: Autosave) -> None:
        self._autosave = autosave
        #: Why the game is not on disk, while it is not.
        self.unsaved: Reason | None = None
        self.taken_over = False

    @property
    def is_unfinished(self) -> bool:
        """Whether the game is among those that the restore screen offers."""
        return self._autosave.folder is not None

    def record(self, save: Save) -> bool:
        """Write the game. A failure is kept in `unsaved` or `taken_over`, and not raised."""
        try:
            if not self.taken_over:
                self._autosave.record(save)
                self.unsaved = None
        except TakenOver:
            self._note_takeover()
        except SaveFailed as error:
            self.unsaved = reason_of(error)
        return not self.taken_over

    def update(self, save: Save) -> None:
        """Record a change that is no move, unless the game has no autosave to keep up."""
        if self.is_unfinished or self.unsaved:
            self.record(save)

    def discard(self) -> None:
        self._autosave.discard()
        self.unsaved = None

    def release(self) -> None:
        self._autosave.release()

    async def watch(self, save: Callable[[], Save], changed: Callable[[], None]) -> None:
        """Until a takeover, save again a game whose save has failed or was deleted."""
        while not self.taken_over:
            await asyncio.sleep(WATCH_SECONDS)
            before, was_unfinished = self.unsaved, self.is_unfinished
            try:
                with suppress(OSError):
                    self._autosave.claim()
            except TakenOver:
                self._note_takeover()
            deleted = not self.is_unfinished
            if self.unsaved or (was_unfinished and deleted):
                self.record(save())
            if self.taken_over or self.unsaved != before:
                changed()

    def _note_takeover(self) -> None:
        self.taken_over = True
        self.release()
