"""Measure the Reversi engine, beside its peers if they are given. Run nothing else meanwhile.

The peers are not part of the project: build them elsewhere, and give their paths.
"""

import argparse
import json
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from core.game.game import Game
from core.game.setup import Player, Setup
from core.protocols.engine_process import EngineProcess
from core.protocols.external_engine import ExternalEngineConfig
from core.records.ggf import write_ggf
from core.rules.games import rules_for
from core.rules.notation import read_position
from tools.benchmark import Figure, report
from tools.terminal import STONEHALL

REVERSI, MASTER = rules_for("reversi"), Player("master")
_LEAST_SPEED_UP = 1.8
SOLVE = ("solve", "reversi", "--position", "-", "--json")


def ffo_lines(folder: Path, first: int, last: int) -> list[str]:
    """Return the positions of the FFO test suite from `first` to `last`, a line each."""
    files = sorted(folder.glob("fforum-*.obf"), key=lambda path: int(path.stem.split("-")[1]))
    lines = [line for path in files for line in path.read_text().splitlines() if line]
    return lines[first - 1 : last]


def exact_scores(lines: list[str]) -> list[int]:
    return [int(re.search(r":([+-]\d+)", line)[1]) for line in lines]


def solve_with_stonehall(lines: list[str], threads: int) -> tuple[float, float, list[int]]:
    """Return the seconds of the whole process, those of its searches alone, and the scores."""
    command = [STONEHALL, *SOLVE, f"--threads={threads}"]
    started = time.perf_counter()
    done = subprocess.run(
        command, input="\n".join(lines), text=True, capture_output=True, check=True
    )
    seconds = time.perf_counter() - started
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    nodes = sum(answer["nodes"] for answer in answers)
    each = " ".join(f"{answer['seconds']:.1f}" for answer in answers)
    print(f"Stonehall, {threads} thread(s): {seconds:.1f} s, {nodes:,} nodes ({each})", flush=True)
    searching = sum(answer["seconds"] for answer in answers)
    return seconds, searching, [answer["score"] for answer in answers]


def in_turn(lines: list[str], other: Path) -> Iterator[Figure]:
    """Have this Stonehall and another solve each position in turn, and compare processor times.

    So both meet the same changes in the machine's speed. Each starts once, and that is counted.
    """
    solvers = {
        name: subprocess.Popen(
            [path, *SOLVE, "--threads=1"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        for name, path in (("ours", STONEHALL), ("the other's", other))
    }
    wrong_scores, nodes, seconds = 0, dict.fromkeys(solvers, 0), {}
    for line, exact in zip(lines, exact_scores(lines), strict=True):
        for name, solver in solvers.items():
            print(line, file=solver.stdin, flush=True)
            answer = json.loads(solver.stdout.readline())
            wrong_scores += answer["score"] != exact
            nodes[name] += answer["nodes"]
            print(f"{name}: {answer['seconds']:.1f} s, {answer['nodes']:,} nodes", flush=True)
    for name, solver in solvers.items():
        before = children_seconds()
        solver.communicate()
        seconds[name] = children_seconds() - before
        yield Figure(f"{name}: processor seconds, for {nodes[name]:,} nodes", seconds[name])
    yield Figure("wrong scores", wrong_scores, 0)
    yield Figure("our processor time against the other's", seconds["ours"] / seconds["the other's"])


def children_seconds() -> float:
    """Return the processor time of the child processes that have ended."""
    times = os.times()
    return times.children_user + times.children_system


def solve_with_zebra(lines: list[str], scrzebra: Path) -> tuple[float, list[int]]:
    with tempfile.TemporaryDirectory() as folder:
        script, results = Path(folder, "in"), Path(folder, "out")
        script.write_text("".join(line.partition(";")[0] + "\n" for line in lines))
        started = time.perf_counter()
        command = [scrzebra, "-n", "1", "-e", "0", "-script", script, results]
        subprocess.run(command, cwd=scrzebra.parent, stdout=subprocess.DEVNULL, check=True)
        seconds = time.perf_counter() - started
        discs = re.findall(r"(\d+) - +(\d+)", results.read_text())
    signs = (1 if line.partition(";")[0].endswith("X") else -1 for line in lines)
    return seconds, [
        sign * (int(black) - int(white)) for sign, (black, white) in zip(signs, discs, strict=True)
    ]


def solve_with_ntest(lines: list[str], ntest: Path) -> tuple[float, list[int]]:
    """Return the seconds and the scores. Its start is not timed, since it tests itself then."""
    process = EngineProcess(
        ExternalEngineConfig("ntest", (str(ntest), "x"), "nboard", "reversi", str(ntest.parent))
    )
    process.allow(3600, lambda: None)
    for line in ("nboard 2", "set depth 60", "ping 1"):
        process.send(line)
    while process.read() != "pong 1":
        pass
    started, scores = time.perf_counter(), []
    for line in lines:
        game = Game.replay(Setup(REVERSI, read_position(REVERSI, line), (MASTER, MASTER), 0))
        process.send(f"set game {write_ggf(game)}\ngo")
        answer = ""
        while not answer.startswith("==="):
            answer = process.read()
        scores.append(round(float(answer.split("/")[1] or 0)))
    seconds = time.perf_counter() - started
    process.close()
    return seconds, scores


def endings(options: argparse.Namespace) -> Iterator[Figure]:
    lines = ffo_lines(options.ffo, options.first, options.last)
    expected = exact_scores(lines)
    peer_seconds, our_seconds, searching = {}, {}, {}
    for name, solve in (("zebra", solve_with_zebra), ("ntest", solve_with_ntest)):
        path = getattr(options, name)
        if path:
            peer_seconds[name], scores = solve(lines, path.absolute())
            verdict = "right" if scores == expected else scores
            print(f"{name}: {peer_seconds[name]:.1f} s, scores {verdict}", flush=True)
    for threads in options.threads:
        our_seconds[threads], searching[threads], scores = solve_with_stonehall(lines, threads)
        yield Figure(
            f"{threads} thread(s): wrong scores",
            sum(score != exact for score, exact in zip(scores, expected, strict=True)),
            0,
        )
    if peer_seconds and 1 in our_seconds:
        yield Figure(
            "one thread's time against the faster peer's",
            our_seconds[1] / min(peer_seconds.values()),
            1,
        )
    if our_seconds.keys() >= {1, 2}:
        for name, seconds in (("with the start", our_seconds), ("searches alone", searching)):
            yield Figure(
                f"two threads, {name}: speed-up {seconds[1] / seconds[2]:.2f}, so time",
                seconds[2] / seconds[1],
                1 / _LEAST_SPEED_UP,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ffo", type=Path, required=True, help="The folder of fforum-*.obf.")
    parser.add_argument("--first", type=int, default=40)
    parser.add_argument("--last", type=int, default=49)
    parser.add_argument("--threads", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--zebra", type=Path, metavar="SCRZEBRA")
    parser.add_argument("--ntest", type=Path, help="With its book turned off in parameters.txt.")
    parser.add_argument(
        "--beside",
        type=Path,
        metavar="STONEHALL",
        help="Only compare with another installation's command, on one thread.",
    )
    options = parser.parse_args()
    for path in filter(None, (STONEHALL, options.beside)):  # Each compiles before it is timed.
        subprocess.run([path, "solve", "reversi", "--time=0.01"], capture_output=True, check=True)
    if options.beside:
        report(in_turn(ffo_lines(options.ffo, options.first, options.last), options.beside))
    else:
        report(endings(options))


if __name__ == "__main__":
    main()
