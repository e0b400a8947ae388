"""A tree, with what a file says about it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from core.game.game import Ending, Game
from core.game.tree import Tree
from core.records.record import Details, Record, Result
from core.rules.actions import Action


@dataclass
class TreeRecord:
    """A game with its variations and comments, its title, and the details of its main line."""

    tree: Tree
    title: str = ""
    details: Details = field(default_factory=Details)
    #: The result, where the main line does not end on the board or its file says otherwise.
    stated: Result | None = None
    #: The moves that had that result. It holds while the main line begins with them.
    stated_for: Sequence[Action] = field(default=(), compare=False)

    @classmethod
    def of_record(cls, record: Record) -> "TreeRecord":
        tree = Tree.of_game(record.game)
        return cls(tree, "", record.details, record.result, tree.root.end().actions())

    @property
    def main_line_result(self) -> Result | None:
        """The stated result, unless another line has since become the main one."""
        moves = self.tree.root.end().actions()[: len(self.stated_for)]
        return self.stated if moves == list(self.stated_for) else None

    @property
    def main_line(self) -> Game:
        return self.tree.game_at(self.tree.root.end())

    @property
    def is_annotated(self) -> bool:
        """Whether it has variations, comments or marks, which a `Record` would lose."""
        return any(
            len(node.children) > 1 or node.comment or node.judgement or node.marks or node.labels
            for node in self.tree.root.walk()
        )

    def as_game(self, played: Record | None = None) -> Record:
        """Return the main line, with the clock and the times of `played` if it has those moves."""
        game = self.main_line
        if played and played.game.setup.start == self.tree.start:
            actions = [entry.action for entry in played.game.history]
            moves = [action for action in actions if not isinstance(action, Ending)]
            if moves == [entry.action for entry in game.history]:
                game = played.game
        return Record(game, self.details, self.main_line_result)

    def texts(self) -> Iterator[str]:
        """Yield the title, and every comment and label."""
        yield self.title
        for node in self.tree.root.walk():
            if node.comment or node.labels:
                yield node.comment
                yield from node.labels.values()
