"""Train the networks for five in a row from nothing, on the engine's own games.

Each round plays with the weights of the one before, and fits them further. All that is finished
stays in FOLDER, so a run that was cut off goes on where it was.
"""

from concurrent.futures import Executor, as_completed
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from core.engines.k_in_a_row import weights
from core.players.executor import open_executor
from tools.train_rows import fit
from tools.train_rows.examples import Examples, examples_of
from tools.train_rows.games import new_engine, play_games
from tools.train_rows.parts import Parts, quantise, untrained
from tools.training import run_tool, save, training_options


class Round(NamedTuple):
    games: int
    #: A search goes no deeper once it has used so many.
    nodes: int
    #: How much a position's target is the next one's, and not the search's own value.
    td_lambda: float
    #: The first round whose games this one is fitted to. The earliest are too poor to keep.
    fitted_from: int
    epochs: int


ROUNDS = [
    Round(games=500, nodes=100, td_lambda=0.95, fitted_from=0, epochs=12),
    Round(games=750, nodes=150, td_lambda=0.9, fitted_from=1, epochs=12),
    Round(games=1_250, nodes=200, td_lambda=0.9, fitted_from=1, epochs=8),
    Round(games=2_000, nodes=300, td_lambda=0.85, fitted_from=2, epochs=6),
    Round(games=3_500, nodes=400, td_lambda=0.8, fitted_from=3, epochs=5),
    Round(games=6_000, nodes=500, td_lambda=0.8, fitted_from=4, epochs=5),
    Round(games=10_000, nodes=600, td_lambda=0.75, fitted_from=5, epochs=4),
    Round(games=15_000, nodes=700, td_lambda=0.75, fitted_from=5, epochs=4),
    Round(games=20_000, nodes=800, td_lambda=0.75, fitted_from=6, epochs=4),
    Round(games=25_000, nodes=1_000, td_lambda=0.75, fitted_from=6, epochs=5),
]
GAMES_PER_FILE = 250  # A round is not fitted to its first file, and measures its error on that.


def parts_before(folder: Path, seed: int, number: int) -> Parts:
    """Return the weights that a round starts from."""
    return dict(np.load(folder / f"parts-{number - 1}.npz")) if number else untrained(seed)


def game_files(folder: Path, number: int) -> list[Path]:
    batches = range(ROUNDS[number].games // GAMES_PER_FILE)
    return [folder / f"games-{number}-{batch}.npy" for batch in batches]


def play_round(executor: Executor, folder: Path, seed: int, number: int) -> None:
    """Play and store those of a round's games that are not there yet."""
    stored, nodes = quantise(parts_before(folder, seed, number)), ROUNDS[number].nodes
    paths = {
        executor.submit(play_games, stored, GAMES_PER_FILE, nodes, f"{seed}/{path.stem}"): path
        for path in game_files(folder, number)
        if not path.exists()
    }
    for played in as_completed(paths):
        save(paths[played], partial(np.save, arr=played.result()))


def fit_round(folder: Path, seed: int, number: int, examples: dict[Path, Examples]) -> None:
    """Fit a round's weights. `examples` keeps each file's from one round to the next."""
    plan, parts = ROUNDS[number], parts_before(folder, seed, number)
    engine = new_engine(quantise(parts))
    td_lambdas = {
        path: ROUNDS[kept].td_lambda
        for kept in range(number, plan.fitted_from - 1, -1)
        for path in game_files(folder, kept)
    }
    for path in examples.keys() - td_lambdas.keys():
        del examples[path]
    for path in td_lambdas.keys() - examples.keys():
        examples[path] = examples_of(engine, np.load(path), td_lambdas[path])
    held_back, *rest = (examples[path] for path in td_lambdas)
    parts = fit.fit(parts, Examples.joined(rest), plan.epochs, seed)
    save(folder / f"weights-{number}.npy", partial(np.save, arr=quantise(parts)))
    save(folder / f"parts-{number}.npz", partial(np.savez, **parts))
    count = sum(len(each.positions) for each in rest)
    errors = fit.errors(parts, Examples.joined([held_back]))
    print(f"round {number}: {count:,} positions; {errors}", flush=True)


def main() -> None:
    options = training_options("tools.train_rows", __doc__, len(ROUNDS))
    folder, examples = options.folder, {}
    with open_executor(options.jobs, options.cluster) as executor:
        for number in range(options.rounds):
            if not (folder / f"parts-{number}.npz").exists():
                print(f"round {number}: playing {ROUNDS[number].games:,} games", flush=True)
                play_round(executor, folder, options.seed, number)
                fit_round(folder, options.seed, number, examples)
    print(f"To use the result, copy {folder}/weights-{number}.npy to {weights.FILE}.")


if __name__ == "__main__":
    run_tool(main, "Stopped. The same command goes on from here.")
