"""The rules of pairing and the tie-breaks, on tournaments whose results are made up."""

from dataclasses import replace
from itertools import combinations
from random import Random

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.hall.games.terms import Terms
from core.hall.tournaments.export import write_csv
from core.hall.tournaments.round_robin import pair_round_robin
from core.hall.tournaments.standings import standings
from core.hall.tournaments.swiss import pair_swiss
from core.hall.tournaments.tournament import (
    DOUBLE_FORFEIT,
    WIN_BY_FORFEIT,
    Entrant,
    Pairing,
    Plan,
    Score,
    Stage,
    Status,
    System,
    Tournament,
    most_swiss_rounds,
    usual_rounds,
)
from core.rules.games import rules_for

pytestmark = pytest.mark.posix

WIN, DRAW, LOSS = PLAYED = Score(1, 0), Score(0.5, 0.5), Score(0, 1)
FORFEITS = WIN_BY_FORFEIT, WIN_BY_FORFEIT.reversed, DOUBLE_FORFEIT
SIZES = range(2, 65)


def begun(players, system=System.SWISS, pairings=()):
    entrants = tuple(Entrant(str(player), 1500) for player in players)
    plan = Plan("Cup", Terms(rules_for("reversi", {}), None), system)
    return Tournament(1, plan, Stage.RUNNING, entrants, tuple(pairings))


def after(tournament, pairings, score_of):
    decided = (each._replace(score=each.score or score_of(each)) for each in pairings)
    return replace(tournament, pairings=(*tournament.pairings, *decided))


def without(tournament, players):
    entrants = (
        each._replace(status=Status.WITHDRAWN) if each.player in players else each
        for each in tournament.entrants
    )
    return replace(tournament, entrants=tuple(entrants))


def colours_of(tournament, player):
    rounds = tournament.rounds_of[player]
    return "".join("B" if own.began else "W" for own in rounds if own.score.is_played)


def is_balanced(colours, by=2):
    is_even = abs(colours.count("B") - colours.count("W")) <= by
    return is_even and "BBB" not in colours and "WWW" not in colours


def byes_of(tournament, player):
    return [own.opponent for own in tournament.rounds_of[player]].count(None)


def check_round(tournament, pairings):
    """Each active player is in it once, and nobody meets anyone again."""
    assert sorted(player for each in pairings for player in each.players) == sorted(
        tournament.active
    )
    met = {frozenset(each.players) for each in tournament.pairings if each.second}
    assert not met & {frozenset(each.players) for each in pairings}


def most_games(tournament, may_meet=lambda first, second: True, byes=()):
    """Return how many pairs can be made of players who have not met, by another library."""
    met = {frozenset(each.players) for each in tournament.pairings}
    pairs = combinations(tournament.active, 2)
    graph = networkx.Graph(pair for pair in pairs if frozenset(pair) not in met and may_meet(*pair))
    graph.add_edges_from((player, "bye") for player in byes)
    return len(networkx.max_weight_matching(graph))


def test_a_round_robin_has_every_pair_once_with_even_colours():
    for count in SIZES:
        tournament = begun(range(count), System.ROUND_ROBIN)
        for _ in range(usual_rounds(System.ROUND_ROBIN, count)):
            pairings = pair_round_robin(tournament)
            assert len({player for each in pairings for player in each.players}) == count
            tournament = after(tournament, pairings, lambda pairing: DRAW)
        for player, rounds in tournament.rounds_of.items():
            opponents = sorted(own.opponent for own in rounds if own.opponent)
            assert opponents == sorted(set(tournament.active) - {player})
            assert byes_of(tournament, player) == count % 2
            assert is_balanced(colours_of(tournament, player), by=1)
            assert tournament.points[player] == (count - 1) / 2


def test_a_round_robin_follows_the_berger_tables_and_one_who_has_left_forfeits():
    tournament = begun("123456", System.ROUND_ROBIN)
    for expected in ("16 25 34", "64 53 12", "26 31 45"):
        pairings = pair_round_robin(tournament)
        assert " ".join(each.first + each.second for each in pairings) == expected
        tournament = after(tournament, pairings, lambda pairing: DRAW)
    scores = {each.players: each.score for each in pair_round_robin(without(tournament, "651"))}
    assert scores == {
        ("6", "5"): DOUBLE_FORFEIT,
        ("1", "4"): WIN_BY_FORFEIT.reversed,
        ("2", "3"): None,
    }


def test_a_swiss_of_the_usual_length_keeps_all_the_rules_at_every_size():
    for count in SIZES:
        tournament, random = begun(range(count)), Random(count)
        for _ in range(usual_rounds(System.SWISS, count)):
            pairings = pair_swiss(tournament)
            check_round(tournament, pairings)
            assert sum(not each.second for each in pairings) == count % 2
            tournament = after(tournament, pairings, lambda _, pick=random.choice: pick(PLAYED))
        for player in tournament.active:
            assert byes_of(tournament, player) <= 1
            assert is_balanced(colours_of(tournament, player))


