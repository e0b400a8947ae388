"""Putting an `Overview` together from the lessons, the puzzles and what is stored."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, time

from core.learn.attempt import Result
from core.learn.lesson import Lesson
from core.learn.lessons import LessonList
from core.learn.next_step import Situation, next_step
from core.learn.overview import Due, LessonProgress, Overview, PuzzleProgress, RatingPoint, Strength
from core.learn.played_games import GameResults
from core.learn.puzzle_choice import daily_puzzle
from core.learn.puzzle_file import PuzzleSet
from core.learn.rating import FIRST_RATING, Rating
from core.learn.theme_progress import count_solved, theme_progress
from core.learn.training import TrainingKind
from core.learn.trainings.due import due_days
from core.storage.progress.rows import TriedPuzzle
from core.storage.progress.tables import Tables

MOST_HISTORY = 200
_DUE, _OPENING = TrainingKind.DUE.name.lower(), TrainingKind.OPENING.name.lower()


def assess(
    game: str,
    lessons: LessonList,
    puzzles: PuzzleSet,
    games: GameResults,
    lacks_review: bool,
    has_engines: bool,
    today: date,
    lines: Due,
    tables: Tables,
) -> Overview:
    """Return a game's overview. `lacks_review` is of the last game that was played."""
    midnight = datetime.combine(today, time()).timestamp()
    tasks, tries = tables.tasks_done(), tables.tried_puzzles()
    lesson_rows = tuple(_lesson_progress(each, tasks.get(each.id, {})) for each in lessons.lessons)
    themes = theme_progress(puzzles.entries, tries)
    due = _due(due_days(tables, puzzles, today, with_mistakes=has_engines), today, lines)
    daily, puzzle_progress = daily_puzzle(puzzles.entries, today), None
    if daily:
        daily_result = tables.first_result_since(midnight, daily.id)
        puzzle_progress = _puzzle_progress(puzzles, tries, daily_result, tables)

    round_start = games.latest.time if games.latest else 0.0
    if not has_engines:  # A round then ends with its puzzles, and the next lesson begins another.
        finished = (tasks.get(row.id, {}) for row in lesson_rows if row.is_done)
        round_start = max((at for lesson in finished for at in lesson.values()), default=0.0)
    results = tables.results_since(round_start)
    studied = [
        row for row in lesson_rows if max(tasks.get(row.id, {}).values(), default=0) > round_start
    ]
    weak = [theme for theme in themes if theme.strength is Strength.WEAK]
    situation = Situation(
        lessons=lesson_rows,
        puzzles=puzzle_progress,
        daily_rating=daily.rating if daily else 0,
        weakest_theme=min(weak, key=lambda row: row.performance or 0).theme if weak else None,
        due_today=due.today,
        repeated_today=tables.results_since(midnight)[_DUE],
        games=games.played,
        best_win=games.best_win,
        opponent=games.suggestion.opponent,
        to_review=games.latest
        if lacks_review and has_engines and not (results or studied)
        else None,
        has_finished_a_lesson=any(row.is_done for row in studied),
        puzzles_since=results.total() - results[_DUE] - results[_OPENING],
        lines_due=due.lines,
        has_engines=has_engines,
    )
    return Overview(
        game,
        lesson_rows,
        puzzle_progress,
        themes,
        due,
        games.standings,
        games.suggestion,
        next_step(situation),
        lesson_problems=tuple(lessons.problems),
        store_problem=None,
        games_unindexed=games.unindexed,
        has_engines=has_engines,
    )


def _lesson_progress(lesson: Lesson, done: Mapping[str, float]) -> LessonProgress:
    tasks = lesson.task_ids
    count = sum(task in done for task in tasks)
    return LessonProgress(lesson.id, lesson.title, lesson.theme, count, len(tasks))


def _puzzle_progress(
    puzzles: PuzzleSet, tries: Sequence[TriedPuzzle], daily_result: str | None, tables: Tables
) -> PuzzleProgress:
    rating, streak = Rating.of(tries), tables.streak()
    shipped = [tried for tried in tries if tried.id in puzzles]
    return PuzzleProgress(
        total=len(puzzles.entries),
        tried=len(shipped),
        solved=count_solved(shipped),
        rating=round(rating.value),
        is_provisional=rating.is_provisional,
        history=_history(tries),
        daily=Result(daily_result) if daily_result else None,
        best_streak=streak.best,
        running_streak=streak.length,
    )


def _history(tries: Sequence[TriedPuzzle]) -> tuple[RatingPoint, ...]:
    points = [RatingPoint(tried.day, round(tried.rating)) for tried in tries if tried.rating]
    if points:
        points.insert(0, RatingPoint(points[0].day, FIRST_RATING))
    if len(points) <= MOST_HISTORY:
        return tuple(points)
    last = len(points) - 1
    return tuple(points[number * last // (MOST_HISTORY - 1)] for number in range(MOST_HISTORY))


def _due(days: Mapping[str, date], today: date, lines: Due) -> Due:
    later = [day for day in days.values() if day > today]
    next_day = min(filter(None, [*later, lines.next_day]), default=None)
    return Due(len(days) - len(later) + lines.today, next_day, lines.today)
