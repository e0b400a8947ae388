"""All that a front end needs for lessons, puzzles and progress.

A puzzle must appear at once, so what only lessons, mistakes or the overview need is imported late.
"""

from collections.abc import Callable, Collection, Iterator
from datetime import datetime
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from core.coach.theme import Theme
from core.errors import N_, Reason, ReasonCode, StonehallError, quoted, reason_of
from core.files.confinement import named_path
from core.files.folders import Folders
from core.game.game import Game
from core.learn.exercise import Exercise
from core.learn.progress_store import Now, ProgressStore
from core.learn.puzzle_set import PuzzleSet, puzzles_of
from core.learn.training import Training, TrainingKind
from core.learn.trainings.due import DueTraining
from core.learn.trainings.puzzles import DailyTraining, RatedTraining, StreakTraining, ThemeTraining
from core.players.engine_client import AnyEngineClient
from core.rules.position import Colour
from core.rules.rules import Rules
from core.storage.progress.database import Database
from core.storage.progress.mistake import Mistake
from core.storage.progress.tables import Tables
from core.storage.settings.settings import Settings
from core.strategies.limits import Limits

if TYPE_CHECKING:
    from core.learn.lesson import Lesson
    from core.learn.lessons import LessonList
    from core.learn.overview import Due, Overview
    from core.learn.played_games import PlayedGames
    from core.learn.practice.practice import Practice
    from core.learn.practice.repertoire import Repertoire
    from core.storage.importing.request import UploadedFile
    from core.storage.studies.studies import OpenedStudy
    from core.study.review import Review


class LearnRefusal(ReasonCode):
    NO_SUCH_LESSON = N_("There is no lesson {id}.")
    NO_PUZZLES = N_("This game has no puzzles.")


