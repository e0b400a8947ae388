"""The part of the app that opens Learn, its lessons and its puzzles."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from core.errors import Reason, StonehallError
from tui import places
from tui.i18n import current_language
from tui.studies_app import AppWithStudies
from tui.wording.errors import word_as_sentence
from tui.wording.status_message import StatusMessage, Tone

if TYPE_CHECKING:
    from core.coach.theme import Theme
    from core.learn.service import LearnService
    from core.learn.trainer import Trainer
    from core.learn.training import Training
    from core.rules.rules import Rules
    from core.storage.studies.summary import StudySummary
    from core.study.document import StudyDocument
    from core.study.study import Study

#: Goes where a training leads when it ends or is left. None leads to Learn.
Leave = Callable[[], None] | None


class AppWithLearn(AppWithStudies):
    #: What is open, as a word of `tui.places`. It is empty where the first screen leads back.
    place = ""
    _learn_service: "LearnService | None" = None

    @property
    def learn_service(self) -> "LearnService":
        """The lessons, the puzzles and the progress, with the language and settings in force."""
        from core.learn.service import LearnService

        data = self.user_data
        if not self._learn_service:
            self._learn_service = LearnService(
                data.folders,
                data.settings,
                self.engine_client,
                current_language(),
                refusal_to_study=self._refusal_to_practise,
            )
        self._learn_service.settings = data.settings
        self._learn_service.language = current_language()
        return self._learn_service

    def close_learn_service(self) -> None:
        if self._learn_service:
            self._learn_service.close()

    def choose_game(self, game: str) -> None:
        """Make this the game that mode select and Learn show."""
        from tui.screens.game_fields import with_game

        self.lineup = with_game(self.lineup, self.user_data.settings, game)
        self.place = places.learn_place(game)

    def to_learn(self, game: str | None = None, status: StatusMessage | None = None) -> None:
        from tui.screens.learn.screen import LearnScreen

        game = game or self.lineup.rules.name
        self.switch_to(LearnScreen(game, status))
        self.choose_game(game)

    def open_lesson_on(self, game: str, theme: "Theme", leave: Leave = None) -> None:
        lesson = self.learn_service.lesson_for(game, theme)
        if not lesson:
            return
        try:
            training = self.learn_service.lesson(game, lesson.id)
        except StonehallError as error:
            self._refuse(game, StatusMessage(word_as_sentence(error)))
        else:
            self.open_training(training, leave=leave)

    def open_puzzles_on(self, game: str, theme: "Theme", leave: Leave = None) -> None:
        self.open_training(self.learn_service.by_theme(game, theme), leave=leave)

    def practise_opening(self, game: str) -> None:
        """Ask for a study or a named opening and for a colour, and practise its lines."""
        from tui.screens.learn.openings import PracticeQuestions

        PracticeQuestions(self.main_screens[-1], game, None).ask_for_subject()

    def practise_study(self, study: "StudyDocument | str", leave: Leave = None) -> None:
        """Ask for a colour, and practise the open study's document, or the study with an id.

        Without `leave`, the first leads back to the study board and the second to the library.
        """
        from core.storage.studies.studies import Studies
        from tui.screens.learn.openings import PracticeQuestions

        screen = self.main_screens[-1]
        default_leave: Callable[[], None] = self.to_library
        studies = Studies(self.user_data.folders)
        try:
            if isinstance(study, str):
                summary = studies.find(study)
            else:
                assert self.study
                summary = studies.find(self.study.stored_id())
                default_leave = partial(self._reopen_study, self.study, summary, self._leave_study)
        except StonehallError as error:
            screen.say(StatusMessage(word_as_sentence(error)))
        else:
            PracticeQuestions(screen, summary.game, leave or default_leave).ask_for_colour(summary)

    def open_training(
        self, training: "Training", status: StatusMessage | None = None, leave: Leave = None
    ) -> None:
        """Show a training's first exercise, or say why there is none."""
        from core.learn.trainer import Trainer
        from tui.wording.training import word_training_end

        trainer = Trainer(training)
        try:
            trainer.go_on()
        except StonehallError as error:
            self._refuse(training.game, StatusMessage(word_as_sentence(error)))
            return
        if trainer.is_over:
            self._refuse(training.game, StatusMessage(word_training_end(training), Tone.PLAIN))
        else:
            self.show_trainer(trainer, status, leave)

    def show_trainer(
        self, trainer: "Trainer", status: StatusMessage | None = None, leave: Leave = None
    ) -> None:
        from tui.screens.exercise.screen import ExerciseScreen

        screen = ExerciseScreen(
            trainer, status, leave or partial(self.to_learn, trainer.training.game)
        )
        self.switch_to(screen)
        self.place = places.training_place(trainer.training)
        trainer.changed = screen.update_view

    def _refusal_to_practise(self, rules: "Rules") -> Reason | None:
        """Return why openings may not be practised now. Only a guest of a hall has a reason."""
        return None

    def _refusal_of_open_line(self) -> Reason | None:
        """Return why the line on the screen may no longer be practised, if there is one."""
        if not (self._learn_service and self.main_screens):
            return None
        from tui.screens.exercise.screen import ExerciseScreen

        screen = self.main_screens[0]
        if isinstance(screen, ExerciseScreen) and screen.attempt and screen.attempt.exercise.line:
            return self._refusal_to_practise(screen.attempt.game.rules)
        return None

    def _reopen_study(self, study: "Study", left: "StudySummary", leave: Leave) -> None:
        """Open a study again with its undo history, or from the disk if it was edited meanwhile."""
        from core.storage.studies.studies import Studies

        studies = Studies(self.user_data.folders)
        try:
            summary = studies.find(left.id)
            is_edited = summary.state.revision != left.state.revision
            document, store = studies.open(summary) if is_edited else (study.document, study.store)
        except StonehallError as error:
            self.to_learn(status=StatusMessage(word_as_sentence(error)))
        else:
            self.open_study(document, store, leave)

    def _refuse(self, game: str, why: StatusMessage) -> None:
        if self.main_screens:
            self.main_screens[-1].say(why)
        else:
            self.to_learn(game, why)
