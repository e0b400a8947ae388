"""The lessons on offer: those that are shipped, and then a teacher's own."""

import re
from pathlib import Path
from typing import NamedTuple

from core.errors import Reason, reason_of
from core.files.reasons import os_reason
from core.learn.lesson import Lesson, read_lessons
from core.learn.lesson_reasons import BadLesson, LessonError, LessonPlace

SHIPPED_FOLDER = Path(__file__).with_name("lesson_files")
#: In the user's data folder.
OWN_FOLDER_NAME = "lessons"
MOST_OWN_LESSONS = 200


class LessonList(NamedTuple):
    lessons: list[Lesson]
    #: Why each of a teacher's files that is left out cannot be read.
    problems: list[Reason]


def lessons_of(game: str, language: str, own_folder: Path | None = None) -> LessonList:
    """Return a game's lessons in order. A teacher's are read in full, so as to report faults."""
    lessons = [lesson for lesson in shipped_lessons(language) if lesson.game == game]
    paths, problems = _files_in(own_folder) if own_folder else ([], [])
    for path in paths:
        try:
            found = [lesson for lesson in read_own_lessons(path, language) if lesson.game == game]
            lessons += [lesson for lesson in found if lesson.exercises]
        except LessonError as error:
            problems.append(reason_of(error))
    return LessonList(lessons, problems)


def shipped_lessons(language: str) -> list[Lesson]:
    """Return the lessons of all games. `reversi/02-corners.toml` has the id `reversi/corners`."""
    lessons = []
    for path in sorted(SHIPPED_FOLDER.glob("*/*.toml")):
        lesson_id = f"{path.parent.name}/{path.stem.partition('-')[2]}"
        lessons += read_lessons(path, lesson_id, language, lazily=True)
    return lessons


def read_own_lessons(path: Path, language: str) -> list[Lesson]:
    """Return a teacher's lesson, once for each game that it is for. Raises `LessonError`."""
    # Progress is stored by the id, so it must be text even where the file's name is not.
    lesson_id = "own/" + path.name.encode(errors="backslashreplace").decode()
    suffix = path.suffix.lower()
    if suffix == ".toml":
        return read_lessons(path, lesson_id, language)
    if suffix not in (".sgf", ".pgn"):
        raise LessonError(LessonPlace.FILE(path=path, reason=BadLesson.OTHER_KIND()))
    from core.learn.lesson_record import read_record_lessons  # It is slow to import, and rare.

    return read_record_lessons(path, lesson_id)


def _files_in(folder: Path) -> tuple[list[Path], list[Reason]]:
    """Return a folder's files by name, with 2 before 10. Hidden ones and backups are left out."""
    try:
        paths = [path for path in folder.iterdir() if not re.search(r"^[.#]|~$", path.name)]
    except FileNotFoundError:
        return [], []
    except OSError as error:
        reason = BadLesson.UNREADABLE(cause=os_reason(error))
        return [], [LessonPlace.FILE(path=folder, reason=reason)]
    paths.sort(key=lambda path: re.sub("[0-9]+", lambda n: n[0].zfill(9), path.name.casefold()))
    if len(paths) <= MOST_OWN_LESSONS:
        return paths, []
    reason = BadLesson.TOO_MANY_FILES(most=MOST_OWN_LESSONS)
    return paths[:MOST_OWN_LESSONS], [LessonPlace.FILE(path=paths[MOST_OWN_LESSONS], reason=reason)]
