"""All that is kept of a study, and the edits that change it."""

from dataclasses import dataclass, field
from typing import NamedTuple, Protocol, assert_never

from core.errors import Reason
from core.game.tree import Annotation, Node
from core.records.record import Record
from core.records.tree_record import TreeRecord
from core.rules.symmetry import IDENTITY, Symmetry


class BoardLook(NamedTuple):
    """How the board is shown. It is no edit, and is not exported."""

    orientation: Symmetry = IDENTITY
    #: Stones are numbered from 1 after this many moves. None leaves numbers to the settings.
    numbers_after: int | None = None


@dataclass
class StudyDocument:
    record: TreeRecord
    #: The node that is on the board.
    node: Node
    look: BoardLook = field(default_factory=BoardLook)
    #: The game that the engine reviews, if any. It stays as it is when the tree changes.
    reviewed: Record | None = None
    #: Whether that review's marks and better lines have been put into the tree.
    is_annotated: bool = False
    #: The number of nodes, with the root. `apply` keeps it up to date.
    size: int = field(init=False)
    #: The latest last. They are not stored, but outlast a `Study` that is closed and opened again.
    undoable: "list[Step]" = field(init=False, default_factory=list, compare=False, repr=False)
    redoable: "list[Step]" = field(init=False, default_factory=list, compare=False, repr=False)

    def __post_init__(self) -> None:
        self.size = size_of(self.record.tree.root)

    @classmethod
    def of_tree(cls, record: TreeRecord) -> "StudyDocument":
        """Return a study that opens at its start."""
        return cls(record, record.tree.root)

    @classmethod
    def for_review(cls, reviewed: Record) -> "StudyDocument":
        """Return the study of a game that is to be reviewed, which opens at its end."""
        record = TreeRecord.of_record(reviewed)
        return cls(record, record.tree.root.end(), reviewed=reviewed)


class Insert(NamedTuple):
    """Puts a node, with all below it, among its parent's children."""

    parent: Node
    place: int
    node: Node


class Remove(NamedTuple):
    parent: Node
    place: int
    node: Node


class Reorder(NamedTuple):
    """Takes a child from one place among its siblings to another."""

    parent: Node
    old_place: int
    new_place: int


class Annotate(NamedTuple):
    node: Node
    annotation: Annotation


class Retitle(NamedTuple):
    title: str


Edit = Insert | Remove | Reorder | Annotate | Retitle


class Step(NamedTuple):
    """An edit that undo or redo would make, and the nodes on the board before and after it."""

    edit: Edit
    before: Node
    after: Node


def apply(edit: Edit, document: StudyDocument) -> Edit:
    """Make an edit, and return the one that undoes it."""
    inverse: Edit
    match edit:
        case Insert(parent, place, node):
            parent.children.insert(place, node)
            inverse = Remove(parent, place, node)
            document.size += size_of(node)
        case Remove(parent, place, node):
            parent.children.remove(node)
            inverse = Insert(parent, place, node)
            document.size -= size_of(node)
        case Reorder(parent, old_place, new_place):
            parent.children.insert(new_place, parent.children.pop(old_place))
            inverse = Reorder(parent, new_place, old_place)
        case Annotate(node, annotation):
            inverse, node.annotation = Annotate(node, node.annotation), annotation
        case Retitle(title):
            inverse, document.record.title = Retitle(document.record.title), title
        case _:
            assert_never(edit)
    return inverse


def size_of(node: Node) -> int:
    """Return the number of nodes from this one on."""
    nodes = [node]
    for each in nodes:
        nodes += each.children
    return len(nodes)


class StudyStore(Protocol):
    """Where one open study is kept."""

    #: False for a new study, which is stored only once it has been edited.
    is_stored: bool
    #: Whether the disk lacks more than a step.
    has_unsaved_edits: bool
    #: What the user has yet to be told, such as that the file was damaged. Who tells it clears it.
    notices: list[Reason]

    @property
    def id(self) -> str:
        """What `Studies.find` finds the study by, once it is stored."""

    def write(self, document: StudyDocument, edit: Edit | None) -> None:
        """Put the document on disk, or raise `StonehallError`.

        Since the last call, the tree and the title have changed by `edit` at most. After a
        failure, and the first time, the whole document is to be written.
        """

    def rewrite(self, document: StudyDocument) -> None:
        """Put the document on disk, whatever has changed, or raise `StonehallError`."""

    def close(self, document: StudyDocument) -> None: ...
