"""Count how many hard wins of the row games `stonehall solve` proves in 2 s, or make such a set.

To make one, `master` plays itself quickly. Longer searches then go back from the end of the game,
each with the table of the last, for as long as they prove the win. So a position of the set is
proved, but often only with the help of what came after it.
"""

import argparse
import json
import math
import subprocess
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from random import Random

from core.book.book import book_for
from core.engines.k_in_a_row.master import analyse
from core.game.game import Game
from core.game.setup import PERSON, Setup
from core.rules.games import rules_for
from core.strategies.analysis import Line
from core.strategies.limits import Limits
from core.strategies.strategy import Turn
from tools.terminal import STONEHALL

FILE = Path(__file__).with_name("hard_wins.txt")
GAME_OF_RULE = {"freestyle": "gomoku", "renju": "renju"}
_QUICK_NODES, _LONG_NODES = 10_000, 1_500_000
#: A win is hard if it is proved at least so many plies before the quick game's searches saw it.
_LEAST_PLIES_EARLIER = 6
#: A game that is not decided by then is given up.
_MOST_PLIES = 70


def best_line(game: Game, nodes: int) -> Line:
    return analyse(Turn(game, Limits(math.inf, nodes=nodes, threads=1)), 1).best


def is_win(line: Line) -> bool:
    return line.exact and line.value > 0


def quick_game(rule: str, seed: int) -> Game | None:
    """Return a game from a balanced start, up to the first win that is proved in it."""
    rules = rules_for(GAME_OF_RULE[rule], {"opening": "free"})
    game = Game.replay(Setup(rules, rules.start, (PERSON, PERSON), seed))
    for action in book_for(rules).balanced_opening(Random(seed)):
        game = game.play(action)
    while len(game.history) < _MOST_PLIES and not game.outcome:
        line = best_line(game, _QUICK_NODES)
        if is_win(line):
            return game
        game = game.play(line.actions[0])
    return None


def earliest_win(game: Game) -> tuple[Game, Line] | None:
    """Return the winner's earliest position that is proved, going back from the end."""
    found = None
    for plies in range(len(game.history), 0, -2):
        earlier = game.rewound_to(plies)
        line = best_line(earlier, _LONG_NODES)
        if not is_win(line):
            break
        if len(game.history) - plies >= _LEAST_PLIES_EARLIER:
            found = earlier, line
    return found


def hard_wins(rule: str) -> Iterator[str]:
    """Yield lines of the set, as in `tests/data/wins.txt`."""
    for seed in count():
        game = quick_game(rule, seed)
        found = earliest_win(game) if game else None
        if found:
            start, line = found
            name = start.rules.grid.name
            moves = " ".join(name(entry.action.point) for entry in start.history)
            yield f"{rule} | {moves} | {line.ends_in} | {name(line.actions[0].point)}"


def is_proved_by(program: Path, problem: str, seconds: float) -> bool:
    """Ask in a new process, so that no problem profits from another's table."""
    rule, moves, *_ = problem.split(" | ")
    options = ["--opening=free", f"--time={seconds}", "--threads=1", "--json", "--moves", moves]
    answer = subprocess.run(
        [program, "solve", GAME_OF_RULE[rule], *options], capture_output=True, check=True
    )
    return bool(json.loads(answer.stdout)["win"])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.hard_wins", description=__doc__)
    parser.add_argument("--make", type=int, metavar="N", help="Print a new set, N for each rule.")
    parser.add_argument("--beside", type=Path, metavar="STONEHALL", help="Another build's command.")
    parser.add_argument("--time", type=float, default=2, help="Seconds for each. Default: 2.")
    options = parser.parse_args()
    if options.make:
        for rule in GAME_OF_RULE:
            for problem in islice(hard_wins(rule), options.make):
                print(problem, flush=True)
        return
    programs = [program for program in (STONEHALL, options.beside) if program]
    for rule in GAME_OF_RULE:
        problems = [line for line in FILE.read_text().splitlines() if line.startswith(rule)]
        proved = dict.fromkeys(programs, 0)
        for problem in problems:
            for program in programs:
                proved[program] += is_proved_by(program, problem, options.time)
        for program, number in proved.items():
            print(f"{rule}: {program} proves {number} of {len(problems)}", flush=True)


if __name__ == "__main__":
    main()
