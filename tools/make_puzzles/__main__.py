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
    parser.add_argument("--prune", action="store_true", help="check, and drop the faulty ones")
    parser.add_argument("--figures", action="store_true", help="only describe the set")
    given = parser.parse_args()
    if [bool(given.count), given.check, given.prune, given.figures].count(True) != 1:
        parser.error("give one of --count, --check, --prune and --figures")

    path, maker_class = given.file or path_of(given.game), pkgutil.resolve_name(MAKERS[given.game])
    if given.count:
        maker = maker_class(given.game, given.count)
        scratch = given.scratch or Path(f"build/{given.game}-{given.seed}-{given.count}.jsonl")
        puzzles = list(filter(maker.is_kept, make_set(maker, given.seed, scratch)))
        path.write_bytes(write_puzzles(puzzles))
    else:
        puzzles = list(PuzzleSet(given.game, path.read_bytes()))
        maker = maker_class(given.game, len(puzzles))
    if given.prune:
        puzzles = sound_ones(maker, puzzles)
        path.write_bytes(write_puzzles(puzzles))
    print(*figures(puzzles), *maker.figures(puzzles), f"{path.stat().st_size} bytes", sep="\n")
    if given.check and len(sound_ones(maker, puzzles)) < len(puzzles):
        sys.exit(1)


def sound_ones(maker: Maker, puzzles: list[Puzzle]) -> list[Puzzle]:
    """Print every fault of a set, and return the puzzles that have none."""
    sound: dict[str, Puzzle] = {}
    for puzzle in puzzles:
        faults = list(faults_of_form(puzzle)) or list(maker.faults(puzzle))
        if puzzle.id in sound:
            faults.append("it repeats another")
        for fault in faults:
            print(f"{puzzle.id}: {fault}", flush=True)
        if not faults:
            sound[puzzle.id] = puzzle
    print(f"{len(sound)} proved, {len(puzzles) - len(sound)} faulty")
    return list(sound.values())


if __name__ == "__main__":
    main()
