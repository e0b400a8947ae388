"""How far a player has come in one game, and what to do next."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto
from typing import NamedTuple

from core.coach.theme import Theme
from core.errors import Reason
from core.learn.attempt import Result
from core.storage.library.standing import Suggestion
from core.storage.library.summary import GameSummary


class LessonProgress(NamedTuple):
    id: str
    title: str
    theme: Theme | None
    #: Its tasks.
    done: int
    total: int

    @property
    def is_done(self) -> bool:
        return self.done >= self.total


class RatingPoint(NamedTuple):
    day: date
    rating: int


class PuzzleProgress(NamedTuple):
    #: The puzzles that the game has.
    total: int
    #: Different puzzles that have a result, and those whose first try was not failed.
    tried: int
    solved: int
    rating: int
    #: Whether the rating rests on too few puzzles to be trusted.
    is_provisional: bool
    #: The first rating, and then the one after each rated puzzle. Empty before the first. A long
    #: history is thinned evenly, and keeps both its ends.
    history: tuple[RatingPoint, ...]
    #: The first try at today's puzzle, if there has been one.
    daily: Result | None
    best_streak: int
    #: The streak that would be taken up again, or 0.
    running_streak: int


class Strength(Enum):
    STRONG = auto()
    WEAK = auto()


class ThemeProgress(NamedTuple):
    theme: Theme
    #: The puzzles that it has.
    total: int
    tried: int
    solved: int
    #: The rating that these results suggest, or None without any.
    performance: int | None
    #: None unless enough tries show it to differ from the other themes.
    strength: Strength | None


class Due(NamedTuple):
    """The failed puzzles, the player's own mistakes and the lines that are to be repeated."""

    today: int
    #: The first day after today on which any are due.
    next_day: date | None
    #: How many of today's are lines of opening practice.
    lines: int = 0


class Standing(NamedTuple):
    """The results against one opponent, counted by `WON`, `DRAWN` and `LOST`."""

    opponent: str
    results: Counter[str]


class StepKind(Enum):
    LESSON = auto()
    DUE = auto()
    PUZZLES = auto()
    WEAK_THEME = auto()
    DAILY = auto()
    GAME = auto()
    REVIEW = auto()


@dataclass(frozen=True)
class NextStep:
    """The one thing to do next. Each field but `kind` belongs to the kinds that it names."""

    kind: StepKind
    #: LESSON.
    lesson: LessonProgress | None = None
    #: DUE: how many are due. PUZZLES and WEAK_THEME: how many more lead to the next step.
    count: int = 0
    #: DUE: how many of them are lines of opening practice.
    lines: int = 0
    #: PUZZLES: the themes to keep to, while a beginner has had lessons on only these.
    taught: frozenset[Theme] = frozenset()
    #: WEAK_THEME.
    theme: Theme | None = None
    #: GAME: whom to play. REVIEW: who was played.
    opponent: str = ""
    #: REVIEW: the game, for `Library.open`.
    played: GameSummary | None = None


class Overview(NamedTuple):
    game: str
    lessons: tuple[LessonProgress, ...]
    #: None in a game without puzzles.
    puzzles: PuzzleProgress | None
    #: The themes that have puzzles, in the order of `Theme`.
    themes: tuple[ThemeProgress, ...]
    due: Due
    #: The opponents that have been played, the weakest first.
    standings: tuple[Standing, ...]
    suggestion: Suggestion
    next_step: NextStep
    #: What is wrong with teachers' lesson files.
    lesson_problems: tuple[Reason, ...]
    #: Why progress is not being stored, if it is not.
    store_problem: Reason | None
    #: The games of the library that `standings` lacks, until `LearnService.catch_up` has read them.
    games_unindexed: int = 0
    #: Without engines there are no games against the computer, no reviews and no own positions.
    has_engines: bool = True

    @property
    def lessons_done(self) -> int:
        return sum(lesson.is_done for lesson in self.lessons)

    def themes_that_are(self, strength: Strength) -> list[ThemeProgress]:
        """Return the strong or the weak themes, the most marked first."""
        themes = [theme for theme in self.themes if theme.strength is strength]
        is_strong = strength is Strength.STRONG
        return sorted(themes, key=lambda theme: theme.performance or 0, reverse=is_strong)
