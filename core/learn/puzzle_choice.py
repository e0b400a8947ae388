"""Which puzzle comes next. No choice is random, so starting again brings the same one."""

import hashlib
from collections.abc import Collection, Sequence
from datetime import date

from core.learn.puzzle_file import PuzzleEntry
from core.learn.rating import Rating
from core.storage.progress.rows import TriedPuzzle

#: A puzzle this far below the player's rating is solved about six times in ten.
_BELOW_RATING = 75
#: How much further from the wanted difficulty a puzzle may be for having a fresh theme, if the
#: other's is that of the last puzzle, of the one before, and so on.
_FOR_VARIETY = (150, 90, 45)
#: A streak goes from the easiest puzzles to the hardest in this many steps.
STREAK_STEPS = 40


def puzzle_near_rating(
    entries: Sequence[PuzzleEntry], tries: Sequence[TriedPuzzle], excluded: Collection[str] = ()
) -> PuzzleEntry | None:
    """Return the untried puzzle that suits the rating best, or else the one longest unseen.

    Those that are `excluded` are left out.
    """
    last_seen = {tried.id: tried.last_number for tried in tries}
    entries = [entry for entry in entries if entry.id not in excluded]
    untried = [entry for entry in entries if entry.id not in last_seen]
    if not untried:
        return min(entries, key=lambda entry: last_seen[entry.id], default=None)
    wanted = Rating.of(tries).value - _BELOW_RATING
    recent = list(zip((tried.theme for tried in reversed(tries)), _FOR_VARIETY, strict=False))
    penalties = dict(reversed(recent))
    return min(
        untried,
        key=lambda entry: abs(entry.rating - wanted) + penalties.get(entry.theme.value, 0),
    )


def daily_puzzle(entries: Sequence[PuzzleEntry], day: date) -> PuzzleEntry | None:
    """Return a day's puzzle. Those of the middle third take turns, in the order of their hashes."""
    third = len(entries) // 3
    middle = sorted(entries[third : len(entries) - third], key=lambda entry: _hash(entry.id))
    return middle[day.toordinal() % len(middle)] if middle else None


def streak_puzzles(entries: Sequence[PuzzleEntry], number: int) -> list[PuzzleEntry]:
    """Return the order of one streak: a puzzle from each step, and then the hardest left.

    Streaks with consecutive numbers take different puzzles from a step.
    """
    steps = min(STREAK_STEPS, len(entries))
    climb = []
    for step in range(steps):
        choices = entries[step * len(entries) // steps : (step + 1) * len(entries) // steps]
        climb.append(choices[(_hash(str(step)) + number) % len(choices)])
    taken = set(climb)
    return climb + [entry for entry in reversed(entries) if entry not in taken]


def _hash(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8])
