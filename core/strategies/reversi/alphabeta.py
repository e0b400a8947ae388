"""A fixed number of plies of alpha-beta search, on any evaluation."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from core.rules.reversi.bitboard import final_difference, legal_moves, play, squares_in
from core.strategies.strategy import Turn

#: Takes the bitboards `own` and `other`, and returns the position's value for `own`.
Evaluation = Callable[[int, int], int]

#: The worth of each disc by which a game is won. It is above all that an evaluation can give.
WON_DISC = 100_000


@dataclass
class AlphaBeta:
    turn: Turn
    evaluate: Evaluation
    nodes: int = 0

    def value(self, own: int, other: int, plies: int, alpha: int, beta: int) -> int:
        """Return the value for `own`: exact between `alpha` and `beta`, and else a bound."""
        self.nodes += 1
        if plies == 0:
            return self.evaluate(own, other) if own else WON_DISC * final_difference(own, other)
        moves = legal_moves(own, other)
        if not moves:
            if not legal_moves(other, own):
                return WON_DISC * final_difference(own, other)
            return -self.value(other, own, plies - 1, -beta, -alpha)

        boards: Iterable[tuple[int, int]] = (play(move, own, other) for move in squares_in(moves))
        if plies > 1:
            # Trying the likeliest move first brings cut-offs sooner. On the last ply, sorting
            # would cost all that it could save.
            self.turn.check_stop()
            boards = sorted(boards, key=lambda board: self.evaluate(*board))
        for board in boards:
            alpha = max(alpha, -self.value(*board, plies - 1, -beta, -alpha))
            if alpha >= beta:
                break
        return alpha
