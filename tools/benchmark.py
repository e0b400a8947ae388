"""Measure the app on a real pseudo-terminal against its limits. Run nothing else meanwhile."""

import argparse
import compileall
import re
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import NamedTuple

from core.files.folders import Folders
from core.storage.unfinished import UnfinishedGames
from tools import ssh
from tools.terminal import DOWN, ENTER, LEFT, RIGHT, STONEHALL, UP, Terminal

FIRST_FRAME_LIMIT = 1.6  # Times a bare Textual app's.
KEY_TO_PAINT_LIMIT = 1.5  # Times the other build's median.
CURSOR_BYTES_LIMIT = 300
MEGABYTES_LIMIT = 80

STARTS, PUZZLE_STARTS = 41, 11
IDLE_SECONDS, MUSIC_SECONDS = 10, 40
QUIET_SECONDS = 0.05  # A paint is complete when nothing more comes for so long.
MIDGAME = "f5 d6 c3 d3 c4 f4 f6 f3 e6 e7 d7 g6 g5 c5 c6 c7 c8 b6"
GOMOKU_MOVES = "h8 h9 i9 i8 j10 g7 k9 j9"
NEW_GAME = ["play", "reversi", "--white", "search-3"]
IN_MIDGAME = [*NEW_GAME, "--moves", MIDGAME]
ON_19X19 = ["play", "gomoku", "--size", "19", "--moves", GOMOKU_MOVES]
TWO_PEOPLE = ["play", "reversi", "--white", "human"]
WITH_MUSIC = {"STONEHALL_SOUND": "null"}
TRUECOLOR = {"COLORTERM": "truecolor"}
SMOOTH = {"TERM": "xterm-kitty"}
BARE_APP = """
from textual.app import App
from textual.widgets import Static

class Bare(App):
    def compose(self):
        yield Static("Quit")

Bare().run()
"""
#: From the centre to a1, and then over every square.
TOUR = ([UP] * 3 + [LEFT] * 3 + ([RIGHT] * 7 + [DOWN] + [LEFT] * 7 + [DOWN]) * 4)[:-1]


class Figure(NamedTuple):
    name: str
    value: float
    #: None for a figure that is only reported.
    limit: float | None = None


class Case(NamedTuple):
    """A way to start the app."""

    name: str
    arguments: Sequence[str]
    size: tuple[int, int]
    env: Mapping[str, str]
    glyphs: str = "auto"


class Paint(NamedTuple):
    """What a key made the app write."""

    #: From the key to the last byte.
    seconds: float
    byte_count: int


CURSOR_CASES = [
    Case("80x24, 256 colours", IN_MIDGAME, (80, 24), WITH_MUSIC),
    Case("80x24, truecolor", IN_MIDGAME, (80, 24), WITH_MUSIC | TRUECOLOR),
    Case("120x40, 256 colours", IN_MIDGAME, (120, 40), WITH_MUSIC),
    Case("120x40, truecolor", IN_MIDGAME, (120, 40), WITH_MUSIC | TRUECOLOR),
    Case("19x19 at 80x24", ON_19X19, (80, 24), TRUECOLOR),
    Case("19x19 at 140x50", ON_19X19, (140, 50), TRUECOLOR),
    Case("80x24, smooth", IN_MIDGAME, (80, 24), SMOOTH),
    Case("120x40, smooth", IN_MIDGAME, (120, 40), SMOOTH),
    Case("240x110, smooth", IN_MIDGAME, (240, 110), SMOOTH),
    Case("120x40, cjk", IN_MIDGAME, (120, 40), TRUECOLOR, glyphs="cjk"),
    Case("19x19 at 80x24, smooth", ON_19X19, (80, 24), SMOOTH),
    Case("19x19 at 140x50, smooth", ON_19X19, (140, 50), SMOOTH),
]
TYPING_CASES = [
    Case("80x24", TWO_PEOPLE, (80, 24), WITH_MUSIC),
    Case("120x40", TWO_PEOPLE, (120, 40), WITH_MUSIC),
]


