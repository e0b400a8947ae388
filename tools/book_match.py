"""Play `master` with the opening book against `master` without it, from the usual start.

Both are on a game clock, and colours alternate. Each is a process of its own, as in the app, so
that neither reads the other's transposition table. Tables are emptied before each game.
"""

import argparse
import math
import multiprocessing
import statistics
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from importlib import import_module
from random import Random
from types import ModuleType
from typing import NamedTuple

from core.book.book import book_for
from core.book.key import book_key
from core.errors import StonehallError
from core.game.clock import Clock, read_clock
from core.game.game import Ending, Game
from core.game.setup import Player, Setup
from core.rules.games import rules_for
from core.rules.position import Colour
from core.rules.rules import Rules
from core.strategies.limits import Limits, Waiting
from core.strategies.strategy import Choice, Turn

_MASTERS = {
    "reversi": "core.engines.reversi.master",
    "gomoku": "core.engines.k_in_a_row.master",
    "renju": "core.engines.k_in_a_row.master",
}
_Z = 1.96  # A 95% interval.


class Result(NamedTuple):
    game: Game
    #: The colour that had the book, its points, and how many of its moves came from the book.
    colour: Colour
    points: float
    book_moves: int


def play_games(rules: Rules, clock: Clock, seed: int, numbers: Sequence[int]) -> list[Result]:
    """Play the games with these numbers. The book has Black in the even ones."""
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, context) as with_book, ProcessPoolExecutor(1, context) as without:
        results = []
        for number in numbers:
            game_seed = Random(f"{seed}/{number}").getrandbits(32)
            setup = Setup(rules, rules.start, (Player("master"),) * 2, game_seed, clock)
            results.append(_play_game(setup, list(Colour)[number % 2], with_book, without))
        return results


def _play_game(
    setup: Setup, colour: Colour, with_book: ProcessPoolExecutor, without: ProcessPoolExecutor
) -> Result:
    game, book_moves = Game.replay(setup), 0
    book_seat = game.seat_of(colour)
    for process in (with_book, without):
        process.submit(_start_afresh, setup.rules).result()
    while not game.outcome:
        seat = game.seat_to_move
        process = with_book if seat is book_seat else without
        choice, seconds = process.submit(_choose, game, seat is book_seat).result()
        book_moves += choice.from_book
        if seconds > game.time_left(seat):
            game = game.end(seat, Ending.TIME_OUT)
        else:
            game = game.play(choice.action, seconds)
    points = {colour: 1.0, colour.opponent: 0.0, None: 0.5}[game.outcome.winner]
    return Result(game, colour, points, book_moves)


def _master(rules: Rules) -> ModuleType:
    return import_module(_MASTERS[rules.name])


def _start_afresh(rules: Rules) -> None:
    engine = _master(rules).prepare(Waiting())
    engine.new_search(fresh_buckets=engine.search_threads.buckets)


def _choose(game: Game, has_book: bool) -> tuple[Choice, float]:
    """Return `master`'s choice, and the seconds that it took."""
    master, started = _master(game.rules).master, time.perf_counter()
    choice = master(Turn(game, Limits(seconds=math.inf, book=has_book).under_clock(game)))
    return choice, time.perf_counter() - started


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
    parser.add_argument("--game", choices=_MASTERS, action="append", help="Only this one.")
    parser.add_argument("--games", type=int, default=200, help="Of each game.")
    parser.add_argument("--clock", default="2s", help="For each side.")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1, help="Games at once. Each needs a core.")
    options = parser.parse_args()
    try:
        clock = read_clock(options.clock)
    except StonehallError as error:
        parser.error(str(error))
    if not clock or options.games < 2 or options.jobs < 1:
        parser.error("a match needs a clock, two games and a job")
    # A job plays pairs of games, so that it has both colours.
    numbers = range(options.games)
    shares = [[n for n in numbers if n // 2 % options.jobs == job] for job in range(options.jobs)]
    for rules in map(rules_for, options.game or _MASTERS):
        if not book_for(rules):
            parser.error(f"the book for {rules.name} is missing or damaged")
        with ThreadPoolExecutor(options.jobs) as pool:
            played = pool.map(partial(play_games, rules, clock, options.seed), shares)
            results = [result for share in played for result in share]
        print(report(rules, clock, results), flush=True)


if __name__ == "__main__":
    main()
