"""When an exercise comes back, by the FSRS algorithm. Importing `fsrs` is slow, so this is too."""

from datetime import UTC, date, datetime, time

import fsrs

from core.learn.attempt import Result
from core.storage.progress.rows import Card, Memory

_GRADES = {
    Result.SOLVED: fsrs.Rating.Good,
    Result.HELPED: fsrs.Rating.Hard,
    Result.FAILED: fsrs.Rating.Again,
}
#: Without steps, every interval is a whole number of days.
_SCHEDULER = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


def repeated(memory: Memory | None, result: Result, today: date) -> Card:
    """Return an exercise's card after a result."""
    card = fsrs.Card(card_id=0)
    if memory:
        card = fsrs.Card(
            card_id=0,
            state=fsrs.State.Review,
            stability=memory.stability,
            difficulty=memory.difficulty,
            last_review=_as_time(memory.last_day),
        )
    card, _log = _SCHEDULER.review_card(card, _GRADES[result], _as_time(today))
    assert card.stability and card.difficulty
    return Card(card.due.date(), Memory(card.stability, card.difficulty, today))


def _as_time(day: date) -> datetime:
    """Return a local day as a time for FSRS, which counts spans of 24 hours in UTC."""
    return datetime.combine(day, time(), UTC)