def first_frame(command: Sequence[str], home: Path) -> float:
    """Return the seconds until the footer's last word is written."""
    with Terminal(command, home, env=WITH_MUSIC) as terminal:
        terminal.emulating = False
        while b"Quit" not in terminal.output:
            if not terminal.read(30):
                raise TimeoutError(terminal.output.decode(errors="replace"))
        return terminal.last_output_at - terminal.started


def first_frames(folder: Path) -> Iterator[Figure]:
    empty_home, home_with_game = folder / "empty", folder / "with-game"
    with Terminal([STONEHALL, *IN_MIDGAME], home_with_game) as terminal:
        terminal.until("Your move")
    runs = {
        "bare": ([sys.executable, "-c", BARE_APP], empty_home),
        "mode select": ([STONEHALL], empty_home),
        "restore": ([STONEHALL], home_with_game),
        "board": ([STONEHALL, *NEW_GAME], empty_home),
    }
    rounds = [{name: first_frame(*run) for name, run in runs.items()} for _ in range(STARTS)]
    medians = {name: statistics.median(times[name] for times in rounds) for name in runs}
    bare = medians.pop("bare")
    for screen, seconds in medians.items():
        name = f"first frame, {screen}: {seconds:.3f} s / {bare:.3f} s"
        yield Figure(name, seconds / bare, FIRST_FRAME_LIMIT)


def press(terminal: Terminal, key: str) -> Paint:
    """Send a key, and wait until the app has written all that it will."""
    bytes_before, sent_at = len(terminal.output), time.perf_counter()
    terminal.send(key)
    if not terminal.read(1):
        return Paint(0, 0)
    while terminal.read(QUIET_SECONDS):
        pass
    return Paint(terminal.last_output_at - sent_at, len(terminal.output) - bytes_before)


def press_in_turn(
    case: Case, builds: Sequence[str], keys: Sequence[str], folder: Path
) -> tuple[list[list[Paint]], list[Path]]:
    """Run the builds side by side, and give each key to one after the other.

    So a change in the machine's load hits them alike. Return each one's paints, and its home.
    """
    homes = [Path(tempfile.mkdtemp(dir=folder)) for _ in builds]
    with ExitStack() as stack:
        terminals = []
        for build, home in zip(builds, homes, strict=True):
            # The last frame of an animation would count as the end of the paint.
            glyphs = case.glyphs if build == STONEHALL else "auto"  # An older one may lack it.
            settings = f'[display]\nanimation = false\nglyphs = "{glyphs}"\n'
            Folders.under(home).settings.write_text(settings)
            terminal = Terminal([build, *case.arguments], home, case.size, case.env)
            terminals.append(stack.enter_context(terminal))
            terminal.until("Quit")
            terminal.watch(1)
            terminal.emulating = False
        paints: dict[Terminal, list[Paint]] = {terminal: [] for terminal in terminals}
        for key in keys:
            for terminal in terminals:
                terminal.read(0)  # Whatever came late is not this key's.
                paints[terminal].append(press(terminal, key))
            terminals.reverse()  # Neither is always first.
    return list(paints.values()), homes


def key_to_paint(name: str, seconds_by_build: Sequence[Sequence[float]]) -> Iterator[Figure]:
    """Yield this build's times, and their ratio to the other build's if there is one."""
    own, *other = (statistics.median(seconds) * 1000 for seconds in seconds_by_build)
    slow = statistics.quantiles(seconds_by_build[0], n=20, method="inclusive")[-1] * 1000
    yield Figure(f"{name}: median ms", own)
    yield Figure(f"{name}: 95th percentile ms", slow)
    if other:
        yield Figure(
            f"{name}: {own:.2f} ms / {other[0]:.2f} ms", own / other[0], KEY_TO_PAINT_LIMIT
        )


