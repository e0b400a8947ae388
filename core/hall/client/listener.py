"""What a `HallClient` tells its front end."""

from typing import TYPE_CHECKING

from core.errors import Reason
from core.hall.chat.line import ChatLine
from core.hall.client.remote_table import RemoteTable
from core.hall.club.member_key import MemberKey
from core.hall.lobby.lobby import LobbyListing, OwnGame
from core.hall.ratings.profile import PlayedGame
from core.table.notices import Notice

if TYPE_CHECKING:
    from core.hall.shared_study.study import SharedStudy


class HallListener:
    """Ignores everything. A front end overrides the methods for what it shows."""

    def show_lobby(self) -> None:
        """Show `HallClient.lobby`, which has changed."""

    def show_personal(self) -> None:
        """Show `HallClient.personal`, which has changed."""

    def tell_turn(self, game: OwnGame) -> None:
        """Say that it has become the guest's turn in a game."""

    def tell_challenge(self, challenge: LobbyListing) -> None:
        """Say that a challenge has come for the guest."""

    def tell_result(self, game: PlayedGame) -> None:
        """Say that a game has ended while the guest was not at its table."""

    def show_chat(self, new_line: ChatLine | None) -> None:
        """Show `HallClient.chat`, which has one line more, or with None is all new."""

    def come_to(self, table: RemoteTable) -> None:
        """Show a table to which the guest has gone, or has been called."""

    def leave_table(self, table: RemoteTable) -> None:
        """Leave the guest's table, whose game has been called off."""

    def show_tournaments(self) -> None:
        """Show `HallClient.tournaments`, which has changed."""

    def tell_board_opened(self, id: str, name: str) -> None:
        """Say that a player has opened the game with this id on a shared board."""

    def come_to_board(self, study: "SharedStudy") -> None:
        """Show a shared board to which the guest has gone."""

    def show_board(self) -> None:
        """Show the shared board, which someone else has changed."""

    def show_board_people(self) -> None:
        """Show who is at the shared board."""

    def board_closed(self, reason: Reason, *, is_barred: bool) -> None:
        """Say that the guest is no longer at the shared board. If `is_barred`, hide it too."""

    def show_notice(self, notice: Notice) -> None:
        """Show a refusal, or another notice of the hall's."""

    def refuse_name(self, reason: Reason) -> None:
        """Say why the guest cannot have the name that they have asked for."""

    def show_keys(self, keys: list[MemberKey], in_use: str) -> None:
        """List the guest's keys, as they have asked."""

    def show_key_code(self, command: str, link: str) -> None:
        """Show the command that adds a key, and any link that adds a browser."""

    def asked_for_rematch(self) -> None:
        """Say that the opponent asks for a rematch, in case the board is not in sight."""
