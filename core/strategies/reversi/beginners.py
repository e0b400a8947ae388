"""Opponents that count flips and look no further."""

from core.rules.reversi.bitboard import flips, squares_in
from core.strategies.reversi.root import best_of, position_of
from core.strategies.reversi.squares import CORNERS, EDGE_SQUARES, INNER_CORNERS
from core.strategies.strategy import Choice, Turn

HYBRID_MOST_FLIPS_FROM = 27  # Empty squares.


def most_flips(turn: Turn) -> Choice:
    return _by_flips(turn, +1)


def fewest_flips(turn: Turn) -> Choice:
    return _by_flips(turn, -1)


def hybrid(turn: Turn) -> Choice:
    """Prefer a corner, an edge, c3 or its like, then fewest flips. Late on, flip the most."""
    position = position_of(turn)
    if position.empties <= HYBRID_MOST_FLIPS_FROM:
        return most_flips(turn)
    for squares in (CORNERS, EDGE_SQUARES, INNER_CORNERS):
        moves = position.moves & squares
        if moves:
            return Choice(best_of(turn, squares_in(moves), lambda move, alpha: 0).action)
    return fewest_flips(turn)


def _by_flips(turn: Turn, sign: int) -> Choice:
    """Choose the move that flips most if `sign` is 1, and fewest if it is -1."""
    position = position_of(turn)
    best = best_of(
        turn,
        squares_in(position.moves),
        lambda move, alpha: sign * flips(move, position.own, position.other).bit_count(),
    )
    return Choice(best.action, sign * best.value, nodes=position.moves.bit_count())
