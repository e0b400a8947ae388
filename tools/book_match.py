"""Play `master` with the opening book against `master` without it, from the usual start.

Both are on a game clock, and colours alternate. Each is a process of its own, as in the app, so
that neither reads the other's transposition table. Tables are emptied before each game.
"""

import argparse
import math
import statistics
from collections.abc import Sequence
from functools import partial

from core.book.book import book_for
from core.book.key import book_key
from core.errors import StonehallError
from core.game.clock import Clock, read_clock
from core.game.game import Ending, Game
from core.players.balanced_start import BOOK_GAMES
from core.players.executor import open_executor
from core.rules.games import rules_for
from core.rules.position import Colour
from core.rules.rules import Rules
from tools.book_game import Result, play_game

_Z = 1.96  # A 95% interval.


def interval(by_colour: Sequence[Sequence[float]]) -> tuple[float, float, float]:
    """Return the score with colours weighed equally, and the ends of its 95% interval.

    Each colour's variance is taken alone, since who has Black is not left to chance. It is that of
    its games with one more win and one more loss, so that a clean sweep does not pass for certain.
    """
    score = sum(sum(points) / len(points) for points in by_colour) / len(by_colour)
    variances = (statistics.pvariance([*points, 0, 1]) / len(points) for points in by_colour)
    spread = _Z * math.sqrt(sum(variances)) / len(by_colour)
    return score, max(score - spread, 0), min(score + spread, 1)


def report(rules: Rules, clock: Clock, results: Sequence[Result]) -> str:
    by_colour = {
        colour: [result for result in results if result.colour is colour] for colour in Colour
    }
    score, low, high = interval([[each.points for each in half] for half in by_colour.values()])
    distinct = len({_positions_of(result.game) for result in results})
    lines = [
        f"{rules.name} at {clock}: the book scores {score:.1%} (95%: {low:.1%} to {high:.1%}) in "
        f"{len(results)} games; {distinct} distinct"
    ]
    for colour, half in by_colour.items():
        points = [result.points for result in half]
        book_moves = statistics.mean(result.book_moves for result in half)
        on_time = [each.points for each in half if each.game.history[-1].action is Ending.TIME_OUT]
        lines.append(
            f"  as {colour}: +{points.count(1)} ={points.count(0.5)} -{points.count(0)}, "
            f"of those +{on_time.count(1)} -{on_time.count(0)} on time, "
            f"with {book_moves:.1f} moves a game from the book"
        )
    return "\n".join(lines)


def _positions_of(game: Game) -> tuple[int, ...]:
    """Return what a game has in common with its mirror images, and with no other game."""
    return tuple(book_key(game.rules.grid, position).number for position in game.positions)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.book_match", description=__doc__)
    parser.add_argument("--game", choices=BOOK_GAMES, action="append", help="Only this one.")
    parser.add_argument("--games", type=int, default=200, help="Of each game.")
    parser.add_argument("--clock", default="2s", help="For each side.")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1, help="Games at once. Each needs a core.")
    parser.add_argument("--cluster", metavar="ADDRESS", help="Play on this Dask cluster instead.")
    options = parser.parse_args()
    try:
        clock = read_clock(options.clock)
    except StonehallError as error:
        parser.error(str(error))
    if not clock or options.games < 2 or options.jobs < 1:
        parser.error("a match needs a clock, two games and a job")
    for rules in map(rules_for, options.game or BOOK_GAMES):
        if not book_for(rules):
            parser.error(f"the book for {rules.name} is missing or damaged")
        play = partial(play_game, rules, clock, options.seed)
        try:
            with open_executor(options.jobs, options.cluster) as executor:
                results = list(executor.map(play, range(options.games)))
        except StonehallError as error:
            parser.error(str(error))
        print(report(rules, clock, results), flush=True)


if __name__ == "__main__":
    main()
