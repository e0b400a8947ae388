"""A tournament as it is shown, with names in place of ids, and its form as JSON data."""

from collections.abc import Callable
from typing import NamedTuple

from core.game.document import Document
from core.hall.tournaments.standings import Standing, standings
from core.hall.tournaments.tournament import Pairing, Plan, Score, Stage, Status, Tournament


class TournamentListing(NamedTuple):
    """What a list says of a tournament, to one member."""

    number: int
    plan: Plan
    stage: Stage
    #: The last that has been paired, or 0.
    round: int
    players: int
    #: None if the member has not entered.
    own_status: Status | None = None

    @classmethod
    def of(cls, tournament: Tournament, member: str = "") -> "TournamentListing":
        number, plan, stage = tournament.number, tournament.plan, tournament.stage
        players, status = len(tournament.entrants), tournament.status_of(member)
        return cls(number, plan, stage, tournament.round, players, status)

    @property
    def may_join(self) -> bool:
        if self.stage is Stage.SIGN_UP:
            return self.own_status is None
        return self.stage is Stage.RUNNING and self.own_status is Status.WITHDRAWN

    @property
    def may_withdraw(self) -> bool:
        return self.own_status is Status.ACTIVE and not self.stage.is_over

    @classmethod
    def read(cls, data: Document) -> "TournamentListing":
        status = Status(data["own_status"]) if data["own_status"] else None
        plan, stage = Plan.read(data["plan"]), Stage(data["stage"])
        return cls(data["number"], plan, stage, data["round"], data["players"], status)

    def write(self) -> Document:
        status = self.own_status.value if self.own_status else None
        written = {"plan": self.plan.write(), "stage": self.stage.value, "own_status": status}
        return self._asdict() | written


class TournamentView(NamedTuple):
    """The standings, and the pairings of one round."""

    standings: list[Standing]
    round: int
    pairings: list[Pairing]
    #: During a break, when it ends, by the machine's monotonic clock.
    next_round_at: float | None = None

    @classmethod
    def read(cls, data: Document) -> "TournamentView":
        rows = [Standing(*row) for row in data["standings"]]
        pairings = [
            Pairing(round, first, second, Score(*score) if score else None, *rest)
            for round, first, second, score, *rest in data["pairings"]
        ]
        return cls(rows, data["round"], pairings, data["next_round_at"])

    def write(self) -> Document:
        return self._asdict()


def named_standings(tournament: Tournament, name_of: Callable[[str], str]) -> list[Standing]:
    return [row._replace(player=name_of(row.player)) for row in standings(tournament)]


def named_pairing(pairing: Pairing, name_of: Callable[[str], str]) -> Pairing:
    second = name_of(pairing.second) if pairing.second else None
    return pairing._replace(first=name_of(pairing.first), second=second)
