"""A user's studies: finding, listing, renaming and deleting them."""

import hashlib
import json
import math
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from core.errors import StonehallError, reason_of
from core.files.atomic import delete_folder, make_folder, move
from core.files.confinement import claim_room, is_guest
from core.files.folders import Folders
from core.files.presence import Presence
from core.files.reasons import os_reason
from core.game.document import Document, write_game
from core.game.tree import LONGEST_TITLE
from core.records.record import Record
from core.records.tree_record import TreeRecord
from core.rules.actions import Action
from core.storage.autosave import presence_file
from core.storage.reasons import StudyProblem
from core.storage.save import SaveFailed, UnreadableSave
from core.storage.studies import writing
from core.storage.studies.file import StudyFile
from core.storage.studies.folders import (
    FILE_NAME,
    deleted_folder,
    folders_with_id,
    has_owner,
    name_without_owner,
    studies_folder,
    study_folders,
    study_id,
)
from core.storage.studies.reading import read_study
from core.storage.studies.summary import StudySummary, read_summary
from core.study.document import StudyDocument
from core.study.study import Study

DELETED_KEPT = 20
#: Deleted studies are outside a guest's quota, so those before the last may only take so much.
GUEST_DELETED_BYTES = 2**20


class OpenedStudy(NamedTuple):
    document: StudyDocument
    store: StudyFile


class StudyListing(NamedTuple):
    """Studies, the latest first, and the files that cannot be read."""

    studies: list[StudySummary]
    problems: list[UnreadableSave]


class LeftOpen(NamedTuple):
    #: The study that was open when its terminal was killed or hung up on.
    lost: StudySummary | None
    #: The latest that is open in a terminal which still runs.
    elsewhere: StudySummary | None
    problems: list[UnreadableSave]


