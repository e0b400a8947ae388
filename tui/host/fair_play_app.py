"""The part of a guest's app that keeps from them what could help in a game against another."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from core.errors import Reason
from core.hall.client.client import HallClient
from core.rules.games import rules_for
from core.rules.position import Position
from core.rules.rules import Rules
from core.storage.user_data import UserData
from tui.app import StonehallApp
from tui.learn_app import Leave
from tui.wording.errors import word_as_sentence
from tui.wording.status_message import StatusMessage

if TYPE_CHECKING:
    from core.learn.training import Training
    from core.study.document import StudyDocument, StudyStore
    from tui.screens.library.selection import LibrarySelection


class AppWithFairPlay(StonehallApp):
    def __init__(self, user_data: UserData, hall: HallClient) -> None:
        super().__init__(user_data, engine_client=hall.engine_client)
        self._hall = hall

    def to_lobby(self, status: StatusMessage | None = None) -> None:
        raise NotImplementedError

    def may_study(self, rules: Rules) -> bool:
        """Return whether the guest may study a game now. If not, say why."""
        refusal = self._hall.refusal_to_study(rules)
        if refusal:
            self.main_screens[-1].say(StatusMessage(word_as_sentence(refusal)))
        return not refusal

    def open_study(
        self,
        document: "StudyDocument",
        store: "StudyStore | None" = None,
        leave: Callable[[], None] | None = None,
        status: StatusMessage | None = None,
    ) -> None:
        rules = document.record.tree.rules
        if leave and not self.main_screens and self._hall.refusal_to_study(rules):
            leave()  # It was left open at the last visit, and there is no screen to stay on.
        if self.may_study(rules):
            super().open_study(document, store, leave, status)
        elif store:
            store.close(document)

    def open_training(
        self, training: "Training", status: StatusMessage | None = None, leave: Leave = None
    ) -> None:
        """Open a training, unless its engine could be asked about a game in play."""
        from core.learn.training import TrainingKind

        is_harmless = training.kind is not TrainingKind.OWN_SET
        if is_harmless or self.may_study(rules_for(training.game, {})):
            super().open_training(training, status, leave)

    def open_editor(
        self, rules: Rules, position: Position, leave: Callable[[], object] | None = None
    ) -> None:
        if self.may_study(rules):
            super().open_editor(rules, position, leave)

    def show_library(self, selection: "LibrarySelection", pasted: str = "") -> None:
        refusal = self._refusal_to_list(selection)
        if refusal:
            self.to_lobby(StatusMessage(word_as_sentence(refusal)))
        else:
            super().show_library(selection, pasted)

    def leave_what_could_help(self) -> None:
        """Leave a study, a line or a list that a new game has closed."""
        refusal = self.study and self._hall.refusal_to_study(self.study.tree.rules)
        refusal = refusal or self._refusal_of_open_line() or self._refusal_of_open_list()
        if refusal:
            self.to_lobby(StatusMessage(word_as_sentence(refusal)))

    def _refusal_to_practise(self, rules: Rules) -> Reason | None:
        return self._hall.refusal_to_study(rules)

    def _refusal_to_list(self, selection: "LibrarySelection") -> Reason | None:
        """Return why these games may not be listed: those that reach a position are an explorer."""
        reached = selection.filters.games.reached
        return self._hall.refusal_to_study(reached.rules) if reached else None

    def _refusal_of_open_list(self) -> Reason | None:
        from tui.screens.library.screen import LibraryScreen

        screen = self.main_screens[0] if self.main_screens else None
        return (
            self._refusal_to_list(screen.selection) if isinstance(screen, LibraryScreen) else None
        )
