"""Keeping an open study on disk, so that two terminals never lose each other's edits.

As with a game, a terminal takes a study by renaming its folder, and every later write by the old
owner fails. That one takes the study back if nobody has edited it since. Otherwise it goes on in
a copy.
"""

import errno
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from core.errors import Reason, StonehallError
from core.files import text
from core.files.atomic import append, create_atomically, make_folder, move, write_atomically
from core.files.confinement import claim_room
from core.files.folders import Folders
from core.files.presence import Presence
from core.files.reasons import FileProblem, os_reason
from core.game.document import Document
from core.game.tree import Node
from core.records.record import Record
from core.storage.autosave import presence_file
from core.storage.reasons import StorageProblem, StudyNotice
from core.storage.save import SaveFailed, UnreadableSave
from core.storage.studies import lines, writing
from core.storage.studies.folders import (
    FILE_NAME,
    folders_with_id,
    has_owner,
    name_without_owner,
    new_id,
    studies_folder,
    study_id,
)
from core.storage.studies.reading import LARGEST_FILE, read_study
from core.storage.studies.summary import read_summary
from core.study.document import Edit, Remove, StudyDocument

#: The file is written whole again once so many bytes have been added to it. That takes a moment
#: in a large study, so it mostly waits until the study is closed.
COMPACT_AT_CLOSE, COMPACT_WHILE_OPEN = 16 * 2**10, 2 * 2**20


