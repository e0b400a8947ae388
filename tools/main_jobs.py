"""Do the main jobs with the Stonehall that this Python has installed, and check each result.

It needs no terminal and nothing from the checkout, so it runs on every system:
`python -P tools/main_jobs.py`. Without Numba, it checks the message that takes the engines' place.
An argument is another system's `search_signature`, which this one's must equal.
"""

import json
import math
import os
import platform
import subprocess
import sys
import tempfile
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial, update_wrapper
from importlib.util import find_spec
from pathlib import Path

import psutil

#: Seconds for one command. Under emulation, an engine takes minutes to compile.
PATIENCE = 1200
#: Number 40 of the French Othello Federation's endings: Black wins by 38, with a2.
ENDING = "O--OOOOX-OOOOOOXOOXXOOOXOOXOOOXXOOOOOOXX---OOOOX----O--X-------- X"
#: The shortest game. White's last move loses every disc.
WIPE_OUT = "d3 c3 b3 d2 e1 d6 d7 e3 f4"
SEARCHES = (
    ("reversi", "f5 d6 c3 d3 c4 f4 c5 b3 c2"),
    ("gomoku", "h8 i9 k8 g7 j6 i7"),
    ("renju", "h8 h9 j9 i8 g10 j7 i10 k6"),
)
FIRST_MOVES = ("d3", "c4", "f5", "e6")
YOUR_MOVE = "to move (You)"


def command(*arguments: str) -> list[str]:
    return [sys.executable, "-P", "-c", "from tui.cli import main; main()", *arguments]


def run(*arguments: str, text: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command(*arguments), input=text, capture_output=True, text=True, timeout=PATIENCE
    )


def answers(*arguments: str) -> list[dict]:
    done = run(*arguments, "--json")
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


class Conversation:
    """A command whose input stays open."""

    def __init__(self, child: subprocess.Popen[str]) -> None:
        self._child, self.process = child, psutil.Process(child.pid)

    def say(self, line: str) -> None:
        print(line, file=self._child.stdin, flush=True)

    def until(self, wanted: str) -> str:
        """Return the output up to the line that holds this text."""
        heard = ""
        for line in self._child.stdout:
            heard += line
            if wanted in line:
                return heard
        raise AssertionError(f"{wanted!r} never came:\n{heard}")

    def kill(self) -> None:
        """Kill the command, and wait until the processes that it started have ended themselves."""
        children = self.process.children(recursive=True)
        self._child.kill()
        self._child.wait()
        for child in children:
            with suppress(psutil.NoSuchProcess):
                while child.status() != psutil.STATUS_ZOMBIE:
                    with suppress(psutil.TimeoutExpired):
                        child.wait(1)
                        break


@contextmanager
def talking_to(*arguments: str) -> Iterator[Conversation]:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command(*arguments), text=True, **pipes) as child:
        limit = threading.Timer(PATIENCE, child.kill)
        limit.start()
        conversation = Conversation(child)
        try:
            yield conversation
        finally:
            limit.cancel()
            with suppress(psutil.NoSuchProcess):  # A frozen worker would not end itself.
                for process in conversation.process.children(recursive=True):
                    process.kill()
            child.kill()


@contextmanager
def playing_f5(opponent: str) -> Iterator[Conversation]:
    """Start Reversi in plain mode, play f5, and wait until it has been answered."""
    with talking_to("play", "reversi", "--plain", "--white", opponent) as game:
        game.until(YOUR_MOVE)
        game.say("f5")
        game.until("White plays")
        game.until(YOUR_MOVE)
        yield game


def autosave() -> Path:
    (path,) = Path(os.environ["STONEHALL_HOME"]).glob("unfinished/*/game.json")
    return path


def saved_moves() -> list[str]:
    return [entry["action"] for entry in json.loads(autosave().read_bytes())["history"]]


def next_move() -> str:
    return answers("show", "reversi", "--moves", " ".join(saved_moves()))[0]["legal"][0]


def a_game_in_plain_mode_is_killed_and_resumed() -> None:
    with playing_f5("level-2" if find_spec("numba") else "greedy") as game:
        game.kill()
    before, move = saved_moves(), next_move()
    resumed = run("--plain", text=f"yes\n{move}\n")
    assert (resumed.returncode, len(before)) == (0, 2), resumed
    assert saved_moves()[:-1] == [*before, move], resumed


def a_move_and_a_takeover_survive_an_open_file() -> None:
    with playing_f5("greedy") as first:
        move = next_move()
        reader = autosave().open("rb")
        threading.Timer(0.3, reader.close).start()
        first.say(move)
        assert "Cannot save" not in first.until(YOUR_MOVE)
        assert saved_moves()[2] == move
        move = next_move()
        with talking_to("--plain") as second:
            second.until("Resume it?")
            with autosave().open("rb"):  # For longer than anyone waits.
                second.say("yes")
                second.until(YOUR_MOVE)
                second.say(move)
                second.until(YOUR_MOVE)
                second.say("board")
            first.until("taken over")
            second.say("quit")
            second.until("The game is saved")
    assert saved_moves()[4] == move


