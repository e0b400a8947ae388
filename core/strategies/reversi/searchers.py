"""The four opponents that judge positions. They differ only in depth and in evaluation."""

from dataclasses import dataclass

from core.rules.reversi.bitboard import ALL, play, squares_in
from core.strategies.reversi import evaluations
from core.strategies.reversi.alphabeta import AlphaBeta, Evaluation
from core.strategies.reversi.endgame import Solver, count_replies
from core.strategies.reversi.root import INFINITY, best_of, position_of
from core.strategies.strategy import Choice, Turn

PERFECT_FROM = 12  # Empty squares.

#: For each move, the board after it.
Boards = dict[int, tuple[int, int]]


@dataclass(frozen=True)
class FixedDepthPlayer:
    """A strategy that searches so many plies, and plays the last squares perfectly."""

    plies: int
    evaluate: Evaluation

    def __call__(self, turn: Turn) -> Choice:
        position = position_of(turn)
        boards = {
            move: play(move, position.own, position.other) for move in squares_in(position.moves)
        }
        if position.empties <= PERFECT_FROM:
            return _solve(turn, boards)
        forcing_a_pass = {move: board for move, board in boards.items() if not count_replies(board)}
        if forcing_a_pass:
            # No look-ahead, but for the ply that tells a pass from the end of the game.
            return self._search(turn, forcing_a_pass, plies=2)
        return self._search(turn, boards, self.plies)

    def _search(self, turn: Turn, boards: Boards, plies: int) -> Choice:
        search = AlphaBeta(turn, self.evaluate)
        best = best_of(
            turn,
            sorted(boards, key=lambda move: self.evaluate(*boards[move])),
            lambda move, alpha: -search.value(*boards[move], plies - 1, -INFINITY, -alpha),
        )
        return Choice(best.action, best.value, nodes=search.nodes)


def _solve(turn: Turn, boards: Boards) -> Choice:
    solver = Solver(turn)

    def margin(move: int, alpha: int) -> int:
        own, other = boards[move]
        return -solver.margin(own, other, ALL ^ own ^ other, -64, -alpha)

    best = best_of(turn, sorted(boards, key=lambda move: count_replies(boards[move])), margin)
    return Choice(best.action, best.value, exact=True, nodes=solver.nodes)


composite = FixedDepthPlayer(1, evaluations.composite)
search_1 = FixedDepthPlayer(4, evaluations.mobile_and_stable)
search_2 = FixedDepthPlayer(5, evaluations.tiered)
search_3 = FixedDepthPlayer(5, evaluations.composite)
