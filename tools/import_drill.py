"""Kill imports at random moments, and check the database and that importing again completes it.

    python -m tools.import_drill --kills 20

The games are random ones in WTHOR's format. A kill takes the command, the process that writes the
database, one of its workers, or all of them. Afterwards no process may be left, the database must
be whole and hold the first games of the file, and a second import must add exactly the others.
"""

import argparse
import json
import os
import sqlite3
import struct
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from random import Random

import psutil

from core.rules.games import rules_for
from core.rules.position import Colour
from core.storage.database.database import FILE_NAME, GameDatabase
from core.storage.database.query import Reached

_REVERSI = rules_for("reversi")
_COMMAND = (sys.executable, "-P", "-c", "from tui.cli import main; main()", "library", "import")
_VICTIMS = ("command", "writer", "worker", "all")
_DIFFERENT_GAMES, _PLAYERS = 20, 1000
#: How long the other processes may take to notice a kill.
_SECONDS_TO_END = 20


def write_wthor(folder: Path, games: int, random: Random) -> None:
    """Write a file of games that all differ, if only in their players, and the files of names."""
    played = [_random_game(random) for _ in range(min(games, _DIFFERENT_GAMES))]
    records = (
        struct.pack("<3H", 0, *divmod(number, _PLAYERS)) + played[number % len(played)]
        for number in range(games)
    )
    players = (f"Player {number}".encode().ljust(20, b"\0") for number in range(_PLAYERS))
    (folder / "WTH_2026.wtb").write_bytes(_header(games, 0) + b"".join(records))
    (folder / "WTHOR.JOU").write_bytes(_header(0, _PLAYERS) + b"".join(players))
    (folder / "WTHOR.TRN").write_bytes(_header(0, 1) + b"Drill".ljust(26, b"\0"))


def _header(games: int, names: int) -> bytes:
    return struct.pack("<4BIHH4B", 20, 26, 1, 1, games, names, 2026, 8, 0, 0, 0)


def _random_game(random: Random) -> bytes:
    """Return a game's score and moves as WTHOR has them."""
    position, moves = _REVERSI.start, []
    while not position.outcome:
        action = random.choice(position.legal_actions)
        position = position.play(action)
        if action.point:
            moves.append(10 * (action.point.row + 1) + action.point.column + 1)
    discs = 32 + position.final_margin(Colour.BLACK) // 2
    return struct.pack("<2B60s", discs, discs, bytes(moves))


def _start_import(games: Path, home: Path) -> psutil.Popen:
    return psutil.Popen(
        [*_COMMAND, str(games), "--json"],
        env=os.environ | {"STONEHALL_HOME": str(home)},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )


def _import_whole(games: Path, home: Path) -> tuple[int, int]:
    """Import to the end, and return how many games were added, and how many were duplicates."""
    report = json.loads(_start_import(games, home).communicate()[0])
    return report["added"], report["duplicates"]


def _kill(command: psutil.Popen, victim: str) -> list[str]:
    """Kill a part of an import. Return a fault if any of its processes goes on."""
    writers, descendants = command.children(), command.children(recursive=True)
    everyone = [command, *descendants]
    workers = descendants[len(writers) + 1 :]  # After the writer comes its resource tracker.
    chosen = {"command": [command], "writer": writers, "worker": workers[-1:], "all": everyone}
    for process in chosen[victim] or [command]:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    deadline = time.monotonic() + _SECONDS_TO_END
    while any(map(_is_running, everyone)) and time.monotonic() < deadline:
        time.sleep(0.05)
    left = list(filter(_is_running, everyone))
    for process in left:
        process.kill()
    command.communicate()
    return [f"{len(left)} processes went on"] if left else []


def _is_running(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return bool(process.is_running() and process.status() != psutil.STATUS_ZOMBIE)
    return False


def _digests_in(home: Path) -> list[bytes]:
    """Return the games' digests in order. Raises an exception if the database is not whole."""
    database = GameDatabase(home / FILE_NAME)
    database.check()
    query = "SELECT digest FROM records ORDER BY id"
    digests = database.read(lambda file: file.execute(query).fetchall())
    explored = database.explore(Reached(_REVERSI, _REVERSI.start)).results.games
    listed = sum(collection.games for collection in database.collections())
    if not len(digests) == explored == listed:
        raise ValueError(f"{len(digests)} records, {explored} explored and {listed} listed")
    if database.path.exists():
        with closing(sqlite3.connect(database.path)) as connection:
            (verdict,) = connection.execute("PRAGMA integrity_check").fetchone()
        if verdict != "ok":
            raise ValueError(verdict)
    return [digest for (digest,) in digests]


def drill(kills: int, games: int, seed: int, scratch: Path) -> list[str]:
    """Run the drill in an empty folder, and return the faults."""
    random, folder = Random(seed), scratch / "games"
    folder.mkdir()
    write_wthor(folder, games, random)
    began = time.monotonic()
    _import_whole(folder, scratch / "whole")
    seconds, expected = time.monotonic() - began, _digests_in(scratch / "whole")
    faults: list[str] = []
    kept: Counter[int] = Counter()
    for number in range(kills):
        home, victim = scratch / str(number), _VICTIMS[number % len(_VICTIMS)]
        command = _start_import(folder, home)
        time.sleep(random.uniform(0, seconds))
        found = _kill(command, victim)
        before = _digests_in(home)
        kept[len(before)] += 1
        if before != expected[: len(before)]:
            found.append("the games are not the file's first")
        counts = _import_whole(folder, home)
        if counts != (games - len(before), len(before)) or _digests_in(home) != expected:
            found.append(f"after {len(before)} games, importing again gave {counts}")
        faults += [f"kill {number} ({victim}): {fault}" for fault in found]
        (home / FILE_NAME).unlink()
    for count, times in sorted(kept.items()):
        print(f"{times} of the kills left {count:,} of {games:,} games")
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        faults = drill(arguments.kills, arguments.games, arguments.seed, Path(scratch))
    print("\n".join(faults) or "No faults.")
    sys.exit(1 if faults else 0)


if __name__ == "__main__":
    main()
