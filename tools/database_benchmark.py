"""Measure importing and exploring the games of WTHOR and a Renju base. Run nothing else meanwhile.

With --tenfold it does the same with nine made-up copies besides, which tools/more_games.py makes.
"""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

import psutil

from core.files.folders import Folders
from core.records.record import Record
from core.rules.position import Colour
from core.storage.database.database import FILE_NAME, GameDatabase
from core.storage.database.query import GameFilter, Reached
from core.storage.library.library import Library
from tools.benchmark import Figure, report
from tools.more_games import copy_renju, copy_wthor
from tools.terminal import STONEHALL

SECONDS_LIMIT, MEMORY_LIMIT, SIZE_LIMIT = 60, 600, 250
MILLISECONDS_LIMIT, TENFOLD_MILLISECONDS_LIMIT = 30, 100
GROWTH_LIMIT = 12

COPIES = 9
MEGABYTE = 10**6
SAMPLE_SECONDS = 0.1  # Between two looks at the memory.
GAMES_WALKED, GAMES_FOR_A_PLAYER, LATEST = 20, 500, 10


class Base(NamedTuple):
    """Games of one kind, which become one collection."""

    name: str
    game: str
    paths: list[Path]


class Cost(NamedTuple):
    games: int
    seconds: float
    #: The most that all its processes had at once, and by how much the file grew.
    memory_bytes: int
    file_bytes: int


def run_import(home: Path, base: Base) -> Cost:
    """Import a base with the real command."""
    file = home / FILE_NAME
    size_before = file.stat().st_size if file.exists() else 0
    command = [STONEHALL, "library", "import", *map(str, base.paths), "--json"]
    command += ["--collection", base.name, "--game", base.game]
    environment = os.environ | {"STONEHALL_HOME": str(home)}
    started, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        with psutil.Popen(command, env=environment, stdout=output, stderr=errors) as process:
            while process.poll() is None:
                peak = max(peak, _memory_of(process))
                with suppress(subprocess.TimeoutExpired, psutil.TimeoutExpired):
                    process.wait(SAMPLE_SECONDS)
        seconds = time.perf_counter() - started
        output.seek(0)
        errors.seek(0)
        added = json.loads(output.read() or "{}").get("added")
        if not added or process.returncode not in (0, 1):  # 1 is for games that are left out.
            sys.exit(f"The import of {base.name} failed: {errors.read().decode()}")
    return Cost(added, seconds, peak, file.stat().st_size - size_before)


