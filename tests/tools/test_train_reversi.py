import numpy as np

from core.engines.reversi.weights import read_weights
from core.players.executor import open_executor
from tools.train_reversi import __main__ as training
from tools.train_reversi import fit
from tools.train_reversi.games import Round


def test_a_run_is_seeded_keeps_what_it_has_and_learns(engine, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "ROUNDS", [(Round(60, 1, 6, 1.0), 0)])
    monkeypatch.setattr(training, "GAMES_PER_FILE", 60)
    monkeypatch.setattr(training, "HELD_BACK", 300)
    with open_executor(1) as executor:
        for name, seed in (("a", 1), ("b", 1), ("c", 2), ("c", 1)):
            (tmp_path / name).mkdir(exist_ok=True)
            training.play_round(executor, tmp_path / name, seed, 0)
    first, same_seed, other_seed = (np.load(tmp_path / name / "games-0-0.npy") for name in "abc")
    assert first.tobytes() == same_seed.tobytes()
    assert first.tobytes() != other_seed.tobytes()

    training.fit_round(tmp_path / "a", 1, 0)
    learnt = read_weights(tmp_path / "a/weights-0.npz")
    assert fit.errors(learnt, first[:300])[0] < 0.9 * fit.errors(0 * learnt, first[:300])[0]