def cursor_moves(folder: Path, builds: Sequence[str]) -> Iterator[Figure]:
    for case in CURSOR_CASES:
        paints_by_build, _ = press_in_turn(case, builds, TOUR, folder)
        # At the edge of the board an arrow may change nothing.
        seconds_by_build = [
            [paint.seconds for paint in paints if paint.byte_count] for paints in paints_by_build
        ]
        for build, seconds in zip(builds, seconds_by_build, strict=True):
            if len(seconds) < 0.75 * len(TOUR):
                raise RuntimeError(f"{build} painted only {len(seconds)} of {len(TOUR)} arrows.")
        name = f"cursor move, {case.name}"
        yield from key_to_paint(name, seconds_by_build)
        most_bytes = max(paint.byte_count for paint in paints_by_build[0])
        yield Figure(f"{name}: most bytes", most_bytes, CURSOR_BYTES_LIMIT)


def typed_moves(folder: Path, builds: Sequence[str]) -> Iterator[Figure]:
    """Time a move as the sum of its three keys: the letter, the digit and Enter."""
    moves = MIDGAME.split()
    keys = [key for move in moves for key in (*move, ENTER)]
    for case in TYPING_CASES:
        paints_by_build, homes = press_in_turn(case, builds, keys, folder)
        for build, home in zip(builds, homes, strict=True):
            games = UnfinishedGames(Folders.under(home)).listing().games
            if [len(game.save.game.history) for game in games] != [len(moves)]:
                raise RuntimeError(f"{build} did not play all the moves that were typed.")
        seconds_by_build = [
            [sum(paint.seconds for paint in paints[n : n + 3]) for n in range(0, len(keys), 3)]
            for paints in paints_by_build
        ]
        yield from key_to_paint(f"typed move with Enter, {case.name}", seconds_by_build)


def puzzles(folder: Path) -> Iterator[Figure]:
    """Time the first puzzle of a new process, from Enter on Learn, and then a later one."""
    for game in ("reversi", "gomoku", "renju"):
        firsts, nexts, answers = [], [], []
        for _ in range(PUZZLE_STARTS):
            home = Path(tempfile.mkdtemp(dir=folder))
            Folders.under(home).settings.write_text("display.animation = false")
            with Terminal([STONEHALL, "learn", game], home) as terminal:
                terminal.until("Next step")
                terminal.send(DOWN)
                terminal.watch(0.5)
                firsts.append(_time_until(terminal, ENTER, "Puzzle 1"))
                terminal.ask_for_the_answer()
                terminal.send(re.findall(r"The answer is (\w+)", terminal.text)[0])
                terminal.watch(0.3)
                answers.append(_time_until(terminal, ENTER, "Right|solution"))
                nexts.append(_time_until(terminal, "]", "Puzzle 2"))
        for name, times in (("first puzzle", firsts), ("next", nexts), ("answer", answers)):
            yield Figure(f"{game}, {name}: median ms", statistics.median(times) * 1000, 100)
            yield Figure(f"{game}, {name}: slowest ms", max(times) * 1000)


def _time_until(terminal: Terminal, key: str, pattern: str) -> float:
    """Return the seconds from a key to the last byte of its paint, which must show the pattern."""
    with terminal.emulating_later():
        sent_at = time.perf_counter()
        terminal.send(key)
        terminal.watch(0.6)
    if not re.search(pattern, terminal.text):
        raise RuntimeError(f"the paint lacks {pattern}:\n{terminal.text}")
    return terminal.last_output_at - sent_at


def cpu_milliseconds(pids: Iterable[int]) -> float:
    """Return the processes' CPU time from Linux's scheduler. The usual count has ticks of 10 ms."""
    threads = (thread for pid in pids for thread in Path(f"/proc/{pid}/task").iterdir())
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e6


