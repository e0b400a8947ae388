"""A training is a series of exercises: a lesson, rated puzzles, a streak and the like."""

from abc import ABC, abstractmethod
from enum import Enum, auto
from typing import NamedTuple

from core.coach.theme import Theme
from core.errors import Reason
from core.learn.attempt import Result
from core.learn.exercise import Exercise


class TrainingKind(Enum):
    LESSON = auto()
    #: Puzzles near the player's rating.
    RATED = auto()
    DAILY = auto()
    THEME = auto()
    #: Ever harder puzzles, until the first failure.
    STREAK = auto()
    #: Failed puzzles, the player's own mistakes and opening lines, as they fall due.
    DUE = auto()
    #: The positions of a file.
    OWN_SET = auto()
    #: The lines of a study or of a named opening.
    OPENING = auto()


class Count(NamedTuple):
    """How far a training has come."""

    #: The exercises that lie behind the present one. In a streak, its length.
    done: int
    #: Of the exercises with a result, those that were not failed.
    solved: int = 0
    #: None if there is no set end.
    total: int | None = None
    #: In a lesson: the tasks that have been left before their end, and so are still to do.
    skipped: int = 0
    #: How often a line has been asked again after a slip. `done` and `total` include these.
    repeats: int = 0


class RatingChange(NamedTuple):
    before: int
    after: int


class Training(ABC):
    """Chooses each exercise, and stores how it went. Its methods raise `StonehallError`."""

    kind: TrainingKind
    #: The name of the game.
    game: str
    #: A lesson's title, or a file's name.
    title: str = ""
    theme: Theme | None = None
    #: Empty, unless it is a lesson.
    lesson_id: str = ""
    #: If not, `next_exercise` returns the present one again until that has a result.
    can_skip = True
    #: Whether the present exercise is a line of opening practice.
    is_at_line = False
    #: Why an exercise could not be asked, if one could not.
    left_out: Reason | None = None

    @property
    @abstractmethod
    def count(self) -> Count: ...

    @property
    def store_problem(self) -> Reason | None:
        """Why results go only into memory, if they do."""
        return None

    @abstractmethod
    def next_exercise(self) -> Exercise | None:
        """Leave the present exercise, and return the next, or None at the end.

        An exercise that has no result yet is skipped, if `can_skip`.
        """

    async def prepare(self, exercise: Exercise) -> Exercise:
        """Return an exercise ready to be asked, if `needs_preparing` says that it is not."""
        return exercise

    def needs_preparing(self, exercise: Exercise) -> bool:
        """Return whether an engine has to find the exercise's goal and its answer first."""
        return False

    def reword(self, language: str) -> Exercise | None:
        """Change the language of any texts of its own. If it has, return the present exercise."""
        return None

    @abstractmethod
    def record(self, exercise: Exercise, result: Result) -> RatingChange | None:
        """Store a result, as soon as it is settled. Return what it did to the player's rating."""

    def note_hint(self, exercise: Exercise) -> None:  # noqa: B027
        """Note the first hint at an exercise without a result, which quitting must not undo."""

    def finish(self, exercise: Exercise) -> None:  # noqa: B027
        """Note that an exercise has been played to its end, with whatever result."""
