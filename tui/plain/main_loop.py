"""Plain mode's main loop, which goes from one activity to the next: a game, a study and so on."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, NoReturn

from core.errors import Reason
from core.game.game import Game
from core.players.engine_client import AnyEngineClient, EngineClient
from core.players.precompiler import Precompiler
from core.rules.rules import Rules
from core.storage.save import Save
from core.storage.user_data import UserData
from tui.cli.output import say
from tui.i18n import _, current_language
from tui.plain.activity import (
    Activity,
    Learn,
    OpenLibrary,
    OpenStudy,
    PlayGame,
    Quit,
    StudyGame,
    SwitchTo,
)
from tui.plain.keyboard import Keyboard
from tui.plain.narrator import Narrator
from tui.plain.session import GameSession

if TYPE_CHECKING:
    from core.study.document import StudyDocument, StudyStore
    from tui.plain.learn.context import LearnContext
    from tui.plain.library.context import LibraryContext


class PlainMode:
    """Runs the activities, and holds what they share. All but a game are imported on demand."""

    def __init__(
        self,
        user_data: UserData,
        engine_client: AnyEngineClient | None = None,
        refusal_to_study: Callable[[Rules], Reason | None] = lambda rules: None,
        *,
        keyboard: Keyboard | None = None,
        narrator: Narrator | None = None,
    ) -> None:
        self._user_data, self._refusal_to_study = user_data, refusal_to_study
        self._narrator = narrator or Narrator(user_data.settings.switch("display.warnings"))
        self._keyboard = keyboard or Keyboard()
        self._engine_client = engine_client or EngineClient(user_data.folders.logs)
        self._precompiler = Precompiler(user_data.folders.logs)
        self._games = GameSession(
            user_data,
            self._engine_client,
            self._precompiler,
            self._keyboard,
            self._narrator,
            refusal_to_study,
        )
        #: Kept during a study, so that `learn` leads back to the open exercise.
        self._learn_context: LearnContext | None = None
        self._library_context: LibraryContext | None = None

    @property
    def unsaved_games(self) -> list[Game]:
        return self._games.unsaved_games

    async def run(self, new_game: Game, may_resume: Callable[[Game], bool]) -> None:
        """Begin with a game. An unfinished one may be offered first."""
        await self._loop(PlayGame(new_game, may_resume))

    async def run_study(self, document: "StudyDocument", store: "StudyStore | None") -> None:
        """Begin with a study."""
        await self._loop(OpenStudy(document, store))

    async def run_learn(self, game: str, first_command: str = "") -> None:
        """Begin with a game's lessons and puzzles."""
        await self._loop(Learn(game, first_command))

    async def _loop(self, activity: Activity) -> None:
        """Go from activity to activity, until one raises `Quit`."""
        try:
            with suppress(Quit):
                while True:
                    try:
                        await self._run_activity(activity)
                    except SwitchTo as switch:
                        activity = switch.activity
        finally:
            await self._close()

    async def _run_activity(self, activity: Activity) -> NoReturn:
        match activity:
            case PlayGame():
                self._close_learn()
                await self._games.run(activity)
            case StudyGame():
                await self._study(self._study_of(activity.game))
            case OpenStudy():
                await self._study(activity)
            case Learn():
                await self._learn(activity)
            case OpenLibrary():
                await self._browse(activity)
            case _:
                raise ValueError(f"only a guest can do this: {activity}")

    def _study_of(self, game: Game) -> OpenStudy:
        from core.storage.library.summary import record_of
        from core.storage.studies.studies import Studies

        return OpenStudy(*Studies(self._user_data.folders).for_game(record_of(Save(game))))

    async def _study(self, activity: OpenStudy) -> NoReturn:
        from tui.plain.study.session import StudySession

        self._precompiler.want(activity.document.record.tree.rules.name)
        session = StudySession(
            self._user_data,
            self._engine_client,
            self._keyboard,
            self._narrator,
            self._refusal_to_study,
        )
        await session.run(activity)

    async def _learn(self, activity: Learn) -> NoReturn:
        from core.learn.service import LearnService
        from tui.plain.learn.context import LearnContext
        from tui.plain.learn.session import learn

        if not self._learn_context:
            data, client = self._user_data, self._engine_client
            self._learn_context = LearnContext(
                data,
                self._keyboard,
                self._narrator,
                self._refusal_to_study,
                LearnService(
                    data.folders,
                    data.settings,
                    client,
                    current_language(),
                    refusal_to_study=self._refusal_to_study,
                ),
                self._precompiler,
                activity.game_name,
            )
        self._precompiler.want(self._learn_context.game)
        await learn(self._learn_context, activity.first_command)

    async def _browse(self, activity: OpenLibrary) -> NoReturn:
        from core.storage.library.library import Library
        from core.storage.studies.studies import Studies
        from tui.plain.library.context import LibraryContext
        from tui.plain.library.session import browse

        if not self._library_context:
            data = self._user_data
            self._library_context = LibraryContext(
                data,
                self._keyboard,
                self._narrator,
                self._refusal_to_study,
                Library(data.folders),
                Studies(data.folders),
                self._engine_client.has_engines,
            )
        await browse(self._library_context, activity)

    def _close_learn(self) -> None:
        if self._learn_context:
            self._learn_context.close()
        self._learn_context = None

    async def _close(self) -> None:
        self._precompiler.close()
        self._close_learn()
        if self._library_context:
            self._library_context.library.close()
        self._games.close()
        await self._engine_client.close()
        if self._games.is_left_for_later:
            say(_("The game is saved. To go on, run stonehall, or stonehall --plain."))
