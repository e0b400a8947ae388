"""The rows of the progress file. Each `read` raises `ValueError` or `TypeError` for a bad one."""

from datetime import date
from typing import NamedTuple, TypeVar

from core.rules.position import Colour

#: The words of `core.learn.attempt.Result`.
_RESULTS = ("solved", "helped", "failed")
_LARGEST = 1e12


class TriedPuzzle(NamedTuple):
    """A puzzle's first try."""

    id: str
    theme: str
    difficulty: int
    result: str
    day: date
    #: The player's rating afterwards, or None if the try was not rated.
    rating: float | None
    #: The number of the puzzle's latest result, among all results.
    last_number: int = 0

    @classmethod
    def read(
        cls,
        puzzle: str,
        theme: str,
        difficulty: int,
        result: str,
        day: str,
        rating: float | None,
        last_number: int,
    ) -> "TriedPuzzle":
        return cls(
            read_text(puzzle),
            read_text(theme),
            read_number(difficulty, most=10_000),
            read_result(result),
            date.fromisoformat(day),
            None if rating is None else read_number(rating, most=100_000),
            read_number(last_number),
        )


class Streak(NamedTuple):
    #: How many streaks have ended before this one.
    number: int = 0
    length: int = 0
    best: int = 0

    @classmethod
    def read(cls, *numbers: int) -> "Streak":
        return cls(*(int(read_number(number)) for number in numbers))

    def longer(self) -> "Streak":
        return Streak(self.number, self.length + 1, max(self.best, self.length + 1))

    def ended(self) -> "Streak":
        return Streak(self.number + 1, 0, self.best)


class Memory(NamedTuple):
    """What FSRS knows of how well an exercise is remembered."""

    stability: float
    difficulty: float
    last_day: date


class Card(NamedTuple):
    """An exercise that is to be repeated."""

    due: date
    #: None until it has been tried.
    memory: Memory | None = None

    @classmethod
    def read(cls, due: str, stability: float, difficulty: float, last_day: str | None) -> "Card":
        if last_day is None:
            return cls(date.fromisoformat(due))
        memory = Memory(
            read_number(stability, least=0.001),
            read_number(difficulty, least=1, most=10),
            date.fromisoformat(last_day),
        )
        return cls(date.fromisoformat(due), memory)


class LineName(NamedTuple):
    """What tells a line of opening practice from all others."""

    #: The id of its study or its named opening.
    subject: str
    colour: Colour
    moves: str


class AnsweredLine(NamedTuple):
    #: The name of its card, if it has one.
    stored: LineName
    #: Its moves as they were asked, which an edit may have changed.
    moves: str
    revision: str


class StoredLine(NamedTuple):
    subject: str
    colour: Colour
    moves: str
    card: Card
    #: That of its study when it was last asked, or empty.
    revision: str

    @classmethod
    def read(
        cls,
        subject: str,
        colour: str,
        moves: str,
        due: str,
        stability: float,
        difficulty: float,
        last_day: str,
        revision: str,
    ) -> "StoredLine":
        card = Card.read(due, stability, difficulty, last_day)
        return cls(read_text(subject), Colour(colour), read_text(moves), card, read_text(revision))


Number = TypeVar("Number", int, float)


def read_number(value: Number, least: float = 0, most: float = _LARGEST) -> Number:
    if not least <= value <= most:
        raise ValueError("a number is out of range")
    return value


def read_text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError("not a text")
    return value


def read_result(value: str) -> str:
    if value not in _RESULTS:
        raise ValueError("not a result")
    return value
