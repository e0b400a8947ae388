"""Train the Reversi evaluation from nothing, on the engine's own games.

The first rounds fit the patterns, and the last ones the network that corrects them. Each round
plays with the weights of the one before. All that is finished stays in FOLDER, so a run that was
cut off goes on where it was.
"""

from concurrent.futures import Executor, as_completed
from functools import partial
from pathlib import Path

import numpy as np

from core.engines.reversi import network_weights, weights
from core.players.executor import open_executor
from tools.train_reversi import fit_network, fit_patterns
from tools.train_reversi.games import Round, play_games
from tools.train_reversi.network_inputs import with_pattern_values
from tools.training import run_tool, save, training_options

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
    (Round(games=80_000, depth=4, solved_from=14, td_lambda=0.8), 8),
    (Round(games=100_000, depth=4, solved_from=14, td_lambda=0.8, random_per_disc=0.008), 8),
    (Round(games=300_000, depth=4, solved_from=14, td_lambda=0.8, random_per_disc=0.008), 8),
]
LAST_PATTERN_ROUND = 7
GAMES_PER_FILE = 5_000
HELD_BACK = 100_000  # Positions that are not fitted to, and on which the error is measured.
EPOCHS = 3


def result_of(folder: Path, number: int) -> Path:
    """Return the file for the weights that a round fits."""
    kind = "weights" if number <= LAST_PATTERN_ROUND else "network"
    return folder / f"{kind}-{number}.npz"


def play_round(executor: Executor, folder: Path, seed: int, number: int) -> None:
    """Play and store those files of a round's games that are not there yet."""
    patterns = np.zeros((len(weights.KNOTS), weights.stored_indices().max() + 1), np.int16)
    network = None
    if number:
        patterns = weights.read_weights(result_of(folder, min(number - 1, LAST_PATTERN_ROUND)))
    if number - 1 > LAST_PATTERN_ROUND:
        network = network_weights.read_network(result_of(folder, number - 1))
    plan, _ = ROUNDS[number]
    play = partial(play_games, patterns, network, plan._replace(games=GAMES_PER_FILE))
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
    if number <= LAST_PATTERN_ROUND:
        examples = np.concatenate([np.load(path) for path in files])
        arrays = {"weights": fit_patterns.fit(examples[HELD_BACK:], EPOCHS, seed)}
        errors = fit_patterns.errors(arrays["weights"], examples[:HELD_BACK])
    else:
        patterns = weights.read_weights(result_of(folder, LAST_PATTERN_ROUND))
        examples = np.concatenate([with_pattern_values(np.load(path), patterns) for path in files])
        network = fit_network.fit(examples[HELD_BACK:], EPOCHS, seed)
        arrays = fit_network.to_integers(network)
        errors = fit_network.errors(network, examples[:HELD_BACK])
    save(result_of(folder, number), partial(np.savez_compressed, **arrays))
    by_empties = error_by_empties(errors, examples[:HELD_BACK])
    print(
        f"round {number}: {len(examples):,} positions; error by empty squares {by_empties}",
        flush=True,
    )


def error_by_empties(errors: np.ndarray, examples: np.ndarray) -> dict[int, float]:
    """Return the root of the mean squared error, for each ten empty squares."""
    tens = (64 - np.bitwise_count(examples["own"] | examples["other"])) // 10
    return {
        10 * ten: round(float(np.sqrt(np.mean(errors[tens == ten] ** 2))), 3) for ten in range(6)
    }


def main() -> None:
    options = training_options("tools.train_reversi", __doc__, len(ROUNDS))
    folder, numbers = options.folder, range(len(ROUNDS[: options.rounds]))
    last_done = max((each for each in numbers if result_of(folder, each).exists()), default=-1)
    with open_executor(options.jobs, options.cluster) as executor:
        for number in numbers[last_done + 1 :]:
            print(f"round {number}: playing {ROUNDS[number][0].games:,} games", flush=True)
            play_round(executor, folder, options.seed, number)
            fit_round(folder, options.seed, number)
    last = max(numbers, default=0)
    patterns = result_of(folder, min(last, LAST_PATTERN_ROUND))
    print(f"To use the patterns, copy {patterns} to {weights.FILE}.")
    if last > LAST_PATTERN_ROUND:
        print(f"To use the network, copy {result_of(folder, last)} to {network_weights.FILE}.")


if __name__ == "__main__":
    run_tool(main, "Stopped. The same command goes on from here.")
