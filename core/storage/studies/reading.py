"""Reading a study's file, and saving what can be saved of a damaged one."""

import codecs
from contextlib import suppress
from datetime import datetime
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from core.errors import StonehallError, quoted, reason_of
from core.files import text
from core.files.in_use import read_when_free
from core.files.reasons import os_reason
from core.game.document import Document, field, read_game
from core.game.tree import (
    LONGEST_COMMENT,
    LONGEST_LABEL,
    LONGEST_TITLE,
    MOST_NODES,
    Annotation,
    Judgement,
    Node,
    Shape,
    Tree,
)
from core.records.json_lines import read_details
from core.records.record import Record
from core.records.tree_record import TreeRecord
from core.rules.actions import Action, IllegalAction, UnreadableText
from core.rules.games import rules_for
from core.rules.grid import Grid, Point
from core.rules.notation import read_action, read_position
from core.rules.position import Position
from core.rules.rules import Rules
from core.rules.symmetry import Symmetry, symmetries_of
from core.storage.reasons import BadSave
from core.storage.save import UnreadableSave
from core.storage.studies import lines
from core.storage.studies.writing import FORMAT
from core.study.document import BoardLook, StudyDocument, size_of
from core.study.study import StudyRefusal

LARGEST_FILE = 256 * 2**20  # Bytes.
#: So many moves are checked against the rules in no time that one would notice.
_ALWAYS_CHECKED = 2000
#: A file has moves besides its tree's: those since deleted, and those that lead to each line.
_MOST_WORDS = 10 * MOST_NODES
#: What a line that is JSON, but says something impossible, may raise.
BAD_LINE = (StonehallError, ValueError, OverflowError, OSError)


class State(NamedTuple):
    """What the last step or edit has left."""

    node: str = ""
    title: str = ""
    size: int = 1
    look: BoardLook = BoardLook()
    is_annotated: bool = False
    #: Another after each edit.
    revision: str = ""
    #: In seconds since 1970.
    time: float = 0.0


class Contents(NamedTuple):
    document: StudyDocument
    state: State
    is_damaged: bool
    #: The last line's checksum, and the file's length. None if no line may be added to the file.
    end: tuple[int, int] | None
    #: The bytes that have been added since the file was last written whole.
    appended: int


def read_study(path: Path) -> Contents:
    """Read a study. Raises `FileNotFoundError` if there is none, and otherwise `UnreadableSave`."""
    try:
        stored = read_when_free(lambda: text.read_bytes(path, LARGEST_FILE))
    except (FileNotFoundError, NotADirectoryError):
        raise FileNotFoundError(path) from None
    except OSError as error:
        raise UnreadableSave(path, os_reason(error)) from None
    content = _as_utf_8(stored)
    decoded = list(lines.decode(content.splitlines()))
    if not decoded:
        raise UnreadableSave(path, BadSave.EMPTY())
    # The snapshot's last line repeats its first.
    heads = (line.data for line in decoded if line.data and "format" in line.data)
    reader = _Reader(path, read_head(path, next(heads, decoded[0].data)))
    is_torn = not content.endswith(b"\n")
    if is_torn and decoded[-1].data is None:
        decoded.pop()  # A kill has cut it short, so its edit was never painted.
    reader.is_damaged = not all(line.is_intact for line in decoded)
    for line in decoded:
        reader.take(line.data or {})
    document = reader.finish()
    is_whole = content == stored and not (is_torn or reader.is_damaged)
    end = (decoded[-1].checksum, len(content)) if is_whole else None
    appended = len(content) - content.find(b"\n", content.find(b'"revision":'))
    return Contents(document, reader.state or State(), reader.is_damaged, end, appended)


def _as_utf_8(content: bytes) -> bytes:
    """Return a file as we write it, even if an editor has saved it in another way."""
    if b'{"crc":' in content:
        return content.removeprefix(codecs.BOM_UTF8)
    return text.decode(content).encode("utf-8", "replace")