def a_frozen_worker_is_replaced() -> None:
    with playing_f5("greedy") as game:
        for process in game.process.children(recursive=True):
            with suppress(psutil.NoSuchProcess):  # The background compile may just have ended.
                if "core.players.worker" in process.cmdline():
                    process.suspend()
        game.say(next_move())
        game.until("stopped answering")
        game.until("White plays")


def a_record_is_converted() -> None:
    sgf = run("convert", "-", "--to", "sgf", text=WIPE_OUT).stdout
    assert "W[E3]B[F4]" in run("convert", "-", "--to", "ggf", text=sgf).stdout, sgf


def a_level_moves() -> None:
    assert answers("best", "reversi", "--strategy", "level-5")[0]["move"] in FIRST_MOVES
    four = "h8 g8 i8 a1 j8 a3 k8"
    assert answers("best", "renju", "--strategy", "level-9", "--moves", four)[0]["move"] == "l8"


def an_ending_is_solved() -> None:
    (ending,) = answers("solve", "reversi", "--position", ENDING, "--threads", "2")
    assert (ending["move"], ending["score"]) == ("a2", 38), ending
    (three,) = answers("solve", "gomoku", "--moves", "h8 a1 i8 a3 j8 a5")
    assert three["win"], three


def a_game_is_reviewed() -> None:
    Path("game.txt").write_text(WIPE_OUT)
    moves = answers("review", "game.txt")
    assert [move["move"] for move in moves] == WIPE_OUT.split(), moves
    assert (moves[-2]["mark"], moves[-1]["value"]) == ("blunder", 64), moves


def another_program_gets_a_move() -> None:
    with talking_to("engine", "gomoku", "--protocol", "gomocup", "--time", "0.2") as brain:
        brain.say("START 15")
        brain.until("OK")
        brain.say("BEGIN")
        brain.until("7,7")


def search_signature() -> str:
    """Return the nodes and values of searches to a fixed depth, in a process that has made none."""
    from core.game.game import Game
    from core.game.setup import Player, Setup
    from core.players.catalogue import analysis_function_for
    from core.rules.games import rules_for
    from core.strategies.limits import Limits
    from core.strategies.strategy import Turn

    figures = []
    for name, moves in SEARCHES:
        rules = rules_for(name)
        setup = Setup(rules, rules.start, (Player("master"), Player("master")), seed=0)
        game = Game.from_moves(setup, moves)
        found = analysis_function_for(rules)(Turn(game, Limits(math.inf, depth=13)), 3)
        figures += [str(found.nodes), *(f"{line.value:.4f}" for line in found.lines)]
    return ",".join(figures)


def the_searches_match_node_for_node(expected: str) -> None:
    signature = search_signature()
    assert signature == expected, signature


def one_message_says_that_numba_is_missing() -> None:
    Path("game.txt").write_text(WIPE_OUT)
    asks = ("best reversi --strategy master", "solve gomoku", "review game.txt --game reversi")
    results = {(done.returncode, done.stderr) for done in (run(*ask.split()) for ask in asks)}
    ((status, message),) = results
    assert status == 2 and "need Numba" in message, results


def passes(job: Callable[[], None], folder: Path) -> bool:
    """Do a job as a new user, and print how it went."""
    os.environ["STONEHALL_HOME"] = str(folder / job.__name__)
    title = job.__name__.replace("_", " ")
    try:
        job()
    except Exception:
        print(f"FAILED  {title}\n{traceback.format_exc()}", flush=True)
        return False
    print(f"ok      {title}", flush=True)
    return True


def main() -> None:
    jobs = [one_message_says_that_numba_is_missing]
    if find_spec("numba"):
        jobs = [a_level_moves, an_ending_is_solved, a_game_is_reviewed, another_program_gets_a_move]
        if sys.argv[1:]:
            job = the_searches_match_node_for_node
            jobs.append(update_wrapper(partial(job, sys.argv[1]), job))
    # First, so that the worker meets an empty cache, and has to start the compiler.
    jobs.insert(0, a_game_in_plain_mode_is_killed_and_resumed)
    jobs += [a_move_and_a_takeover_survive_an_open_file, a_frozen_worker_is_replaced]
    jobs += [a_record_is_converted]
    print(f"Python {platform.python_version()}, {sys.platform}, {platform.machine()}", flush=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        os.chdir(name)
        os.environ["STONEHALL_CACHE"] = str(Path(name, "cache"))
        results = [passes(job, Path(name)) for job in jobs]
        os.chdir(Path(name).parent)
    print(f"{results.count(True)} passed, {results.count(False)} failed")
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
