"""Perfect play over the last few squares."""

from dataclasses import dataclass

from core.rules.reversi.bitboard import final_difference, flips, legal_moves, play, squares_in
from core.strategies.strategy import Turn

#: With this many empty squares or fewer, trying each is quicker than listing and sorting moves.
_FEW_EMPTIES = 4


def count_replies(board: tuple[int, int]) -> int:
    """Return the number of moves that the side to move has on this board."""
    return legal_moves(*board).bit_count()


@dataclass
class Solver:
    """An alpha-beta search to the end of the game."""

    turn: Turn
    nodes: int = 0

    def margin(self, own: int, other: int, empty: int, alpha: int, beta: int) -> int:
        """Return the final disc difference for `own`, exact between `alpha` and `beta`."""
        if empty.bit_count() <= _FEW_EMPTIES:
            return self._last_few(own, other, tuple(squares_in(empty)), alpha, beta)
        self.nodes += 1
        self.turn.check_stop()
        moves = legal_moves(own, other)
        if not moves:
            if not legal_moves(other, own):
                return final_difference(own, other)
            return -self.margin(other, own, empty, -beta, -alpha)

        # Fastest first: a move that leaves few replies is often best, and is cheap to prove.
        boards = sorted((play(move, own, other) for move in squares_in(moves)), key=count_replies)
        for next_own, next_other in boards:
            next_empty = empty & ~next_other
            alpha = max(alpha, -self.margin(next_own, next_other, next_empty, -beta, -alpha))
            if alpha >= beta:
                break
        return alpha

    def _last_few(
        self,
        own: int,
        other: int,
        empties: tuple[int, ...],
        alpha: int,
        beta: int,
        passed: bool = False,
    ) -> int:
        self.nodes += 1
        moved = False
        for index, move in enumerate(empties):
            flipped = flips(move, own, other)
            if flipped:
                moved = True
                rest = empties[:index] + empties[index + 1 :]
                value = -self._last_few(other ^ flipped, own | flipped | move, rest, -beta, -alpha)
                if value >= beta:
                    return value
                alpha = max(alpha, value)
        if moved:
            return alpha
        if passed or not empties:
            return final_difference(own, other)
        return -self._last_few(other, own, empties, -beta, -alpha, passed=True)
