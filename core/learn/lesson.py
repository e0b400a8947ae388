"""A lesson, and the reading of its TOML file. docs/writing-lessons.md has the format."""

import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from pathlib import Path

from core.coach.theme import Theme
from core.errors import StonehallError, quoted, reason_of, recognised
from core.files.reasons import os_reason
from core.files.text import decode, read_bytes
from core.game.tree import LONGEST_TITLE
from core.learn.exercise import Exercise
from core.learn.lesson_reasons import BadLesson, LessonError, LessonPlace, LessonWord
from core.learn.lesson_values import Table, at_key, in_task, read_string, read_table, read_text
from core.rules.games import game_named
from core.rules.names import choose_name
from core.storage.settings.reasons import TomlMessage

MOST_TASKS = 50
LARGEST_LESSON = 2**20  # Bytes.

_KEYS = ("title", "theme", "games", "task")


@dataclass(frozen=True)
class Lesson:
    """A lesson for one game, in one language."""

    #: The same in every release and language, since stored progress goes by it.
    id: str
    title: str
    #: None only where a teacher names none.
    theme: Theme | None
    #: The name of the game that it was read for. A task may have rules of its own.
    game: str
    read_exercises: Callable[[], tuple[Exercise, ...]] = field(compare=False, repr=False)
    #: Given where the tasks' ids can be had without reading their boards and lines.
    read_task_ids: Callable[[], list[str]] | None = field(default=None, compare=False, repr=False)

    @property
    def task_ids(self) -> list[str]:
        """The ids of its exercises. Raises `LessonError`."""
        if self.read_task_ids:
            return self.read_task_ids()
        return [exercise.id for exercise in self.exercises]

    @cached_property
    def exercises(self) -> tuple[Exercise, ...]:
        """Its tasks, which are read at the first use. Raises `LessonError`."""
        return self.read_exercises()


def read_lessons(
    path: Path, lesson_id: str, language: str, *, lazily: bool = False
) -> list[Lesson]:
    """Return the lesson of a TOML file, once for each game that it is for. Raises `LessonError`.

    With `lazily`, the TOML of its tasks is not parsed until they are asked for.
    """
    with in_file(path):
        source = decode(read_lesson_bytes(path))
        heading = source.partition("\n[[task]]")[0] if lazily else source
        table = read_table(_parse(heading), _KEYS, required=("title", "games"))
        with at_key("title"):
            title = " ".join(read_text(table["title"], language, LONGEST_TITLE).split())
        with at_key("theme"):
            theme = _read_theme(table["theme"]) if "theme" in table else None
        with at_key("games"):
            games = _read_games(table["games"])
    read = partial(_read_exercises, path, source, lesson_id, theme, language)
    read_ids = partial(_read_task_ids, source, lesson_id) if lazily else None
    return [Lesson(lesson_id, title, theme, game, partial(read, game), read_ids) for game in games]


@contextmanager
def in_file(path: Path) -> Iterator[None]:
    """Name this file in any error that is raised inside."""
    try:
        yield
    except StonehallError as error:
        raise LessonError(LessonPlace.FILE(path=path, reason=reason_of(error))) from None


def read_lesson_bytes(path: Path) -> bytes:
    try:
        return read_bytes(path, LARGEST_LESSON)
    except OSError as error:
        raise LessonError(BadLesson.UNREADABLE(cause=os_reason(error))) from None


@cache
def _read_task_ids(source: str, lesson_id: str) -> list[str]:
    """Return the ids of a shipped lesson's tasks. The tests have checked its file."""
    tasks = tomllib.loads(source)["task"]
    return [f"{lesson_id}/{task.get('id', number)}" for number, task in enumerate(tasks, 1)]


def _read_exercises(
    path: Path, source: str, lesson_id: str, theme: Theme | None, language: str, game: str
) -> tuple[Exercise, ...]:
    from core.learn.lesson_task import read_task  # A list of titles needs no reader of diagrams.

    exercises: dict[str, Exercise] = {}
    with in_file(path):
        tasks = read_table(_parse(source), _KEYS).get("task", [])
        if not isinstance(tasks, list):
            raise LessonError(BadLesson.NOT_TASKS())
        if not 1 <= len(tasks) <= MOST_TASKS:
            raise LessonError(BadLesson.TASK_COUNT(most=MOST_TASKS))
        for number, task in enumerate(tasks, 1):
            with in_task(number):
                exercise = read_task(task, number, lesson_id, theme, game, language)
                if exercise.id in exercises:
                    raise LessonError(BadLesson.TWICE(text=quoted(exercise.id, LONGEST_TITLE)))
            exercises[exercise.id] = exercise
    return tuple(exercises.values())


def _parse(source: str) -> Table:
    undecoded = re.search("[\udc80-\udcff]", source)
    if undecoded:
        raise LessonError(BadLesson.NOT_UTF_8(line=source.count("\n", 0, undecoded.start()) + 1))
    try:
        return tomllib.loads(source)
    except (ValueError, RecursionError) as error:
        message, _, place = str(error).partition(" (at ")
        number = re.match(r"line (\d+)", place)
        line = number[1] if number else len(source.splitlines())
        is_value = message == "Invalid value"
        detail = BadLesson.INVALID_VALUE() if is_value else recognised(message, TomlMessage)
        raise LessonError(BadLesson.SYNTAX(line=line, detail=detail)) from None


def _read_theme(value: object) -> Theme:
    names = [theme.value for theme in Theme]
    return Theme(choose_name(read_string(value), names, LessonWord.THEME()))


def _read_games(value: object) -> list[str]:
    if not isinstance(value, list) or not value:
        raise LessonError(BadLesson.NOT_GAMES())
    return list(dict.fromkeys(game_named(read_string(name)).name for name in value))
