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
from tools.terminal import STONEHALL, Terminal, control

GAMES, RUNS = 10_000, 7
_HEADER = 16  # Bytes of a WTHOR file.


def fill(home: Path, base: Path) -> None:
    """With the base's games, as if they had been played here, one an hour."""
    (folder := home / "finished").mkdir(parents=True)
    with opened(base) as source:
        games = [it.record.game for it in read_records(source, Hints()) if it.record]
    for number, game in enumerate(islice(cycle(games), GAMES)):
        setup = replace(game.setup, players=(PERSON, Player(f"level-{number % 9 + 1}")))
        save = Save(replace(game, setup=setup), True, datetime.now(UTC) - timedelta(hours=number))
        (folder / f"{number:010x}.json").write_bytes(save.to_bytes())


def opening(home: Path, shows: str) -> float:
    """From the key on mode select until the library shows that."""
    with Terminal([STONEHALL], home) as terminal:
        terminal.until("Library")
        terminal.watch(0.5)
        began = time.perf_counter()
        terminal.send(control("g"))
        terminal.until(shows, 300)
        seconds = time.perf_counter() - began
        terminal.watch(1)
        return seconds


def library(folder: Path, base: Path) -> Iterator[Figure]:
    fill(full := folder / "full", base)
    everything = f"{GAMES:,} games"
    yield Figure("without an index, until the first games show: s", opening(full, "vs level"), 0.5)
    print(f"without an index, until all are read: {opening(full, everything):.1f} s")
    seconds = statistics.median(opening(full, everything) for _ in range(RUNS))
    yield Figure(f"the library opens with {everything}: s", seconds, 0.5)
    rounds = [[first_frame([STONEHALL], it) for it in (full, folder)] for _ in range(3 * RUNS)]
    with_games, without = map(statistics.median, zip(*rounds, strict=True))
    yield Figure("the app's first frame, against that with no games", with_games / without, 1.05)


def run(home: Path, *arguments: object) -> tuple[float, float]:
    """Its seconds, and its most memory in MB."""
    began, command = time.perf_counter(), ["/usr/bin/time", "-f%M", STONEHALL, *map(str, arguments)]
    environment = os.environ | {"STONEHALL_HOME": str(home)}
    done = subprocess.run(command, capture_output=True, check=True, env=environment)
    return time.perf_counter() - began, int(done.stderr.split()[-1]) / 1000


def conversion(folder: Path, base: Path) -> Iterator[Figure]:
    content = base.read_bytes()
    count = struct.pack("<I", 10 * struct.unpack_from("<I", content, 4)[0])
    (folder / "once").write_bytes(content)
    (folder / "tenfold").write_bytes(content[:4] + count + content[8:] + content[_HEADER:] * 9)
    once = sorted(run(folder, "convert", folder / "once", "--to=json") for _ in range(RUNS))[
        RUNS // 2
    ]
    tenfold = run(folder, "convert", folder / "tenfold", "--to=json")
    yield Figure(f"{base.name} to JSON: s", once[0], 3)
    yield Figure("ten times that file: times as long", tenfold[0] / once[0], 10)
    yield Figure(f"ten times that file: times the {once[1]:.0f} MB", tenfold[1] / once[1], 1.05)


def reviews(folder: Path, files: list[Path]) -> Iterator[Figure]:
    for file in files:
        run(folder / "compiling", "review", file, "--json", "--time=0.1")
        yield Figure(f"review of {file.name}: s", run(folder, "review", file, "--json")[0], 15)


def measure(folder: Path, base: Path, others: list[Path]) -> Iterator[Figure]:
    yield from conversion(folder, base)
    yield from library(folder, base)
    yield from reviews(folder, [base, *others])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base", type=Path, help="A WTHOR file, such as WTH_2025.wtb.")
    parser.add_argument("others", type=Path, nargs="*", help="More records to review.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        report(measure(Path(temporary), options.base, options.others))
