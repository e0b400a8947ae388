"""One game of a match, in whichever process plays it."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from core.errors import reason_of
from core.game.document import write_entry
from core.game.game import Ending, Entry, Game
from core.game.setup import Seat, Setup
from core.players.catalogue import Opponent
from core.players.reasons import MatchProblem
from core.players.tasks import abandoned, keep
from core.protocols.client import ProtocolClient
from core.protocols.external_engine import EngineFailed
from core.strategies.limits import Limits, Waiting
from core.strategies.strategy import Resigned, Strategy, Turn


class GamePlan(NamedTuple):
    """What is settled about a game before it is played."""

    #: From 0. Games 0 and 1 are a pair, with the same opening, and so on.
    number: int
    setup: Setup
    opening: str
    #: The first strategy's, and the second's.
    limits: tuple[Limits, Limits]


@dataclass(frozen=True)
class MatchGame:
    """A finished game. It holds no positions, since a match keeps and sends many."""

    number: int
    #: For the first strategy: 1, a half or 0.
    points: float
    #: The seconds that each move took: the first strategy's, and the second's.
    seconds: tuple[list[float], list[float]]
    #: The opening's moves count as given.
    setup: Setup
    history: tuple[Entry, ...]


def first_strategys_seat(number: int) -> Seat:
    return Seat.FIRST if number % 2 == 0 else Seat.SECOND


@contextmanager
def loaded(pair: Sequence[Opponent], waiting: Waiting) -> Iterator[list[Strategy]]:
    """Yield the opponents' strategies, and then end those that are other programs."""
    with ExitStack() as stack:
        strategies = []
        for opponent in pair:
            strategy = _load(opponent, waiting)
            if isinstance(strategy, ProtocolClient):
                stack.callback(strategy.close)
            strategies.append(strategy)
        yield strategies


def play_as_task(match_id: str, pair: Sequence[Opponent], plan: GamePlan) -> MatchGame:
    """Play a game with the strategies that this process keeps for the match."""
    return play_game(keep(match_id, partial(loaded, pair, Waiting())), plan)


def play_game(strategies: Sequence[Strategy], plan: GamePlan) -> MatchGame:
    """Play a game between the first strategy and the second. Raises `EngineFailed`."""
    seat = first_strategys_seat(plan.number)
    first, second = zip(strategies, plan.limits, strict=True)
    sides = {seat: first, seat.other: second}
    start = Game.from_moves(plan.setup, plan.opening)
    game, seconds = _play_out(start, sides, plan.number + 1)
    return MatchGame(
        plan.number,
        _points(game, seat),
        (seconds[seat], seconds[seat.other]),
        replace(plan.setup, given_entries=len(start.history)),
        game.history,
    )


def _play_out(
    game: Game, sides: Mapping[Seat, tuple[Strategy, Limits]], number: int
) -> tuple[Game, dict[Seat, list[float]]]:
    """Return the finished game, and the seconds that each seat took for each of its moves."""
    seconds: dict[Seat, list[float]] = {seat: [] for seat in Seat}
    while not game.outcome:
        seat, starts = game.seat_to_move, [time.perf_counter()]
        strategy, limits = sides[seat]
        loading = partial(_restart_timer, starts)
        turn = Turn(game, limits.under_clock(game), abandoned.is_set, loading=loading)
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


def _load(opponent: Opponent, waiting: Waiting) -> Strategy:
    try:
        return opponent.load(waiting)
    except EngineFailed as error:
        raise EngineFailed(
            MatchProblem.NOT_STARTED(name=opponent.name, reason=reason_of(error))
        ) from None
