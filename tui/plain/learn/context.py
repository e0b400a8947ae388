"""What the commands of Learn share: its service, the game, the open training and the terminal."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NoReturn

from core.errors import Reason, StonehallError
from core.learn.overview import Overview
from core.learn.service import LearnService
from core.learn.trainer import Trainer
from core.players.precompiler import Precompiler
from core.rules.rules import Rules
from core.storage.user_data import UserData
from tui.i18n import _
from tui.plain.activity import OpenStudy, SwitchTo
from tui.plain.keyboard import Keyboard
from tui.plain.narrator import Narrator


@dataclass
class LearnContext:
    user_data: UserData
    keyboard: Keyboard
    narrator: Narrator
    #: Returns why a guest of a hall may not ask the engine about a game now.
    refusal_to_study: Callable[[Rules], Reason | None]
    learn_service: LearnService
    precompiler: Precompiler
    #: The name of the game.
    game: str
    trainer: Trainer | None = None
    #: Set when Learn is left for a study. It says how to go on, once the user is back.
    on_return: Callable[[], None] | None = None

    @property
    def has_engines(self) -> bool:
        return self.learn_service.has_engines

    def tell(self, *lines: str) -> None:
        self.narrator.tell(*lines)

    def overview(self) -> Overview:
        """Return the progress in the game, with all of the library's games counted."""
        overview = self.learn_service.overview(self.game)
        if not overview.games_unindexed:
            return overview
        for _game in self.learn_service.catch_up():
            pass
        return self.learn_service.overview(self.game)

    def close_training(self) -> None:
        if self.trainer:
            self.trainer.close()
        self.trainer = None

    def close(self) -> None:
        self.close_training()
        self.learn_service.close()

    def require_fair_play(self, rules: Rules) -> None:
        """Raise `StonehallError` if the engine could help a guest with a game in play."""
        refusal = self.refusal_to_study(rules)
        if refusal:
            raise StonehallError(refusal)

    def leave_for_study(self, study: OpenStudy, on_return: Callable[[], None]) -> NoReturn:
        """Switch to a study. Any training stays open, for the user to come back to."""
        self.tell(_("Type learn to come back from the study."))
        self.on_return = on_return
        raise SwitchTo(study)