def _memory_of(process: psutil.Process) -> int:
    total = 0
    with suppress(psutil.NoSuchProcess):
        for each in (process, *process.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += each.memory_info().rss
    return total


def imports(home: Path, bases: Sequence[Base]) -> Generator[Figure, None, list[Cost]]:
    costs = []
    for base in bases:
        cost = run_import(home, base)
        costs.append(cost)
        name = f"{base.name}, {cost.games:,} games"
        yield Figure(f"{name}: import, s", cost.seconds, SECONDS_LIMIT)
        yield Figure(f"{name}: peak memory, MB", cost.memory_bytes / MEGABYTE, MEMORY_LIMIT)
        yield Figure(f"{name}: size, MB", cost.file_bytes / MEGABYTE, SIZE_LIMIT)
    yield Figure("Both: size, MB", sum(cost.file_bytes for cost in costs) / MEGABYTE, SIZE_LIMIT)
    return costs


def tenfold_imports(home: Path, bases: Sequence[Base], costs: Sequence[Cost]) -> Iterator[Figure]:
    for base, single in zip(bases, costs, strict=True):
        cost = run_import(home, base)
        name = f"{base.name}, {cost.games:,} games"
        yield Figure(f"{name}: import, s", cost.seconds)
        yield Figure(f"{name}: peak memory, MB", cost.memory_bytes / MEGABYTE)
        yield Figure(f"{name}: size, MB", cost.file_bytes / MEGABYTE)
        yield Figure(f"{name}: growth of games", cost.games / single.games)
        yield Figure(f"{name}: growth of time", cost.seconds / single.seconds, GROWTH_LIMIT)
        yield Figure(f"{name}: growth of size", cost.file_bytes / single.file_bytes, GROWTH_LIMIT)


def with_copies(wthor: Base, renju: Base, folder: Path) -> tuple[Base, Base]:
    """Return the bases with nine copies each, which are written into a folder."""
    numbers = range(1, COPIES + 1)
    folders = [folder / f"wthor-{number}" for number in numbers]
    files = [folder / f"renju-{number}.txt" for number in numbers]
    with ProcessPoolExecutor() as pool:
        list(pool.map(copy_wthor, wthor.paths * COPIES, folders, numbers))
        list(pool.map(copy_renju, renju.paths * COPIES, files, numbers))
    return wthor._replace(paths=wthor.paths + folders), renju._replace(paths=renju.paths + files)


def exploring(home: Path, bases: Sequence[Base], limit: float) -> Iterator[Figure]:
    """Step through some games of each base, and ask for each position's moves and latest games."""
    database = GameDatabase(home / FILE_NAME)
    for base in bases:
        ids = database.ids_in(base.name)
        sample = Random(1).sample(ids, min(len(ids), GAMES_FOR_A_PLAYER))
        records = [database.record(game_id) for game_id in sample]
        filters = {"all": GameFilter(), "collection": GameFilter(collection=base.name)}
        players = Counter(record.details.black for record in records if record.details.black)
        for player, _ in players.most_common(1):
            filters["busiest player"] = GameFilter(player=player, colour=Colour.BLACK)
        for label, wanted in filters.items():
            library = Library(Folders.under(home))
            library.scan()
            walks = [_walk(library, record, wanted) for record in records[:GAMES_WALKED]]
            name = f"Explore {base.name}, {label}"
            every = [milliseconds for walk in walks for milliseconds in walk]
            yield Figure(f"{name}: all positions, p95 ms", _percentile_95(every), limit)
            first = [walk[0] for walk in walks]
            yield Figure(f"{name}: first position, p95 ms", _percentile_95(first), limit)
            yield Figure(f"{name}: slowest, ms", max(every))


def _walk(library: Library, record: Record, wanted: GameFilter) -> list[float]:
    """Return the milliseconds for each position of a game."""
    times = []
    for position in record.game.positions:
        reached, started = Reached(record.game.rules, position), time.perf_counter()
        games = library.explore(reached, wanted).results.games
        latest = library.latest(reached, wanted, LATEST)
        times.append(1000 * (time.perf_counter() - started))
        if len(latest) != min(games, LATEST) or not (games or wanted.player):
            sys.exit(f"The explorer has lost a game: {record.details}")
    return times


def _percentile_95(values: Sequence[float]) -> float:
    return sorted(values)[math.ceil(0.95 * len(values)) - 1]


def measure(wthor: Base, renju: Base, homes: Path, is_tenfold: bool) -> Iterator[Figure]:
    costs = yield from imports(homes / "single", (wthor, renju))
    yield from exploring(homes / "single", (wthor, renju), MILLISECONDS_LIMIT)
    if is_tenfold:
        with tempfile.TemporaryDirectory() as folder:
            larger = with_copies(wthor, renju, Path(folder))
            yield from tenfold_imports(homes / "tenfold", larger, costs)
        yield from exploring(homes / "tenfold", larger, TENFOLD_MILLISECONDS_LIMIT)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wthor", type=Path, help="A folder of .wtb files, with their names.")
    parser.add_argument("renju", type=Path, help="A file with a Renju game a line.")
    parser.add_argument("--tenfold", action="store_true", help="Also at ten times the games.")
    parser.add_argument(
        "--keep",
        type=Path,
        metavar="FOLDER",
        help="Leave the databases in FOLDER/single and FOLDER/tenfold, each a STONEHALL_HOME.",
    )
    options = parser.parse_args()
    if not options.wthor.is_dir() or not options.renju.is_file():
        parser.error("give a folder of WTHOR files, and then a file of Renju games.")
    if options.keep and any((options.keep / name).exists() for name in ("single", "tenfold")):
        parser.error(f"--keep: {options.keep} has databases already.")
    wthor, renju = (
        Base("WTHOR", "reversi", [options.wthor]),
        Base("Renju", "renju", [options.renju]),
    )
    with tempfile.TemporaryDirectory() as folder:
        report(measure(wthor, renju, options.keep or Path(folder), options.tenfold))


if __name__ == "__main__":
    main()
