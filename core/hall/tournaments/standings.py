"""The order of a tournament's players: by points, and then by tie-breaks."""

from collections import defaultdict
from typing import NamedTuple

from core.hall.tournaments.tournament import Status, System, Tournament


class Standing(NamedTuple):
    #: Players whom no tie-break parts have the same.
    rank: int
    player: str
    rating: int
    points: float
    #: The sum of their opponents' points. A round robin has none, since it would part nobody.
    buchholz: float | None
    #: The same sum, with each opponent's points multiplied by the score against them.
    sonneborn_berger: float
    #: Their points against those with whom they are level in all of the above.
    direct_encounter: float
    #: Without byes and forfeits.
    wins: int
    has_withdrawn: bool

    @property
    def merit(self) -> tuple[float, ...]:
        """What the order goes by."""
        sums = self.buchholz or 0.0, self.sonneborn_berger
        return self.points, *sums, self.direct_encounter, self.wins


def standings(tournament: Tournament) -> list[Standing]:
    """Return a row for each entrant, the best first."""
    rows = _with_direct_encounters(tournament, _unranked(tournament))
    ranked: list[Standing] = []
    for place, row in enumerate(sorted(rows, key=lambda row: row.merit, reverse=True), 1):
        is_tied = ranked and ranked[-1].merit == row.merit
        ranked.append(row._replace(rank=ranked[-1].rank if is_tied else place))
    return ranked


def _unranked(tournament: Tournament) -> list[Standing]:
    is_swiss, points = tournament.plan.system is System.SWISS, tournament.points
    # A round that an opponent has missed counts as a draw, so that their leaving costs nobody.
    strength = {
        player: points[player] + (tournament.round - len(rounds)) / 2
        for player, rounds in tournament.rounds_of.items()
    }
    rows = []
    for player, rating, status in tournament.entrants:
        buchholz = sonneborn_berger = 0.0
        wins = 0
        for _, opponent, _, score in tournament.rounds_of[player]:
            if not score:
                continue
            # In a Swiss, a bye or a forfeit counts as a game against someone with one's own points.
            has_opponent = score.is_played or not is_swiss
            theirs = strength[opponent] if opponent and has_opponent else points[player]
            buchholz += theirs
            sonneborn_berger += theirs * score.first
            wins += score.is_played and score.first == 1
        sums = buchholz if is_swiss else None, sonneborn_berger
        has_withdrawn = status is not Status.ACTIVE
        rows.append(Standing(0, player, rating, points[player], *sums, 0.0, wins, has_withdrawn))
    return rows


def _with_direct_encounters(tournament: Tournament, rows: list[Standing]) -> list[Standing]:
    level: dict[tuple[float | None, ...], set[str]] = defaultdict(set)
    for row in rows:
        level[row.points, row.buchholz, row.sonneborn_berger].add(row.player)

    def direct_encounter(row: Standing) -> float:
        rivals = level[row.points, row.buchholz, row.sonneborn_berger]
        rounds = tournament.rounds_of[row.player]
        return sum((own.score.first for own in rounds if own.score and own.opponent in rivals), 0.0)

    return [row._replace(direct_encounter=direct_encounter(row)) for row in rows]
