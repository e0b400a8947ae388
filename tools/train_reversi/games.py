"""Games of the engine against itself, as positions with the values that they turned out to have."""

from random import Random
from typing import NamedTuple

import numpy as np

from core.engines.reversi.engine import Engine
from core.engines.reversi.kernels.state import CERTAIN, DISC
from core.rules.reversi.bitboard import squares_in

START = (0x0000000810000000, 0x0000001008000000)
EXAMPLE = np.dtype([("own", "u8"), ("other", "u8"), ("value", "i2")])
#: The evaluation is mostly asked about the positions after bad moves, so some are played.
MOST_RANDOM_AT_FIRST, SLIPS, SLIPS_ONCE_SOLVED = 12, 0.05, 0.25
_WIDEST, _CONFIDENCE = 65 * DISC, 1


class Round(NamedTuple):
    games: int
    depth: int
    #: From this many empty squares on, a value is the exact score.
    solved_from: int
    #: A value is this much what the game went on to show, and for the rest the search's opinion.
    hindsight: float


def play_games(engine: Engine, plan: Round, seed: str) -> np.ndarray:
    random = Random(seed)
    trails = (_play(engine, plan.depth, plan.solved_from, random) for _ in range(plan.games))
    return np.fromiter(
        (it for trail in trails for it in _looking_back(trail, plan.hindsight)), EXAMPLE
    )


def _play(
    engine: Engine, depth: int, solved_from: int, random: Random
) -> list[tuple[int, int, float, bool]]:
    engine.new_search()
    engine.set_confidence(_CONFIDENCE)
    own, other = START
    random_until = 60 - random.randint(2, MOST_RANDOM_AT_FIRST)
    trail: list[tuple[int, int, float, bool]] = []
    value = 0
    for empties in range(60, 1, -1):
        legal = engine.legal_moves(own, other)
        if not legal:
            trail.append(
                (own, other, _value(engine, own, other, empties, depth, solved_from, value), True)
            )
            own, other, value = other, own, -value
            if not (legal := engine.legal_moves(own, other)):
                break
        value = _value(engine, own, other, empties, depth, solved_from, value)
        slips = SLIPS if empties > solved_from else SLIPS_ONCE_SOLVED
        square = None
        if empties <= random_until and random.random() > slips:
            if empties <= solved_from:
                engine.search(own, other, -_WIDEST, _WIDEST, 2)  # In case the solver stored none.
            square = engine.tt_move(own, other)
        trail.append((own, other, value, square is not None and empties > solved_from))
        if square is None:
            square = random.choice([*squares_in(legal)]).bit_length() - 1
        (own, other), value = engine.play(square, own, other), -value
    return trail


def _value(
    engine: Engine, own: int, other: int, empties: int, depth: int, solved_from: int, guess: int
) -> int:
    if empties > solved_from:
        return engine.search(own, other, -_WIDEST, _WIDEST, depth)
    engine.set_confidence(CERTAIN)
    return DISC * engine.exact_score(own, other, guess // DISC)


def _looking_back(
    trail: list[tuple[int, int, float, bool]], hindsight: float
) -> list[tuple[int, int, int]]:
    """What follows tells of a position only if the move that it thought best was played."""
    examples, later = [], None
    for own, other, value, followed in reversed(trail):
        if followed and later is not None:
            value += hindsight * (-later - value)
        examples.append((own, other, round(value)))
        later = value
    return examples
