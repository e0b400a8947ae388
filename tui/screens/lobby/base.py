"""The base of the screens that follow the lobby: the hall keeps them up to date."""

from collections import Counter
from typing import TYPE_CHECKING

from core.hall.client.client import HallClient
from core.hall.lobby.lobby import Lobby
from tui.screens.base import BaseScreen
from tui.wording.status_message import StatusMessage

if TYPE_CHECKING:
    from tui.host.guest_app import GuestApp


class HallScreen(BaseScreen):
    """Its `update_view` is called whenever the lobby changes. It may hold a `ChatPane`."""

    if TYPE_CHECKING:
        app: GuestApp

    def __init__(self, hall: HallClient, status: StatusMessage | None = None) -> None:
        super().__init__(status)
        self.hall = hall

    @property
    def game_of_ratings(self) -> str:
        """The game whose ratings are shown: the user's own, unless only others have any here."""
        own = self.app.lineup.rules.name
        rated = Counter(game for name in self.lobby.here for game in self.hall.ratings_of(name))
        return own if own in rated or not rated else rated.most_common(1)[0][0]

    @property
    def lobby(self) -> Lobby:
        """The lobby, which is empty until the hall has sent it."""
        return self.hall.lobby or Lobby({}, [], [], {})
