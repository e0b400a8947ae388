"""Measure how well a review agrees with one that is ten times as long, here and in another build.

The other build has `--time` for a game, and this one half of that. Each short review is held to
both builds' long ones, since an engine that gains little from time would agree best with itself.
Run nothing else meanwhile.
"""

import argparse
import statistics
import time
from pathlib import Path
from typing import Any

from core.records.record import Record
from tools.review_marks import first_records, reviewed_moves
from tools.terminal import STONEHALL

_LONGER = 10
Moves = list[dict[str, Any]]


def review_all(program: Path, records: list[Record], seconds: float) -> Moves:
    """Return the moves of all the games. Print the time, since a review may overrun a short one."""
    started = time.perf_counter()
    moves = [move for record in records for move in reviewed_moves(program, record, seconds)]
    taken = (time.perf_counter() - started) / len(records)
    print(f"{program} at {seconds:g} s takes {taken:.1f} s a game, with its start", flush=True)
    return moves


def agreement(short: Moves, long: Moves) -> str:
    """Return by how much the losses and the marks differ."""
    pairs = [
        (one, other)
        for one, other in zip(short, long, strict=True)
        if one["loss"] is not None and other["loss"] is not None
    ]
    gaps = [abs(one["loss"] - other["loss"]) for one, other in pairs]
    error = statistics.stdev(gaps) / len(gaps) ** 0.5
    marks = [(one["mark"], other["mark"]) for one, other in pairs if one["mark"] or other["mark"]]
    different = sum(one != other for one, other in marks)
    return (
        f"the losses of {len(pairs)} moves differ by {statistics.mean(gaps):.2f} on average "
        f"(standard error {error:.2f}); of {len(marks)} that either marks, {different} differ"
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.review_agreement", description=__doc__)
    parser.add_argument("file", type=Path, help="Records, of which the first games are taken.")
    parser.add_argument("other", type=Path, metavar="STONEHALL", help="The other build's command.")
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--time", type=float, default=2, help="Seconds. Default: 2.")
    options = parser.parse_args()
    records, short, long = first_records(options.file, options.games), {}, {}
    for name, program, seconds in (
        ("this build", STONEHALL, options.time / 2),
        ("the other", options.other, options.time),
    ):
        reviewed_moves(program, records[0], 0.1)  # It may have to compile its engine.
        short[name] = review_all(program, records, seconds)
        long[name] = review_all(program, records, _LONGER * seconds)
    for name in short:
        for judge in long:
            print(f"Short by {name}, long by {judge}: {agreement(short[name], long[judge])}")


if __name__ == "__main__":
    main()
