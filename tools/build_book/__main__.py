"""Build the opening books in FOLDER, or check the ones that are shipped.

A run is seeded, and one that is cut off goes on from what is in FOLDER.
"""

import argparse
import math
import statistics
import sys
from functools import partial
from pathlib import Path
from random import Random

from core.book.book import BOOKS, read_book_file, rules_of_book
from core.errors import StonehallError
from core.files.atomic import make_folder
from tools.build_book.balanced import position_after
from tools.build_book.build import build, match_openings
from tools.build_book.check import problems_of
from tools.build_book.export import stored_value
from tools.build_book.plans import PLANS
from tools.build_book.search import search

#: A sample of the balanced openings is searched with this many times the nodes that chose them.
_DEEPER = 8


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.build_book", description=__doc__)
    job = parser.add_mutually_exclusive_group(required=True)
    job.add_argument("folder", nargs="?", type=Path, metavar="FOLDER", help="Outside the checkout.")
    job.add_argument("--check", action="store_true", help="Verify all moves and values.")
    job.add_argument("--sample", type=int, help="Search so many balanced openings more deeply.")
    parser.add_argument("--book", choices=BOOKS, action="append", help="Only this one.")
    parser.add_argument(
        "--openings", type=int, metavar="N", help="Build no book, but print N balanced openings."
    )
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    names = [name for name in BOOKS if name in (options.book or BOOKS)]
    if options.sample is not None and options.sample < 1:
        parser.error("--sample needs at least 1")
    is_one_book = options.folder and len(names) == 1
    if options.openings is not None and (options.openings < 1 or not is_one_book):
        parser.error("--openings needs at least 1, a FOLDER and one --book")
    try:
        if options.check:
            return 1 if sum(map(_check, names)) else 0
        for name in names:
            if options.sample:
                _sample(name, options.sample, options.seed)
                continue
            plan, folder = PLANS[name], options.folder.absolute()
            make_folder(folder)
            if options.openings:
                print(*match_openings(name, plan, folder, options.seed, options.openings), sep="\n")
            else:
                build(name, plan, folder, options.seed, partial(print, flush=True))
    except StonehallError as error:
        sys.exit(str(error))
    return 0


def _check(name: str) -> int:
    """Print a shipped book's problems, and return how many it has."""
    file = read_book_file(name)
    problems = list(problems_of(rules_of_book(name), file))
    for problem in problems:
        print(f"{name}: {problem}")
    print(
        f"{name}: {file.position_count} positions, {file.move_count} moves, "
        f"{len(file.openings())} balanced openings, {len(problems)} problems"
    )
    return len(problems)


def _sample(name: str, count: int, seed: int) -> None:
    rules, openings = rules_of_book(name), read_book_file(name).openings()
    nodes = _DEEPER * PLANS[name].balanced.tests[-1][0]
    values = []
    for opening in Random(seed).sample(openings, min(count, len(openings))):
        position = position_after(rules, [rules.grid.points[number] for number in opening])
        values.append(stored_value(rules, search(position, (), nodes)[-1].value) / 100)
    distances = sorted(map(abs, values))
    print(
        f"{name}: {len(values)} openings at {nodes} nodes; mean for the mover "
        f"{statistics.mean(values):+.1f}; from even: median {statistics.median(distances):.1f}, "
        f"nine in ten within {distances[math.ceil(0.9 * len(values)) - 1]:.1f}, "
        f"most {distances[-1]:.1f}"
    )


if __name__ == "__main__":
    sys.exit(main())
