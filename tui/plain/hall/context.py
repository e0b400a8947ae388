"""What the hall's commands share, and where the guest is: in the lobby, at a table, or neither."""

import asyncio
from typing import NamedTuple

from core.errors import N_, ReasonCode, StonehallError
from core.hall.chat.line import LOBBY
from core.hall.client.client import HallClient
from core.hall.client.remote_table import RemoteTable
from core.hall.club.member_key import MemberKey
from core.hall.games.terms import Terms
from core.hall.lobby.lobby import Lobby
from core.storage.user_data import UserData
from tui.i18n import _
from tui.plain.hall.line_editor import LineEditor
from tui.plain.hall.narrator import GuestNarrator
from tui.plain.hall.numbers import Numbers
from tui.plain.hall.table_narrator import TableNarrator
from tui.plain.keyboard import Keyboard
from tui.wording.lobby import describe_terms
from tui.wording.text import join_sentences
from tui.wording.times import word_duration


class BadPlace(ReasonCode):
    NO_TABLE = N_("You are at no table. Type games for a list, or help.")


class OpenTable(NamedTuple):
    """A table that is being narrated. The commands of any game can take it as their context."""

    table: RemoteTable
    narrator: TableNarrator

    @property
    def is_own_game(self) -> bool:
        """Whether the guest plays here, and the game is not over."""
        game = self.table.state.game
        return not (game.outcome or game.setup.is_watched)


class HallContext:
    def __init__(self, user_data: UserData, client: HallClient, editor: LineEditor) -> None:
        self.user_data, self.client, self.editor = user_data, client, editor
        self._has_bell = user_data.settings.switch("play.bell")
        warns = user_data.settings.switch("display.warnings")
        self.narrator = GuestNarrator(editor, warns=warns, has_bell=self._has_bell)
        self.keyboard = Keyboard(editor.lines())
        #: Of challenges and games. A game keeps the number of its challenge.
        self.numbers = Numbers()
        self.key_numbers = Numbers()
        #: The guest's SSH keys as they were last listed, but for the one in use.
        self.other_keys: list[MemberKey] = []
        #: False during the guest's own game, a study, Learn and the library.
        self.is_in_hall = False
        self.open_table: OpenTable | None = None
        #: The id of the table that the guest's present command asks for.
        self.expected_table = ""
        #: When the guest was last brought to a table unasked, by `time.monotonic`.
        self.called_at = 0.0
        self.lobby_has_come = asyncio.Event()

    @property
    def waiting_table(self) -> RemoteTable | None:
        """The table to which the guest has been called, until they go there."""
        return None if self.open_table else self.client.table

    @property
    def room(self) -> str:
        return self.open_table.table.id if self.open_table else LOBBY

    @property
    def has_engines(self) -> bool:
        return self.client.engine_client.has_engines

    def tell(self, *lines: str) -> None:
        self.narrator.tell(*lines)

    def at_table(self) -> OpenTable:
        """Return the guest's table, or raise `StonehallError`."""
        if not self.open_table:
            raise StonehallError(BadPlace.NO_TABLE())
        return self.open_table

    async def lobby(self) -> Lobby:
        await self.lobby_has_come.wait()
        assert self.client.lobby
        return self.client.lobby

    def game_in_mind(self) -> str:
        """Return the name of the game at the guest's table, or else of their usual one."""
        if self.open_table:
            return self.open_table.table.state.game.rules.name
        return self.user_data.settings.word("play.game")

    def enter_hall(self) -> None:
        self.is_in_hall = True
        self.client.look_at_lobby(True)

    def leave_hall(self) -> None:
        self.leave_table()
        self.is_in_hall = False
        self.lobby_has_come.clear()
        self.client.look_at_lobby(False)

    def show_table(self, table: RemoteTable) -> None:
        """Begin to narrate a table, at which the hall has seated the guest."""
        if self.room != table.id:
            self.close_table()
        narrator = TableNarrator(self.editor, table, has_bell=self._has_bell)
        self.open_table = OpenTable(table, narrator)
        narrator.begin(table.state.game)
        narrator.tell(_introduction(table))
        table.open(narrator.on_event)
        narrator.on_event(table.state)

    def leave_table(self) -> None:
        if self.open_table:
            self.close_table()
            self.client.stand()

    def close_table(self, *, is_quitting: bool = False) -> None:
        """Stop narrating the table, and say what leaving it means for the guest's game."""
        left, self.open_table = self.open_table, None
        if not left:
            return
        left.table.close()
        status = left.table.state.remote_status
        if not (left.is_own_game and status):
            return
        text = _("You leave game {number}, which goes on.")
        if status.return_time is not None:
            text = _("You leave game {number}, and lose it unless you are back within {time}.")
        number, limit = self.numbers.of(left.table.id), word_duration(status.return_time or 0)
        way_back = "" if is_quitting else _("Type join {number} to go to its table.")
        self.tell(join_sentences(text, way_back).format(number=number, time=limit))


def _introduction(table: RemoteTable) -> str:
    setup = table.state.game.setup
    terms = Terms(setup.rules, setup.clock, None, setup.balanced, table.conditions)
    watching = _("You are watching.") if setup.is_watched else ""
    return join_sentences(
        _("Terms: {terms}.").format(terms=describe_terms(terms)),
        watching,
        _("Type help for the commands."),
    )
