import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from core.engines.k_in_a_row.kernels.constants import UNIT
from core.engines.k_in_a_row.kernels.layout import SHAPE_PAIRS
from core.engines.k_in_a_row.kernels.tuning import TUNED
from core.engines.k_in_a_row.weights import read_weights
from tools.train_rows import __main__ as training
from tools.train_rows import fit
from tools.train_rows.examples import NO_BEST_MOVE, examples_of
from tools.train_rows.games import BOARDS, new_engine, play_games
from tools.train_rows.gradient import POLICY_LOSS_WEIGHT, add_gradient, new_workspace
from tools.train_rows.parts import quantise, split_gradient, sum_parts, untrained
from tools.tune_rows import __main__ as tune_rows

pytestmark = pytest.mark.usefixtures("rows_engine")


def run(folder, seed):
    folder.mkdir(exist_ok=True)
    with ThreadPoolExecutor(1) as executor:
        training.play_round(executor, folder, seed, 0)
    training.fit_round(folder, seed, 0, {})
    return read_weights(folder / "weights-0.npy").tobytes()


def test_a_run_is_seeded_and_goes_on_where_it_was(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "ROUNDS", [training.Round(12, 50, 0.9, 0, 3)])
    monkeypatch.setattr(training, "GAMES_PER_FILE", 4)
    first = run(tmp_path / "a", 1)
    assert run(tmp_path / "b", 2) != first
    (tmp_path / "a/games-0-1.npy").unlink()
    assert run(tmp_path / "a", 1) == first


@pytest.fixture(scope="module")
def trained(rows_engine):
    """Return some games, their examples, and weights that are fitted to them."""
    plies = play_games(read_weights(), 12, 100, "seed")
    examples = examples_of(rows_engine, plies, 0.8)
    return plies, examples, fit.fit(untrained(1), examples, 150, 1)


def test_fitting_learns_the_chances_and_the_moves(trained):
    _, examples, parts = trained
    before, after = fit.errors(untrained(1), examples), fit.errors(parts, examples)
    assert after.chance < 0.7 * before.chance and after.surprisal < 0.7 * before.surprisal


def test_the_engine_computes_in_integers_what_is_fitted_in_floats(trained):
    plies, _, parts = trained
    # A hundred like cells would multiply the rounding of the features' rows, so they are rounded.
    features = sum_parts(parts)[:, :SHAPE_PAIRS]
    parts = parts | {"game": parts["game"].copy()}
    parts["game"][:, 0] += (np.rint(features * UNIT) / UNIT - features).reshape(2, 16, 16, -1)
    engine, compared = new_engine(quantise(parts)), 0
    for game in np.split(plies, np.flatnonzero(plies["stones"] == 0)[1:]):
        game = game[:14]
        examples = examples_of(engine, game, 0)
        if examples.positions["best"][0] == NO_BEST_MOVE:
            continue
        position = list(BOARDS)[game["board"][0]]
        for cell in game["played"][:-1].tolist():
            position = position.after(cell)
        engine.set_up(position)
        surprisals, last = engine.surprisals(), examples.positions[:1]  # They run backwards.
        if len(surprisals) > 1:
            last["chance"] = 1 / (1 + math.exp(-engine.evaluate() / UNIT))
            errors = fit.errors(parts, examples._replace(positions=last))
            assert errors.chance < 0.02
            assert errors.surprisal == pytest.approx(surprisals[game["best"][-1]] / UNIT, abs=0.15)
            compared += 1
    assert compared >= 5


def test_the_gradient_is_the_slope_of_the_loss(trained):
    _, examples, parts = trained
    positions = examples.positions[examples.positions["best"] != NO_BEST_MOVE][20:21].copy()
    positions["chance"] = 0  # So the error is the network's chance.

    def loss_and_gradient(parts):
        tables = sum_parts(parts)
        d_tables, no_swap = np.zeros_like(tables), np.zeros(1, bool)
        squared_error, surprisal = add_gradient(
            tables, d_tables, positions, *examples[1:], no_swap, new_workspace()
        )
        loss = -math.log(1 - math.sqrt(squared_error)) + POLICY_LOSS_WEIGHT * surprisal
        return loss, split_gradient(d_tables)

    loss, gradients = loss_and_gradient(parts)
    for name, part in parts.items():
        gradient = gradients[name].reshape(part.shape)
        step = 0.002 / np.sum(gradient**2)
        lower, _ = loss_and_gradient(parts | {name: part - step * gradient})
        assert loss - lower == pytest.approx(0.002, rel=0.15), name


def test_the_tuner_moves_a_bad_constant_towards_the_setting_that_wins(monkeypatch):
    def nearer_to_100_wins(weights, nodes, first, second, seed):
        return np.sign(abs(second.block_cost - 100) - abs(first.block_cost - 100))

    monkeypatch.setattr(tune_rows, "play_pair", nearer_to_100_wins)
    with ThreadPoolExecutor(1) as executor:
        *_, tuned = tune_rows.tune(executor, TUNED._replace(block_cost=10), 100, 1, seed=0)
    assert abs(tuned.block_cost - 100) < 10


def test_in_the_tuners_games_equal_settings_tie_and_a_search_without_look_ahead_loses():
    weights, blind = read_weights(), TUNED._replace(base_move_cost=5_000, full_depth_cost=5_000)
    assert tune_rows.play_pair(weights, 300, TUNED, TUNED, "0") == 0
    assert sum(tune_rows.play_pair(weights, 1_000, TUNED, blind, seed) for seed in "0123") > 0
