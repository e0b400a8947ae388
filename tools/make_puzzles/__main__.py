"""Make a game's puzzles, or prove the shipped ones again.

python -m tools.make_puzzles reversi --seed 1 --count 1100
python -m tools.make_puzzles reversi --check
"""

import argparse
import pkgutil
import sys
from pathlib import Path

from core.learn.puzzle import Puzzle
from core.learn.puzzle_file import PuzzleSet, write_puzzles
from core.learn.puzzle_set import path_of
from tools.make_puzzles.checking import faults_of_form, figures
from tools.make_puzzles.maker import Maker
from tools.make_puzzles.making import make_set

MAKERS = {
    "reversi": "tools.make_puzzles.reversi.maker:ReversiMaker",
    "gomoku": "tools.make_puzzles.rows.maker:RowsMaker",
    "renju": "tools.make_puzzles.rows.maker:RowsMaker",
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("game", choices=MAKERS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, help="how many puzzles to make")
    parser.add_argument("--file", type=Path, help="the set; by default the shipped one")
    parser.add_argument("--scratch", type=Path, help="resumes a run; by default in build/")
    parser.add_argument("--check", action="store_true", help="prove the set again")
    parser.add_argument("--figures", action="store_true", help="only describe the set")
    given = parser.parse_args()
    if [bool(given.count), given.check, given.figures].count(True) != 1:
        parser.error("give one of --count, --check and --figures")

    path, maker_class = given.file or path_of(given.game), pkgutil.resolve_name(MAKERS[given.game])
    if given.count:
        maker = maker_class(given.game, given.count)
        scratch = given.scratch or Path(f"build/{given.game}-{given.seed}-{given.count}.jsonl")
        puzzles = list(filter(maker.is_kept, make_set(maker, given.seed, scratch)))
        path.write_bytes(write_puzzles(puzzles))
    else:
        puzzles = list(PuzzleSet(given.game, path.read_bytes()))
        maker = maker_class(given.game, len(puzzles))
    print(*figures(puzzles), *maker.figures(puzzles), f"{path.stat().st_size} bytes", sep="\n")
    if given.check and not is_sound(maker, puzzles):
        sys.exit(1)


def is_sound(maker: Maker, puzzles: list[Puzzle]) -> bool:
    """Print every fault of a set, and return whether it has none."""
    faulty = len(puzzles) - len({puzzle.id for puzzle in puzzles})
    if faulty:
        print(f"{faulty} puzzles repeat another")
    for puzzle in puzzles:
        faults = list(faults_of_form(puzzle)) or list(maker.faults(puzzle))
        faulty += bool(faults)
        for fault in faults:
            print(f"{puzzle.id}: {fault}", flush=True)
    print(f"{len(puzzles) - faulty} proved, {faulty} faulty")
    return not faulty


if __name__ == "__main__":
    main()
