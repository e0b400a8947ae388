"""Running the tournaments: pairing each round, and finishing after the last.

Each second the director compares the club's file with the hall, and does what is missing. So it
carries on from wherever the server was stopped, and notices what the host's commands have written.
"""

import logging
import time

from core.errors import StonehallError
from core.hall.club.accounts import Accounts
from core.hall.connections import Connections
from core.hall.games.hall_table import HallTable
from core.hall.games.tables import Tables
from core.hall.tournaments.arbiter import Arbiter
from core.hall.tournaments.round_robin import pair_round_robin
from core.hall.tournaments.store import TournamentStore
from core.hall.tournaments.swiss import pair_swiss
from core.hall.tournaments.tournament import Pairing, Stage, Status, System, Tournament

log = logging.getLogger(__name__)


class Director:
    """Keeps the tournaments that the club's file has, and takes them from round to round."""

    def __init__(
        self,
        store: TournamentStore,
        accounts: Accounts,
        connections: Connections,
        tables: Tables,
        arbiter: Arbiter,
    ) -> None:
        self._store, self._accounts, self._connections = store, accounts, connections
        self._tables, self._arbiter = tables, arbiter
        #: All that there are, by number, as they were at the last `reload`.
        self.tournaments: dict[int, Tournament] = {}
        #: When each tournament's break ends, by the monotonic clock.
        self.next_round_at: dict[int, float] = {}
        self._with_new_results: set[int] = set()
        self._last_problem = ""
        tables.on_end.append(self._note_result)

    def reload(self) -> None:
        """Read the tournaments that have changed. Raises `ClubFileError`."""
        for number, version in self._store.versions().items():
            known = self.tournaments.get(number)
            if not known or known.version != version or number in self._with_new_results:
                self.tournaments[number] = self._store.get(number)
        self._with_new_results.clear()

    def run_once(self) -> None:
        """Take each tournament as far as it can go now."""
        try:
            self.reload()
            with_tables = {table.conditions.tournament for table in self._tables}
            for number, tournament in list(self.tournaments.items()):
                if number in with_tables or not tournament.stage.is_over:
                    self._advance(number)
            self._last_problem = ""
        except StonehallError as error:  # The file is locked, or the host has just changed it.
            if str(error) != self._last_problem:
                log.warning("The tournaments wait: %s", error)
            self._last_problem = str(error)

    def keeps_waiting(self, guest: str) -> bool:
        """Return whether a guest waits for a round that is on its way."""
        return any(
            tournament.stage is Stage.RUNNING
            and not tournament.plan.terms.conditions.is_slow
            and guest in tournament.active
            and not any(guest in pairing.players for pairing in tournament.undecided)
            and (number in self.next_round_at or self._is_being_played(tournament))
            for number, tournament in self.tournaments.items()
        )

    def _is_being_played(self, tournament: Tournament) -> bool:
        tables = (self._tables.get(pairing.id) for pairing in tournament.undecided)
        return any(table and table.is_running_live for table in tables)

    def _note_result(self, table: HallTable) -> None:
        self._with_new_results.add(table.conditions.tournament)

    def _advance(self, number: int) -> None:
        tournament = self.tournaments[number]
        if not tournament.stage.is_over:
            banned = self._accounts.banned().intersection(tournament.active)
            tournament = self._without(tournament, banned, Status.REMOVED)
        if tournament.stage is not Stage.RUNNING or tournament.undecided:
            self.next_round_at.pop(number, None)
        elif self._is_break_over(tournament):
            tournament = self._without(tournament, self._no_shows(tournament), Status.WITHDRAWN)
            self._store.add_round(tournament, _next_round(tournament))
            self.next_round_at.pop(number, None)
            self.reload()
            _log_progress(tournament, self.tournaments[number])
        if self._arbiter.run_round(self.tournaments[number]):
            self.reload()

    def _without(self, tournament: Tournament, players: set[str], status: Status) -> Tournament:
        if players:
            self._store.withdraw(tournament.number, players, status)
            self.reload()
        return self.tournaments[tournament.number]

    def _is_break_over(self, tournament: Tournament) -> bool:
        if tournament.round in (0, tournament.plan.rounds):
            return True
        now = time.monotonic()
        ends_at = now + tournament.plan.break_seconds
        return self.next_round_at.setdefault(tournament.number, ends_at) <= now

    def _no_shows(self, tournament: Tournament) -> set[str]:
        """Return those who have forfeited the last round, and are not here for the next."""
        if tournament.round == tournament.plan.rounds:
            return set()
        return {
            player
            for player in set(tournament.active) - set(self._connections.guests)
            for round, opponent, _, score in tournament.rounds_of[player][-1:]
            if round == tournament.round and opponent
            if score and not score.is_played and score.first == 0
        }


def _next_round(tournament: Tournament) -> list[Pairing]:
    """Return the pairings of the next round, or none if the tournament is at its end."""
    if tournament.round == tournament.plan.rounds:
        return []
    if tournament.plan.system is System.SWISS:
        return pair_swiss(tournament)
    return pair_round_robin(tournament)


def _log_progress(before: Tournament, after: Tournament) -> None:
    if after.round > before.round:
        log.info("%s: round %d begins", after.plan.name, after.round)
    elif after.stage is Stage.FINISHED:
        log.info("%s is over", after.plan.name)