def read_head(path: Path, data: Document | None) -> TreeRecord:
    """Return a study without moves, from its file's first line. Raises `UnreadableSave`."""
    if data is None:
        raise UnreadableSave(path, BadSave.NOT_JSON())
    try:
        version = field(data, "format", int)
        if version == FORMAT:
            options = field(data, "options", dict)
            chosen = {name: field(options, name, str) for name in options}
            game, start = field(data, "game", str), field(data, "start", str)
            tree = Tree(*_read_start(game, tuple(chosen.items()), start))
            words = field({"stated_for": []} | data, "stated_for", list)
            stated_for = [read_action(tree.rules.grid, str(word)) for word in words]
            return TreeRecord(tree, "", *read_details(field(data, "record", dict)), stated_for)
    except StonehallError as error:
        raise UnreadableSave(path, reason_of(error)) from None
    if version > FORMAT:
        raise UnreadableSave(path, BadSave.NEWER_FORMAT(version=quoted(version)), newer=True)
    raise UnreadableSave(path, BadSave.UNKNOWN_FORMAT(version=quoted(version)))


@lru_cache(maxsize=64)  # Most of a list of studies have the same.
def _read_start(
    game: str, options: tuple[tuple[str, str], ...], start: str
) -> tuple[Rules, Position]:
    rules = rules_for(game, dict(options))
    return rules, read_position(rules, start)


def read_state(grid: Grid, data: Document) -> State:
    """Return the state that a line ends with. Raises one of `BAD_LINE`."""
    flags = field(data, "orientation", list)
    symmetries = {tuple(symmetry): symmetry for symmetry in symmetries_of(grid)}
    orientation: Symmetry | None = symmetries.get(tuple(map(bool, flags)))
    numbers_after = None if data.get("numbers_after") is None else field(data, "numbers_after", int)
    size = field(data, "size", int)
    time = datetime.fromisoformat(field(data, "time", str)).timestamp()
    if orientation is None or not 0 <= (numbers_after or 0) <= MOST_NODES:
        raise ValueError("no way to show a board")
    if not (0 < size <= 2 * MOST_NODES and 0 <= time < 2**35):
        raise ValueError("no size or no time")
    return State(
        field(data, "node", str),
        field(data, "title", str)[:LONGEST_TITLE],
        size,
        BoardLook(orientation, numbers_after),
        field(data, "annotated", bool),
        field(data, "revision", str),
        time,
    )


