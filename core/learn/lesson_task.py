"""Reads one `[[task]]` of a lesson's TOML into an exercise."""

import re

from core.coach.theme import Theme
from core.errors import quoted
from core.game.tree import Judgement, Node, Tree, new_branch
from core.learn.exercise import Commentary, Exercise
from core.learn.lesson_reasons import BadLesson, LessonError, LessonWord
from core.learn.lesson_tree import MOST_MOVES, RIGHT, WRONG, TreeJudge, line_to
from core.learn.lesson_values import (
    Table,
    at_key,
    read_any_table,
    read_labels,
    read_marks,
    read_string,
    read_table,
    read_text,
)
from core.records.pasted_position import read_pasted
from core.rules.games import rules_for
from core.rules.names import choose_name, plain_form
from core.rules.notation import read_moves, read_typed_action
from core.rules.position import Colour, Position
from core.rules.rules import Rules
from core.storage.settings.languages import LANGUAGES

_START_KEYS = ("game", "options", "board", "to_move", "moves")
_TASK_KEYS = ("id", *_START_KEYS, "say", "marks", "labels", "hint", "otherwise", "lines")
_LINE_KEYS = (*LANGUAGES, "marks", "labels", "otherwise")
_MOVE = re.compile(r"(?P<move>[^!?]+)(?P<sign>!!?|\?[?!]?)?")
_LONGEST_BOARD = 4_000  # Characters. The largest board takes 1,500 with its labels.
_LONGEST_ID = 40


def read_task(
    value: object, number: int, lesson_id: str, theme: Theme | None, game: str, language: str
) -> Exercise:
    """Return a task in one language, under the rules of `game` unless it names its own."""
    task = read_table(value, _TASK_KEYS, required=("say", "lines"))
    rules = _read_rules(task, game)
    tree = Tree(rules, _read_start(task, rules))
    reader = _LineReader(tree, language)
    with at_key("say"):
        tree.root.comment = read_text(task["say"], language)
    reader.annotate(tree.root, task)
    with at_key("lines"):
        lines = read_any_table(task["lines"])
    for key, comment in lines.items():
        with at_key(key):
            reader.add(key, comment)
    with at_key("hint"):
        hint = read_text(task["hint"], language) if "hint" in task else ""
    with at_key("id"):
        task_id = read_string(task.get("id", str(number)), _LONGEST_ID)
    return Exercise(
        f"{lesson_id}/{task_id}",
        rules,
        tree.start,
        TreeJudge(tree, reader.otherwise),
        theme=theme,
        remark=Commentary(tree.root.comment, tree.root.marks, tree.root.labels),
        hint=hint,
    )


def _read_rules(task: Table, game: str) -> Rules:
    with at_key("game"):
        rules = rules_for(read_string(task.get("game", game)))
    with at_key("options"):
        options = read_any_table(task.get("options", {}))
        return rules_for(rules.name, {name: str(value) for name, value in options.items()})


def _read_start(task: Table, rules: Rules) -> Position:
    """Return the position after the task's `moves`, which start from its `board`."""
    if "to_move" in task and "board" not in task:
        raise LessonError(BadLesson.SIDE_WITHOUT_BOARD())
    position = _read_board(task, rules) if "board" in task else rules.start
    if "moves" in task:
        with at_key("moves"):
            for _action, after in read_moves(rules, read_string(task["moves"]), position):
                position = after
    return position


def _read_board(task: Table, rules: Rules) -> Position:
    if "to_move" not in task:
        raise LessonError(BadLesson.MISSING(key="to_move"))
    with at_key("to_move"):
        side = _read_side(read_string(task["to_move"]))
    with at_key("board"):
        board = read_string(task["board"], _LONGEST_BOARD)
        arrangement = read_pasted(rules, f"{board}\n{side} to move").arrangement
        if arrangement.to_move is not side:
            raise LessonError(BadLesson.OTHER_SIDE(side=arrangement.to_move))
        return arrangement.game.setup.start


def _read_side(text: str) -> Colour:
    sides = {"black": Colour.BLACK, "white": Colour.WHITE, "x": Colour.BLACK, "o": Colour.WHITE}
    return sides[choose_name(text, sides, LessonWord.SIDE())]


class _LineReader:
    """Adds the lines of a task to its tree."""

    def __init__(self, tree: Tree, language: str) -> None:
        self._tree, self._language = tree, language
        self._moves_read = 0
        self._commented: set[Node] = set()
        self.otherwise: dict[Node, str] = {}

    def add(self, key: str, comment: object) -> None:
        """Add a line, or several with `|` between them. The comment goes on each last move."""
        for line in plain_form(key).split("|"):
            node = self._add_moves(line.split())
            if node in self._commented:
                raise LessonError(BadLesson.TWICE(text=quoted(line.strip())))
            self._commented.add(node)
            if isinstance(comment, dict):
                table = read_table(comment, _LINE_KEYS)
                texts = {code: table[code] for code in LANGUAGES if code in table}
                node.comment = read_text(texts, self._language) if texts else ""
                self.annotate(node, table)
            elif comment != "":
                node.comment = read_text(comment, self._language)

    def annotate(self, node: Node, table: Table) -> None:
        """Give a node the marks, the labels and the `otherwise` of a task or a line."""
        grid = self._tree.rules.grid
        with at_key("marks"):
            node.marks = read_marks(table.get("marks", {}), grid)
        with at_key("labels"):
            node.labels = read_labels(table.get("labels", {}), grid)
        if "otherwise" in table:
            while self._tree.position_at(node).forced_action:
                node = node.children[0]
            with at_key("otherwise"):
                self.otherwise[node] = read_text(table["otherwise"], self._language)

    def _add_moves(self, words: list[str]) -> Node:
        self._moves_read += len(words)
        if self._moves_read > MOST_MOVES:
            raise LessonError(BadLesson.TOO_MANY_MOVES(most=MOST_MOVES))
        if not words:
            raise LessonError(BadLesson.NOT_A_LINE())
        node, position = self._tree.root, self._tree.start
        for word in words:
            written = _MOVE.fullmatch(word)
            if not written:
                raise LessonError(BadLesson.NOT_A_LINE())
            action = read_typed_action(self._tree.rules.grid, position, written["move"])
            while position.forced_action and position.forced_action != action:
                node, position = node.children[0], position.play(position.forced_action)
            position = position.play(action)
            child = node.child(action)
            if child is None:
                child = new_branch(node, action, position)
                node.children.append(child)
            node = child
            if written["sign"]:
                self._judge(node, Judgement(written["sign"]))
        return node

    def _judge(self, node: Node, judgement: Judgement) -> None:
        if node.judgement in (WRONG if judgement in RIGHT else RIGHT):
            raise LessonError(BadLesson.JUDGED_TWICE(line=line_to(self._tree, node)))
        node.judgement = judgement
