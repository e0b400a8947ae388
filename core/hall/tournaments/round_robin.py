"""The pairings of a round robin, which are those of the Berger tables."""

from core.hall.tournaments.tournament import DOUBLE_FORFEIT, Pairing, Score, Tournament


def pair_round_robin(tournament: Tournament) -> list[Pairing]:
    """Return the next round. Those who have withdrawn forfeit, and a bye brings no point."""
    round, active = tournament.round + 1, tournament.active
    players = [entrant.player for entrant in tournament.entrants]
    pairings, byes = [], []
    for seeds in _berger_round(len(players) + len(players) % 2, round):
        if len(players) in seeds:
            byes.append(Pairing(round, players[min(seeds)], None, DOUBLE_FORFEIT))
            continue
        first, second = (players[seed] for seed in seeds)
        forfeit = Score(float(first in active), float(second in active), is_played=False)
        is_played = first in active and second in active
        pairings.append(Pairing(round, first, second, None if is_played else forfeit))
    return pairings + byes


def _berger_round(count: int, round: int) -> list[tuple[int, int]]:
    """Return the pairs of an even number of seeds, which count from 0. The first of each begins."""
    last = count - 1
    # All but the last seed stand in a circle, and meet their mirror images about this one.
    pivot = (round - 1) * (count // 2) % last
    against_last = (pivot, last) if round % 2 else (last, pivot)
    others = (((pivot + step) % last, (pivot - step) % last) for step in range(1, count // 2))
    return [against_last, *others]
