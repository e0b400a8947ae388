"""What the commands of Learn share: its service, the game, the open training and the terminal."""

from collections.abc import Callable
from dataclasses import dataclass

from core.errors import Reason, StonehallError
from core.game.game import Game
from core.learn.overview import Overview
from core.learn.service import LearnService
from core.learn.trainer import Trainer
from core.players.engine_client import AnyEngineClient
from core.rules.rules import Rules
from core.storage.user_data import UserData
from core.study.document import StudyDocument, StudyStore
from tui.i18n import _
from tui.plain.commands import ToLearn
from tui.plain.keyboard import Keyboard
from tui.plain.narrator import Narrator
from tui.plain.study.session import StudySession


class ToGame(Exception):
    """Raised to leave Learn, and play a game."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game


@dataclass
class LearnContext:
    user_data: UserData
    engine_client: AnyEngineClient
    keyboard: Keyboard
    narrator: Narrator
    #: Returns why a guest of a hall may not ask the engine about a game now.
    refusal_to_study: Callable[[Rules], Reason | None]
    learn_service: LearnService
    #: The name of the game.
    game: str
    trainer: Trainer | None = None

    def tell(self, *lines: str) -> None:
        self.narrator.tell(*lines)

    def overview(self) -> Overview:
        """Return the progress in the game, with all of the library's games counted."""
        overview = self.learn_service.overview(self.game)
        if not overview.games_unread:
            return overview
        for _game in self.learn_service.catch_up():
            pass
        return self.learn_service.overview(self.game)

    def close_training(self) -> None:
        if self.trainer:
            self.trainer.close()
        self.trainer = None

    def require_fair_play(self, rules: Rules) -> None:
        """Raise `StonehallError` if the engine could help a guest with a game in play."""
        refusal = self.refusal_to_study(rules)
        if refusal:
            raise StonehallError(refusal)

    async def study(
        self, document: StudyDocument, store: StudyStore | None, first_command: str = ""
    ) -> None:
        """Study until the user comes back. Raises `ToGame` for a game that is begun there."""
        self.tell(_("Type learn to come back from the study."))
        session = StudySession(
            self.user_data, self.engine_client, self.keyboard, self.narrator, first_command
        )
        try:
            game = await session.run(document, store)
        except ToLearn:
            return
        raise ToGame(game)
