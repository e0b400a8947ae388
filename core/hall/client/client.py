"""The hall, as a guest's app has it."""

from core.errors import Reason
from core.game.document import Document
from core.hall.chat.remote import RemoteChat
from core.hall.client.listener import HallListener
from core.hall.client.messenger import Messenger
from core.hall.client.remote_engine_client import RemoteEngineClient
from core.hall.client.remote_table import RemoteTable
from core.hall.club.address import Address
from core.hall.club.member_key import MemberKey
from core.hall.engines.fair_play import could_help
from core.hall.games.terms import Terms
from core.hall.link import Link
from core.hall.lobby.lobby import Lobby, LobbyListing, OwnGame, Personal
from core.hall.members.names import read_name
from core.hall.notices import read_notice
from core.hall.ratings.profile import Member, PlayedGame, Profile, Ratings, read_ratings
from core.hall.reasons import HallRefusal
from core.hall.shared_study.remote import RemoteBoards
from core.hall.tournaments.remote import RemoteTournaments
from core.players.messages import read_reason
from core.rules.rules import Rules
from core.storage.user_data import UserData
from core.table.notices import Renamed
from core.table.request import Request


class HallClient:
    """Sends a guest's commands to the hall, and keeps what the hall has sent.

    Its coroutines need `listen` to be running, and raise `StonehallError` if the hall refuses.
    """

    def __init__(self, link: Link, user_data: UserData, welcome: Document) -> None:
        self._link, self._user_data = link, user_data
        self.engine_client = RemoteEngineClient(link, has_engines=welcome["engines"] > 0)
        self.messenger = Messenger(link)
        self.chat = RemoteChat(self.messenger)
        self.tournaments = RemoteTournaments(self.messenger, welcome["tournaments"])
        self.boards = RemoteBoards(self.messenger, user_data.folders)
        self.name: str = welcome["name"]
        self.is_first: bool = welcome["new"]
        #: Returns the link to a place in the hall, or nothing if browsers are not let in.
        self.link_to = Address(url=welcome["url"]).link_to
        #: The guest's live games, as they stood when the guest connected.
        self.games = [self._table_of(view) for view in welcome["games"]]
        self.personal = Personal.read(welcome["personal"])
        #: The games that have ended while the guest was away, the newest first.
        self.news = [PlayedGame(*game) for game in welcome["news"]]
        self.lobby: Lobby | None = None
        #: Where the guest sits or watches.
        self.table: RemoteTable | None = None

    @classmethod
    async def over(cls, link: Link, user_data: UserData) -> "HallClient":
        """Return the client for a new link, once the hall's welcome has come."""
        return cls(link, user_data, await anext(link.messages()))

    @property
    def challenges_received(self) -> list[LobbyListing]:
        return [each for each in self.personal.challenges if each.names[1:] == (self.name,)]

    @property
    def own_challenges(self) -> list[LobbyListing]:
        return [each for each in self.personal.challenges if each.names[0] == self.name]

    @property
    def challenges_to_anyone(self) -> list[LobbyListing]:
        """Those of others, in the lobby. That comes late, and may list some that are gone."""
        own = {challenge.id for challenge in self.personal.challenges}
        own |= {game.listing.id for game in self.personal.games}
        left_out = self.name, *self.personal.muted
        listed = self.lobby.challenges if self.lobby else []
        return [each for each in listed if each.id not in own and each.names[0] not in left_out]

    @property
    def games_to_move_in(self) -> list[OwnGame]:
        return [game for game in self.personal.games if game.is_own_turn]

    def ratings_of(self, name: str) -> Ratings:
        """Return the ratings of someone whom the lobby or the guest's own games name."""
        in_lobby = self.lobby.ratings.get(name) if self.lobby else None
        return in_lobby or self.personal.ratings.get(name, {})

    async def listen(self, listener: HallListener) -> None:
        """Handle the hall's messages until it has gone."""
        self.messenger.on("thought", self.engine_client.hear)
        self.tournaments.listen(listener.show_tournaments)
        await self.messenger.listen(lambda message: self._hear(message, listener))

    async def catch_up(self) -> None:
        """Return once the hall has dealt with every command so far, and its replies have come."""
        await self.messenger.ask("ping")

    def refusal_to_study(self, rules: Rules) -> Reason | None:
        """Return why this guest may not study a game of these rules now, if they may not."""
        in_play = (game.listing.terms.rules.name for game in self.personal.games)
        return HallRefusal.NO_STUDY() if could_help(rules.name, in_play) else None

    def look_at_lobby(self, is_open: bool) -> None:
        """Start or stop the hall's updates of the lobby, and its chat."""
        if not is_open:
            self.lobby = None
        self._link.send("lobby", open=is_open)

    def rename(self, wish: str) -> None:
        """Ask for a name, or raise `UnreadableText`. Whether it is free, only the hall can say."""
        self._link.send("rename", name=read_name(wish))

    async def members(self) -> list[Member]:
        answer = await self.messenger.ask("members")
        return [Member(name, read_ratings(ratings)) for name, ratings in answer["members"]]

    async def profile(self, name: str, game: str) -> Profile:
        return Profile.read(await self.messenger.ask("profile", name=name, game=game))

    def ask_for_keys(self) -> None:
        self._link.send("keys")

    def ask_for_key_code(self) -> None:
        """Ask for the command with which another key joins this guest's account."""
        self._link.send("keys", add=True)

    def remove_key(self, id: str) -> None:
        self._link.send("keys", remove=id)

    def offer(self, terms: Terms, to: str | None = None) -> None:
        """Challenge the member of this name, or else anyone."""
        self._link.send("offer", terms=terms.write(), to=to)

    def withdraw(self, challenge: str | None = None) -> None:
        """Withdraw one of the guest's challenges, or else all."""
        self._link.send("withdraw", id=challenge)

    def accept(self, challenge: str) -> None:
        self._link.send("accept", id=challenge)

    def turn_down(self, challenge: str) -> None:
        self._link.send("turn down", id=challenge)

    def sit(self, table: str) -> None:
        """Go to a table: to play, to watch, or to see a game that is over."""
        self._link.send("sit", id=table)

    def stand(self) -> None:
        """Leave the table."""
        if self.table:
            self.table.stand()
        self.table = None

    def _hear_personal(self, message: Document, listener: HallListener) -> None:
        known = {challenge.id for challenge in self.personal.challenges}
        to_move_before = {game.listing.id for game in self.games_to_move_in}
        self.personal = Personal.read(message)
        listener.show_personal()
        for game in self.games_to_move_in:
            if game.listing.id not in to_move_before:
                listener.tell_turn(game)
        for challenge in self.challenges_received:
            if challenge.id not in known:
                listener.tell_challenge(challenge)

    def _hear(self, message: Document, listener: HallListener) -> None:
        match message:
            case {"kind": "table", "called": True}:
                self.table = self._table_of(message)
                listener.come_to(self.table)
            case {"kind": "table", "id": id} if self.table and self.table.id == id:
                table = self.table  # Its listener may have the guest stand up.
                was_asked = table.state.asked_of_me
                table.hear(message)
                is_asked = table.state.asked_of_me
                if is_asked is Request.REMATCH and was_asked is not Request.REMATCH:
                    listener.asked_for_rematch()
            case {"kind": "called off", "id": id} if self.table and self.table.id == id:
                table, self.table = self.table, None
                listener.leave_table(table)
            case {"kind": "personal"}:
                self._hear_personal(message, listener)
            case {"kind": "lobby"}:
                self.lobby = Lobby.read(message)
                listener.show_lobby()
            case {"kind": "chat"}:
                self.chat.hear_room(message)
                listener.show_chat(None)
            case {"kind": "chat line"}:
                listener.show_chat(self.chat.hear_line(message))
            case {"kind": "news", "games": games}:
                news = [*(PlayedGame(*game) for game in games), *self.news]
                self.news = list({game.id: game for game in news}.values())  # One may come twice.
                listener.tell_result(self.news[0])
            case {"kind": "name", "name": name}:
                self.name = name
                listener.show_notice(Renamed(name))
            case {"kind": "name refused", "reason": reason}:
                listener.refuse_name(read_reason(reason))
            case {"kind": "keys", "keys": keys, "in_use": in_use}:
                listener.show_keys([MemberKey(*key) for key in keys], in_use)
            case {"kind": "key code", "command": command, "link": link}:
                listener.show_key_code(command, link)
            case {"kind": str(kind)} if kind.startswith("board"):
                self.boards.hear(message, listener)
            case {"kind": "notice", "notice": notice}:
                listener.show_notice(read_notice(notice))

    def _table_of(self, view: Document) -> RemoteTable:
        return RemoteTable(self._link, view, self._user_data.slots, self._user_data.settings)
