"""Tune the search's constants for five in a row, by SPSA.

SPSA (simultaneous perturbation stochastic approximation) moves every constant up or down at random,
and has that setting play the opposite one. All constants then take a small step towards the winner.
The result is printed, to be copied into `core/engines/k_in_a_row/kernels/tuning.py`.
"""

from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial

import numpy as np

from core.engines.k_in_a_row.kernels.tuning import TUNED, Tuning
from core.engines.k_in_a_row.weights import read_weights
from core.players.executor import open_executor
from tools.training import positive, run_tool, self_play_parser
from tools.tune_rows.games import play_pair

#: A constant is moved by this share of its value, and by at least this much.
_PERTURBATION_SHARE, _LEAST_PERTURBATION = 0.3, 24
#: The share of a perturbation by which one won game moves a constant: at first, and at last.
_FIRST_RATE, _LAST_RATE = 0.016, 0.004
_PAIRS_PER_STEP, _STEPS_PER_REPORT = 8, 25


def _tuning_at(values: np.ndarray) -> Tuning:
    return Tuning(*(max(round(value), 0) for value in values))


def tune(executor: Executor, start: Tuning, steps: int, nodes: int, seed: int) -> Iterator[Tuning]:
    """Yield the constants after each step. They do not depend on the number of processes."""
    random, values = np.random.default_rng(seed), np.array(start, float)
    sizes = np.maximum(_PERTURBATION_SHARE * values, _LEAST_PERTURBATION)
    play = partial(play_pair, read_weights(), nodes)
    for step, rate in enumerate(np.linspace(_FIRST_RATE, _LAST_RATE, steps)):
        changes = random.choice((-1, 1), (_PAIRS_PER_STEP, len(values))) * sizes
        firsts, seconds = (map(_tuning_at, values + sign * changes) for sign in (1, -1))
        seeds = (f"{seed}/{step}/{pair}" for pair in range(_PAIRS_PER_STEP))
        leads = np.array(list(executor.map(play, firsts, seconds, seeds)))
        values = np.maximum(values + rate * leads @ changes, 0)
        yield _tuning_at(values)


def main() -> None:
    parser, games = self_play_parser("tools.tune_rows", __doc__), 2 * _PAIRS_PER_STEP
    parser.add_argument(
        "--steps", type=positive, default=500, help=f"Of {games} games. Default: 500."
    )
    parser.add_argument(
        "--nodes", type=positive, default=4_000, help="For a move, on average. Default: 4000."
    )
    options = parser.parse_args()
    print(
        f"Playing {games * options.steps:,} games, with a report every {_STEPS_PER_REPORT} steps",
        flush=True,
    )
    with open_executor(options.jobs, options.cluster) as executor:
        steps = tune(executor, TUNED, options.steps, options.nodes, options.seed)
        for step, tuning in enumerate(steps, 1):
            if step % _STEPS_PER_REPORT == 0 or step == options.steps:
                print(f"step {step}: {tuning}", flush=True)


if __name__ == "__main__":
    run_tool(main, "Stopped. The last report has the constants so far.")
