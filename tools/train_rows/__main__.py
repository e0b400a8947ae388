"""Train the networks for five in a row from nothing, on the engine's own games.

Each round plays with the weights of the one before, and fits them further. All that is finished
stays in FOLDER, so a run that was cut off goes on where it was.
"""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from core.engines.compiler import cache
from core.engines.k_in_a_row import weights
from core.engines.k_in_a_row.engine import KERNELS, Engine
from core.engines.search_threads import MEGABYTE
from tools.train_rows import fit
from tools.train_rows.games import Examples, Round, play_games
from tools.training import save, training_options

#: Each with the first round whose games it is fitted to. The earliest games are too poor to keep.
ROUNDS = [
    (Round(games=750, nodes=300, td_lambda=0.95), 0),
    (Round(games=1_000, nodes=300, td_lambda=0.9), 1),
    (Round(games=1_000, nodes=500, td_lambda=0.9), 1),
    (Round(games=1_500, nodes=500, td_lambda=0.85), 2),
    (Round(games=2_000, nodes=800, td_lambda=0.8), 3),
    (Round(games=3_000, nodes=1_000, td_lambda=0.8), 4),
    (Round(games=4_000, nodes=1_500, td_lambda=0.75), 5),
    (Round(games=6_000, nodes=2_500, td_lambda=0.7), 5),
    (Round(games=10_000, nodes=3_000, td_lambda=0.7), 6),
]
GAMES_PER_FILE = 250  # Each round's first file is held back, to measure the error on.
EPOCHS = 4


def parts_before(folder: Path, seed: int, number: int) -> fit.Parts:
    """Return the weights that a round starts from."""
    return dict(np.load(folder / f"parts-{number - 1}.npz")) if number else fit.untrained(seed)


def play_batch(folder: Path, seed: int, number: int, batch: int) -> None:
    """Play and store one file of a round's games, unless it is there already."""
    path = folder / f"games-{number}-{batch}.npz"
    if not path.exists():
        stored = fit.quantise(parts_before(folder, seed, number))
        module = cache.load_cached(KERNELS) or cache.compile_and_cache(KERNELS)
        engine = Engine(module, stored, MEGABYTE)
        plan, _ = ROUNDS[number]
        examples = play_games(engine, plan._replace(games=GAMES_PER_FILE), f"{seed}/{path.stem}")
        save(path, partial(np.savez, **examples._asdict()))


def fit_round(folder: Path, seed: int, number: int) -> None:
    """Fit the weights of a round to its games and to the earlier ones that it keeps."""
    _, first_round = ROUNDS[number]
    rounds = range(number, first_round - 1, -1)
    files = [path for kept in rounds for path in sorted(folder.glob(f"games-{kept}-*.npz"))]
    held_back, *rest = (Examples(**np.load(path)) for path in files)
    examples = Examples.joined(rest)
    parts = fit.fit(parts_before(folder, seed, number), examples, EPOCHS, seed)
    save(folder / f"weights-{number}.npy", partial(np.save, arr=fit.quantise(parts)))
    save(folder / f"parts-{number}.npz", partial(np.savez, **parts))
    errors = fit.errors(parts, held_back)
    print(f"round {number}: {len(examples.positions):,} positions; {errors}", flush=True)


def main() -> None:
    options = training_options(__doc__, len(ROUNDS))
    folder = options.folder
    for number, (plan, _) in enumerate(ROUNDS[: options.rounds]):
        if not (folder / f"parts-{number}.npz").exists():
            with ProcessPoolExecutor(options.jobs) as pool:
                play = partial(play_batch, folder, options.seed, number)
                list(pool.map(play, range(plan.games // GAMES_PER_FILE)))
            fit_round(folder, options.seed, number)
    print(f"To use the result, copy {folder}/weights-{number}.npy to {weights.FILE}.")


if __name__ == "__main__":
    main()
