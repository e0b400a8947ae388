"""What guests ask about tournaments, and keeping them told of changes."""

from functools import cache
from itertools import islice
from weakref import WeakKeyDictionary

from core.errors import StonehallError
from core.game.document import Document
from core.hall.chat.rooms import ChatRooms
from core.hall.connections import Connections
from core.hall.games.tables import Tables
from core.hall.guest_connection import GuestConnection
from core.hall.members.register import Register
from core.hall.ratings.results import Results
from core.hall.tournaments.director import Director
from core.hall.tournaments.export import recorded_games
from core.hall.tournaments.reasons import TournamentRefusal
from core.hall.tournaments.store import TournamentStore
from core.hall.tournaments.tournament import Entrant, Status, Tournament
from core.hall.tournaments.view import (
    TournamentListing,
    TournamentView,
    named_pairing,
    named_standings,
)

_PAST_LISTED = 3  # Of the tournaments that are over, the latest.
_GAMES_IN_AN_ANSWER = 8  # So that the answer is short, and holds no game up.


class TournamentRequests:
    def __init__(
        self,
        store: TournamentStore,
        director: Director,
        results: Results,
        register: Register,
        connections: Connections,
        tables: Tables,
        chat: ChatRooms,
    ) -> None:
        self._store, self._director, self._results = store, director, results
        self._register, self._connections = register, connections
        self._tables, self._chat = tables, chat
        #: The tournament and the round that a connection has on its screen.
        self._followed: WeakKeyDictionary[GuestConnection, tuple[int, int]] = WeakKeyDictionary()
        #: What each connection was last sent, by the message's kind.
        self._sent: WeakKeyDictionary[GuestConnection, Document] = WeakKeyDictionary()

    def handle(self, connection: GuestConnection, message: Document) -> Document | None:
        match message:
            case {"kind": "join tournament", "number": int(number)}:
                self._join(connection.guest, self._numbered(number))
            case {"kind": "leave tournament", "number": int(number)}:
                self._withdraw(connection.guest, self._numbered(number))
            case {"kind": "view tournament", "number": int(number), "round": int(round)}:
                return self._view(number, round).write()
            case {"kind": "follow tournament", "number": int(number), "round": int(round)}:
                view = self._view(number, round)
                self._followed[connection] = number, round
                self._sent.setdefault(connection, {})["tournament"] = view
                connection.link.send("tournament", number=number, **view.write())
            case {"kind": "follow tournament"}:
                self._followed.pop(connection, None)
            case {"kind": "tournament games", "number": int(number), "skip": int(skip)}:
                return {"games": self._games(self._numbered(number), skip)}
        return None

    def listings_for(self, connection: GuestConnection) -> list[Document]:
        """Return the list of tournaments, which the caller sends to this connection."""
        listings = self._listings(connection, self._listed())
        self._sent.setdefault(connection, {})["tournaments"] = listings
        return [listing.write() for listing in listings]

    def show_changes(self) -> None:
        view_of, listed = cache(self._view), self._listed()
        for connection in self._connections:
            sent = self._sent.setdefault(connection, {})
            listings = self._listings(connection, listed)
            if sent.get("tournaments") != listings:
                sent["tournaments"] = listings
                connection.link.send("tournaments", listings=[each.write() for each in listings])
            followed = self._followed.get(connection)
            if followed and sent["tournament"] != view_of(*followed):
                view = sent["tournament"] = view_of(*followed)
                connection.link.send("tournament", number=followed[0], **view.write())

    def _numbered(self, number: int) -> Tournament:
        if number not in self._director.tournaments:
            raise StonehallError(TournamentRefusal.NO_SUCH_TOURNAMENT(name=number))
        return self._director.tournaments[number]

    def _join(self, guest: str, tournament: Tournament) -> None:
        terms = tournament.plan.terms
        self._chat.check_rate(guest)
        if not tournament.status_of(guest):
            self._tables.check_room(guest, terms.conditions)
        rating = self._results.latest(guest, terms.rules.name).shown.points
        self._store.enter(tournament.number, [Entrant(guest, rating)], by_host=False)
        self._director.reload()
        self.show_changes()

    def _withdraw(self, guest: str, tournament: Tournament) -> None:
        if guest not in tournament.active:
            raise StonehallError(TournamentRefusal.NOT_ENTERED(name=self._register.name_of(guest)))
        self._store.withdraw(tournament.number, [guest], Status.WITHDRAWN)
        self._director.reload()
        self.show_changes()

    def _listed(self) -> list[Tournament]:
        """Return those that are not over, and then the latest that are, the newest first."""
        newest = list(reversed(self._director.tournaments.values()))
        past = [
            tournament for tournament in newest if tournament.stage.is_over and tournament.round
        ]
        return [each for each in newest if not each.stage.is_over] + past[:_PAST_LISTED]

    def _listings(
        self, connection: GuestConnection, listed: list[Tournament]
    ) -> list[TournamentListing]:
        """Return these as a guest sees them, and an older one if that is on their screen."""
        followed, _ = self._followed.get(connection, (0, 0))
        if followed and all(each.number != followed for each in listed):
            listed = [*listed, self._director.tournaments[followed]]
        return [TournamentListing.of(tournament, connection.guest) for tournament in listed]

    def _view(self, number: int, round: int) -> TournamentView:
        """Return the view of a round, or with 0 of the latest."""
        tournament, name_of = self._numbered(number), self._register.name_of
        if not 0 <= round <= tournament.round:
            raise StonehallError(TournamentRefusal.NO_SUCH_ROUND(round=round))
        round = round or tournament.round
        pairings = [named_pairing(pairing, name_of) for pairing in tournament.pairings_in(round)]
        next_round_at = self._director.next_round_at.get(number)
        return TournamentView(named_standings(tournament, name_of), round, pairings, next_round_at)

    def _games(self, tournament: Tournament, skip: int) -> list[tuple[int, int, str]]:
        """Return the next few games, each as the `skip` that follows it, its round and its save."""
        pairings = tournament.pairings
        games = recorded_games(pairings[skip:], self._results, self._register.name_of)
        return [
            (pairings.index(pairing) + 1, pairing.round, save.to_bytes().decode())
            for pairing, save in islice(games, _GAMES_IN_AN_ANSWER)
        ]
