"""Hold the library, review and `convert` to their targets. Run nothing else meanwhile."""

import argparse
import os
import shutil
import statistics
import struct
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import chain, cycle, islice
from pathlib import Path

from core.game.setup import PERSON, Player
from core.records.infer_rules import Hints
from core.records.reading import opened, read_records
from core.storage.database.collections import Collection
from core.storage.database.database import FILE_NAME, GameDatabase
from core.storage.save import Save
from tools.benchmark import Figure, first_frame, report
from tools.terminal import BETWEEN_PRESSES, DOWN, ENTER, HOME, RIGHT, STONEHALL, TAB, UP, Terminal

OWN_GAMES, RUNS = 10_000, 7
LIMIT_MS = 100
ESCAPE, END, BACKSPACE, SHIFT_TAB = "\x1b", "\x1b[F", "\x7f", "\x1b[Z"
#: What is typed into the dialog for each filter.
TYPED_FILTERS = {
    "player": "tastet",
    "a letter of a player": "a",
    "player and colour": f"tastet{TAB}{RIGHT}",
    "event": f"{TAB * 2}open",
    "years": f"{TAB * 3}1990-2005",
    "opening": f"{TAB * 4}tiger",
}
#: The keys that lead from the table to each picker.
PICKED_FILTERS = {"game": SHIFT_TAB * 3, "own games": SHIFT_TAB * 2, "result": SHIFT_TAB}
_HEADER = 16  # The bytes of a WTHOR file's header.


def fill(home: Path, base: Path, count: int) -> None:
    """Fill the library with the base's games, as if they had been played here, one an hour."""
    folder = home / "finished"
    folder.mkdir(parents=True)
    with opened(base) as source:
        games = [result.record.game for result in read_records(source, Hints()) if result.record]
    for number, game in enumerate(islice(cycle(games), count)):
        setup = replace(game.setup, players=(PERSON, Player(f"level-{number % 9 + 1}")))
        save = Save(replace(game, setup=setup), True, datetime.now(UTC) - timedelta(hours=number))
        (folder / f"{number:010x}.json").write_bytes(save.to_bytes())


@contextmanager
def on_mode_select(home: Path) -> Iterator[Terminal]:
    with Terminal([STONEHALL], home) as terminal:
        terminal.until("Library")
        terminal.watch(0.5)
        yield terminal


def milliseconds(terminal: Terminal, keys: str, shows: str) -> float:
    """Return the time from a key until the frame that shows a text has been written."""
    terminal.watch(BETWEEN_PRESSES)
    if shows in terminal.text:
        raise ValueError(f"shown before the key: {shows}")
    began = time.perf_counter()
    terminal.send(keys)
    terminal.until(shows)
    return 1000 * (terminal.last_output_at - began)


def heading(count: int) -> str:
    return f"Library   {count:,} games"


def indexing(home: Path, everything: str, own_games: int) -> Iterator[Figure]:
    with on_mode_select(home) as terminal:
        began = time.perf_counter()
        first = milliseconds(terminal, "b", "Level")
        terminal.until(everything, 300)
        seconds = time.perf_counter() - began - BETWEEN_PRESSES
        terminal.watch(1)
    yield Figure("without an index, until the first games show: ms", first, 500)
    yield Figure(f"without an index, until all {own_games:,} own games are read: s", seconds)


def one_visit(home: Path, count: int, collections: list[Collection]) -> Iterator[tuple[str, float]]:
    """Yield each thing that is done in the library, with its milliseconds."""
    everything = heading(count)
    with on_mode_select(home) as terminal:
        yield "opening, the first time", milliseconds(terminal, "b", everything)
        terminal.watch(1)
        milliseconds(terminal, ESCAPE, "New game")
        yield "opening again", milliseconds(terminal, "b", everything)
        terminal.watch(1)
        for column in ("Black", "White", "Result", "Event", "Opening", "Collection"):
            yield f"sorting by {column}", milliseconds(terminal, RIGHT, f"{column} ▲")
        yield "sorting by Date", milliseconds(terminal, RIGHT, "Date ▼")
        yield "reversing", milliseconds(terminal, " ", "Date ▲")
        milliseconds(terminal, " ", "Date ▼")
        yield "to the end", milliseconds(terminal, END, f"{count:,} of {count:,}")
        yield "a row up", milliseconds(terminal, UP, f"{count - 1:,} of {count:,}")
        for name, keys in TYPED_FILTERS.items():
            milliseconds(terminal, "f", "Playing as")
            terminal.send(keys)
            yield f"filtering by {name}", milliseconds(terminal, ENTER, "Clear")
            yield "clearing", milliseconds(terminal, BACKSPACE, everything)
        for name, keys in PICKED_FILTERS.items():
            terminal.send(keys)
            yield f"filtering by {name}", milliseconds(terminal, RIGHT, "Clear")
            if name == "own games":
                yield (
                    "filtering by collection",
                    milliseconds(terminal, RIGHT, heading(collections[0].games)),
                )
            milliseconds(terminal, DOWN + BACKSPACE, everything)


