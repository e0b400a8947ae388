"""A series of games between two strategies."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from core.game.game import Game
from core.game.setup import PERSON, Player, Setup
from core.players.catalogue import Opponent
from core.rules.notation import write_action
from core.rules.rules import Rules
from core.strategies.strategy import Limits, Turn

RANDOM_OPENING_MOVES = 4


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
) -> Iterator[MatchGame]:
    """Play each opening twice, with the colours exchanged. With none given, they are random."""
    random = Random(seed)
    strategies = [opponent.load() for opponent in pair]
    for number in range(games):
        if number % 2 == 0:
            lap = number // 2
            opening = openings[lap % len(openings)] if openings else _random_opening(rules, random)
        in_seat = (number % 2, 1 - number % 2)  # For each seat, its index in the pair.
        first, second = (Player(pair[index].name) for index in in_seat)
        setup = Setup(rules, rules.start, (first, second), random.getrandbits(32))
        game = Game.from_moves(setup, opening)
        seconds: tuple[list[float], list[float]] = ([], [])
        while (outcome := game.outcome) is None:
            mover = in_seat[game.seat_to_move]
            began = time.perf_counter()
            choice = strategies[mover](Turn(game, limits))
            seconds[mover].append(time.perf_counter() - began)
            game = game.play(choice.action)
        if outcome.winner is None:
            yield MatchGame(0.5, seconds)
        else:
            yield MatchGame(float(in_seat[game.seat_of(outcome.winner)] == 0), seconds)


def _random_opening(rules: Rules, random: Random) -> str:
    game = Game.replay(Setup(rules, rules.start, (PERSON, PERSON), seed=0))
    words: list[str] = []
    while len(words) < RANDOM_OPENING_MOVES and not game.outcome:
        action = random.choice(game.position.legal_actions)
        words.append(write_action(rules.grid, action))
        game = game.play(action)
    return " ".join(words)