class LearnService:
    """One user's lessons, puzzles and progress. A `game` is a game's name.

    Its methods raise `StonehallError`. Nothing is written until there is something to store.
    """

    def __init__(
        self,
        folders: Folders,
        settings: Settings,
        engine_client: AnyEngineClient,
        language: str,
        clock: Now = datetime.now,
        refusal_to_study: Callable[[Rules], Reason | None] = lambda rules: None,
    ) -> None:
        """`refusal_to_study` says why a guest of a hall may not practise openings now."""
        #: A front end sets these two anew when the user changes them.
        self.settings, self.language = settings, language
        self._folders, self._engine_client, self._clock = folders, engine_client, clock
        self._database = Database(folders.data)
        self._refusal_to_study = refusal_to_study
        self._practices: dict[str, Practice] = {}

    @property
    def store_problem(self) -> Reason | None:
        """Why nothing is being stored, once the file has been found unusable."""
        return self._database.problem

    @property
    def has_engines(self) -> bool:
        return self._engine_client.has_engines

    def overview(self, game: str) -> "Overview":
        from core.learn.assessment import assess
        from core.learn.overview import Due

        progress, games = self._progress(game), self._played_games.results_in(game)
        lacks_review = bool(games.latest and self._played_games.lacks_review(games.latest))
        lessons, puzzles = self._lessons(game), puzzles_of(game)
        work = partial(
            assess, game, lessons, puzzles, games, lacks_review, self.has_engines, progress.today
        )
        try:
            overview = progress.read(partial(work, self._due_lines(game)))
            return overview._replace(store_problem=self.store_problem)
        except StonehallError as error:
            empty = self._database.in_memory(
                lambda connection: work(Due(0, None), Tables(connection, game))
            )
            return empty._replace(store_problem=reason_of(error))

    def catch_up(self) -> Iterator[None]:
        """Read an overview's `games_unindexed`. It yields after each, so a screen can go on."""
        return self._played_games.catch_up()

    def lesson(self, game: str, id: str) -> Training:
        from core.learn.trainings.lesson import LessonTraining

        in_language = partial(self._lesson, game, id)
        return LessonTraining(self._progress(game), in_language(self.language), in_language)

    def lesson_for(self, game: str, theme: Theme) -> "Lesson | None":
        """Return the first lesson on a theme, if there is one."""
        return next((each for each in self._lessons(game).lessons if each.theme is theme), None)

    def has_puzzles_on(self, game: str, theme: Theme) -> bool:
        return any(entry.theme is theme for entry in puzzles_of(game).entries)

    def rated(self, game: str, themes: Collection[Theme] = ()) -> Training:
        """Return the rated puzzles. They keep to `themes`, if any of those has puzzles."""
        themes = [theme for theme in themes if self.has_puzzles_on(game, theme)]
        return RatedTraining(self._progress(game), _some_puzzles_of(game), themes)

    def daily(self, game: str) -> Training:
        return DailyTraining(self._progress(game), _some_puzzles_of(game))

    def by_theme(self, game: str, theme: Theme) -> Training:
        """Return the puzzles on a theme. For one that has none, it returns the rated puzzles."""
        if not self.has_puzzles_on(game, theme):
            return self.rated(game)
        return ThemeTraining(self._progress(game), puzzles_of(game), theme)

    def streak(self, game: str) -> Training:
        return StreakTraining(self._progress(game), _some_puzzles_of(game))

    def due(self, game: str) -> Training:
        """Return the puzzles and the mistakes that are due, and after them the lines."""
        positions = DueTraining(
            self._progress(game), puzzles_of(game), self._as_exercise, self.has_engines
        )
        if not self._has_lines(game):
            return positions
        from core.learn.trainings.chained import ChainedTraining
        from core.learn.trainings.lines import LineTraining

        practice = self.practice(game)
        due = practice.due_lines()
        if not due:
            return positions
        return ChainedTraining(positions, LineTraining(practice, due, TrainingKind.DUE))

    def practice(self, game: str) -> "Practice":
        from core.learn.practice.practice import Practice
        from core.storage.studies.studies import Studies

        if game not in self._practices:
            progress, studies = self._progress(game), Studies(self._folders)
            self._practices[game] = Practice(progress, studies, self._refusal_to_study)
        return self._practices[game]

    def opening(self, game: str, repertoire: "Repertoire") -> Training:
        """Return a sitting on the lines of a study or of a named opening."""
        from core.learn.trainings.lines import LineTraining

        practice = self.practice(game)
        return LineTraining(practice, practice.sitting(repertoire), TrainingKind.OPENING)

    def study_of(self, exercise: Exercise, game: Game) -> "OpenedStudy | None":
        """Open the study that an exercise is a line of, at a game's position. Else return None."""
        return self.practice(game.rules.name).open_study(exercise, game) if exercise.line else None

    def own_set(self, game: str, source: "Path | UploadedFile | str") -> Training:
        """Return the positions of a file, or of a pasted text. A guest can name no path."""
        from core.learn.own_positions import read_positions
        from core.learn.trainings.own_set import OwnSetTraining

        title = "" if isinstance(source, str) else source.name
        if isinstance(source, Path):
            source = named_path(str(source))
        positions = read_positions(source, game)
        return OwnSetTraining(game, title, positions, self._engine_client, self._limits)

    def keep_mistakes(self, review: "Review", colours: Collection[Colour]) -> int:
        """Keep the worst moves of these colours for repetition, and return how many are new."""
        from core.learn.mistakes import costliest_mistakes, source_of

        progress = self._progress(review.game.rules.name)
        return progress.keep_mistakes(costliest_mistakes(review, colours), source_of(review.game))

    def close(self) -> None:
        self._database.close()

    @cached_property
    def _played_games(self) -> "PlayedGames":
        from core.learn.played_games import PlayedGames

        return PlayedGames(self._folders)

    @property
    def _limits(self) -> Limits:
        return Limits(threads=self.settings.threads)

    def _progress(self, game: str) -> ProgressStore:
        return ProgressStore(self._database, game, self._clock)

    def _has_lines(self, game: str) -> bool:
        return bool(self._progress(game).read(Tables.lines))

    def _due_lines(self, game: str) -> "Due":
        from core.learn.overview import Due

        if not self._has_lines(game):
            return Due(0, None)
        practice = self.practice(game)
        count = len(practice.due_lines())
        return Due(count, practice.next_day(), count)

    def _lesson(self, game: str, id: str, language: str) -> "Lesson":
        for lesson in self._lessons(game, language).lessons:
            if lesson.id == id:
                return lesson
        raise StonehallError(LearnRefusal.NO_SUCH_LESSON(id=quoted(id)))

    def _lessons(self, game: str, language: str = "") -> "LessonList":
        from core.learn.lessons import OWN_FOLDER_NAME, lessons_of

        return lessons_of(game, language or self.language, self._folders.data / OWN_FOLDER_NAME)

    def _as_exercise(self, mistake: Mistake) -> Exercise:
        from core.learn.mistakes import as_exercise

        return as_exercise(mistake, self._engine_client, self._limits)


def _some_puzzles_of(game: str) -> PuzzleSet:
    puzzles = puzzles_of(game)
    if not puzzles.entries:
        raise StonehallError(LearnRefusal.NO_PUZZLES())
    return puzzles