def during_an_import(folder: Path, base: Path) -> Iterator[Figure]:
    """Time a key on the table while the base's folder is imported into an empty library."""
    with on_mode_select(folder / "importing") as terminal:
        milliseconds(terminal, "b", "Every game")
        milliseconds(terminal, "i", "Tab completes")
        milliseconds(terminal, f"{base.absolute().parent}{ENTER}", "The collection")
        milliseconds(terminal, ENTER, "Importing")
        terminal.until("1 of ", 300)
        times = []
        while "Importing" in terminal.text:
            terminal.watch(BETWEEN_PRESSES)
            terminal.send(HOME)
            terminal.until(" 1 of ")
            times.append(milliseconds(terminal, DOWN, " 2 of "))
    if times:
        yield Figure(
            f"a key during an import, median of {len(times)}: ms", statistics.median(times)
        )
        yield Figure("a key during an import, the slowest: ms", max(times))


def library(folder: Path, base: Path, loaded: Path, runs: int, own_games: int) -> Iterator[Figure]:
    home = folder / "full"
    fill(home, base, own_games)
    shutil.copy(loaded / FILE_NAME, home)
    collections = GameDatabase(home / FILE_NAME).collections()
    count = own_games + sum(collection.games for collection in collections)
    print(f"{count:,} games")
    yield from indexing(home, heading(count), own_games)
    times = defaultdict(list)
    for _ in range(runs):
        for name, taken in one_visit(home, count, collections):
            times[name].append(taken)
    for name, taken_each in times.items():
        yield Figure(f"{name}: ms", statistics.median(taken_each), LIMIT_MS)
    rounds = [[first_frame([STONEHALL], each) for each in (home, folder)] for _ in range(3 * runs)]
    with_games, without = map(statistics.median, zip(*rounds, strict=True))
    yield Figure("the app's first frame, against that with no games", with_games / without, 1.05)


def run(home: Path, *arguments: object) -> tuple[float, float]:
    """Run `stonehall`, and return its seconds and its peak memory in MB."""
    began, command = time.perf_counter(), ["/usr/bin/time", "-f%M", STONEHALL, *map(str, arguments)]
    environment = os.environ | {"STONEHALL_HOME": str(home)}
    done = subprocess.run(command, capture_output=True, check=True, env=environment)
    return time.perf_counter() - began, int(done.stderr.split()[-1]) / 1000


def conversion(folder: Path, base: Path) -> Iterator[Figure]:
    content = base.read_bytes()
    count = struct.pack("<I", 10 * struct.unpack_from("<I", content, 4)[0])
    (folder / "once").write_bytes(content)
    (folder / "tenfold").write_bytes(content[:4] + count + content[8:] + content[_HEADER:] * 9)
    runs = sorted(run(folder, "convert", folder / "once", "--to=json") for _ in range(RUNS))
    seconds, megabytes = runs[RUNS // 2]
    tenfold_seconds, tenfold_megabytes = run(folder, "convert", folder / "tenfold", "--to=json")
    yield Figure(f"{base.name} to JSON: s", seconds, 3)
    yield Figure("ten times that file: times as long", tenfold_seconds / seconds, 10)
    yield Figure(
        f"ten times that file: times the {megabytes:.0f} MB", tenfold_megabytes / megabytes, 1.05
    )


def reviews(folder: Path, files: list[Path]) -> Iterator[Figure]:
    for file in files:
        run(folder / "compiling", "review", file, "--json", "--time=0.1")
        yield Figure(f"review of {file.name}: s", run(folder, "review", file, "--json")[0], 15)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base", type=Path, help="A WTHOR file. Its whole folder is imported once.")
    parser.add_argument("others", type=Path, nargs="*", help="More records to review.")
    parser.add_argument(
        "--collections", type=Path, required=True, help="A data folder with WTHOR imported."
    )
    parser.add_argument("--only", choices=["convert", "library", "import", "review"])
    parser.add_argument("--runs", type=int, default=RUNS, help="Visits to the library.")
    parser.add_argument(
        "--own-games", type=int, default=OWN_GAMES, help="How many game files the library has."
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder, base = Path(temporary), options.base
        sections = {
            "convert": conversion(folder, base),
            "library": library(folder, base, options.collections, options.runs, options.own_games),
            "import": during_an_import(folder, base),
            "review": reviews(folder, [base, *options.others]),
        }
        report(sections[options.only] if options.only else chain(*sections.values()))


if __name__ == "__main__":
    main()
