"""Hold the worker to its limits, with each engine. Run nothing else meanwhile."""

import argparse
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import psutil

from core.game.document import write_game
from core.game.game import Game
from core.game.setup import Player, Setup
from core.players.engine_client import WORKER
from core.players.precompiler import PRECOMPILE_VARIABLE
from core.rules.games import rules_for
from tools.benchmark import MIDGAME, Figure, report
from tools.terminal import ENTER, STONEHALL, Terminal

POSITIONS = {"reversi": MIDGAME, "renju": "h8 i9 k8 g7 j6 i7"}
MASTER = Player("master")
FIRST_MOVES = {"reversi": "f5", "renju": "h8"}
#: The seconds that a new user spends on mode select, and then on their first move.
CHOOSING_SECONDS, THINKING_SECONDS = 8, 3


class Worker:
    """A worker process, and one position to ask it about."""

    def __init__(self, name: str, cache: str) -> None:
        rules, environment = rules_for(name), os.environ | {"STONEHALL_CACHE": cache}
        setup = Setup(rules, rules.start, (MASTER, MASTER), 0)
        self._game = write_game(Game.from_moves(setup, POSITIONS[name]))
        self._last_id = 0
        self.process = psutil.Popen(
            WORKER, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
        )

    def ask(self, task: str, last_key: str) -> float:
        """Send a request, and return the seconds until a reply has this key."""
        started = time.perf_counter()
        self._last_id += 1
        request = {"id": self._last_id, "game": self._game, "task": task, "engines": []}
        request["limits"] = {"seconds": 60, "threads": 2}
        self.process.stdin.write(json.dumps(request).encode() + b"\n")
        self.process.stdin.flush()
        for reply in map(json.loads, self.process.stdout):
            if reply["id"] == self._last_id and last_key in reply:
                return time.perf_counter() - started
        raise EOFError("The worker has ended.")


def one_run(name: str, cache: str, use: str, limit: float) -> Iterator[Figure]:
    """Measure one worker from its start to its end. It must be ready within `limit` seconds."""
    worker, title, stop_seconds = Worker(name, cache), f"{name}, {use}", []
    yield Figure(f"{title}: s until ready", worker.ask("prepare", "result"), limit)
    for number in range(20):
        worker.ask("choose", "analysis")
        time.sleep(number / 100)
        stop_seconds.append(worker.ask("prepare", "result"))
    yield Figure(f"{title}: ms to stop a search, the longest of 20", max(stop_seconds) * 1000, 50)
    worker.ask("choose", "analysis")
    yield Figure(f"{title}: resident MB", worker.process.memory_info().rss / 1e6, 400)
    started = time.perf_counter()
    worker.process.communicate()
    yield Figure(f"{title}: ms to end in a search", (time.perf_counter() - started) * 1000, 50)


def first_reply(name: str, precompile: str) -> float:
    """Return the seconds from a new user's first move to a level's reply, with an empty cache."""
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        (home / "settings.toml").write_text(f'play.game = "{name}"\n{name}.white = "level-3"\n')
        environment = {"STONEHALL_CACHE": str(home / "cache"), PRECOMPILE_VARIABLE: precompile}
        with Terminal([STONEHALL], home, env=environment) as terminal:
            terminal.until("Start")
            terminal.watch(CHOOSING_SECONDS)
            terminal.send(ENTER)
            terminal.until("Your move")
            terminal.watch(THINKING_SECONDS)
            moved_at = time.perf_counter()
            terminal.send(FIRST_MOVES[name] + ENTER)
            read_while(terminal, lambda: "Your move" in terminal.text)
            read_while(terminal, lambda: "Your move" not in terminal.text)
            return terminal.last_output_at - moved_at


def read_while(terminal: Terminal, condition: Callable[[], bool]) -> None:
    """Take in output, without the polling that would take time from a low-priority compiler."""
    while condition():
        if not terminal.read(120):
            raise TimeoutError(terminal.text)


def new_user() -> Iterator[Figure]:
    for name in FIRST_MOVES:
        for precompile in ("on", "off"):
            title = f"{name}, new user, precompiling {precompile}: s until the reply"
            yield Figure(title, first_reply(name, precompile))


def measure(cache: str) -> Iterator[Figure]:
    for name in POSITIONS:
        yield from one_run(name, cache, "first use", 30)
        yield from one_run(name, cache, "later", 1.5)
    yield from new_user()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--new-user", action="store_true", help="measure only a new user's wait")
    with tempfile.TemporaryDirectory() as folder:
        report(new_user() if parser.parse_args().new_user else measure(folder))
