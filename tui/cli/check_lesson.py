"""`stonehall learn --check`: reading a teacher's lesson, and having the engine confirm it."""

from pathlib import Path

from core.learn.lesson_check import doubts_about
from core.learn.lesson_reasons import Doubt
from core.learn.lessons import read_own_lessons
from tui.cli.output import say
from tui.i18n import _, current_language
from tui.wording.errors import word_reason
from tui.wording.games import word_title
from tui.wording.text import with_label


def check_lesson(path: Path) -> bool:
    """Print the engine's word on each task, and return whether it disagrees with none.

    Raises `StonehallError` if the file cannot be read.
    """
    lessons = read_own_lessons(path, current_language())
    # A task with rules of its own is the same in the lesson of each game.
    tasks = {
        (task.rules.name, number): task
        for lesson in lessons
        for number, task in enumerate(lesson.exercises, 1)
    }
    agrees = True
    for (_game, number), task in tasks.items():
        label = _("{game}, task {number}").format(game=word_title(task.rules), number=number)
        doubts = list(doubts_about(task))
        for text in [*map(word_reason, doubts)] or [_("the engine agrees.")]:
            say(with_label(label, text))
        agrees = agrees and all(doubt.code is Doubt.IN_OPENING for doubt in doubts)
    return agrees