class StudyFile:
    """One terminal's hold on one study. It is a `StudyStore`."""

    def __init__(self, folders: Folders, identity: str = "") -> None:
        self._folders = folders
        self._name_folder(identity or new_id())
        self.is_stored = False
        #: What the user has yet to be told.
        self.notices: list[Reason] = []
        self._has_folder = False
        self._revision = new_id()
        self._reviewed: Record | None = None
        self._head: Document = {}
        #: The last line's checksum, and the file's length. None if it must be written whole.
        self._end: tuple[int, int] | None = None
        self._appended = 0
        #: The branches that the added lines delete, each with its line's revision.
        self._deletions: dict[Node, str] = {}
        #: Whether the disk lacks more than a step.
        self.has_unsaved_edits = False
        #: Where a damaged file is to be kept before it is replaced.
        self._damaged_copy: Path | None = None

    @property
    def id(self) -> str:
        return study_id(self._folder)

    @property
    def path(self) -> Path:
        return self._folder / FILE_NAME

    def load(self, folder: Path) -> StudyDocument:
        """Read the study in this folder, and take it. Raises as `read_study` does."""
        contents = read_study(folder / FILE_NAME)
        document = contents.document
        self._name_folder(study_id(folder))
        self.is_stored, self._revision = True, contents.state.revision
        self._reviewed, self._head = document.reviewed, writing.head_of(document)
        self._end, self._appended = contents.end, contents.appended
        if contents.is_damaged:
            self._revision = read_summary(folder).state.revision  # As `_take` will find it.
            self._damaged_copy = self._folders.data / "damaged" / f"study-{time.time_ns()}.jsonl"
            self.notices.append(StudyNotice.DAMAGED(path=self._damaged_copy))
        with suppress(OSError):  # The first write tries again, and reports it.
            self._take(folder)
        if contents.is_damaged:
            with suppress(StonehallError):
                self.write(document, None)
        return document

    def create(self, document: StudyDocument, tree_lines: list[Document]) -> None:
        """Store a new study, whose `writing.tree_lines` are at hand. Raises `SaveFailed`."""
        with self._reporting_failure():
            self._write(document, None, tree_lines)

    def write(self, document: StudyDocument, edit: Edit | None) -> None:
        if edit:
            self.has_unsaved_edits = True
        with self._reporting_failure():
            try:
                self._write(document, edit)
            except FileNotFoundError:  # It was taken during the write.
                self._write(document, edit)

    def rewrite(self, document: StudyDocument) -> None:
        self._end, self.has_unsaved_edits = None, True
        self.write(document, None)

    def close(self, document: StudyDocument, *, is_id_new: bool = False) -> None:
        """Write what is unsaved if that is possible now, and mark the study as closed.

        `is_id_new` spares the search for an open study that has the same id.
        """
        if self._appended > COMPACT_AT_CLOSE:
            self._end = None
        if self.has_unsaved_edits or (self._is_ours() and not self._end):
            with suppress(StonehallError):
                self.write(document, None)
        with suppress(OSError):
            closed = self._folder.with_name(self.id)
            if self.is_stored and is_id_new and not closed.exists():
                move(self._folder, closed)
            elif self.is_stored:
                move(self._folder, name_without_owner(self._folder, self._folder.parent))
            else:
                self._folder.rmdir()
        self._has_folder = False
        self._presence.release()

    @contextmanager
    def _reporting_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._end = None
            cause, folder = os_reason(error), self._folders.data
            raise SaveFailed(StorageProblem.AUTOSAVE_FAILED(cause=cause, folder=folder)) from None

    def _write(
        self, document: StudyDocument, edit: Edit | None, tree_lines: list[Document] | None = None
    ) -> None:
        if not self._claim():
            return
        has_other_review = document.reviewed is not self._reviewed
        revision = new_id() if self.has_unsaved_edits or has_other_review else self._revision
        state, head = writing.state_data(document, revision), writing.head_of(document)
        if self._can_append() and head == self._head:
            grid = document.record.tree.rules.grid
            change = writing.edit_data(grid, edit, self._deletions) if edit else {}
            if has_other_review:
                change |= writing.review_data(document.reviewed)
            self._append(change | state)
            if isinstance(edit, Remove):
                self._deletions[edit.node] = revision
        else:
            last = head | writing.review_data(document.reviewed) | state
            self._write_whole([head, *(tree_lines or writing.tree_lines(document)), last])
        self._revision, self._reviewed, self._head = revision, document.reviewed, head
        self.is_stored, self.has_unsaved_edits = True, False

    def _is_ours(self) -> bool:
        return self._has_folder and os.path.isdir(self._folder)  # noqa: PTH112 (it raises nothing)

    def _can_append(self) -> bool:
        if not self._end or self._appended > COMPACT_WHILE_OPEN:
            return False
        try:
            return self.path.stat().st_size == self._end[1]
        except FileNotFoundError:
            return False

    def _append(self, data: Document) -> None:
        assert self._end
        checksum, length = self._end
        content, checksum = lines.encode([data], checksum)
        _check_length(length + len(content))
        claim_room(len(content))
        self._end = None
        append(self.path, content)
        self.path.stat()  # Whoever has taken the study meanwhile may not have read that line.
        self._end = checksum, length + len(content)
        self._appended += len(content)

    def _write_whole(self, objects: list[Document]) -> None:
        content, checksum = lines.encode(objects, 0)
        _check_length(len(content))
        if self._damaged_copy:
            make_folder(self._damaged_copy.parent)
            create_atomically(self._damaged_copy, text.read_bytes(self.path, LARGEST_FILE))
            self._damaged_copy = None
        claim_room(len(content) - (self.path.stat().st_size if self.path.exists() else 0))
        write_atomically(self.path, content)
        self._end, self._appended = (checksum, len(content)), 0
        self._deletions.clear()

    def _claim(self) -> bool:
        """Get a folder to write to. Return False if a mere step is not worth a copy."""
        if self._has_folder and self._folder.is_dir():
            return True
        self._has_folder, self._end = False, None
        if self.is_stored:
            for folder in folders_with_id(self._folders, study_id(self._folder)):
                with suppress(FileNotFoundError, UnreadableSave):
                    if read_summary(folder).state.revision == self._revision:
                        self._take(folder)
                        return True
            if not self.has_unsaved_edits:
                return False
            self._presence.release()
            self._name_folder(new_id())
            self.is_stored, self._damaged_copy = False, None
            self.notices.append(StudyNotice.COPIED())
        self._presence.acquire()
        make_folder(self._folder)
        self._has_folder = True
        return True

    def _take(self, folder: Path) -> None:
        """Take a study's folder, unless the study has been edited since we knew it."""
        if has_owner(folder) and Presence(presence_file(self._folders, folder)).is_held_elsewhere():
            self._end = (
                None  # The other terminal may still add a line to the file that it has open.
            )
        self._presence.acquire()
        move(folder, self._folder)
        with suppress(UnreadableSave):
            if read_summary(self._folder).state.revision == self._revision:
                self._has_folder = True
                return
        move(self._folder, folder)
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))

    def _name_folder(self, identity: str) -> None:
        self._folder = studies_folder(self._folders) / f"{identity}.{os.urandom(3).hex()}"
        self._presence = Presence(presence_file(self._folders, self._folder))


def _check_length(length: int) -> None:
    if length > LARGEST_FILE:
        raise OSError(FileProblem.TOO_LARGE(megabytes=LARGEST_FILE // 2**20))
