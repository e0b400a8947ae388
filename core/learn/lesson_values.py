"""The values in a lesson's TOML: tables with known keys, texts in several languages, and marks."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from core.errors import StonehallError, quoted, reason_of
from core.files.text import printable, with_plain_spaces
from core.game.tree import LONGEST_LABEL, Shape
from core.learn.lesson_reasons import BadLesson, LessonError, LessonPlace, LessonWord
from core.rules.grid import Grid, Point
from core.rules.names import choose_name, plain_form
from core.storage.settings.languages import ENGLISH, LANGUAGES

#: In characters.
LONGEST_TEXT = 2_000

Table = Mapping[str, object]


@contextmanager
def at_key(key: str) -> Iterator[None]:
    """Name this key in any error that is raised inside."""
    try:
        yield
    except StonehallError as error:
        raise LessonError(LessonPlace.KEY(key=quoted(key), reason=reason_of(error))) from None


@contextmanager
def in_task(number: int) -> Iterator[None]:
    """Name this task in any error that is raised inside."""
    try:
        yield
    except StonehallError as error:
        raise LessonError(LessonPlace.TASK(number=number, reason=reason_of(error))) from None


def read_any_table(value: object) -> Table:
    if not isinstance(value, dict):
        raise LessonError(BadLesson.NOT_A_TABLE())
    return value


def read_table(value: object, keys: Iterable[str], required: Iterable[str] = ()) -> Table:
    """Return a table with each key in its one spelling. Any other key is an error."""
    table, keys = {}, list(keys)
    for written, content in read_any_table(value).items():
        key = written if written in keys else choose_name(written, keys, LessonWord.KEY())
        if key in table:
            raise LessonError(BadLesson.TWICE(text=key))
        table[key] = content
    for key in required:
        if key not in table:
            raise LessonError(BadLesson.MISSING(key=key))
    return table


def read_string(value: object, longest: int = LONGEST_TEXT) -> str:
    if not isinstance(value, str):
        raise LessonError(BadLesson.NOT_A_TEXT())
    if len(value) > longest:
        raise LessonError(BadLesson.LONG_TEXT(most=longest))
    if not value.strip():
        raise LessonError(BadLesson.EMPTY_TEXT())
    return value.strip()


def read_text(value: object, language: str, longest: int = LONGEST_TEXT) -> str:
    """Return a text in this language, or else in English, or else in the one that it has."""
    if not isinstance(value, dict):
        return printable(with_plain_spaces(read_string(value, longest)))
    texts = {}
    for code, text in read_table(value, LANGUAGES).items():
        with at_key(code):
            texts[code] = printable(with_plain_spaces(read_string(text, longest)))
    if not texts:
        raise LessonError(BadLesson.EMPTY_TEXT())
    return texts.get(language) or texts.get(ENGLISH) or next(iter(texts.values()))


def read_marks(value: object, grid: Grid) -> dict[Point, Shape]:
    """Return the marks of a table such as `{circle = "a1 h8"}`."""
    marks = {}
    for shape, names in read_table(value, [shape.value for shape in Shape]).items():
        for name in re.split(r"[\s,]+", plain_form(read_string(names))):
            point = _read_point(name, grid)
            if point in marks:
                raise LessonError(BadLesson.TWICE(text=grid.name(point)))
            marks[point] = Shape(shape)
    return marks


def read_labels(value: object, grid: Grid) -> dict[Point, str]:
    """Return the labels of a table such as `{b2 = "X"}`."""
    labels = {}
    for name, label in read_any_table(value).items():
        point = _read_point(name, grid)
        if point in labels:
            raise LessonError(BadLesson.TWICE(text=grid.name(point)))
        with at_key(name):
            labels[point] = printable(" ".join(read_string(label, LONGEST_LABEL).split()))
    return labels


def _read_point(name: str, grid: Grid) -> Point:
    point = grid.find(plain_form(name).lower())
    if point is None:
        raise LessonError(BadLesson.NOT_A_POINT(text=quoted(name)))
    return point
