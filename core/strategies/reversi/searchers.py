"""The four opponents that judge positions. They differ only in depth and in evaluation."""

from dataclasses import dataclass

from core.rules.reversi.bitboard import ALL, play, squares_in
from core.strategies.reversi import evaluations
from core.strategies.reversi.alphabeta import AlphaBeta, Evaluation
from core.strategies.reversi.endgame import Solver, replies_to
from core.strategies.reversi.root import INFINITY, best_of, position_of
from core.strategies.strategy import Choice, Turn

PERFECT_FROM = 12  # Empty squares.

Boards = dict[int, tuple[int, int]]


@dataclass(frozen=True)
class FixedDepthPlayer:
    plies: int
    evaluate: Evaluation

    def __call__(self, turn: Turn) -> Choice:
        position = position_of(turn)
        after = {m: play(m, position.own, position.other) for m in squares_in(position.moves)}
        if position.empties <= PERFECT_FROM:
            return _solve(turn, after)
        if shut_outs := {move: board for move, board in after.items() if not replies_to(board)}:
            # No look-ahead, but for the ply that tells a pass from the end of the game.
            return self._search(turn, shut_outs, plies=2)
        return self._search(turn, after, self.plies)

    def _search(self, turn: Turn, after: Boards, plies: int) -> Choice:
        search = AlphaBeta(turn, self.evaluate)
        best = best_of(
            turn,
            sorted(after, key=lambda move: self.evaluate(*after[move])),
            lambda move, floor: -search.value(*after[move], plies - 1, -INFINITY, -floor),
        )
        return Choice(best.action, best.value, nodes=search.nodes)


def _solve(turn: Turn, after: Boards) -> Choice:
    solver = Solver(turn)

    def margin(move: int, floor: int) -> int:
        own, other = after[move]
        return -solver.margin(own, other, ALL ^ own ^ other, -64, -floor)

    best = best_of(turn, sorted(after, key=lambda move: replies_to(after[move])), margin)
    return Choice(best.action, best.value, exact=True, nodes=solver.nodes)


composite = FixedDepthPlayer(1, evaluations.composite)
search_1 = FixedDepthPlayer(4, evaluations.mobile_and_stable)
search_2 = FixedDepthPlayer(5, evaluations.tiered)
search_3 = FixedDepthPlayer(5, evaluations.composite)
