"""Choosing the one thing that a player should do next.

A round is a lesson, five puzzles, a game and its review. A newcomer's first has three lessons.
In a hall that runs no engines, it has neither a game nor a review.
"""

from collections.abc import Sequence
from typing import NamedTuple

from core.coach.theme import Theme
from core.learn.overview import LessonProgress, NextStep, PuzzleProgress, StepKind
from core.storage.library.summary import GameSummary

FIRST_LESSONS = 3
PUZZLES_A_ROUND = 5
#: After this many in a day, whatever else is due no longer holds the player up.
REPETITIONS_A_DAY = 10
#: A player is no newcomer who has solved this many puzzles, or has beaten this level.
_EXPERIENCED_PUZZLES, _EXPERIENCED_LEVEL = 10, 3
#: After this many games a player knows the rules, whatever the results.
_GAMES_FOR_THE_RULES = 3
#: The daily puzzle is not suggested to a player who is rated more than this below it.
_DAILY_REACH = 300


class Situation(NamedTuple):
    """All that the next step depends on."""

    lessons: Sequence[LessonProgress]
    puzzles: PuzzleProgress | None
    daily_rating: int
    weakest_theme: Theme | None
    due_today: int
    repeated_today: int
    #: The finished games against the computer.
    games: int
    #: The strength of the strongest opponent beaten.
    best_win: float
    opponent: str
    #: The last game, if it has no review and nothing has been practised since.
    to_review: GameSummary | None
    #: What has been done in this round.
    has_finished_a_lesson: bool
    puzzles_since: int
    #: How many of `due_today` are lines of opening practice.
    lines_due: int = 0
    has_engines: bool = True

    @property
    def is_experienced(self) -> bool:
        solved = self.puzzles.solved if self.puzzles else 0
        return solved >= _EXPERIENCED_PUZZLES or self.best_win >= _EXPERIENCED_LEVEL


def next_step(now: Situation) -> NextStep:
    lesson = _next_lesson(now)
    lessons_done = sum(each.is_done for each in now.lessons)
    is_newcomer = not now.is_experienced and now.games < _GAMES_FOR_THE_RULES
    if lesson and is_newcomer and lessons_done < FIRST_LESSONS:
        return NextStep(StepKind.LESSON, lesson)
    if now.to_review:
        return NextStep(StepKind.REVIEW, opponent=now.to_review.opponent, played=now.to_review)
    if now.due_today and now.repeated_today < REPETITIONS_A_DAY:
        return NextStep(StepKind.DUE, count=now.due_today, lines=now.lines_due)
    if not now.has_engines:
        return _step_without_games(now, lesson)
    if lesson and not now.has_finished_a_lesson and not now.puzzles_since:
        return NextStep(StepKind.LESSON, lesson)
    return _puzzle_step(now) or NextStep(StepKind.GAME, opponent=now.opponent)


def _step_without_games(now: Situation, lesson: LessonProgress | None) -> NextStep:
    """Return the round's puzzles or the next lesson. After the last lesson, the puzzles go on."""
    if not lesson:
        now = now._replace(puzzles_since=now.puzzles_since % PUZZLES_A_ROUND)
    return _puzzle_step(now) or NextStep(StepKind.LESSON, lesson or now.lessons[0])


def _next_lesson(now: Situation) -> LessonProgress | None:
    """Return the first lesson that is begun, or else the first that is not done."""
    knows_the_rules = now.is_experienced or now.games >= _GAMES_FOR_THE_RULES
    to_do = [
        lesson
        for lesson in now.lessons
        if not lesson.is_done and not (knows_the_rules and lesson.theme is Theme.RULES)
    ]
    return min(to_do, key=lambda lesson: not lesson.done, default=None)


def _puzzle_step(now: Situation) -> NextStep | None:
    if not now.puzzles:
        return None
    is_within_reach = now.puzzles.rating >= now.daily_rating - _DAILY_REACH
    if is_within_reach and not now.puzzles.daily and (now.games or now.is_experienced):
        return NextStep(StepKind.DAILY)
    left = PUZZLES_A_ROUND - now.puzzles_since
    if left <= 0:
        return None
    if now.weakest_theme and now.games % 2:  # In every other round.
        return NextStep(StepKind.WEAK_THEME, count=left, theme=now.weakest_theme)
    taught = (lesson.theme for lesson in now.lessons if lesson.is_done and lesson.theme)
    return NextStep(
        StepKind.PUZZLES, count=left, taught=frozenset(() if now.is_experienced else taught)
    )
