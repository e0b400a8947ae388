"""A lesson's task is a commented tree. This checks its shape, and rules on moves by it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from core.game.game import Game
from core.game.tree import Judgement, Node, Tree
from core.learn.exercise import Commentary, Judge, Ruling
from core.learn.lesson_reasons import BadLesson, LessonError
from core.rules.actions import Action
from core.rules.notation import write_action
from core.rules.position import Colour, Position

MOST_MOVES = 2_000

RIGHT = (Judgement.GOOD, Judgement.BRILLIANT)
WRONG = (Judgement.DUBIOUS, Judgement.MISTAKE, Judgement.BLUNDER)


class Question(NamedTuple):
    """A position in which the pupil is asked for a move. The node's children are the answers."""

    node: Node
    position: Position


class TreeJudge(Judge):
    """Rules by a teacher's tree, so it needs no engine. Raises `LessonError` for a faulty tree.

    `otherwise` has, for a node at which a move is asked, the answer to a move that is not listed.
    The root's serves wherever there is no other.
    """

    def __init__(self, tree: Tree, otherwise: Mapping[Node, str] | None = None) -> None:
        self.tree, self.otherwise = tree, otherwise or {}
        if tree.start.outcome or tree.start.forced_action:
            raise LessonError(BadLesson.NOTHING_TO_CHOOSE())
        #: The main line's come first.
        self.questions = list(self._checked_questions())
        asked = {question.node for question in self.questions}
        for node in self.otherwise:
            if node not in asked:
                raise LessonError(BadLesson.NOTHING_ASKED_AFTER(line=line_to(tree, node)))

    def known_ruling(self, game: Game, action: Action) -> Ruling:
        asked = self._node_of(game)
        answer = asked.child(action)
        if answer is None:
            text = self.otherwise.get(asked) or self.otherwise.get(self.tree.root, "")
            return Ruling(is_right=False, remark=Commentary(text))
        nodes = _up_to_next_question(answer)
        position, replies = game.position.play(action), []
        for node in nodes[1:]:
            assert node.action
            if not position.forced_action:
                replies.append(node.action)
            position = position.play(node.action)
        is_right = answer.judgement in RIGHT
        is_last = is_right and not nodes[-1].children
        return Ruling(is_right, tuple(replies), is_last, _remark_on(nodes))

    def right_move(self, game: Game) -> Action:
        answers = self._node_of(game).children
        return next(node.action for node in answers if node.action and node.judgement in RIGHT)

    def _node_of(self, game: Game) -> Node:
        node = self.tree.root
        for entry in game.history:
            node = next(child for child in node.children if child.action == entry.action)
        return node

    def _checked_questions(self) -> Iterator[Question]:
        tree = self.tree
        waiting = [Question(tree.root, tree.start)]
        while waiting:
            question = waiting.pop()
            _check_answers(tree, question.node)
            yield question
            following = (self._after(question, answer) for answer in question.node.children)
            waiting += reversed([each for each in following if each])

    def _after(self, question: Question, answer: Node) -> Question | None:
        """Return the question that an answer leads to, if any, and check the moves between."""
        *earlier, last = _up_to_next_question(answer)
        for node in earlier:
            if len(node.children) > 1:
                raise LessonError(BadLesson.SEVERAL_REPLIES(line=line_to(self.tree, node)))
        if not last.children:
            return None
        position = self.tree.position_at(last)
        is_pupils_turn = _mover(position) == _mover(question.position)
        if answer.judgement in WRONG or position.forced_action or not is_pupils_turn:
            judged = next(child for child in last.children if child.judgement)
            raise LessonError(BadLesson.NOT_ASKED(line=line_to(self.tree, judged)))
        return Question(last, position)


def line_to(tree: Tree, node: Node) -> str:
    """Return the moves that lead to a node, as a transcript."""
    return " ".join(write_action(tree.rules.grid, action) for action in node.actions())


def _mover(position: Position) -> Colour:
    """Return the colour that the player to move had before any swap."""
    return position.to_move.opponent if position.swapped else position.to_move


def _check_answers(tree: Tree, node: Node) -> None:
    for answer in node.children:
        if answer.judgement not in (*RIGHT, *WRONG):
            raise LessonError(BadLesson.UNJUDGED(line=line_to(tree, answer)))
    if any(answer.judgement in RIGHT for answer in node.children):
        return
    if node.parent:
        raise LessonError(BadLesson.NO_RIGHT_MOVE_AFTER(line=line_to(tree, node)))
    raise LessonError(BadLesson.NO_RIGHT_MOVE())


def _up_to_next_question(answer: Node) -> list[Node]:
    """Return an answer and the moves after it, as far as the next that has a judgement."""
    nodes = [answer]
    while nodes[-1].children and not any(child.judgement for child in nodes[-1].children):
        nodes.append(nodes[-1].children[0])
    return nodes


def _remark_on(nodes: list[Node]) -> Commentary:
    """Return the comments of moves that are shown together, and their marks."""
    return Commentary(
        "\n".join(node.comment for node in nodes if node.comment),
        {point: shape for node in nodes for point, shape in node.marks.items()},
        {point: label for node in nodes for point, label in node.labels.items()},
    )