def idle(home: Path) -> Iterator[Figure]:
    with Terminal([STONEHALL, *IN_MIDGAME], home, (120, 40)) as terminal:
        terminal.until("Your move")
        terminal.send("c2" + ENTER)
        terminal.until(lambda: len(terminal.moves) == len(MIDGAME.split()) + 2)
        terminal.watch(2)
        # Only the worker is left once any background compile has ended.
        terminal.until(lambda: len(terminal.process.children()) == 1, seconds=60)
        pids = [process.pid for process in (terminal.process, *terminal.process.children())]
        written, used = len(terminal.output), cpu_milliseconds(pids)
        terminal.watch(IDLE_SECONDS)
        yield Figure(f"idle for {IDLE_SECONDS} s: bytes", len(terminal.output) - written, 0)
        # All that runs is a check for a takeover once a second. The limit is 0.1% of a core.
        yield Figure(f"idle for {IDLE_SECONDS} s: CPU ms", cpu_milliseconds(pids) - used, 10)
        megabytes = terminal.process.memory_info().rss / 1e6
        yield Figure("the app's process: resident MB", megabytes, MEGABYTES_LIMIT)


def music(home: Path) -> Iterator[Figure]:
    with Terminal([STONEHALL, *TWO_PEOPLE], home, env=WITH_MUSIC) as terminal:
        terminal.watch(MUSIC_SECONDS)
        (player,) = terminal.process.children()
        cpu = player.cpu_times()
        share = (cpu.user + cpu.system) / MUSIC_SECONDS * 100
        yield Figure(f"music, its first {MUSIC_SECONDS} s: % of a core", share, 10)
        yield Figure("music: resident MB", player.memory_info().rss / 1e6, 150)


def over_ssh(folder: Path) -> Iterator[Figure]:
    """Count what the link carries, encrypted, from the login to the end of a game."""
    home = folder / "home"
    home.mkdir()
    with ssh.Server(folder, home) as server:
        for colours in ("256", "truecolor"):
            (home / "settings.toml").write_text(f'display.colours = "{colours}"')
            with ssh.Relay(server.port) as relay:
                command = server.ssh([STONEHALL, *NEW_GAME], port=relay.port)
                with Terminal(command, home) as terminal:
                    terminal.play_reversi()
                name = f"over SSH, a whole game at 80x24, {colours}: kB"
                yield Figure(name, relay.bytes_to_client / 1000, 300)


def report(figures: Iterable[Figure]) -> None:
    """Print the figures as they come, and exit with status 1 if any is over its limit."""
    status = 0
    for name, value, limit in figures:
        line = f"{name:62}{value:8.2f}"
        if limit is not None:
            line += f"  limit {limit:<4g}"
            if value > limit:
                line += " MISSED"
                status = 1
        print(line, flush=True)
    sys.exit(status)


def main() -> None:
    builds = [STONEHALL]
    sections = {
        "first-frame": first_frames,
        "cursor": partial(cursor_moves, builds=builds),
        "typing": partial(typed_moves, builds=builds),
        "puzzles": puzzles,
        "idle": idle,
        "music": music,
        "ssh": over_ssh,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "sections", nargs="*", metavar="SECTION", help=f"{', '.join(sections)}. Default: all."
    )
    parser.add_argument(
        "--beside",
        metavar="STONEHALL",
        help="The command of another build, to compare key-to-paint with in cursor and typing.",
    )
    options = parser.parse_args()
    for name in options.sections:
        if name not in sections:
            parser.error(f"there is no section {name}. Choices: {', '.join(sections)}.")
    if options.beside:
        other = shutil.which(options.beside)
        if other is None:
            parser.error(f"--beside: {options.beside} is not a program.")
        builds.append(other)

    for package in ("core", "tui"):  # As an install does.
        compileall.compile_dir(Path(__file__).parent.parent / package, quiet=1)

    def measure() -> Iterator[Figure]:
        for name in options.sections or sections:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                yield from sections[name](Path(folder))

    report(measure())


if __name__ == "__main__":
    main()
