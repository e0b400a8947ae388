"""Iterative deepening: the root is searched again and again, with more depth or more confidence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from core.engines.reversi.engine import SCORE_LIMIT, Engine, square_numbers
from core.engines.reversi.kernels.state import CERTAIN, DISC

MIDGAME_CONFIDENCE = 0
#: The aspiration window reaches this far either side of the last value, and grows when it fails.
_ASPIRATION_DELTA, _ASPIRATION_GROWTH = DISC, 4
#: Searching to the end, however selectively, costs about as much as stopping this far short of it.
_SOLVER_DEPTH_BONUS = 10
#: For each confidence, the empty squares up to which a selective solve costs more than it saves.
_SELECTIVE_ABOVE_EMPTIES = (15, 17, 19, 21)


class Iteration(NamedTuple):
    """One search of the root."""

    depth: int
    #: How sure ProbCut must be to cut. At `CERTAIN` it never does.
    confidence: int
    #: Whether the endgame solver searches, and not the midgame search.
    to_the_end: bool = False

    @property
    def is_exact(self) -> bool:
        return self.to_the_end and self.confidence == CERTAIN


_UNSEARCHED = Iteration(0, MIDGAME_CONFIDENCE)


@dataclass
class RootMove:
    square: int
    #: The position after the move, seen from the opponent.
    own: int
    other: int
    #: For the side that makes the move, in units of which `DISC` make a disc, as of `iteration`.
    value: int = 0
    iteration: Iteration = _UNSEARCHED
    #: The principal variation: the move, and the play that is expected. None is a pass.
    pv: Sequence[int | None] = ()


def exact_iteration(empties: int) -> Iteration:
    return Iteration(empties, CERTAIN, to_the_end=True)


def plan_iterations(empties: int, max_depth: int | None = None, step: int = 2) -> list[Iteration]:
    """Return ever deeper midgame searches, then ever more confident solves, then the exact one.

    Each fills the transposition table with the moves that the next will try first. The depth
    grows by two plies, since one more adds too little to pay for a search of its own.

    A search favours the side that moves last in it, by about half a disc. Without a `max_depth`,
    each ends at an even number of empty squares, so the values of a game's positions lean alike.
    """
    if max_depth is None:
        max_depth = empties
    last_midgame_depth = min(max(empties - _SOLVER_DEPTH_BONUS, 2), max_depth, empties - 1)
    depths = range(2 + last_midgame_depth % step, last_midgame_depth + 1, step)
    midgame = [Iteration(depth, MIDGAME_CONFIDENCE) for depth in depths]
    selective = [
        confidence
        for confidence in range(CERTAIN)
        if empties > _SELECTIVE_ABOVE_EMPTIES[confidence]
    ]
    solves = [
        Iteration(empties, confidence, to_the_end=True)
        for confidence in [*selective, CERTAIN]
        if empties + confidence <= max_depth + _SOLVER_DEPTH_BONUS + 2
    ]
    return midgame + solves


class RootSearch:
    """The search of one position's moves.

    `root_moves` always has the best first, so the search may be cut off at any moment.
    """

    def __init__(self, engine: Engine, own: int, other: int, squares: Sequence[int]) -> None:
        self._engine = engine
        self.root_moves = [RootMove(square, *engine.play(square, own, other)) for square in squares]

    def search_one_ply(self) -> None:
        """Give every move a first value, which takes microseconds."""
        for _ in self.search(Iteration(1, MIDGAME_CONFIDENCE), len(self.root_moves)):
            pass

    def search(self, iteration: Iteration, multi_pv: int) -> Iterator[int | None]:
        """Value the best `multi_pv` moves.

        Yields each square before it is searched, and None whenever `root_moves` has changed.
        """
        self._engine.set_confidence(iteration.confidence)
        for index, move in enumerate(list(self.root_moves)):
            yield move.square
            # A later move matters only if it beats the last of those that are to be shown.
            alpha = self.root_moves[multi_pv - 1].value if index >= multi_pv else -SCORE_LIMIT
            if iteration.to_the_end:
                value = self._solve_move(move, alpha)
            else:
                value = self._search_move(move, iteration.depth, alpha)
            if value > alpha:
                move.pv = self._principal_variation(move, iteration, value)
                move.value, move.iteration = value, iteration
                del self.root_moves[index]
                leaders = self.root_moves[: min(index, multi_pv)]
                self.root_moves.insert(sum(leader.value >= value for leader in leaders), move)
                yield None

    def _search_move(self, move: RootMove, depth: int, alpha: int) -> int:
        """Return a move's value if that is above `alpha`, and otherwise anything up to `alpha`."""

        def search_window(low: int, high: int) -> int:
            return -self._engine.search(move.own, move.other, -high, -low, depth - 1)

        value = move.value
        if alpha > -SCORE_LIMIT:
            value = search_window(alpha, alpha + 1)
            if value <= alpha:
                return value
        delta = _ASPIRATION_DELTA
        low, high = max(value - delta, alpha), value + delta
        while True:
            value = search_window(low, high)
            if low < value < high or value <= alpha:
                return value
            delta *= _ASPIRATION_GROWTH
            if value <= low:
                low = max(value - delta, alpha)
            else:
                high = value + delta

    def _solve_move(self, move: RootMove, alpha: int) -> int:
        """Return a move's final score if that is above `alpha`, and otherwise `alpha`."""
        lower, guess = -64, (move.value + DISC) // DISC
        if alpha > -SCORE_LIMIT:
            if alpha >= 64 * DISC:
                return alpha
            lower = guess = -self._engine.solve(move.own, move.other, -(alpha // DISC) - 1)
            if lower * DISC <= alpha:
                return alpha
        return -DISC * self._engine.exact_score(move.own, move.other, -guess, upper=-lower)

    def _principal_variation(
        self, move: RootMove, iteration: Iteration, value: int
    ) -> list[int | None]:
        """Return the expected play: to the end if exact, and else as far as the table has it."""
        pv: list[int | None] = [move.square]
        own, other, score = move.own, move.other, -value // DISC
        while iteration.is_exact or len(pv) < iteration.depth:
            must_pass = not self._engine.legal_moves(own, other)
            if must_pass:
                own, other, score = other, own, -score
            square = self._engine.tt_move(own, other)
            if iteration.is_exact:
                square = self._move_that_scores(score, own, other, square)
            if square is None:
                break
            if must_pass:
                pv.append(None)
            pv.append(square)
            own, other = self._engine.play(square, own, other)
            score = -score
        return pv

    def _move_that_scores(
        self, score: int, own: int, other: int, tt_move: int | None
    ) -> int | None:
        """Return a move that reaches the exact score. The solver was just here, so it is quick."""
        engine = self._engine
        squares = square_numbers(engine.legal_moves(own, other))
        for square in sorted(squares, key=lambda square: square != tt_move):
            if engine.solve(*engine.play(square, own, other), 1 - score) <= -score:
                return square
        return None
