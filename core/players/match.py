"""A series of games between two strategies."""

import math
from collections.abc import Generator, Iterable, Iterator, Sequence
from functools import partial
from random import Random
from uuid import uuid4

from core.game.clock import Clock
from core.game.game import Game
from core.game.setup import PERSON, Player, Seat, Setup
from core.players.catalogue import LADDERS, Opponent
from core.players.match_game import (
    GamePlan,
    MatchGame,
    first_strategys_seat,
    loaded,
    play_as_task,
    play_game,
)
from core.players.sprt import Sprt
from core.players.tally import Tally
from core.players.tasks import TaskExecutor
from core.rules.grid import Point
from core.rules.rules import Rules
from core.strategies.limits import Limits, Waiting

_NEAR_THE_CENTRE = 24  # Points. Where more are legal, a random opening keeps to this many.


def play_match(
    rules: Rules,
    pair: tuple[Opponent, Opponent],
    games: int,
    *,
    seed: int,
    limits: Limits,
    openings: Sequence[str] = (),
    clock: Clock | None = None,
    waiting: Waiting | None = None,
    second_limits: Limits | None = None,
    executor: TaskExecutor | None = None,
    sprt: Sprt | None = None,
) -> Generator[MatchGame, None, None]:
    """Play each opening twice, with the colours exchanged. With none given, they are random.

    An empty opening is the usual start. `second_limits` are for the second of the pair, if they
    differ from the first's. Without an executor, the games are played in this process.

    Games are yielded as they finish. With `sprt` they keep their order, since quick games would
    otherwise count for too much, and they end with the pair that decides the test.
    """
    both_limits = (limits, second_limits or limits)
    plans = _plans(rules, pair, games, Random(seed), both_limits, openings, clock)
    if executor:
        play = partial(play_as_task, uuid4().hex, pair)
        played = executor.results((partial(play, plan) for plan in plans), in_order=bool(sprt))
        yield from _until_decided(played, sprt)
    else:
        with loaded(pair, waiting or Waiting()) as strategies:
            yield from _until_decided((play_game(strategies, plan) for plan in plans), sprt)


def _plans(
    rules: Rules,
    pair: tuple[Opponent, Opponent],
    games: int,
    random: Random,
    limits: tuple[Limits, Limits],
    openings: Sequence[str],
    clock: Clock | None,
) -> Iterator[GamePlan]:
    first, second = (Player(opponent.name) for opponent in pair)
    for number in range(games):
        if first_strategys_seat(number) is Seat.FIRST:
            if openings:
                opening = openings[number // 2 % len(openings)]
            else:
                opening = _random_opening(rules, random)
            players = (first, second)
        else:  # The opening is the same again.
            players = (second, first)
        setup = Setup(rules, rules.start, players, random.getrandbits(32), clock)
        yield GamePlan(number, setup, opening, limits)


def _until_decided(games: Iterable[MatchGame], sprt: Sprt | None) -> Iterator[MatchGame]:
    tally = Tally()
    for game in games:
        yield game
        if sprt:
            tally.add(game)
            if sprt.accepted(tally.pairs):
                return


def _random_opening(rules: Rules, random: Random) -> str:
    game = Game.replay(Setup(rules, rules.start, (PERSON, PERSON), seed=0))
    words: list[str] = []
    while len(words) < LADDERS[rules.name].random_moves and not game.outcome:
        points: Sequence[Point] = game.position.legal_points
        if len(points) > _NEAR_THE_CENTRE:
            middle = ((rules.grid.width - 1) / 2, (rules.grid.height - 1) / 2)
            points = sorted(points, key=lambda point: math.dist(point, middle))[:_NEAR_THE_CENTRE]
        if not points:
            break
        point = random.choice(points)
        words.append(rules.grid.name(point))
        game = game.play(game.position.action_at(point))
    return " ".join(words)
