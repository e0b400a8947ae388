"""Train the Reversi evaluation from nothing, on the engine's own games.

Each round plays with the weights of the one before, and fits new ones. All that is finished stays
in FOLDER, so a run that was cut off goes on where it was.
"""

from concurrent.futures import Executor, as_completed
from functools import partial
from pathlib import Path

import numpy as np

from core.engines.reversi import weights
from core.players.executor import open_executor
from tools.train_reversi import fit
from tools.train_reversi.games import Round, play_games
from tools.training import save, training_options

#: Each with the first round whose games it is fitted to. The earliest games are too poor to keep.
ROUNDS = [
    (Round(games=5_000, depth=2, solved_from=8, td_lambda=1.0), 0),
    (Round(games=10_000, depth=2, solved_from=10, td_lambda=1.0), 1),
    (Round(games=15_000, depth=2, solved_from=10, td_lambda=0.95), 2),
    (Round(games=25_000, depth=2, solved_from=10, td_lambda=0.9), 3),
    (Round(games=50_000, depth=3, solved_from=12, td_lambda=0.9), 4),
    (Round(games=80_000, depth=4, solved_from=12, td_lambda=0.85), 4),
    (Round(games=200_000, depth=4, solved_from=12, td_lambda=0.8), 5),
    (Round(games=120_000, depth=6, solved_from=14, td_lambda=0.75), 6),
]
GAMES_PER_FILE = 5_000
HELD_BACK = 100_000  # Positions that are not fitted to, and on which the error is measured.
EPOCHS = 3


def play_round(executor: Executor, folder: Path, seed: int, number: int) -> None:
    """Play and store those files of a round's games that are not there yet."""
    stored = np.zeros((len(weights.KNOTS), weights.stored_indices().max() + 1), np.int16)
    if number:
        stored = weights.read_weights(folder / f"weights-{number - 1}.npz")
    plan, _ = ROUNDS[number]
    play = partial(play_games, stored, plan._replace(games=GAMES_PER_FILE))
    names = (f"games-{number}-{batch}" for batch in range(plan.games // GAMES_PER_FILE))
    paths = {
        executor.submit(play, f"{seed}/{name}"): folder / f"{name}.npy"
        for name in names
        if not (folder / f"{name}.npy").exists()
    }
    for future in as_completed(paths):
        save(paths.pop(future), partial(np.save, arr=future.result()))


def fit_round(folder: Path, seed: int, number: int) -> None:
    """Fit the weights of a round to its games and to the earlier ones that it keeps."""
    _, first_round = ROUNDS[number]
    rounds = range(number, first_round - 1, -1)
    files = [path for kept in rounds for path in sorted(folder.glob(f"games-{kept}-*.npy"))]
    examples = np.concatenate([np.load(path) for path in files])
    fitted = fit.fit(examples[HELD_BACK:], EPOCHS, seed)
    save(folder / f"weights-{number}.npz", partial(np.savez_compressed, weights=fitted))
    errors = fit.errors(fitted, examples[:HELD_BACK])
    print(
        f"round {number}: {len(examples):,} positions; error by empty squares {errors}", flush=True
    )


def main() -> None:
    options = training_options(__doc__, len(ROUNDS))
    folder = options.folder
    with open_executor(options.jobs, options.cluster) as executor:
        for number, _ in enumerate(ROUNDS[: options.rounds]):
            if not (folder / f"weights-{number}.npz").exists():
                play_round(executor, folder, options.seed, number)
                fit_round(folder, options.seed, number)
    print(f"To use the result, copy {folder}/weights-{number}.npz to {weights.FILE}.")


if __name__ == "__main__":
    main()