class Studies:
    def __init__(self, folders: Folders) -> None:
        self._folders = folders
        #: The ids that were taken at the first `add`, without their tags, and those added since.
        self._taken_ids: set[str] | None = None

    def new(self) -> StudyFile:
        """Return the store of a new study. Nothing is on disk before its first write."""
        return StudyFile(self._folders)

    def for_game(self, record: Record) -> OpenedStudy:
        """Return a game's stored study, or else a new one. The game is to be reviewed in it."""
        opened = self._found_or_new(_id_of_game(record), StudyDocument.for_review(record))
        return _with_review(opened, record)

    def for_review(self, record: Record, tree: TreeRecord | None) -> OpenedStudy:
        """Return the study of a file's game, in which its main line is to be reviewed.

        `tree` is all of the game, if that is more than its main line.
        """
        if not tree:
            return self.for_game(record)
        document = StudyDocument(tree, tree.tree.root.end())
        identity = _id_of_tree(record, document, list(writing.tree_lines(document)))
        return _with_review(self._found_or_new(identity, document), record)

    def for_file(
        self, record: Record, tree: TreeRecord | None, name: str, *, afresh: bool = False
    ) -> tuple[OpenedStudy, bool]:
        """Return the study of a file's game, and whether it is new. If so, it is stored now.

        It has `name` for a title if the game has neither a title nor players. With `afresh` it is
        new even if a study has been made of the same game.
        """
        document = StudyDocument.of_tree(tree or TreeRecord.of_record(record))
        tree_lines = list(writing.tree_lines(document))
        identity = _id_of_tree(record, document, tree_lines) if tree else _id_of_game(record)
        if afresh:
            opened = OpenedStudy(document, self.new())
        else:
            opened = self._found_or_new(identity, document, or_its_trees=False)
        if opened.store.is_stored:
            return opened, False
        if not (document.record.title or record.details.black or record.details.white):
            document.record.title = name[:LONGEST_TITLE]
        with suppress(SaveFailed):  # The first edit tries again, and reports it.
            opened.store.create(document, tree_lines)
        return opened, True

    def for_copy(self, source: str, document: StudyDocument) -> StudyFile:
        """Return the closed store for a copy of a document that has the id `source` elsewhere.

        It is that of an earlier copy if that is just the same, and otherwise a new one.
        """
        for summary in self._stored_as(source).studies:
            with suppress(StonehallError):
                if _contents_of(self.read(summary)) == _contents_of(document):
                    stored, store = self.open(summary)
                    store.close(stored)
                    return store
        return StudyFile(self._folders, f"{source}-{os.urandom(3).hex()}")

    def add(self, record: Record, tree: TreeRecord, title: str = "") -> tuple[StudySummary, bool]:
        """Store an imported tree. Return its summary, and whether it is new. Raises `SaveFailed`.

        A game that somebody has played is to be reviewed, but a library of openings is not.
        A `title` takes the place of the tree's own, and has no part in whether it is new.
        """
        document = StudyDocument.of_tree(tree)
        if record.result or record.details.black or record.details.white:
            document.reviewed, document.node = record, document.node.end()
        tree_lines = list(writing.tree_lines(document))
        identity = _id_of_tree(record, document, tree_lines)
        known = self._stored_tree(identity)
        if known:
            return known[0], False
        document.record.title = title or document.record.title
        store = StudyFile(self._folders, identity)
        try:
            store.create(document, tree_lines)
            return read_summary(store.path.parent), True
        finally:
            store.close(document, is_id_new=True)

    def find(self, id: str) -> StudySummary:
        """Return the study with an id, unless it is deleted. Raises `StonehallError`."""
        with suppress(OSError):
            for folder in folders_with_id(self._folders, id):
                return read_summary(folder)
        raise StonehallError(StudyProblem.GONE())

    def open(self, summary: StudySummary) -> OpenedStudy:
        """Open a study, and take it from any other terminal. Raises `StonehallError`."""
        return self._load(self._folder_of(summary))

    def read(self, summary: StudySummary) -> StudyDocument:
        """Read a study without taking it. Raises `StonehallError`, also if it is damaged."""
        try:
            contents = read_study(self._folder_of(summary) / FILE_NAME)
        except FileNotFoundError:
            raise StonehallError(StudyProblem.GONE()) from None
        if contents.is_damaged:
            raise StonehallError(StudyProblem.DAMAGED())
        return contents.document

    def listing(self, deleted: bool = False) -> StudyListing:
        parent = deleted_folder(self._folders) if deleted else studies_folder(self._folders)
        try:
            return _summaries(study_folders(parent))
        except OSError as error:
            return StudyListing([], [UnreadableSave(parent, os_reason(error))])

    def left_open(self) -> LeftOpen:
        """Find the studies that were not closed. Of the lost ones, all but the latest now are."""
        try:
            folders = study_folders(studies_folder(self._folders))
        except OSError:
            folders = []  # The library reports it.
        found = _summaries(list(filter(has_owner, folders)))
        lost = [
            study
            for study in found.studies
            if not Presence(presence_file(self._folders, study.folder)).is_held_elsewhere()
        ]
        for study in lost[1:]:
            with suppress(StonehallError):
                self._move(study, studies_folder(self._folders))
        elsewhere = next((study for study in found.studies if study not in lost), None)
        return LeftOpen(lost[0] if lost else None, elsewhere, found.problems)

    def rename(self, summary: StudySummary, title: str) -> None:
        """Give a study another title. Raises `StonehallError`."""
        self.read(summary)  # Damage is not to be repaired unseen.
        study = Study(*self.open(summary))
        try:
            study.set_title(title)
        finally:
            study.close()
        if study.unsaved:
            raise SaveFailed(study.unsaved)

    def delete(self, summary: StudySummary) -> StudySummary:
        """Move a study to the deleted ones, and return its new summary. Raises `StonehallError`."""
        earlier = self.listing(deleted=True).studies
        deleted = self._move(summary, deleted_folder(self._folders))
        with suppress(OSError):
            os.utime(deleted.folder)  # The deleted are dropped in the order of their deletion.
            earlier.sort(key=lambda old: old.folder.stat().st_mtime_ns, reverse=True)
            room = GUEST_DELETED_BYTES if is_guest() else math.inf
            for place, old in enumerate(earlier, 2):
                room -= (old.folder / FILE_NAME).stat().st_size
                if place > DELETED_KEPT or room < 0:
                    delete_folder(old.folder)
        return deleted

    def restore(self, summary: StudySummary) -> StudySummary:
        """Bring a deleted study back, and return its new summary. Raises `StonehallError`."""
        return self._move(summary, studies_folder(self._folders))

    def _move(self, summary: StudySummary, parent: Path) -> StudySummary:
        source = self._folder_of(summary)
        try:
            if summary.is_deleted:
                claim_room((source / FILE_NAME).stat().st_size)
            make_folder(parent)
            target = name_without_owner(source, parent)
            move(source, target)
        except OSError as error:
            raise SaveFailed(StudyProblem.NOT_MOVED(cause=os_reason(error))) from None
        return summary._replace(folder=target)

    def _folder_of(self, summary: StudySummary) -> Path:
        """Return a study's folder, which may have changed hands since it was listed."""
        with suppress(OSError):
            if summary.folder.is_dir():
                return summary.folder
            for folder in folders_with_id(self._folders, study_id(summary.folder)):
                return folder
        raise StonehallError(StudyProblem.GONE())

    def _load(self, folder: Path) -> OpenedStudy:
        store = StudyFile(self._folders)
        try:
            return OpenedStudy(store.load(folder), store)
        except FileNotFoundError:
            raise StonehallError(StudyProblem.GONE()) from None

    def _stored_as(self, identity: str, or_its_trees: bool = True) -> StudyListing:
        """List the studies with an id. Without any, maybe list those of trees of the same game."""
        try:
            found = study_folders(studies_folder(self._folders), identity)
        except OSError:
            found = []  # The first write reports it.
        of_a_tree = re.compile(rf"{identity}-[0-9a-f]{{16}}")
        own = [path for path in found if not of_a_tree.match(path.name)]
        return _summaries(own or (found if or_its_trees else []))

    def _stored_tree(self, identity: str) -> list[StudySummary]:
        """Return the studies of a tree, without listing all studies for each game of an import."""
        parent = studies_folder(self._folders)
        if self._taken_ids is None:
            self._taken_ids = set()
            with suppress(OSError):  # The first write reports it.
                self._taken_ids = {path.name[: len(identity)] for path in study_folders(parent)}
        closed = _summaries([parent / identity]).studies
        was_taken = identity in self._taken_ids
        self._taken_ids.add(identity)
        return self._stored_as(identity).studies if was_taken and not closed else closed

    def _found_or_new(
        self, identity: str, document: StudyDocument, or_its_trees: bool = True
    ) -> OpenedStudy:
        store, found = StudyFile(self._folders, identity), self._stored_as(identity, or_its_trees)
        store.notices += map(reason_of, found.problems)
        try:
            if found.studies:
                return self._load(found.studies[0].folder)
        except StonehallError as error:
            store.notices.append(reason_of(error))
        return OpenedStudy(document, store)


