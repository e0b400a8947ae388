"""All that one result changes, within a transaction."""

from datetime import datetime

from core.learn.attempt import Result
from core.learn.exercise import Exercise
from core.learn.rating import Rating
from core.learn.repetition import repeated
from core.learn.training import RatingChange, TrainingKind
from core.storage.progress.mistake import ID_PREFIX
from core.storage.progress.rows import AnsweredLine, Streak, TriedPuzzle
from core.storage.progress.tables import Tables

_RATED = (TrainingKind.RATED, TrainingKind.DAILY, TrainingKind.THEME)


def record(
    tables: Tables, exercise: Exercise, result: Result, kind: TrainingKind, now: datetime
) -> RatingChange | None:
    """Store a result, and return what it did to the rating, if it was a rated first try."""
    result, today = _with_hint(tables, exercise, result), now.date()
    number = tables.add_result(exercise.id, kind.name.lower(), result.value, now.timestamp())
    card = tables.card(exercise.id)
    if result is Result.FAILED or (card and card.due <= today):
        tables.set_card(exercise.id, repeated(card.memory if card else None, result, today))
    if exercise.id.startswith(ID_PREFIX) or tables.has_tried(exercise.id):
        return None
    assert exercise.theme and exercise.rating is not None
    stored = tables.last_rating()
    before, after = Rating(*stored) if stored else Rating(), None
    if kind in _RATED and result is not Result.HELPED:
        after = before.after(exercise.rating, result is Result.SOLVED).value
    theme = exercise.theme.value
    tables.add_tried_puzzle(
        TriedPuzzle(exercise.id, theme, exercise.rating, result.value, today, after, number)
    )
    if kind not in _RATED:
        return None
    return RatingChange(round(before.value), round(after or before.value))


def record_in_streak(
    tables: Tables, exercise: Exercise, result: Result, before: Streak, now: datetime
) -> None:
    """Store the result of the puzzle that follows `before`.

    The streak goes by the result that was shown, and not by a hint from another training.
    """
    record(tables, exercise, result, TrainingKind.STREAK, now)
    if tables.streak() <= before:  # Or else another terminal has answered this puzzle first.
        tables.set_streak(before.longer() if result is Result.SOLVED else before.ended())


def record_line(
    tables: Tables,
    exercise: Exercise,
    result: Result,
    kind: TrainingKind,
    line: AnsweredLine,
    now: datetime,
) -> None:
    """Store the result of a line of opening practice."""
    result, today = _with_hint(tables, exercise, result), now.date()
    tables.add_result(exercise.id, kind.name.lower(), result.value, now.timestamp())
    name = line.stored._replace(moves=line.moves)
    card = tables.take_line(line.stored) or tables.take_line(name)
    if not card or card.due <= today or result is Result.FAILED:
        card = repeated(card.memory if card else None, result, today)
    tables.set_line(name, card, line.revision)


def _with_hint(tables: Tables, exercise: Exercise, result: Result) -> Result:
    """Return a result as it counts, given any hint that was taken before a restart."""
    had_hint = tables.remove_hint(exercise.id)
    return Result.HELPED if had_hint and result is Result.SOLVED else result
