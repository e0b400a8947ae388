"""A series of games between two strategies."""

import math
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from core.errors import reason_of
from core.game.clock import Clock
from core.game.document import write_entry
from core.game.game import Ending, Game
from core.game.setup import PERSON, Player, Seat, Setup
from core.players.catalogue import LADDERS, Opponent
from core.players.reasons import MatchProblem
from core.protocols.external_engine import EngineFailed
from core.rules.actions import Action
from core.rules.grid import Point
from core.rules.rules import Rules
from core.strategies.limits import Limits, Waiting
from core.strategies.strategy import Resigned, Strategy, Turn

_NEAR_THE_CENTRE = 24  # Points. Where more are legal, a random opening keeps to this many.


@dataclass(frozen=True)
class MatchGame:
    #: For the first strategy: 1, a half or 0.
    points: float
    #: The seconds that each move took: the first strategy's, and the second's.
    seconds: tuple[list[float], list[float]]
    #: All that was played, by which equal games can be told.
    actions: tuple[Action | Ending, ...] = ()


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
) -> Iterator[MatchGame]:
    """Play each opening twice, with the colours exchanged. With none given, they are random.

    An empty opening is the usual start. `second_limits` are for the second of the pair, if they
    differ from the first's.
    """
    random = Random(seed)
    strategies = [_loaded(opponent, waiting or Waiting()) for opponent in pair]
    sides = list(zip(strategies, (limits, second_limits or limits), strict=True))
    for number in range(games):
        first_sits = Seat.FIRST if number % 2 == 0 else Seat.SECOND
        if first_sits is Seat.FIRST:
            lap = number // 2
            opening = openings[lap % len(openings)] if openings else _random_opening(rules, random)
        seated = dict(zip((first_sits, first_sits.other), sides, strict=True))
        first, second = (Player(opponent.name) for opponent in pair)
        players = (first, second) if first_sits is Seat.FIRST else (second, first)
        setup = Setup(rules, rules.start, players, random.getrandbits(32), clock)
        game, seconds = _play_out(Game.from_moves(setup, opening), seated, number + 1)
        yield MatchGame(
            _points(game, first_sits),
            (seconds[first_sits], seconds[first_sits.other]),
            tuple(entry.action for entry in game.history),
        )


def _play_out(
    game: Game, sides: Mapping[Seat, tuple[Strategy, Limits]], number: int
) -> tuple[Game, dict[Seat, list[float]]]:
    """Return the finished game, and the seconds that each seat took for each of its moves."""
    seconds: dict[Seat, list[float]] = {seat: [] for seat in Seat}
    while not game.outcome:
        seat, starts = game.seat_to_move, [time.perf_counter()]
        strategy, limits = sides[seat]
        turn = Turn(game, limits.under_clock(game), loading=partial(_restart_timer, starts))
        try:
            choice = strategy(turn)
        except Resigned:
            return game.end(seat, Ending.RESIGN), seconds
        except EngineFailed as error:
            raise _failure_in(game, number, error) from None
        taken = time.perf_counter() - starts[-1]
        seconds[seat].append(taken)
        if taken > game.time_left(seat):
            return game.end(seat, Ending.TIME_OUT), seconds
        game = game.play(choice.action, taken)
    return game, seconds


def _failure_in(game: Game, number: int, error: EngineFailed) -> EngineFailed:
    moves = " ".join(write_entry(game.rules.grid, entry) for entry in game.history)
    code = MatchProblem.NO_MOVE if moves else MatchProblem.NO_FIRST_MOVE
    name = game.player_to_move.name
    return EngineFailed(code(name=name, number=number, reason=reason_of(error), moves=moves))


def _points(game: Game, seat: Seat) -> float:
    assert game.outcome
    if game.outcome.winner is None:
        return 0.5
    return 1.0 if game.seat_of(game.outcome.winner) is seat else 0.0


def _restart_timer(starts: list[float], is_loading: bool) -> None:
    """Note a new start for the move, since the time spent on loading does not count."""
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
