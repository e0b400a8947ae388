"""An open study: commands in, each on disk before it returns, and undo for every edit."""

from collections.abc import Callable, Sequence

from core.errors import N_, Reason, ReasonCode, StonehallError, reason_of
from core.game.game import Game
from core.game.tree import (
    LONGEST_COMMENT,
    LONGEST_LABEL,
    LONGEST_TITLE,
    MOST_NODES,
    Judgement,
    Node,
    Shape,
    Tree,
    new_branch,
)
from core.records.record import Record
from core.rules.actions import Action
from core.rules.grid import Point
from core.rules.names import plain_form
from core.rules.position import Position
from core.rules.symmetry import Symmetry
from core.study.document import (
    Annotate,
    BoardLook,
    Edit,
    Insert,
    Remove,
    Reorder,
    Retitle,
    Step,
    StudyDocument,
    StudyStore,
    apply,
    size_of,
)
from core.study.transpositions import Transposition, transpositions_of


class StudyRefusal(ReasonCode):
    """Why a command cannot be carried out."""

    NOTHING_TO_UNDO = N_("There is nothing to undo.")
    NOTHING_TO_REDO = N_("There is nothing to redo.")
    AT_THE_START = N_("This is the start, and not a move.")
    ON_THE_MAIN_LINE = N_("This is the main line already.")
    NO_TRANSPOSITION = N_("No other line of this study has this position.")
    NOT_IN_A_COMMENT = N_("No comment has that text.")
    TOO_LONG = N_("That has {length:,} characters, and the limit is {limit:,}.")
    TOO_MANY_NODES = N_("A study holds at most {limit:,} moves.")


