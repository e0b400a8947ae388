"""Exact answers about an ending, from the engine."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.engines.reversi.engine import square_numbers
from core.engines.reversi.kernels.state import CERTAIN, DISC
from core.engines.reversi.master import get_engine
from core.engines.reversi.root import MIDGAME_CONFIDENCE, Iteration, RootSearch, plan_iterations
from core.rules.actions import Action
from core.rules.position import Colour
from core.rules.reversi.bitboard import GRID
from core.rules.reversi.position import ReversiPosition
from core.strategies.limits import Waiting

_FEWEST_BUCKETS = 2**10


class Move(NamedTuple):
    """A legal move, with the mover's final margin after best play."""

    action: Action
    margin: int
    #: That play, without its forced passes.
    replies: tuple[Action, ...]


def after(position: ReversiPosition, *actions: Action) -> ReversiPosition:
    """Return the position after these moves, and any forced passes."""
    for action in actions:
        position = position.play(action)
        if position.forced_action:
            position = position.play(position.forced_action)
    return position


class Solver:
    """Searches one ending and what follows from it. Making one clears the engine's table.

    So its choice among equal lines does not depend on what was searched before.
    """

    def __init__(self, depth: int) -> None:
        """Use a table that suits searches of up to so many plies."""
        self._engine = get_engine(Waiting())
        buckets = max(2 ** max(depth - 3, 0), _FEWEST_BUCKETS)
        buckets = min(buckets, self._engine.search_threads.buckets)
        # The puzzles' ratings go by the patterns' estimates, as the levels do.
        self._engine.new_search(fresh_buckets=buckets, patterns_only=True)

    def moves(self, position: ReversiPosition) -> list[Move]:
        """Return every move with its exact margin, the best first."""
        return self._search(position, plan_iterations(position.empties))

    def estimates(self, position: ReversiPosition, depth: int) -> list[Move]:
        """Return every move with its margin as a search of so many plies guesses it."""
        depths = range(2, min(depth, position.empties - 1) + 1)
        return self._search(position, [Iteration(each, MIDGAME_CONFIDENCE) for each in depths])

    def reaches(self, position: ReversiPosition, side: Colour, margin: int) -> bool:
        """Return whether a side can make sure of at least this margin, which is even."""
        if abs(margin) > 64 or margin == -64:
            return margin < 0
        if position.to_move is not side:
            return not self.reaches(position, side.opponent, 2 - margin)
        self._engine.set_confidence(CERTAIN)
        return self._engine.solve(position.own, position.other, margin - 1) >= margin

    def moves_that_reach(self, position: ReversiPosition, margin: int) -> list[Action]:
        """Return the moves that make sure of at least this margin, in reading order."""
        return [
            action
            for action in position.legal_actions
            if self.reaches(after(position, action), position.to_move, margin)
        ]

    def best_defences(
        self, position: ReversiPosition, side: Colour, margin: int
    ) -> Iterator[tuple[Action, ...]]:
        """Yield each way in which the opponent holds a side to its exact margin.

        A defence lasts until that side can move again, so it may have no move, or several.
        """
        if position.outcome or position.to_move is side:
            yield ()
            return
        for action in self.moves_that_reach(position, -margin):
            for rest in self.best_defences(after(position, action), side, margin):
                yield action, *rest

    def _search(self, position: ReversiPosition, iterations: Sequence[Iteration]) -> list[Move]:
        squares = square_numbers(position.moves)
        root = RootSearch(self._engine, position.own, position.other, squares)
        root.search_one_ply()
        for iteration in iterations:
            for _ in root.search(iteration, len(squares)):
                pass
        moves = []
        for move in sorted(root.root_moves, key=lambda move: (-move.value, move.square)):
            line = [Action.place(GRID.points[square]) for square in move.pv if square is not None]
            moves.append(Move(line[0], round(move.value / DISC), tuple(line[1:])))
        return moves
