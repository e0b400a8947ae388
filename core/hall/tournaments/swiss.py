"""The pairings of a Swiss, as the cheapest matching among players who have not met.

As many as possible are paired, and whoever is left has a bye. All else has a cost.
"""

from collections import Counter
from itertools import combinations
from typing import NamedTuple

from core.hall.tournaments.tournament import WIN_BY_FORFEIT, Pairing, Tournament

#: How strongly a player is due a colour: to alternate, to even up, or since the other one would be
#: their third in a row or their third more than of this one.
_MILD, _STRONG, _ABSOLUTE = 1, 2, 3
# The weight of each kind of cost, the least first. One of a kind outweighs all that a round of 128
# players can have of those before it, and the sums stay within the library's 128 bits.
_GAP_IN_RANKS = 1
_RANK_OF_BYE = _GAP_IN_RANKS * 2**21
_COLOUR_CLASH = _RANK_OF_BYE * 2**14
_GAP_IN_POINTS = _COLOUR_CLASH * 2**8
_POINTS_OF_BYE = _GAP_IN_POINTS * 2**21
_ABSOLUTE_CLASH = _POINTS_OF_BYE * 2**15
_EARLIER_BYE = _ABSOLUTE_CLASH * 2**7


class _Player(NamedTuple):
    id: str
    #: From 0, by points and then by seed.
    rank: int
    half_points: int
    met: frozenset[str | None]
    byes: int
    #: Positive if they are due to begin, and negative if their opponent is.
    due: int


def pair_swiss(tournament: Tournament) -> list[Pairing]:
    """Return the next round, with the leaders first. It is empty if all have met."""
    import rustworkx  # Only a server that has a Swiss needs it.

    round, players = tournament.round + 1, _ranked(tournament)
    group_sizes = Counter(player.half_points for player in players)
    bye_costs = [_cost_of_bye(player, len(players)) for player in players]
    graph = rustworkx.PyGraph()
    graph.add_nodes_from(players)
    for higher, lower in combinations(players, 2):
        if lower.id not in higher.met:  # A game is worth the two byes that it saves, less its cost.
            cost = _cost_of_game(higher, lower, group_sizes[higher.half_points])
            worth = bye_costs[higher.rank] + bye_costs[lower.rank] - cost
            graph.add_edge(higher.rank, lower.rank, worth)
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    pairs = sorted(map(sorted, matching))
    games = [
        Pairing(round, *_with_colours(players[higher], players[lower], board))
        for board, (higher, lower) in enumerate(pairs)
    ]
    paired = {rank for pair in pairs for rank in pair}
    left = (player for player in players if player.rank not in paired)
    byes = [Pairing(round, player.id, None, WIN_BY_FORFEIT) for player in left]
    return games + byes if games else []


def _cost_of_bye(player: _Player, count: int) -> int:
    return (
        _EARLIER_BYE * player.byes
        + _POINTS_OF_BYE * player.half_points
        + _RANK_OF_BYE * (count - player.rank)
    )


def _cost_of_game(higher: _Player, lower: _Player, group_size: int) -> int:
    clash = min(abs(higher.due), abs(lower.due)) if higher.due * lower.due > 0 else 0
    # Among equals in points, the upper half meets the lower half. Otherwise neighbours meet.
    best_gap = group_size // 2 if higher.half_points == lower.half_points else 0
    return (
        (_ABSOLUTE_CLASH if clash == _ABSOLUTE else 0)
        + _GAP_IN_POINTS * (higher.half_points - lower.half_points) ** 2
        + _COLOUR_CLASH * clash
        + _GAP_IN_RANKS * (lower.rank - higher.rank - best_gap) ** 2
    )


def _with_colours(higher: _Player, lower: _Player, board: int) -> tuple[str, str]:
    """Return who begins, and then the other. If both are as much due, the higher has their way."""
    if higher.due != lower.due:
        higher_begins = higher.due > lower.due
    else:
        higher_begins = higher.due > 0 if higher.due else board % 2 == 0
    return (higher.id, lower.id) if higher_begins else (lower.id, higher.id)


def _ranked(tournament: Tournament) -> list[_Player]:
    players = []
    for rank, id in enumerate(sorted(tournament.active, key=lambda id: -tournament.points[id])):
        rounds = tournament.rounds_of[id]
        opponents = [own.opponent for own in rounds]
        due = _due([own.began for own in rounds if own.score and own.score.is_played])
        half_points = round(2 * tournament.points[id])
        players.append(
            _Player(id, rank, half_points, frozenset(opponents), opponents.count(None), due)
        )
    return players


def _due(began: list[bool]) -> int:
    """Return `_Player.due`, from whether they began each of the games that they have played."""
    if not began:
        return 0
    surplus = began.count(True) - began.count(False)
    alternating = -1 if began[-1] else 1
    evening_up = -1 if surplus > 0 else 1
    if abs(surplus) >= 2:
        return evening_up * _ABSOLUTE
    if began[-2:] == [began[-1]] * 2:
        return alternating * _ABSOLUTE
    return evening_up * _STRONG if surplus else alternating * _MILD
