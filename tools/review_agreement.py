"""Measure how well a review agrees with one that is ten times as long, here and in another build.

The other build has `--time` for a game, and this one half of that. Run nothing else meanwhile.
"""

import argparse
import statistics
from pathlib import Path

from core.records.record import Record
from tools.review_marks import first_records, reviewed_moves
from tools.terminal import STONEHALL

_LONGER = 10


def agreement(program: Path, records: list[Record], seconds: float) -> str:
    """Return by how much the short reviews' losses and marks differ from the long ones'."""
    pairs = []
    for record in records:
        short, long = (
            reviewed_moves(program, record, each) for each in (seconds, _LONGER * seconds)
        )
        pairs += [pair for pair in zip(short, long, strict=True) if not pair[0]["exempt"]]
    gaps = [abs(short["loss"] - long["loss"]) for short, long in pairs]
    error = statistics.stdev(gaps) / len(gaps) ** 0.5
    marked = [
        (short["mark"], long["mark"]) for short, long in pairs if short["mark"] or long["mark"]
    ]
    different = sum(short != long for short, long in marked)
    return (
        f"{len(pairs)} moves, whose losses differ by {statistics.mean(gaps):.2f} on average "
        f"(standard error {error:.2f}); of {len(marked)} that either marks, {different} differ"
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.review_agreement", description=__doc__)
    parser.add_argument("file", type=Path, help="Records, of which the first games are taken.")
    parser.add_argument("--beside", type=Path, metavar="STONEHALL", help="Another build's command.")
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument(
        "--time", type=float, default=2, help="The other's, for a game. Default: 2."
    )
    options = parser.parse_args()
    records = first_records(options.file, options.games)
    for program, seconds in ((STONEHALL, options.time / 2), (options.beside, options.time)):
        if program:
            print(f"{program}, {seconds:g} s: {agreement(program, records, seconds)}", flush=True)


if __name__ == "__main__":
    main()
