"""Reads an SGF or PGN file as a lesson. Each of its games is a task."""

from itertools import islice
from pathlib import Path

from core.files.text import printable
from core.game.tree import Tree
from core.learn.exercise import Commentary, Exercise
from core.learn.lesson import MOST_TASKS, Lesson, in_file, read_lesson_bytes
from core.learn.lesson_reasons import BadLesson, LessonError
from core.learn.lesson_tree import MOST_MOVES, TreeJudge, line_to
from core.learn.lesson_values import in_task
from core.records.api import read_games


def read_record_lessons(path: Path, lesson_id: str) -> list[Lesson]:
    """Return the file as a lesson, once for each game that it has. Raises `LessonError`."""
    exercises = []
    with in_file(path):
        results = list(islice(read_games(read_lesson_bytes(path)), MOST_TASKS + 1))
        if len(results) > MOST_TASKS:
            raise LessonError(BadLesson.TASK_COUNT(most=MOST_TASKS))
        for result in results:
            with in_task(result.number):
                if result.error:
                    raise result.error
                assert result.record
                exercises.append(_as_exercise(result.record.tree, f"{lesson_id}/{result.number}"))
    games = dict.fromkeys(exercise.rules.name for exercise in exercises)
    title = printable(path.stem)
    return [Lesson(lesson_id, title, None, game, lambda: tuple(exercises)) for game in games]


def _as_exercise(whole: Tree, exercise_id: str) -> Exercise:
    """Return the task that begins at the first move with a judgement."""
    if len(list(islice(whole.root.walk(), MOST_MOVES + 2))) > MOST_MOVES + 1:
        raise LessonError(BadLesson.TOO_MANY_MOVES(most=MOST_MOVES))
    node = whole.root
    comments = [node.comment]
    while not any(child.judgement for child in node.children):
        if not node.children:
            raise LessonError(BadLesson.NO_RIGHT_MOVE())
        if len(node.children) > 1:
            raise LessonError(BadLesson.UNJUDGED(line=line_to(whole, node.children[0])))
        node = node.children[0]
        comments.append(node.comment)
    tree = Tree(whole.rules, whole.position_at(node))
    node.action = node.parent = node.judgement = None
    node.comment = "\n".join(filter(None, comments))
    tree.root = node
    for each in node.walk():
        each.comment = printable(each.comment)
    remark = Commentary(node.comment, node.marks, node.labels)
    return Exercise(exercise_id, tree.rules, tree.start, TreeJudge(tree), remark=remark)