def _with_review(opened: OpenedStudy, record: Record) -> OpenedStudy:
    """Return the study with this game as its reviewed one, where that is another line or none."""
    document = opened.document
    if not document.reviewed or _moves_of(document.reviewed) != _moves_of(record):
        document.reviewed, document.is_annotated = record, False
    return opened


def _contents_of(document: StudyDocument) -> tuple[str, list[Document]]:
    return document.record.title, list(writing.tree_lines(document))


def _moves_of(record: Record) -> list[Action]:
    return [entry.action for entry in record.game.history if isinstance(entry.action, Action)]


def _summaries(folders: list[Path]) -> StudyListing:
    studies, problems = [], []
    for folder in folders:
        try:
            studies.append(read_summary(folder))
        except UnreadableSave as problem:
            problems.append(problem)
        except FileNotFoundError:
            pass
    return StudyListing(sorted(studies, key=lambda study: -study.time), problems)


def _id_of_game(record: Record) -> str:
    """Return the name of a game's study. The date is no part of it: midnight may come between."""
    data = write_game(record.game)
    moves = [entry["action"] for entry in data["history"]]
    setup = [data.get(key) for key in ("game", "options", "start", "seed", "borrowed")]
    return f"game-{_digest([setup, moves, record.details.black, record.details.white])}"


def _id_of_tree(main_line: Record, document: StudyDocument, tree_lines: list[Document]) -> str:
    """Return the name of a tree's study. It begins with that of its main line's."""
    content = [document.record.title, writing.head_of(document), tree_lines]
    return f"{_id_of_game(main_line)}-{_digest(content)}"


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]
