"""The hall, as a guest's app has it."""

from typing import Protocol

from core.errors import Reason
from core.game.document import Document
from core.hall.club.member_key import MemberKey
from core.hall.fair_play import could_help
from core.hall.link import Link
from core.hall.lobby import Lobby
from core.hall.messages import read_notice
from core.hall.names import read_name
from core.hall.reasons import HallRefusal
from core.hall.remote_engine_client import RemoteEngineClient
from core.hall.remote_table import RemoteTable
from core.hall.terms import Terms
from core.players.messages import read_reason
from core.rules.rules import Rules
from core.storage.user_data import UserData
from core.table.notices import Notice, Renamed
from core.table.request import Request


class HallListener(Protocol):
    """The front end that a `HallClient` tells of what happens in the hall."""

    def show_lobby(self) -> None: ...

    def come_to(self, table: RemoteTable) -> None: ...

    def show_notice(self, notice: Notice) -> None: ...

    def refuse_name(self, reason: Reason) -> None: ...

    def show_keys(self, keys: list[MemberKey], in_use: str) -> None: ...

    def show_key_code(self, command: str) -> None: ...

    def asked_for_rematch(self) -> None: ...

    def games_in_play_changed(self) -> None: ...


class HallClient:
    """Sends a guest's commands to the hall, and keeps what the hall has sent."""

    def __init__(self, link: Link, user_data: UserData, welcome: Document) -> None:
        self._link, self._user_data = link, user_data
        self.engine_client = RemoteEngineClient(link, has_engines=welcome["engines"] > 0)
        self.name: str = welcome["name"]
        self.is_first: bool = welcome["new"]
        #: The guest's own games, as they stood when the guest connected.
        self.games = [self._table_of(view) for view in welcome["games"]]
        self._in_play = [table.state.game.rules.name for table in self.games]
        self.lobby: Lobby | None = None
        #: Where the guest sits or watches.
        self.table: RemoteTable | None = None

    @classmethod
    async def over(cls, link: Link, user_data: UserData) -> "HallClient":
        """Return the client for a new link, once the hall's welcome has come."""
        return cls(link, user_data, await anext(link.messages()))

    async def listen(self, listener: HallListener | None) -> None:
        """Handle the hall's messages until it has gone; without a listener, only the engines'."""
        async for message in self._link.messages():
            if message["kind"] == "thought":
                self.engine_client.hear(message)
            elif message["kind"] == "in play":
                self._in_play = message["games"]
                if listener:
                    listener.games_in_play_changed()
            elif listener:
                self._hear(message, listener)

    def refusal_to_study(self, rules: Rules) -> Reason | None:
        """Return why this guest may not study a game of these rules now, if they may not."""
        return HallRefusal.NO_STUDY() if could_help(rules.name, self._in_play) else None

    def look_at_lobby(self, is_open: bool) -> None:
        """Start or stop the hall's updates of the lobby."""
        self.lobby = None
        self._link.send("lobby", open=is_open)

    def rename(self, wish: str) -> None:
        """Ask for a name, or raise `UnreadableText`. Whether it is free, only the hall can say."""
        self._link.send("rename", name=read_name(wish))

    def ask_for_keys(self) -> None:
        self._link.send("keys")

    def ask_for_key_code(self) -> None:
        """Ask for the command with which another key joins this guest's account."""
        self._link.send("keys", add=True)

    def remove_key(self, id: str) -> None:
        self._link.send("keys", remove=id)

    def offer(self, terms: Terms) -> None:
        self._link.send("offer", terms=terms.write())

    def withdraw(self) -> None:
        self._link.send("withdraw")

    def accept(self, challenge: str) -> None:
        self._link.send("accept", id=challenge)

    def sit(self, table: str) -> None:
        """Go to a table, to play or to watch."""
        self._link.send("sit", id=table)

    def stand(self) -> None:
        """Leave the table."""
        if self.table:
            self.table.stand()
        self.table = None

    def _hear(self, message: Document, listener: HallListener) -> None:
        match message:
            case {"kind": "table", "called": True}:
                self.table = self._table_of(message)
                listener.come_to(self.table)
            case {"kind": "table", "id": id} if self.table and self.table.id == id:
                was_asked = self.table.state.asked_of_me
                self.table.hear(message)
                is_asked = self.table.state.asked_of_me
                if is_asked is Request.REMATCH and was_asked is not Request.REMATCH:
                    listener.asked_for_rematch()
            case {"kind": "lobby"}:
                self.lobby = Lobby.read(message)
                listener.show_lobby()
            case {"kind": "name", "name": name}:
                self.name = name
                listener.show_notice(Renamed(name))
            case {"kind": "name refused", "reason": reason}:
                listener.refuse_name(read_reason(reason))
            case {"kind": "keys", "keys": keys, "in_use": in_use}:
                listener.show_keys([MemberKey(*key) for key in keys], in_use)
            case {"kind": "key code", "command": command}:
                listener.show_key_code(command)
            case {"kind": "notice", "notice": notice}:
                listener.show_notice(read_notice(notice))

    def _table_of(self, view: Document) -> RemoteTable:
        return RemoteTable(self._link, view, self._user_data.slots, self._user_data.settings)
