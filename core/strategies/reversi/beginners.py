"""Opponents that count flips and look no further."""

from core.rules.reversi.bitboard import flips, squares_in
from core.strategies.reversi.root import best_of, position_of
from core.strategies.reversi.squares import CORNERS, EDGE_SQUARES, INNER_CORNERS
from core.strategies.strategy import Choice, Turn

HYBRID_GRABS_AT = 27  # Empty squares.


def most_flips(turn: Turn) -> Choice:
    return _by_flips(turn, +1)


def fewest_flips(turn: Turn) -> Choice:
    return _by_flips(turn, -1)


def hybrid(turn: Turn) -> Choice:
    position = position_of(turn)
    if position.empties <= HYBRID_GRABS_AT:
        return most_flips(turn)
    for wanted in (CORNERS, EDGE_SQUARES, INNER_CORNERS):
        if moves := position.moves & wanted:
            return Choice(best_of(turn, squares_in(moves), lambda move, floor: 0).action)
    return fewest_flips(turn)


def _by_flips(turn: Turn, sign: int) -> Choice:
    position = position_of(turn)
    best = best_of(
        turn,
        squares_in(position.moves),
        lambda move, floor: sign * flips(move, position.own, position.other).bit_count(),
    )
    return Choice(best.action, sign * best.value, nodes=position.moves.bit_count())
