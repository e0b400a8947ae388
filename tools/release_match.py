"""Play this checkout against an installed release of Stonehall.

Both sides are driven alike, as `stonehall engine` by GTP or the Gomocup protocol. They have the
same time a move, one thread, no book and default settings. A is this checkout.

By the Gomocup protocol a level does not learn the order of the stones, so it never overlooks the
last one, as it does in the app. With --by-best, both sides are asked by `stonehall best` instead,
which is told the moves.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from core.errors import StonehallError
from core.players.balanced_start import balanced_openings
from core.players.catalogue import Opponent
from core.players.executor import open_executor
from core.players.match import play_match
from core.players.sprt import Sprt
from core.players.tally import Tally
from core.players.tasks import TaskExecutor
from core.protocols.external_engine import ExternalEngineConfig
from core.rules.games import rules_for
from core.rules.rules import Rules
from core.storage.match_file import MatchFile
from core.strategies.limits import Limits
from tools.best_client import AskedByBest
from tui.cli.match import follow_match, read_sprt
from tui.cli.match_openings import read_openings
from tui.cli.match_report import RunningScore, report

PROTOCOL_OF = {"reversi": "gtp", "gomoku": "gomocup", "renju": "gomocup"}
LEVELS = [f"level-{number}" for number in range(1, 10)]
NAMES = ("checkout", "release")


def opponent_in(
    folder: Path, name: str, strategy: str, options: argparse.Namespace, home: str
) -> Opponent:
    """Return a strategy of the Stonehall in this bin folder, with its engine compiled."""
    program = shutil.which("stonehall", path=folder.absolute())
    if not program:
        raise StonehallError(f"there is no stonehall in {folder}.")
    arguments = [options.game, f"--strategy={strategy}", f"--time={options.time}", "--threads=1"]
    if "--no-book" in _output_of([program, "best", "--help"]):  # The first releases have no book.
        arguments.append("--no-book")
    _output_of([program, "best", *arguments])  # Or else every job would compile the engine.
    protocol = PROTOCOL_OF[options.game]
    if options.by_best:
        command = (program, "best", *arguments)
    else:
        arguments += [f"--protocol={protocol}", f"--seed={options.seed}"]
        command = (program, "engine", *arguments)
    engine = ExternalEngineConfig(f"{name}-{strategy}", command, protocol, options.game, home)
    return (AskedByBest if options.by_best else Opponent).of(engine)


def _output_of(command: Sequence[str]) -> str:
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, errors="replace")
    if done.returncode:
        raise StonehallError(f"{' '.join(command)} ended with status {done.returncode}.")
    return done.stdout


def openings_for(rules: Rules, path: Path | None, skip: int, games: int) -> list[str]:
    """Return an opening for each pair, or none if they are to be random."""
    if not path:
        return []
    openings, needed = read_openings(rules, path)[skip:], (games + 1) // 2
    if len(openings) < needed:
        raise StonehallError(
            f"{games} games need {needed} openings, and {path} has {len(openings)} after the "
            f"first {skip}."
        )
    return openings[:needed]


def play_all(options: argparse.Namespace, home: str) -> None:
    """Play and report a match for each strategy."""
    rules = rules_for(options.game)
    sprt = read_sprt(*options.sprt) if options.sprt else None
    openings = openings_for(rules, options.openings, options.skip, options.games)
    if options.balanced:
        openings = list(balanced_openings(rules, (options.games + 1) // 2, options.seed))
    folders = (Path(sysconfig.get_path("scripts")), options.release)
    with ExitStack() as stack:
        file = None
        if options.save:
            file = stack.enter_context(closing(MatchFile(options.save, rules)))
        executor = stack.enter_context(open_executor(options.jobs))
        for strategy in LEVELS if options.levels else options.strategy or ["master"]:
            ours, theirs = (
                opponent_in(folder, name, strategy, options, home)
                for folder, name in zip(folders, NAMES, strict=True)
            )
            _play(rules, (ours, theirs), options, openings, sprt, executor, file)


def _play(
    rules: Rules,
    pair: tuple[Opponent, Opponent],
    options: argparse.Namespace,
    openings: Sequence[str],
    sprt: Sprt | None,
    executor: TaskExecutor,
    file: MatchFile | None,
) -> None:
    # An engine keeps in hand a part of the time that its protocol gives it. So that gives far
    # more than is meant, and the engine's own --time is what counts.
    limits = Limits(2 * options.time + 2)
    series = play_match(
        rules,
        pair,
        options.games,
        seed=options.seed,
        limits=limits,
        openings=openings,
        executor=executor,
        sprt=sprt,
    )
    names = [opponent.name for opponent in pair]
    tally, was_interrupted = follow_match(series, names[0], RunningScore(options.games, sprt), file)
    print(*report(tally, names, sprt), _seconds_a_move(tally), "", sep="\n", flush=True)
    if was_interrupted:
        raise KeyboardInterrupt


def _seconds_a_move(tally: Tally) -> str:
    ours, theirs = (statistics.fmean(seconds or [0]) for seconds in tally.seconds)
    return f"Seconds a move, as the referee timed them: checkout {ours:.4f}, release {theirs:.4f}"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m tools.release_match", description=__doc__)
    parser.add_argument("release", type=Path, help="The bin folder of its virtual environment.")
    parser.add_argument("game", choices=PROTOCOL_OF)
    who = parser.add_mutually_exclusive_group()
    who.add_argument("--strategy", action="append", help="Meets its namesake. Default: master.")
    who.add_argument("--levels", action="store_true", help="Each level meets its namesake.")
    parser.add_argument("--by-best", action="store_true", help="See above.")
    parser.add_argument("--games", type=int, default=400, help="Of each match. Default: 400.")
    parser.add_argument("--time", type=float, default=0.2, help="Seconds a move. Default: 0.2.")
    starts = parser.add_mutually_exclusive_group()
    starts.add_argument("--openings", type=Path, metavar="FILE", help="Default: random moves.")
    starts.add_argument("--balanced", action="store_true", help="The book's even openings.")
    parser.add_argument("--skip", type=int, default=0, metavar="N", help="The file's first N.")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1, help="Games at once. Each needs a core.")
    parser.add_argument("--sprt", type=float, nargs=2, metavar=("ELO0", "ELO1"))
    parser.add_argument("--save", type=Path, metavar="FILE", help="A new file for the games.")
    return parser


def main() -> None:
    parser = _parser()
    options = parser.parse_args()
    if options.games < 1 or options.jobs < 1:
        parser.error("a match needs a game and a job")
    if options.skip < 0 or (options.skip and not options.openings):
        parser.error("--skip takes a number of the openings in --openings")
    with TemporaryDirectory() as home:
        os.environ["STONEHALL_HOME"] = home
        os.environ.pop("PYTHONPATH", None)  # It could make the release run this checkout's code.
        try:
            play_all(options, home)
        except StonehallError as error:
            parser.exit(2, f"{error}\n")
        except KeyboardInterrupt:
            sys.exit(130)


if __name__ == "__main__":
    main()
