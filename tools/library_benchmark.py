"""Hold the library, review and `convert` to their targets. Run nothing else meanwhile."""

import argparse
import os
import statistics
import struct
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice
from pathlib import Path

from core.game.setup import PERSON, Player
from core.records.infer_rules import Hints
from core.records.reading import opened, read_records
from core.storage.save import Save
from tools.benchmark import Figure, first_frame, report
from tools.terminal import STONEHALL, Terminal

GAMES, RUNS = 10_000, 7
_HEADER = 16  # The bytes of a WTHOR file's header.


def fill(home: Path, base: Path) -> None:
    """Fill the library with the base's games, as if they had been played here, one an hour."""
    folder = home / "finished"
    folder.mkdir(parents=True)
    with opened(base) as source:
        games = [result.record.game for result in read_records(source, Hints()) if result.record]
    for number, game in enumerate(islice(cycle(games), GAMES)):
        setup = replace(game.setup, players=(PERSON, Player(f"level-{number % 9 + 1}")))
        save = Save(replace(game, setup=setup), True, datetime.now(UTC) - timedelta(hours=number))
        (folder / f"{number:010x}.json").write_bytes(save.to_bytes())


def time_to_open(home: Path, shows: str) -> float:
    """Return the seconds from the key on mode select until the library shows that text."""
    with Terminal([STONEHALL], home) as terminal:
        terminal.until("Library")
        terminal.watch(0.5)
        began = time.perf_counter()
        terminal.send("b")
        terminal.until(shows, 300)
        seconds = time.perf_counter() - began
        terminal.watch(1)
        return seconds


def library(folder: Path, base: Path) -> Iterator[Figure]:
    full = folder / "full"
    fill(full, base)
    everything = f"{GAMES:,} games"
    yield Figure(
        "without an index, until the first games show: s", time_to_open(full, "vs Level"), 0.5
    )
    print(f"without an index, until all are read: {time_to_open(full, everything):.1f} s")
    seconds = statistics.median(time_to_open(full, everything) for _ in range(RUNS))
    yield Figure(f"the library opens with {everything}: s", seconds, 0.5)
    rounds = [[first_frame([STONEHALL], home) for home in (full, folder)] for _ in range(3 * RUNS)]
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


def measure(folder: Path, base: Path, others: list[Path]) -> Iterator[Figure]:
    yield from conversion(folder, base)
    yield from library(folder, base)
    yield from reviews(folder, [base, *others])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base", type=Path, help="A WTHOR file, such as WTH_2025.wtb.")
    parser.add_argument("others", type=Path, nargs="*", help="More records to review.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        report(measure(Path(temporary), options.base, options.others))


if __name__ == "__main__":
    main()
