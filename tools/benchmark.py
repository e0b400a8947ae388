"""Measure the app on a real pseudo-terminal against its targets. Run nothing else meanwhile."""

import compileall
import statistics
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tools import ssh
from tools.terminal import DOWN, ENTER, LEFT, RIGHT, STONEHALL, UP, Terminal

STARTS = 21
IDLE_SECONDS, MUSIC_SECONDS = 10, 40
MIDGAME = "f5 d6 c3 d3 c4 f4 f6 f3 e6 e7 d7 g6 g5 c5 c6 c7 c8 b6"
PLAY = [STONEHALL, "play", "reversi", "--white", "search-3", "--moves", MIDGAME]
WITH_MUSIC = {"STONEHALL_SOUND": "null"}
BARE_APP = """
from textual.app import App
from textual.widgets import Static

class Bare(App):
    def compose(self):
        yield Static("Quit")

Bare().run()
"""
#: From the centre to a1, and then over every square.
TOUR = [UP] * 3 + [LEFT] * 3 + ([RIGHT] * 7 + [DOWN] + [LEFT] * 7 + [DOWN]) * 4


class Figure(NamedTuple):
    name: str
    value: float
    limit: float


def first_frame(command: Sequence[str], home: Path) -> float:
    """Until the footer's last word has been written. Emulating the screen is not counted."""
    with Terminal(command, home, env=WITH_MUSIC) as terminal:
        terminal.emulating = False
        while b"Quit" not in terminal.output:
            if not terminal.read(30):
                raise TimeoutError(terminal.output.decode(errors="replace"))
        return time.perf_counter() - terminal.started


def starts(folder: Path) -> Iterator[Figure]:
    with Terminal(PLAY, folder / "left") as terminal:
        terminal.until("Your move")
    runs = {
        "bare": ([sys.executable, "-c", BARE_APP], folder / "new"),
        "mode select": ([STONEHALL], folder / "new"),
        "restore": ([STONEHALL], folder / "left"),
        "board": (PLAY[:5], folder / "new"),
    }
    rounds = [{name: first_frame(*run) for name, run in runs.items()} for _ in range(STARTS)]
    median = {name: statistics.median(one[name] for one in rounds) for name in runs}
    bare = median.pop("bare")
    for name, seconds in median.items():
        yield Figure(f"first frame, {name}: {seconds:.3f} s / {bare:.3f} s", seconds / bare, 1.5)


def tour(terminal: Terminal) -> tuple[list[float], list[int]]:
    """The seconds and the bytes of each cursor move."""
    terminal.watch(1)
    terminal.emulating = False
    seconds, sizes = [], []
    for key in TOUR[:-1]:
        before, sent = len(terminal.output), time.perf_counter()
        terminal.send(key)
        terminal.read(1)
        painted = time.perf_counter()
        while terminal.read(0.05):
            painted = time.perf_counter()
        seconds.append(painted - sent)
        sizes.append(len(terminal.output) - before)
    return seconds, sizes


def cursor(home: Path, size: tuple[int, int], colours: str) -> Iterator[Figure]:
    with Terminal(PLAY, home, size, {"COLORTERM": colours, **WITH_MUSIC}) as terminal:
        terminal.until("Your move")
        seconds, sizes = tour(terminal)
    name = f"cursor move, {size[0]}x{size[1]}, {colours or '256 colours'}"
    yield Figure(f"{name}: median ms", statistics.median(seconds) * 1000, 5)
    yield Figure(f"{name}: 95th percentile ms", statistics.quantiles(seconds, n=20)[-1] * 1000, 5)
    yield Figure(f"{name}: most bytes", max(sizes), 600)


def cursor_on_19x19(home: Path, size: tuple[int, int]) -> Iterator[Figure]:
    command = [STONEHALL, "play", "gomoku", "--size", "19", "--moves", "h8 h9 i9 i8 j10 g7 k9 j9"]
    with Terminal(command, home, size, {"COLORTERM": "truecolor"}) as terminal:
        terminal.until("Your move")
        seconds, sizes = tour(terminal)
    name = f"cursor move, 19x19 at {size[0]}x{size[1]}, truecolor"
    yield Figure(f"{name}: median ms", statistics.median(seconds) * 1000, 5)
    yield Figure(f"{name}: most bytes", max(sizes), 400)


def at_rest(home: Path) -> Iterator[Figure]:
    with Terminal(PLAY, home, (120, 40)) as terminal:
        terminal.until("Your move")
        terminal.send("c2" + ENTER)
        terminal.until(lambda: len(terminal.moves) == 20)
        terminal.watch(2)
        processes = [terminal.process, *terminal.process.children()]

        def cpu() -> float:
            """In milliseconds, from Linux's scheduler: the usual count has ticks of ten."""
            threads = (t for it in processes for t in Path(f"/proc/{it.pid}/task").iterdir())
            return sum(int((t / "schedstat").read_text().split()[0]) for t in threads) / 1e6

        written, used = len(terminal.output), cpu()
        terminal.watch(IDLE_SECONDS)
        yield Figure(f"idle for {IDLE_SECONDS} s: bytes", len(terminal.output) - written, 0)
        # All that runs is a look for a takeover once a second. The limit is 0.1% of a core.
        yield Figure(f"idle for {IDLE_SECONDS} s: CPU ms", cpu() - used, 10)
        yield Figure("the app's process: resident MB", terminal.process.memory_info().rss / 1e6, 80)


def music(home: Path) -> Iterator[Figure]:
    with Terminal([*PLAY[:3], "--white", "human"], home, env=WITH_MUSIC) as terminal:
        terminal.watch(MUSIC_SECONDS)
        (player,) = terminal.process.children()
        share = sum(player.cpu_times()[:2]) / MUSIC_SECONDS * 100
        yield Figure(f"music, its first {MUSIC_SECONDS} s: % of a core", share, 10)
        yield Figure("music: resident MB", player.memory_info().rss / 1e6, 150)


def over_ssh(folder: Path) -> Iterator[Figure]:
    """As the link carries it, encrypted, from the login to the end of the game."""
    (home := folder / "home").mkdir(parents=True)
    with ssh.Server(folder, home) as server:
        for colours in ("256", "truecolor"):
            (home / "settings.toml").write_text(f'display.colours = "{colours}"')
            with ssh.Relay(server.port) as relay:
                with Terminal(server.ssh(PLAY[:5], port=relay.port), home) as terminal:
                    terminal.play_reversi()
                name = f"over SSH, a whole game at 80x24, {colours}: kB"
                yield Figure(name, relay.bytes_to_client / 1000, 300)


def measure(folder: Path) -> Iterator[Figure]:
    yield from starts(folder)
    for size in ((80, 24), (120, 40)):
        for colours in ("", "truecolor"):
            yield from cursor(folder / "cursor", size, colours)
    for size in ((80, 24), (140, 50)):
        yield from cursor_on_19x19(folder / "cursor", size)
    yield from at_rest(folder / "idle")
    yield from music(folder / "music")
    yield from over_ssh(folder / "ssh")


def report(figures: Iterable[Figure]) -> None:
    missed = False
    for name, value, limit in figures:
        missed |= value > limit
        print(f"{name:62}{value:8.2f}  limit {limit:<4g} {'MISSED' * (value > limit)}")
    sys.exit(missed)


def main() -> None:
    for package in ("core", "tui"):  # As an install does.
        compileall.compile_dir(Path(__file__).parent.parent / package, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        report(measure(Path(folder)))


if __name__ == "__main__":
    main()