class _Reader:
    """Builds a study line by line. A large one is replayed only if a checksum is wrong."""

    def __init__(self, path: Path, record: TreeRecord) -> None:
        self._path, self._record, self._tree = path, record, record.tree
        self._grid = record.tree.rules.grid
        self._action = cache(partial(read_action, self._grid))
        self._reviewed: Record | None = None
        #: The branches that lines have deleted, by each line's revision.
        self._deleted: dict[str, Node] = {}
        self._word_count = 0
        #: The lines that end with a state. Only the last good one counts.
        self._states: list[Document] = []
        self.state: State | None = None
        self.is_damaged = False

    def take(self, data: Document) -> None:
        """Do what a line says. A part that makes no sense does not cost the others."""
        parts = {
            "moves": self._add_nodes,
            "children": self._order_children,
            "reviewed": self._set_reviewed,
        }
        if "node" in data:
            self._states.append(data)
        for key, read in parts.items():
            try:
                if key in data:
                    read(data)
            except BAD_LINE:
                self.is_damaged = True
        if self._word_count > _MOST_WORDS:
            raise UnreadableSave(self._path, StudyRefusal.TOO_MANY_NODES(limit=MOST_NODES))

    def finish(self) -> StudyDocument:
        while self._states and not self.state:
            try:
                self.state = read_state(self._grid, self._states.pop())
            except BAD_LINE:
                self.is_damaged = True
        state = self.state or State()
        size = size_of(self._tree.root)
        if not self.state or size != state.size:
            self.is_damaged = True
        if (self.is_damaged or size <= _ALWAYS_CHECKED) and _make_legal(self._tree):
            self.is_damaged = True
        node = self._follow(state.node)
        self._record.title, self._tree.root.judgement = state.title, None
        return StudyDocument(self._record, node, state.look, self._reviewed, state.is_annotated)

    def _set_reviewed(self, data: Document) -> None:
        if data["reviewed"] is None:
            self._reviewed = None
            return
        game = read_game(data["reviewed"])
        if (game.rules, game.setup.start) != (self._tree.rules, self._tree.start):
            raise ValueError("another game")
        self._reviewed = Record(game, *read_details(field(data["reviewed"], "record", dict)))

    def _add_nodes(self, data: Document) -> None:
        node: Node | None = self._reach(self._words(data, "from"))
        assert node
        nodes, action_of = [node], self._action
        for word in self._words(data, "moves"):
            if word[0] == "<":
                for _move in range(min(int(word[1:]), MOST_NODES)):
                    node = node.parent
                    if not node:
                        raise ValueError("before the start")
            else:
                node = _child(node, action_of(word))
                nodes.append(node)
        notes = field({"notes": {}} | data, "notes", dict)
        for index, note in notes.items():
            try:
                nodes[int(index)].annotation = read_note(self._grid, note)
            except (*BAD_LINE, IndexError):
                self.is_damaged = True

    def _order_children(self, data: Document) -> None:
        parent = self._reach(self._words(data, "parent"))
        actions = dict.fromkeys(map(self._action, self._words(data, "children")))
        restored = self._deleted.pop(str(data.get("restores")), None)
        if restored and restored.parent is parent:
            assert restored.action
            if not parent.child(restored.action):
                parent.children.append(restored)
        kept = [_child(parent, action) for action in actions]
        for child in set(parent.children).difference(kept):
            self._deleted[str(data.get("revision"))] = child
        parent.children = kept

    def _words(self, data: Document, key: str) -> list[str]:
        words = field(data, key, str).split(maxsplit=_MOST_WORDS)
        self._word_count += len(words)
        return words if self._word_count <= _MOST_WORDS else []

    def _reach(self, path: list[str]) -> Node:
        """Return the node after these moves, and add those that the tree lacks."""
        node = self._tree.root
        for word in path:
            node = _child(node, self._action(word))
        return node

    def _follow(self, path: str) -> Node:
        """Return the node after as many of these moves as the tree has."""
        node = self._tree.root
        with suppress(UnreadableText):
            for word in path.split():
                child = node.child(self._action(word))
                if not child:
                    break
                node = child
            else:
                return node
        self.is_damaged = True
        return node


def _child(parent: Node, action: Action) -> Node:
    """Return the child with this action, which is added if need be."""
    for child in parent.children:
        assert child.action
        if child.action.point == action.point and child.action == action:
            return child
    child = Node(action, parent)
    parent.children.append(child)
    return child


def read_note(grid: Grid, note: object) -> Annotation:
    """Raises one of `BAD_LINE`."""
    if not isinstance(note, dict):
        raise ValueError("not a note")
    comment = field(note, "comment", str) if "comment" in note else ""
    judgement = Judgement(note["judgement"]) if "judgement" in note else None
    marks = field(note, "marks", dict) if "marks" in note else {}
    labels = field(note, "labels", dict) if "labels" in note else {}
    return Annotation(
        comment[:LONGEST_COMMENT],
        judgement,
        {_point(grid, name): Shape(shape) for name, shape in marks.items()},
        {_point(grid, name): field(labels, name, str)[:LONGEST_LABEL] for name in labels},
    )


def _point(grid: Grid, name: str) -> Point:
    point = grid.find(name)
    if not point:
        raise ValueError("not a point")
    return point


def _make_legal(tree: Tree) -> bool:
    """Take out each illegal branch, and put in each forced pass. Return whether there was any."""
    has_changed = False
    waiting = [(tree.root, tree.start)]
    while waiting:
        node, position = waiting.pop()
        before = list(node.children)
        if position.forced_action:
            _child(node, position.forced_action)
        legal = []
        for child in node.children:
            assert child.action
            with suppress(IllegalAction):
                waiting.append((child, position.play(child.action)))
                legal.append(child)
        node.children = legal
        has_changed |= legal != before
    return has_changed
