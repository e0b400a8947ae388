"""Self-play: the engine's games against itself, as positions with the values to be learnt."""

from random import Random
from typing import NamedTuple

import numpy as np

from core.engines.loading import load_kernels
from core.engines.reversi.engine import KERNELS, SCORE_LIMIT, Engine, square_numbers
from core.engines.reversi.kernels.state import CERTAIN, DISC
from core.engines.reversi.weights import Weights
from core.engines.search_threads import MEGABYTE
from core.strategies.limits import Waiting

START = (0x0000000810000000, 0x0000001008000000)
EXAMPLE = np.dtype([("own", "u8"), ("other", "u8"), ("value", "i2")])
# The evaluation is mostly asked about the positions after bad moves, so some are played.
MAX_RANDOM_OPENING_MOVES = 12
RANDOM_MOVE_CHANCE, RANDOM_MOVE_CHANCE_ONCE_SOLVED = 0.05, 0.25
_CONFIDENCE = 1


class Round(NamedTuple):
    games: int
    depth: int
    #: From this many empty squares on, a value is the exact score.
    solved_from: int
    #: As in TD(lambda): a target is this much the next position's, and for the rest the search's.
    td_lambda: float
    #: What each disc of the mover's lead adds to the chance of a random move. It keeps games close.
    random_per_disc: float = 0


class _Ply(NamedTuple):
    own: int
    other: int
    value: float
    #: Whether the next position says something about this one: not after a random move, and not
    #: once the value is exact.
    learns_from_next: bool


def play_games(weights: Weights, network: Weights | None, plan: Round, seed: str) -> np.ndarray:
    """Return an `EXAMPLE` for each position of the round's games."""
    engine = Engine(load_kernels(KERNELS, Waiting()), weights, network, MEGABYTE)
    random = Random(seed)
    games = (_play_game(engine, plan, random) for _ in range(plan.games))
    examples = (example for plies in games for example in _to_examples(plies, plan.td_lambda))
    return np.fromiter(examples, EXAMPLE)


def _play_game(engine: Engine, plan: Round, random: Random) -> list[_Ply]:
    engine.new_search()
    engine.set_confidence(_CONFIDENCE)
    own, other = START
    opening_ends_at = 60 - random.randint(2, MAX_RANDOM_OPENING_MOVES)
    plies: list[_Ply] = []
    value = 0
    for empties in range(60, 1, -1):
        legal = engine.legal_moves(own, other)
        if not legal:
            plies.append(_Ply(own, other, _value(engine, plan, own, other, value), True))
            own, other, value = other, own, -value
            legal = engine.legal_moves(own, other)
            if not legal:
                break
        value = _value(engine, plan, own, other, value)
        is_solved = empties <= plan.solved_from
        random_chance = RANDOM_MOVE_CHANCE_ONCE_SOLVED if is_solved else RANDOM_MOVE_CHANCE
        random_chance += plan.random_per_disc * max(value / DISC, 0)
        square = None
        if empties <= opening_ends_at and random.random() > random_chance:
            if is_solved:  # The solver may have stored no move.
                engine.search(own, other, -SCORE_LIMIT, SCORE_LIMIT, 2)
            square = engine.tt_move(own, other)
        plies.append(_Ply(own, other, value, square is not None and not is_solved))
        if square is None:
            square = random.choice(square_numbers(legal))
        own, other = engine.play(square, own, other)
        value = -value
    return plies


def _value(engine: Engine, plan: Round, own: int, other: int, guess: int) -> int:
    """Return the search's value, or near the end the exact one."""
    if 64 - (own | other).bit_count() > plan.solved_from:
        return engine.search(own, other, -SCORE_LIMIT, SCORE_LIMIT, plan.depth)
    engine.set_confidence(CERTAIN)
    return DISC * engine.exact_score(own, other, guess // DISC)


def _to_examples(plies: list[_Ply], td_lambda: float) -> list[tuple[int, int, int]]:
    """Walk a game backwards, and blend each position's value with the next one's target."""
    examples, next_target = [], None
    for own, other, target, learns_from_next in reversed(plies):
        if learns_from_next and next_target is not None:
            target += td_lambda * (-next_target - target)
        examples.append((own, other, round(target)))
        next_target = target
    return examples
