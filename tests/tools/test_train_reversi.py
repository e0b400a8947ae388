import numpy as np
import pytest

from core.engines.loading import load_kernels
from core.engines.reversi import weights
from core.engines.reversi.engine import KERNELS, SCORE_LIMIT, Engine
from core.engines.reversi.kernels.evaluation import MAX_VALUE
from core.engines.reversi.kernels.state import DISC
from core.engines.reversi.network_weights import read_network
from core.engines.reversi.weights import read_weights
from core.engines.search_threads import MEGABYTE
from core.players.executor import open_executor
from core.strategies.limits import Waiting
from tools.train_reversi import __main__ as training
from tools.train_reversi import fit_network, fit_patterns
from tools.train_reversi.games import Round, play_games
from tools.train_reversi.network_inputs import with_pattern_values


@pytest.fixture(autouse=True)
def small_files(monkeypatch):
    monkeypatch.setattr(training, "GAMES_PER_FILE", 60)
    monkeypatch.setattr(training, "HELD_BACK", 300)


def test_a_run_is_seeded_keeps_what_it_has_and_learns(engine, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "ROUNDS", [(Round(60, 1, 6, 1.0), 0)])
    with open_executor(1) as executor:
        for name, seed in (("a", 1), ("b", 1), ("c", 2), ("c", 1)):
            (tmp_path / name).mkdir(exist_ok=True)
            training.play_round(executor, tmp_path / name, seed, 0)
    first, same_seed, other_seed = (np.load(tmp_path / name / "games-0-0.npy") for name in "abc")
    assert first.tobytes() == same_seed.tobytes()
    assert first.tobytes() != other_seed.tobytes()

    training.fit_round(tmp_path / "a", 1, 0)
    learnt, last_squares = read_weights(tmp_path / "a/weights-0.npz"), first[:300]
    last_squares = last_squares[np.bitwise_count(last_squares["own"] | last_squares["other"]) > 54]
    after, before = (fit_patterns.errors(each, last_squares) for each in (learnt, 0 * learnt))
    assert np.linalg.norm(after) < 0.9 * np.linalg.norm(before)


def test_the_network_fits_its_examples_and_the_kernel_computes_what_was_fitted(engine, tmp_path):
    patterns = read_weights()
    examples = with_pattern_values(play_games(patterns, None, Round(60, 1, 6, 1.0), "1"), patterns)
    network = fit_network.fit(examples, epochs=6, seed=1)
    errors = fit_network.errors(network, examples)
    assert np.std(errors) < 0.7 * np.std(examples["value"] - examples["pattern_value"]) / DISC

    np.savez(tmp_path / "network.npz", **fit_network.to_integers(network))
    kernels = load_kernels(KERNELS, Waiting())
    trained = Engine(kernels, patterns, read_network(tmp_path / "network.npz"), MEGABYTE)
    boards = zip(examples["own"].tolist(), examples["other"].tolist(), strict=True)
    values = np.array([trained.search(*board, -SCORE_LIMIT, SCORE_LIMIT, 0) for board in boards])
    rounding = (values - examples["value"]) / DISC - errors
    is_clipped = abs(values) >= MAX_VALUE  # As is the score of a game that a side has won outright.
    assert abs(rounding[~is_clipped]).max() < 1.2


def test_a_run_goes_on_from_the_shipped_patterns_with_the_network(engine, tmp_path, monkeypatch):
    network_round = (Round(60, 1, 6, 1.0, random_per_disc=0.01), 8)
    monkeypatch.setattr(training, "ROUNDS", [*training.ROUNDS[:8], network_round, network_round])
    monkeypatch.setattr("sys.argv", ["train_reversi", str(tmp_path)])
    (tmp_path / "weights-7.npz").write_bytes(weights.FILE.read_bytes())
    training.main()
    made = {path.stem for path in tmp_path.glob("*.np?")}
    assert made == {"weights-7", "games-8-0", "network-8", "games-9-0", "network-9"}
    network = read_network(tmp_path / "network-8.npz")
    expected = play_games(read_weights(), network, network_round[0], "0/games-9-0")
    assert np.load(tmp_path / "games-9-0.npy").tobytes() == expected.tobytes()
