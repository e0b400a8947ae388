"""Kill processes at random moments while two of them record puzzle results in one file.

    python -m tools.learn_drill --kills 200

A process reports a result after storing it, as a screen shows it after storing it. Afterwards the
file must have every reported result, and each rating must follow from the one before.
"""

import argparse
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from datetime import datetime
from itertools import count
from pathlib import Path
from random import Random

from core.errors import StonehallError
from core.learn.attempt import Result
from core.learn.progress_store import ProgressStore
from core.learn.puzzle_set import puzzles_of
from core.learn.rating import Rating
from core.learn.training import TrainingKind
from core.storage.progress.database import Database
from core.storage.progress.tables import Tables

GAME = "reversi"
#: The longest pause between two results, and the longest time before a kill, in seconds.
PAUSE, LIFETIME = 0.004, 0.08


def record_for_ever(folder: Path, name: str) -> None:
    """Record results of made-up puzzles, and print a line after each."""
    random, progress = Random(name), ProgressStore(Database(folder), GAME, datetime.now)
    puzzles = puzzles_of(GAME)
    model = puzzles.puzzle(puzzles.entries[0].id).as_exercise()
    for number in count():
        exercise = model._replace(id=f"{name}-{number}", rating=random.randrange(400, 2400))
        result = Result.FAILED if number == 0 or random.random() < 0.4 else Result.SOLVED
        try:
            progress.record(exercise, result, TrainingKind.RATED)
            sys.stdout.write(f"stored {exercise.id}\n")
        except StonehallError:
            sys.stdout.write(f"refused {exercise.id}\n")
        sys.stdout.flush()
        time.sleep(random.uniform(0, PAUSE))


class Recorder:
    """A process that records results. It has reported its first once this is made."""

    def __init__(self, folder: Path, name: str) -> None:
        command = [sys.executable, "-m", "tools.learn_drill", "--record", str(folder), name]
        root = Path(__file__).parents[1]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=root)
        assert self._process.stdout
        self._output = self._process.stdout
        self._first_line = self._output.readline()

    def kill(self) -> list[str]:
        """Kill the process, and return all that it has reported."""
        had_ended = self._process.poll() is not None
        self._process.kill()
        with self._process:
            lines = (self._first_line + self._output.read()).splitlines()
        return [*lines, "crashed -"] if had_ended else lines


def faults_in(folder: Path, reports: list[str]) -> Counter[str]:
    """Count the reports by their kind, and whatever the file has lost or got wrong."""
    counts = Counter(stored=0, refused=0, crashed=0, lost=0, wrong_ratings=0, half_stored=0)
    database = Database(folder)
    progress = ProgressStore(database, GAME, datetime.now)
    tries, cards = progress.read(Tables.tried_puzzles), progress.read(Tables.due_days)
    known, rating = {tried.id for tried in tries}, Rating()
    for kind, puzzle in map(str.split, reports):
        counts[kind] += 1
        counts["lost"] += kind == "stored" and puzzle not in known
    for tried in tries:
        is_solved = tried.result == Result.SOLVED.value
        counts["wrong_ratings"] += rating.after(tried.difficulty, is_solved).value != tried.rating
        counts["half_stored"] += is_solved == (tried.id in cards)
        rating = Rating(tried.rating or 0, rating.puzzles + 1)
    logged = progress.read(lambda tables: tables.results_since(0)).total()
    counts["half_stored"] += abs(logged - len(tries))
    with closing(sqlite3.connect(database.path)) as connection:
        is_sound = connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    counts["unreadable"] = int(bool(database.problem) or not is_sound)
    return counts


def drill(kills: int, seed: int, folder: Path) -> Counter[str]:
    """Return the counts of `faults_in`, after so many kills and then those of the last two."""
    random, reports = Random(seed), []
    recorders = [Recorder(folder, name) for name in ("first", "second")]
    try:
        for number in range(kills):
            time.sleep(random.uniform(0, LIFETIME))
            reports += recorders.pop(random.randrange(2)).kill()
            recorders.append(Recorder(folder, f"after{number}"))
    finally:
        for recorder in recorders:
            reports += recorder.kill()
    return faults_in(folder, reports)


def is_clean(counts: Counter[str]) -> bool:
    """Return whether nothing was lost. A refusal is said on the screen, so it is no loss."""
    return counts.total() == counts["stored"] + counts["refused"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--record", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.record:
        record_for_ever(Path(arguments.record[0]), arguments.record[1])
    with tempfile.TemporaryDirectory() as folder:
        counts = drill(arguments.kills, arguments.seed, Path(folder))
    print(f"{arguments.kills} kills:", ", ".join(f"{n} {name}" for name, n in counts.items()))
    sys.exit(0 if is_clean(counts) else 1)


if __name__ == "__main__":
    main()
