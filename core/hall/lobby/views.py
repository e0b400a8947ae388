"""Putting together what the lobby shows, from the state of the hall."""

from collections.abc import Iterable
from dataclasses import dataclass

from core.game.setup import Seat
from core.hall.chat.rooms import ChatRooms
from core.hall.connections import Connections
from core.hall.games.hall_table import HallTable
from core.hall.games.tables import Tables
from core.hall.games.terms import Terms
from core.hall.lobby.challenges import Challenges
from core.hall.lobby.lobby import Activity, Lobby, LobbyListing, OwnGame, Personal
from core.hall.lobby.slow_challenges import Challenge
from core.hall.members.register import Register
from core.hall.ratings.profile import Ratings
from core.hall.ratings.results import Results

#: Of slow games and of challenges to them, only the latest are listed, for those not in them.
_MOST_SLOW_LISTED = 30


@dataclass(frozen=True)
class LobbyViews:
    register: Register
    results: Results
    connections: Connections
    tables: Tables
    challenges: Challenges
    chat: ChatRooms

    def lobby(self) -> Lobby:
        guests = self.connections.guests
        to_anyone = [challenge for challenge in self.challenges if not challenge.opponent]
        challenges = [each for each in to_anyone if not each.terms.conditions.is_slow]
        challenges += [each for each in to_anyone if each.terms.conditions.is_slow][
            -_MOST_SLOW_LISTED:
        ]
        tables = [table for table in self.tables if not table.conditions.is_slow]
        tables += [table for table in self.tables if table.conditions.is_slow][-_MOST_SLOW_LISTED:]
        return Lobby(
            {self.register.name_of(guest): self._activity_of(guest) for guest in guests},
            list(map(self._challenge_listing, challenges)),
            list(map(self._game_listing, tables)),
            self._ratings_of(guests, challenges, tables),
        )

    def personal(self, guest: str) -> Personal:
        tables, challenges = self.tables.games_of(guest), self.challenges.concerning(guest)
        return Personal(
            [self._own_game(table, Seat(table.guests.index(guest))) for table in tables],
            list(map(self._challenge_listing, challenges)),
            sorted(map(self.register.name_of, self.chat.muted_by(guest))),
            self._ratings_of([guest], challenges, tables),
        )

    def _own_game(self, table: HallTable, seat: Seat) -> OwnGame:
        game, due_at = table.game, table.due_at
        request = table.asked[1].name if table.asked and table.asked[0] is seat.other else ""
        return OwnGame(
            self._game_listing(table),
            self.register.name_of(table.guests[seat.other]),
            game.seat_to_move is seat and not table.is_paused,
            "".join(map(game.rules.grid.name, game.points_played[-1:])),
            int(due_at) if due_at else None,
            self.chat.has_unread(table.guests[seat], table.id),
            request,
        )

    def _game_listing(self, table: HallTable) -> LobbyListing:
        setup = table.game.setup
        terms = Terms(setup.rules, setup.clock, None, setup.balanced, table.conditions)
        return LobbyListing(table.id, self.tables.names_at(table), terms, table.is_paused)

    def _challenge_listing(self, challenge: Challenge) -> LobbyListing:
        guests = filter(None, (challenge.guest, challenge.opponent))
        return LobbyListing(
            challenge.id, tuple(map(self.register.name_of, guests)), challenge.terms
        )

    def _ratings_of(
        self, guests: Iterable[str], challenges: Iterable[Challenge], tables: Iterable[HallTable]
    ) -> dict[str, Ratings]:
        named = {*guests, *(challenge.guest for challenge in challenges)}
        named.update(guest for table in tables for guest in table.guests)
        return {self.register.name_of(guest): self.results.ratings_of(guest) for guest in named}

    def _activity_of(self, guest: str) -> Activity:
        connections = self.connections.of(guest)
        tables = (connection.table for connection in connections)
        in_play = [table for table in tables if table and not table.game.outcome]
        if any(guest in table.guests for table in in_play):
            return Activity.PLAYING
        if in_play:
            return Activity.WATCHING
        if any(connection.board_room for connection in connections):
            return Activity.AT_A_SHARED_BOARD
        if any(connection.in_lobby for connection in connections):
            return Activity.IN_THE_LOBBY
        return Activity.ON_THEIR_OWN
