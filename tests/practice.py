"""Studies to practise, and playing their lines."""

from core.game.tree import Judgement, Tree
from core.learn.attempt import AttemptStage
from core.records.tree_record import TreeRecord
from core.rules.notation import read_action, write_action
from core.storage.studies.studies import Studies
from core.study.document import StudyDocument, size_of
from core.study.study import Study
from tests.games import REVERSI


def tree_of(*lines, rules=REVERSI, start=None, comments=None):
    """Return a tree of lines such as `f5 d6 c4?`. `comments` go by the moves that lead to them."""
    tree = Tree(rules, start)
    for line in lines:
        node_at(tree, line)
    for line, comment in (comments or {}).items():
        node_at(tree, line).comment = comment
    return tree


def node_at(tree, line):
    node = tree.root
    for word in line.split():
        name = word.rstrip("!?")
        node = tree.play(node, read_action(tree.rules.grid, name))
        if name != word:
            node.judgement = Judgement(word.removeprefix(name))
    return node


def stored(folders, *lines, title="Mine", **options):
    """Store a study of these lines, and return its summary."""
    studies = Studies(folders)
    study = Study(
        StudyDocument.of_tree(TreeRecord(tree_of(*lines, **options), title)), studies.new()
    )
    id = study.stored_id()
    study.close()
    return studies.find(id)


def rewrite(folders, summary, *lines):
    """Give a stored study these lines in place of its own."""
    document, store = Studies(folders).open(summary)
    tree = document.record.tree = tree_of(*lines, rules=summary.rules)
    document.node, document.size = tree.root, size_of(tree.root)
    store.rewrite(document)
    store.close(document)


def plays(trainer, moves):
    for word in moves.split():
        trainer.play(read_action(trainer.attempt.game.rules.grid, word))
    return trainer.attempt


def transcript(game):
    return " ".join(write_action(game.rules.grid, entry.action) for entry in game.history)


def finishes(trainer):
    """Play the present line without a slip, go on, and return its moves."""
    while trainer.attempt.stage is not AttemptStage.FINISHED:
        trainer.play(trainer.attempt.right_move)
    moves = transcript(trainer.attempt.game)
    trainer.go_on()
    return moves


def finishes_all(trainer):
    lines = []
    while not trainer.is_over:
        lines.append(finishes(trainer))
    return lines
