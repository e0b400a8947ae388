"""A series of games between two strategies."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from core.errors import reason_of
from core.game.clock import Clock
from core.game.document import write_entry
from core.game.game import Ending, Game
from core.game.setup import PERSON, Player, Setup
from core.players.catalogue import LADDERS, Opponent
from core.players.reasons import MatchProblem
from core.protocols.external_engine import EngineFailed
from core.rules.grid import Point
from core.rules.rules import Rules
from core.strategies.strategy import Limits, Resigned, Strategy, Turn, Waiting

_NEAR_THE_CENTRE = 24  # Points. Where more are legal, a random opening keeps to this many.


@dataclass(frozen=True)
class MatchGame:
    #: For the first strategy: 1, a half or 0.
    points: float
    #: The seconds that each move took: the first strategy's, and the second's.
    seconds: tuple[list[float], list[float]]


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
) -> Iterator[MatchGame]:
    """Play each opening twice, with the colours exchanged. With none given, they are random."""
    random = Random(seed)
    strategies = [_loaded(opponent, waiting or Waiting()) for opponent in pair]
    for number in range(games):
        if number % 2 == 0:
            lap = number // 2
            opening = openings[lap % len(openings)] if openings else _random_opening(rules, random)
        in_seat = (number % 2, 1 - number % 2)  # For each seat, its index in the pair.
        first, second = (Player(pair[index].name) for index in in_seat)
        setup = Setup(rules, rules.start, (first, second), random.getrandbits(32), clock)
        game = Game.from_moves(setup, opening)
        seconds: tuple[list[float], list[float]] = ([], [])
        while (outcome := game.outcome) is None:
            mover = in_seat[game.seat_to_move]
            starts = [time.perf_counter()]
            try:
                choice = strategies[mover](
                    Turn(game, limits.under_clock(game), loading=partial(_restart_timer, starts))
                )
            except Resigned:
                game = game.end(game.seat_to_move, Ending.RESIGN)
                continue
            except EngineFailed as error:
                moves = " ".join(write_entry(rules.grid, entry) for entry in game.history)
                code = MatchProblem.NO_MOVE if moves else MatchProblem.NO_FIRST_MOVE
                raise EngineFailed(
                    code(
                        name=pair[mover].name,
                        number=number + 1,
                        reason=reason_of(error),
                        moves=moves,
                    )
                ) from None
            seconds[mover].append(taken := time.perf_counter() - starts[-1])
            if taken > game.time_left(game.seat_to_move):
                game = game.end(game.seat_to_move, Ending.TIME_OUT)
            else:
                game = game.play(choice.action, taken)
        if outcome.winner is None:
            yield MatchGame(0.5, seconds)
        else:
            yield MatchGame(float(in_seat[game.seat_of(outcome.winner)] == 0), seconds)


def _restart_timer(starts: list[float], is_loading: bool) -> None:
    starts.append(time.perf_counter())


def _loaded(opponent: Opponent, waiting: Waiting) -> Strategy:
    try:
        return opponent.load(waiting)
    except EngineFailed as error:
        raise EngineFailed(
            MatchProblem.NOT_STARTED(name=opponent.name, reason=reason_of(error))
        ) from None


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
