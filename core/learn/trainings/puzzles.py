"""The trainings on the shipped puzzles."""

from collections.abc import Collection

from core.coach.theme import Theme
from core.errors import Reason
from core.learn.attempt import Result
from core.learn.exercise import Exercise
from core.learn.progress_store import ProgressStore
from core.learn.puzzle_choice import daily_puzzle, puzzle_near_rating, streak_puzzles
from core.learn.puzzle_file import PuzzleEntry, PuzzleSet
from core.learn.training import Count, RatingChange, TrainingKind
from core.learn.trainings.counting import CountingTraining
from core.storage.progress.tables import Tables


class PuzzleTraining(CountingTraining):
    """A training whose results are stored."""

    def __init__(self, progress: ProgressStore, puzzles: PuzzleSet) -> None:
        super().__init__(progress.game)
        self._progress, self._puzzles = progress, puzzles

    @property
    def store_problem(self) -> Reason | None:
        return self._progress.problem

    def note_hint(self, exercise: Exercise) -> None:
        self._progress.note_hint(exercise)

    def _store(self, exercise: Exercise, result: Result) -> RatingChange | None:
        return self._progress.record(exercise, result, self.kind)

    def _exercise(self, entry: PuzzleEntry | None) -> Exercise | None:
        return self._puzzles.puzzle(entry.id).as_exercise() if entry else None


class RatedTraining(PuzzleTraining):
    """Puzzles near the player's rating. None comes twice in one sitting."""

    kind = TrainingKind.RATED
    can_skip = False

    def __init__(
        self, progress: ProgressStore, puzzles: PuzzleSet, themes: Collection[Theme]
    ) -> None:
        """Without `themes`, it has all the puzzles."""
        super().__init__(progress, puzzles)
        self._entries = [entry for entry in puzzles.entries if entry.theme in themes or not themes]

    def _choose(self) -> Exercise | None:
        tries = self._progress.read(Tables.tried_puzzles)
        return self._exercise(puzzle_near_rating(self._entries, tries, set(self._asked)))


class ThemeTraining(RatedTraining):
    kind = TrainingKind.THEME

    def __init__(self, progress: ProgressStore, puzzles: PuzzleSet, theme: Theme) -> None:
        super().__init__(progress, puzzles, [theme])
        self.theme = theme


class DailyTraining(PuzzleTraining):
    kind = TrainingKind.DAILY

    def __init__(self, progress: ProgressStore, puzzles: PuzzleSet) -> None:
        super().__init__(progress, puzzles)
        self._entry = daily_puzzle(puzzles.entries, progress.today)
        self._total = 1 if self._entry else 0

    def _choose(self) -> Exercise | None:
        return None if self._asked else self._exercise(self._entry)


class StreakTraining(PuzzleTraining):
    """Goes on with the stored streak, until a puzzle is not solved without help."""

    kind = TrainingKind.STREAK
    can_skip = False

    def __init__(self, progress: ProgressStore, puzzles: PuzzleSet) -> None:
        super().__init__(progress, puzzles)
        self._streak = progress.read(Tables.streak)
        self._has_ended = False

    @property
    def count(self) -> Count:
        return Count(self._streak.length, self._streak.length)

    def _choose(self) -> Exercise | None:
        if self._has_ended:
            return None
        stored = self._progress.read(Tables.streak)
        if stored.number > self._streak.number:  # It has ended in another terminal.
            return None
        self._streak = max(self._streak, stored)  # Ours is ahead if a result was not stored.
        rest = streak_puzzles(self._puzzles.entries, self._streak.number)[self._streak.length :]
        if self._streak.length and not rest:
            self._progress.end_streak(self._streak)
        return self._exercise(rest[0] if rest else None)

    def _store(self, exercise: Exercise, result: Result) -> None:
        before = self._streak
        self._has_ended = result is not Result.SOLVED  # These hold even if storing fails.
        self._streak = before if self._has_ended else before.longer()
        self._progress.record_in_streak(exercise, result, before)
