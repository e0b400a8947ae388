"""The part of the app that opens Learn, its lessons and its puzzles."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from core.errors import StonehallError
from tui.i18n import current_language
from tui.studies_app import AppWithStudies
from tui.wording.errors import word_as_sentence
from tui.wording.status_message import StatusMessage, Tone

if TYPE_CHECKING:
    from core.coach.theme import Theme
    from core.learn.service import LearnService
    from core.learn.trainer import Trainer
    from core.learn.training import Training

#: Goes where a training leads when it ends or is left. None leads to Learn.
Leave = Callable[[], None] | None


class AppWithLearn(AppWithStudies):
    _learn_service: "LearnService | None" = None

    @property
    def learn_service(self) -> "LearnService":
        """The lessons, the puzzles and the progress, with the language and settings in force."""
        from core.learn.service import LearnService

        data = self.user_data
        if not self._learn_service:
            self._learn_service = LearnService(
                data.folders, data.settings, self.engine_client, current_language()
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

    def to_learn(self, game: str | None = None, status: StatusMessage | None = None) -> None:
        from tui.screens.learn.screen import LearnScreen

        self.choose_game(game or self.lineup.rules.name)
        self.switch_to(LearnScreen(self.lineup.rules.name, status))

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
        trainer.changed = screen.update_view

    def _refuse(self, game: str, why: StatusMessage) -> None:
        if self.main_screens:
            self.main_screens[-1].say(why)
        else:
            self.to_learn(game, why)
