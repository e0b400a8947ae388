"""One game of `tools.book_match`, in whichever process referees it."""

import math
import time
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from importlib import import_module
from random import Random
from types import ModuleType
from typing import NamedTuple

from core.game.clock import Clock
from core.game.game import Ending, Game
from core.game.setup import Player, Setup
from core.players.catalogue import LADDERS
from core.players.executor import open_executor
from core.players.tasks import keep
from core.rules.position import Colour
from core.rules.rules import Rules
from core.strategies.limits import Limits, Waiting
from core.strategies.strategy import Choice, Turn


class Result(NamedTuple):
    game: Game
    #: The colour that had the book, its points, and how many of its moves came from the book.
    colour: Colour
    points: float
    book_moves: int


def play_game(rules: Rules, clock: Clock, seed: int, number: int) -> Result:
    """Play the game with this number. The book has Black in the even ones."""
    with_book, without = keep(rules.name, _two_processes)
    game_seed, colour = Random(f"{seed}/{number}").getrandbits(32), list(Colour)[number % 2]
    setup = Setup(rules, rules.start, (Player("master"),) * 2, game_seed, clock)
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


@contextmanager
def _two_processes() -> Iterator[tuple[Executor, Executor]]:
    with open_executor(1) as first, open_executor(1) as second:
        yield first, second


def _master(rules: Rules) -> ModuleType:
    return import_module(f"core.{LADDERS[rules.name].engine}")


def _start_afresh(rules: Rules) -> None:
    engine = _master(rules).prepare(Waiting())
    engine.new_search(fresh_buckets=engine.search_threads.buckets)


def _choose(game: Game, has_book: bool) -> tuple[Choice, float]:
    """Return `master`'s choice, and the seconds that it took."""
    master, started = _master(game.rules).master, time.perf_counter()
    choice = master(Turn(game, Limits(seconds=math.inf, book=has_book).under_clock(game)))
    return choice, time.perf_counter() - started