@given(st.integers(2, 20), st.integers())
def test_the_longest_swiss_has_no_repeat_and_bad_colours_only_if_nothing_else_fits(count, seed):
    tournament, random = begun(range(count)), Random(seed)
    for _ in range(most_swiss_rounds(count)):
        pairings = pair_swiss(tournament)
        check_round(tournament, pairings)
        byes = [each.first for each in pairings if not each.second]
        assert [byes_of(tournament, player) for player in byes] == [0] * (count % 2)

        def fit(first, second, so_far=tournament):
            colours = colours_of(so_far, first) + "B", colours_of(so_far, second) + "W"
            return all(is_balanced(each[-3:], by=3) and is_even(each) for each in colours)

        if not all(fit(*each.players) for each in pairings if each.second):
            free = [player for player in tournament.active if not byes_of(tournament, player)]
            possible = most_games(
                tournament, lambda *pair: fit(*pair) or fit(*pair[::-1]), free * (count % 2)
            )
            assert possible < len(pairings)
        tournament = after(tournament, pairings, lambda pairing: random.choice(PLAYED))


def is_even(colours):
    return abs(colours.count("B") - colours.count("W")) <= 2


@given(st.integers(2, 64), st.integers(), st.floats(0, 0.5))
def test_with_withdrawals_and_forfeits_as_many_play_as_can_without_a_repeat(count, seed, leaving):
    tournament, random = begun(range(count)), Random(seed)
    for _ in range(min(most_swiss_rounds(count), 7)):
        pairings = pair_swiss(tournament)
        games = sum(bool(each.second) for each in pairings)
        assert games == len(tournament.active) // 2 or games == most_games(tournament)
        if not pairings:
            break
        check_round(tournament, pairings)
        tournament = after(tournament, pairings, lambda _: random.choice(3 * PLAYED + FORFEITS))
        gone = [player for player in tournament.active if random.random() < leaving]
        tournament = without(tournament, gone)


@pytest.mark.parametrize("count", [2, 6, 10])
def test_one_round_more_than_is_allowed_could_leave_a_swiss_without_a_pairing(count):
    half = count // 2
    assert most_swiss_rounds(count) == half
    across = [
        Pairing(round + 1, str(seed), str(half + (seed + round) % half), DRAW)
        for round in range(half)
        for seed in range(half)
    ]
    assert most_games(begun(range(count), pairings=across)) < half


def test_a_swiss_pairs_the_upper_half_with_the_lower_and_then_equals_in_points():
    def boards(pairings):
        return " ".join("".join(each.players) for each in pairings)

    tournament = begun("123456789")
    pairings = pair_swiss(tournament)
    assert boards(pairings) == "15 62 37 84 9"
    tournament = after(tournament, pairings, lambda each: WIN if each.first < "5" else LOSS)
    pairings = pair_swiss(tournament)
    gaps = [{tournament.points[player] for player in each.players} for each in pairings]
    assert gaps == [{1}, {1}, {0, 1}, {0}, {0}]
    tournament = after(tournament, pairings, lambda pairing: DRAW)
    assert {colours_of(tournament, player) for player in "1234"} == {"BW", "WB"}


def test_a_swiss_is_ranked_by_points_buchholz_and_sonneborn_berger():
    rounds = [
        *(Pairing(1, *"ab", WIN), Pairing(1, *"cd", DRAW), Pairing(1, "e", None, WIN_BY_FORFEIT)),
        *(Pairing(2, *"ea", DRAW), Pairing(2, *"bc", WIN_BY_FORFEIT)),  # d has withdrawn.
    ]
    rows = standings(without(begun("abcde", pairings=rounds), "d"))
    assert [(row.rank, row.player, *row.merit[:3], row.wins) for row in rows] == [
        (1, "e", 1.5, 1.5 + 1.5, 1.5 + 0.75, 0),  # The bye is as a win against 1.5 points.
        (2, "a", 1.5, 1 + 1.5, 1 + 0.75, 1),
        (3, "b", 1, 1.5 + 1, 1, 0),
        (4, "c", 0.5, 1 + 0.5, 0.5, 0),  # The round that d has missed is as a draw.
        (5, "d", 0.5, 0.5, 0.25, 0),
    ]
    assert [row.player for row in rows if row.has_withdrawn] == ["d"]


def test_the_direct_encounter_parts_those_who_are_level_and_others_share_a_rank():
    def ranks(*games):
        pairings = [Pairing(n // 2 + 1, *pair, score) for n, (pair, score) in enumerate(games)]
        rows = standings(begun("abcd", System.ROUND_ROBIN, pairings))
        return " ".join(f"{row.rank}{row.player}" for row in rows)

    assert ranks(("ab", DRAW), ("cd", LOSS)) == "1d 2a 2b 4c"
    assert ranks(("ba", WIN), ("dc", WIN), ("ad", WIN), ("cb", WIN)) == "1a 1b 1c 1d"
    games = [("ab", LOSS), ("cd", DRAW), ("ac", WIN), ("bd", LOSS), ("ad", WIN), ("bc", WIN)]
    assert ranks(*games) == "1b 2a 3d 4c"


def test_a_spreadsheet_finds_no_formula_in_the_csv():
    rows = [{"name": name, "points": 1.0} for name in ("=1+1", "@A", "-2", 'Li, "Na"')]
    assert write_csv(["name", "points"], rows).splitlines() == [
        *("name,points", "'=1+1,1", "'@A,1", "'-2,1", '"Li, ""Na""",1')
    ]
