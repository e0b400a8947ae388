import numpy as np

from tools.train_rows import __main__ as training
from tools.train_rows import fit
from tools.train_rows.games import Examples, Round


def test_a_run_is_seeded_and_learns(rows_engine, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "ROUNDS", [(Round(20, 100, 0.9), 0)])
    monkeypatch.setattr(training, "GAMES_PER_FILE", 20)
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        (tmp_path / name).mkdir()
        training.play_batch(tmp_path / name, seed, 0, 0)
    first, same_seed, other_seed = (
        Examples(**np.load(tmp_path / name / "games-0-0.npz")) for name in "abc"
    )
    assert first.positions.tobytes() == same_seed.positions.tobytes()
    assert first.positions.tobytes() != other_seed.positions.tobytes()

    parts = fit.untrained(1)
    before = fit.errors(parts, first)
    after = fit.errors(fit.fit(parts, first, 150, 1), first)
    assert after.chance < 0.9 * before.chance and after.surprisal < 0.9 * before.surprisal
