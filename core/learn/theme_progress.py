"""How a player does in each theme."""

from collections import Counter
from collections.abc import Sequence

from core.coach.theme import Theme
from core.learn.attempt import Result
from core.learn.overview import Strength, ThemeProgress
from core.learn.puzzle_file import PuzzleEntry
from core.learn.rating import Rating, performance
from core.storage.progress.rows import TriedPuzzle

#: A theme is called strong or weak only with this many tries in it, and as many in others.
ENOUGH_TRIES = 6
#: The least difference in performance for that.
_MARKED = 150
#: Only the latest tries count, so that a weakness can be cured.
_RECENT_IN_THEME, _RECENT_IN_OTHERS = 20, 100


def theme_progress(
    entries: Sequence[PuzzleEntry], tries: Sequence[TriedPuzzle]
) -> tuple[ThemeProgress, ...]:
    """Return the progress in each theme that has puzzles. A puzzle counts under today's theme."""
    totals = Counter(entry.theme for entry in entries)
    theme_of = {entry.id: entry.theme for entry in entries}
    rating = Rating.of(tries).value

    def progress_in(theme: Theme) -> ThemeProgress:
        own = [tried for tried in tries if theme_of.get(tried.id) is theme]
        others = [tried for tried in tries if theme_of.get(tried.id) is not theme]
        level = performance(own[-_RECENT_IN_THEME:], rating) if own else None
        strength = None
        if level and min(len(own), len(others)) >= ENOUGH_TRIES:
            lead = level - performance(others[-_RECENT_IN_OTHERS:], rating)
            if abs(lead) >= _MARKED:
                strength = Strength.STRONG if lead > 0 else Strength.WEAK
        return ThemeProgress(theme, totals[theme], len(own), count_solved(own), level, strength)

    return tuple(progress_in(theme) for theme in Theme if totals[theme])


def count_solved(tries: Sequence[TriedPuzzle]) -> int:
    return sum(tried.result != Result.FAILED.value for tried in tries)
