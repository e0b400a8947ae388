"""A study and its edits as JSON data. docs/save-format.md describes the format.

A node is named by the moves that lead to it, so a line still means the same if another is lost.
"""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from functools import lru_cache

from core.game.document import Document, write_game
from core.game.tree import Annotation, Node
from core.records.json_lines import write_details
from core.records.record import Record
from core.rules.grid import Grid
from core.rules.notation import write_action, write_position
from core.study.document import Annotate, Edit, Insert, Retitle, StudyDocument

FORMAT = 1
#: A damaged line of a snapshot costs at most so many nodes.
NODES_PER_LINE = 100


def head_of(document: StudyDocument) -> Document:
    """Return the first line of a file."""
    record, tree = document.record, document.record.tree
    stated_for = [write_action(tree.rules.grid, action) for action in record.stated_for]
    return {
        "format": FORMAT,
        "game": tree.rules.name,
        "options": dict(tree.rules.chosen),
        "start": _written_start(tree.rules.grid, tree.start),
        "record": write_details(record.details, record.stated),
        **({"stated_for": stated_for} if record.stated and stated_for else {}),
    }


_written_start = lru_cache(maxsize=1)(write_position)  # Every step asks for it.


def tree_lines(document: StudyDocument) -> Iterator[Document]:
    tree = document.record.tree
    nodes = tuple(tree.root.walk())
    for first in range(0, len(nodes), NODES_PER_LINE):
        yield _nodes_data(tree.rules.grid, nodes[first : first + NODES_PER_LINE])


def review_data(reviewed: Record | None) -> Document:
    if not reviewed:
        return {"reviewed": None}
    details = write_details(reviewed.details, reviewed.stated)
    return {"reviewed": write_game(reviewed.game) | {"record": details}}


def edit_data(grid: Grid, edit: Edit, deletions: Mapping[Node, str]) -> Document:
    """Return what an edit has changed in the tree, once it has been made.

    `deletions` are the branches that lines of this file have deleted, each with its line's
    revision. Bringing one back names that line, since a large branch takes long to write.
    """
    if isinstance(edit, Retitle):
        return {}
    if isinstance(edit, Annotate):
        return _nodes_data(grid, (edit.node,)) | {"notes": {"0": note_data(grid, edit.node)}}
    data: Document = {}
    if isinstance(edit, Insert) and edit.node in deletions:
        data = {"restores": deletions[edit.node]}
    elif isinstance(edit, Insert):
        data = _nodes_data(grid, tuple(edit.node.walk()))
    children = " ".join(_word(grid, child) for child in edit.parent.children)
    return data | {"parent": _path(grid, edit.parent), "children": children}


def state_data(document: StudyDocument, revision: str) -> Document:
    """Return what every step and edit ends with. It is all that a list of studies needs."""
    return {
        "node": _path(document.record.tree.rules.grid, document.node),
        "title": document.record.title,
        "size": document.size,
        "orientation": list(document.look.orientation),
        "numbers_after": document.look.numbers_after,
        "annotated": document.is_annotated,
        "revision": revision,
        "time": datetime.now(UTC).isoformat(timespec="milliseconds"),
    }


def _nodes_data(grid: Grid, nodes: tuple[Node, ...]) -> Document:
    """Return nodes that follow each other in a walk of the tree.

    `from` leads to the first, and `moves` to the others. There, `<2` goes back two moves.
    """
    words, last = [], nodes[0]
    for node in nodes[1:]:
        back = 0
        while last is not node.parent and last.parent:
            last, back = last.parent, back + 1
        if back:
            words.append(f"<{back}")
        assert node.action
        words.append(write_action(grid, node.action))
        last = node
    data: Document = {"from": _path(grid, nodes[0]), "moves": " ".join(words)}
    notes = {
        str(index): note_data(grid, node)
        for index, node in enumerate(nodes)
        if node.comment or node.judgement or node.marks or node.labels
    }
    return data | {"notes": notes} if notes else data


def note_data(grid: Grid, note: Node | Annotation) -> Document:
    data: Document = {}
    if note.comment:
        data["comment"] = note.comment
    if note.judgement:
        data["judgement"] = note.judgement.value
    if note.marks:
        data["marks"] = {grid.name(point): shape.value for point, shape in note.marks.items()}
    if note.labels:
        data["labels"] = {grid.name(point): label for point, label in note.labels.items()}
    return data


def _path(grid: Grid, node: Node) -> str:
    return " ".join(write_action(grid, action) for action in node.actions())


def _word(grid: Grid, node: Node) -> str:
    assert node.action
    return write_action(grid, node.action)