class Study:
    """A tree with one of its nodes on the board. A command that is refused raises an error."""

    def __init__(self, document: StudyDocument, store: StudyStore) -> None:
        self.document, self._store = document, store
        #: The game up to the node on the board.
        known = document.reviewed.game if document.reviewed else None
        self.game: Game = self.tree.game_at(document.node, known)
        #: Why the disk lacks the latest change.
        self.unsaved: Reason | None = None
        #: Called after every command.
        self.changed: Callable[[], None] = lambda: None
        #: It grows with every change to the tree.
        self.revision = 0
        self._transpositions: list[Transposition] | None = None

    @property
    def tree(self) -> Tree:
        return self.document.record.tree

    @property
    def node(self) -> Node:
        return self.document.node

    @property
    def store(self) -> StudyStore:
        """Where it is kept. After `close`, another `Study` of the document can go on with it."""
        return self._store

    @property
    def is_stored(self) -> bool:
        return self._store.is_stored

    @property
    def has_unsaved_edits(self) -> bool:
        return self._store.has_unsaved_edits

    @property
    def can_undo(self) -> bool:
        return bool(self.document.undoable)

    @property
    def can_redo(self) -> bool:
        return bool(self.document.redoable)

    @property
    def branch(self) -> Node | None:
        """The last node on the way here that is not its parent's first child."""
        path = reversed(self.node.path())
        return next((node for node in path if _place_of(node) > 0), None)

    @property
    def transpositions(self) -> list[Transposition]:
        if self._transpositions is None:
            self._transpositions = transpositions_of(self.tree, self.node, self.game.position)
        return self._transpositions

    def take_notices(self) -> list[Reason]:
        """Return what the store has to tell the user, each thing once."""
        notices, self._store.notices = self._store.notices, []
        return notices

    def stored_id(self) -> str:
        """Put the study on disk if it is not, and return its id. Raises `StonehallError`."""
        if self.has_unsaved_edits or not self.is_stored:
            self._store.rewrite(self.document)
            self.unsaved = None
        return self._store.id

    def close(self) -> None:
        self.changed = lambda: None
        self._store.close(self.document)

    # Going about.

    def go_to(self, node: Node) -> None:
        if node is not self.node:
            self._arrive(node)

    def step(self, by: int) -> None:
        """Go forward along the main line from here, or with -1 back."""
        if by < 0:
            self.go_to(self.node.parent or self.node)
        elif self.node.children:
            self.go_to(self.node.children[0])

    def step_aside(self, by: int) -> bool:
        """Go to the next variation at the last fork, or with -1 the one before, if there is one."""
        for node in reversed(self.node.path()):
            siblings, place = _siblings_of(node), _place_of(node) + by
            if len(siblings) > 1:
                self.go_to(siblings[place % len(siblings)])
                return True
        return False

    def go_to_transposition(self) -> None:
        """Go to the next node in the tree's order that has this position, and so round them all."""
        others = [found.node for found in self.transpositions]
        if not others:
            raise StonehallError(StudyRefusal.NO_TRANSPOSITION())
        here = _places_to(self.node)
        self.go_to(next((node for node in others if _places_to(node) > here), others[0]))

    def find(self, text: str) -> list[Node]:
        """Return the nodes whose comment has a text, in any case."""
        wanted = _searchable(text)
        found = [n for n in self.tree.root.walk() if n.comment and wanted in _searchable(n.comment)]
        if not (wanted and found):
            raise StonehallError(StudyRefusal.NOT_IN_A_COMMENT())
        return found

    def turn(self, symmetry: Symmetry) -> None:
        look = self.document.look
        self._set_look(look._replace(orientation=look.orientation.then(symmetry)))

    def number_after(self, moves: int | None) -> None:
        self._set_look(self.document.look._replace(numbers_after=moves))

    # Editing.

    def play(self, *actions: Action) -> None:
        """Go along these moves. Those that the tree lacks become a variation, as one edit.

        A forced pass may be left out. Raises `IllegalAction`, and then adds nothing.
        """
        self._play(self.node, self.game.position, actions)

    def play_from_start(self, *actions: Action) -> None:
        self._play(self.tree.root, self.tree.start, actions)

    def _play(self, node: Node, position: Position, actions: Sequence[Action]) -> None:
        added: list[Node] = []
        for action in actions:
            if position.forced_action and action != position.forced_action:
                node, position = node.children[0], position.play(position.forced_action)
            position, child = position.play(action), node.child(action)
            if not child:
                child = new_branch(node, action, position)
                if added:  # The first one joins the tree only once all have proved legal.
                    node.children.append(child)
                added.append(child)
            node = child
        fork = added[0].parent if added else None
        if not fork:
            self.go_to(node)
        elif self.document.size + size_of(added[0]) > MOST_NODES:
            raise StonehallError(StudyRefusal.TOO_MANY_NODES(limit=MOST_NODES))
        else:
            self._edit(Insert(fork, len(fork.children), added[0]), node)

    def promote(self) -> None:
        """Make this variation the first at its fork."""
        branch = self.branch
        if not (branch and branch.parent):
            raise StonehallError(StudyRefusal.ON_THE_MAIN_LINE())
        self._edit(Reorder(branch.parent, _place_of(branch), 0), self.node)

    def delete(self) -> int:
        """Delete this move and all after it, and return how many moves that was."""
        node = self.node
        if self.game.forced_to_pass and node.parent:
            node = node.parent  # A forced pass goes with the move that forces it.
        if not node.parent:
            raise StonehallError(StudyRefusal.AT_THE_START())
        before = self.document.size
        self._edit(Remove(node.parent, _place_of(node), node), node.parent)
        return before - self.document.size

    def set_comment(self, comment: str) -> None:
        _check_length(comment, LONGEST_COMMENT)
        self._annotate(self.node, comment=comment.strip())

    def comment_writer(self) -> Callable[[str], None]:
        """Return a function that sets the comment as it is typed. One undo takes all that back."""
        steps = len(self.document.undoable)

        def write(comment: str) -> None:
            self.set_comment(comment[:LONGEST_COMMENT])
            del self.document.undoable[steps + 1 :]
            _check_length(comment, LONGEST_COMMENT)  # What fits is kept.

        return write

    def set_judgement(self, judgement: Judgement | None, node: Node | None = None) -> None:
        """Judge a node's move. The default node, here and in `set_mark`, is that on the board."""
        node = node or self.node
        if not node.parent:
            raise StonehallError(StudyRefusal.AT_THE_START())
        self._annotate(node, judgement=judgement)

    def set_mark(self, point: Point, mark: Shape | str | None, node: Node | None = None) -> None:
        """Give a point a shape or a label in place of what it has, or with None neither."""
        node = node or self.node
        marks, labels = dict(node.marks), dict(node.labels)
        marks.pop(point, None)
        labels.pop(point, None)
        if isinstance(mark, Shape):
            marks[point] = mark
        elif mark and mark.strip():
            _check_length(mark, LONGEST_LABEL)
            labels[point] = " ".join(mark.split())
        self._annotate(node, marks=marks, labels=labels)

    def set_title(self, title: str) -> None:
        _check_length(title, LONGEST_TITLE)
        self._edit(Retitle(" ".join(title.split())), self.node)

    def undo(self) -> None:
        if not self.document.undoable:
            raise StonehallError(StudyRefusal.NOTHING_TO_UNDO())
        self.document.redoable.append(self._make(self.document.undoable.pop()))

    def redo(self) -> None:
        if not self.document.redoable:
            raise StonehallError(StudyRefusal.NOTHING_TO_REDO())
        self.document.undoable.append(self._make(self.document.redoable.pop()))

    def review_this_line(self) -> None:
        """Have the engine's review be of the line through the board's node, to its end."""
        record, end = self.document.record, self.node.end()
        game, reviewed = self.tree.game_at(end, self.game), self.document.reviewed
        if not (reviewed and Tree.of_game(reviewed.game).root.end().actions() == end.actions()):
            is_main_line = end is self.tree.root.end()
            stated = record.main_line_result if is_main_line else None
            self.document.reviewed = Record(game, record.details, stated)
        self.document.is_annotated = False
        self._arrive(self.node)

    def take_annotations(self, annotate: Callable[[Tree], None]) -> None:
        """Let a review add to the tree. That is no edit of the user's, and undo passes it over."""
        were_absent = [step.edit for step in self.document.undoable if not _repeated_by(step.edit)]
        annotate(self.tree)
        for edit in were_absent:
            repeated = _repeated_by(edit)
            if repeated:  # The user has deleted that move, and undo may yet bring it back.
                _siblings_of(repeated).remove(repeated)
        self.document.is_annotated, self.document.size = True, size_of(self.tree.root)
        if any(_repeated_by(step.edit) for step in self.document.redoable):
            self.document.redoable.clear()  # A move that was undone is in the tree again.
        self._transpositions, self.revision = None, self.revision + 1
        if self.is_stored:
            self._try_writing(lambda: self._store.rewrite(self.document))
        self.changed()

    def save(self) -> None:
        """Store the study even if it has not been edited, or try again after a failure."""
        self._try_writing(lambda: self._store.write(self.document, None))
        self.changed()

    def _annotate(self, node: Node, **parts: object) -> None:
        annotation = node.annotation._replace(**parts)  # type: ignore[arg-type]
        if annotation != node.annotation:
            self._edit(Annotate(node, annotation), self.node)

    def _set_look(self, look: BoardLook) -> None:
        self.document.look = look
        self._arrive(self.node)

    def _edit(self, edit: Edit, after: Node) -> None:
        self.document.redoable.clear()
        self.document.undoable.append(self._make(Step(edit, self.node, after)))

    def _make(self, step: Step) -> Step:
        """Make a step, and return the one that takes it back."""
        inverse = apply(step.edit, self.document)
        self.revision += 1
        self._arrive(step.after, step.edit)
        return Step(inverse, step.after, step.before)

    def _arrive(self, node: Node, edit: Edit | None = None) -> None:
        self.document.node, self._transpositions = node, None
        self.game = self.tree.game_at(node, self.game)
        if edit or self.is_stored or self.unsaved:
            self._try_writing(lambda: self._store.write(self.document, edit))
        self.changed()

    def _try_writing(self, write: Callable[[], None]) -> None:
        try:
            write()
        except StonehallError as error:
            self.unsaved = reason_of(error)
        else:
            self.unsaved = None


def _siblings_of(node: Node) -> list[Node]:
    return node.parent.children if node.parent else [node]


def _place_of(node: Node) -> int:
    return _siblings_of(node).index(node)


def _places_to(node: Node) -> list[int]:
    """Return the place of each node on the way here. Such lists sort as the tree is walked."""
    return [_place_of(step) for step in node.path()]


def _repeated_by(edit: Edit) -> Node | None:
    """Return the node whose move an edit would put into the tree a second time, if any."""
    if isinstance(edit, Insert) and edit.node.action:
        return edit.parent.child(edit.node.action)
    return None


def _searchable(text: str) -> str:
    return " ".join(plain_form(text).casefold().split())


def _check_length(text: str, limit: int) -> None:
    if len(text) > limit:
        raise StonehallError(StudyRefusal.TOO_LONG(length=len(text), limit=limit))
