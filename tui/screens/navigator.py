"""Where a screen can send its user."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from core.game.game import Game
from core.game.setup import Setup
from core.storage.save import Save
from core.storage.unfinished import UnfinishedGame
from tui.wording.status_message import StatusMessage

if TYPE_CHECKING:
    from core.records.record import Record


class Navigator(Protocol):
    @property
    def lobby(self) -> Callable[[], None] | None:
        """The way there, for a guest of the hall."""

    def to_mode_select(self, notice: StatusMessage | None = None) -> None: ...

    def to_restore(self, *, cleared: bool = False) -> None: ...

    def to_library(self, pasted: str = "") -> None: ...

    def review(self, record: "Record", notice: StatusMessage | None = None) -> None:
        """It leads back to the library."""

    def review_the_game(self) -> None:
        """The one on the board, to which it leads back."""

    def play_on(self, game: Game) -> None: ...

    def to_settings(self) -> None: ...

    def back(self) -> None:
        """From the settings, to the screen under them."""

    def repaint(self) -> None: ...

    def start(self, setup: Setup, notice: StatusMessage | None = None) -> None: ...

    def load(self, save: Save) -> None: ...

    def resume(self, unfinished_game: UnfinishedGame) -> None:
        """Raises `StonehallError` if the game is no longer to be had."""

    def rematch(self) -> None: ...

    def restart(self) -> None: ...
