from random import Random

import pytest

from core.players.match_game import MatchGame
from core.players.sprt import Sprt
from core.players.tally import Tally, Timing


def tally_of(points, order=None):
    tally = Tally()
    for number in order or range(len(points)):
        tally.add(MatchGame(number, points[number], ([], []), None, ()))
    return tally


def test_pairs_go_by_the_games_numbers_and_not_by_the_order_of_finishing():
    tally = tally_of([1, 1, 0, 0.5, 1, 0, 1], order=(2, 0, 6, 5, 1, 4, 3))
    assert (tally.pairs, tally.wins, tally.draws, tally.losses) == ([0, 1, 1, 0, 1], 4, 1, 2)


def test_independent_games_have_the_interval_of_single_games():
    tally = tally_of([0, 0, 0, 1, 1, 0, 1, 1] * 50)
    assert tally.share_interval == pytest.approx((0.451, 0.549), abs=0.001)
    lopsided = tally_of([1, 1] * 9 * 300 + [1, 0] * 6 * 300 + [0, 0] * 300)
    assert (lopsided.elo, lopsided.elo_interval) == (191, (183, 199))


def test_the_interval_is_narrower_where_the_colour_decides_and_wider_where_the_opening_does():
    assert tally_of([1, 0] * 200).share_interval == pytest.approx((0.493, 0.507), abs=0.001)
    assert tally_of([1, 1, 0, 0] * 100).share_interval == pytest.approx((0.431, 0.569), abs=0.001)


@pytest.mark.parametrize("games", [1, 10])
def test_elo_has_an_interval_that_is_finite_even_for_a_clean_sweep(games):
    tally = tally_of([1] * games)
    low, high = tally.elo_interval
    assert low < tally.elo < high < 2000
    assert (low > 0) == (games == 10)
    assert tally.share_interval[1] == pytest.approx(1)


def test_the_interval_holds_the_true_score_in_95_of_100_matches():
    random, results, weights = Random(0), [(0, 0), (0, 1), (0.5, 1), (1, 1)], (5, 55, 10, 30)
    held = 0
    for _ in range(400):
        pairs = random.choices(results, weights, k=40)
        low, high = tally_of([points for pair in pairs for points in pair]).share_interval
        held += low < 0.65 < high
    assert 0.93 <= held / 400 <= 0.99


def test_timing_gives_the_95th_percentile_and_the_longest():
    assert Timing.of(range(100, 0, -1)) == Timing(95, 100, 5050)


@pytest.mark.parametrize(
    ("sprt", "pairs", "llr", "accepted"),
    [
        # What fastchess gives for these counts, with logistic Elo.
        (Sprt(0.5, 2.5), [223, 9863, 21279, 10037, 246], -3.07, "H0"),
        (Sprt(0, 2), [871, 26175, 55983, 26678, 821], -4.98, "H0"),
        # With only won and lost pairs it is Wald's test: 20 ln(0.640 / 0.5) + 6 ln(0.360 / 0.5).
        (Sprt(0, 100), [6, 0, 0, 0, 20], 2.97, "H1"),
        (Sprt(0, 100), [0, 0, 0, 0, 1], 0.25, None),
        (Sprt(0, 100), [0, 0, 0, 0, 0], 0, None),
    ],
)
def test_the_log_likelihood_ratio_has_its_known_values(sprt, pairs, llr, accepted):
    assert (round(sprt.llr(pairs), 2), sprt.accepted(pairs)) == (llr, accepted)


@pytest.mark.parametrize(
    ("true", "weights"), [("H0", (20, 5, 50, 5, 20)), ("H1", (6, 4, 38, 8, 44))]
)
def test_the_sprt_seldom_accepts_the_wrong_hypothesis(true, weights):
    random, sprt, wrong = Random(0), Sprt(0, 147), 0  # Scores of 50% and of 70%.
    for _ in range(150):
        pairs = [0] * 5
        while not sprt.accepted(pairs):
            pairs[random.choices(range(5), weights)[0]] += 1
        wrong += sprt.accepted(pairs) != true
    assert 0 < wrong / 150 <= 0.08
