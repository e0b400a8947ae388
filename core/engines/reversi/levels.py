"""Weaker opponents, who go wrong as people do.

A beginner wants many discs and the edges, and does not see what that gives away. A better player
looks further, cares less for discs, and misjudges by less. Every move is misjudged a little, so a
level often plays the second best and seldom a blunder, and never plays perfectly in between.
"""

import math
from dataclasses import dataclass, replace

from core.engines.reversi.master import get_engine, search_position, to_choice
from core.engines.reversi.root import MIDGAME_CONFIDENCE, Iteration, exact_iteration
from core.rules.reversi.bitboard import flips, square_at
from core.strategies.analysis import Line
from core.strategies.reversi.root import position_of
from core.strategies.strategy import Choice, Turn

_EDGES = 0xFF818181818181FF
_EDGE_BONUS = 2  # An edge square tempts as much as this many flips.
_BUCKETS = 2**12  # A small table, wiped at each move, so that a seed always gives the same game.
_EVERY_MOVE = 64
_ITERATIONS_BEFORE_SOLVING = 3

prepare = get_engine  # The rest of the table is never touched, and so takes no memory.


@dataclass(frozen=True)
class Level:
    """A strategy that values every move with a short search, and then adds a bias and noise.

    The search does without the network, whose accuracy would only have to be undone by more noise.
    """

    #: How many plies it looks ahead.
    depth: int
    #: From how many empty squares on it solves the ending.
    solves_from: int
    #: How much the search's value counts, from 0 to 1.
    search_weight: float
    #: What each flipped disc seems worth to it, in discs of the final score.
    greed: float
    #: The standard deviation of its error in judging a move, in discs.
    noise: float

    def __call__(self, turn: Turn) -> Choice:
        # It needs milliseconds, so only a clock that is running out limits its time.
        seconds = turn.limits.seconds if turn.game.setup.clock else math.inf
        limits = replace(turn.limits, seconds=seconds, threads=1)
        silent_turn = replace(turn, limits=limits, reporting=lambda _: None)
        iterations = self._iterations(position_of(turn).empties)
        analysis = search_position(
            silent_turn, iterations, _EVERY_MOVE, _BUCKETS, patterns_only=True
        )

        by_square = sorted(analysis.lines, key=lambda line: line.actions[0].point or ())
        chosen = max(by_square, key=lambda line: self._perceived_value(turn, line))
        exact = chosen.exact and chosen.value == analysis.best.value
        analysis = replace(analysis, lines=(replace(chosen, exact=exact),))
        turn.reporting(analysis)
        return to_choice(analysis)

    def _iterations(self, empties: int) -> list[Iteration]:
        depths = range(2, min(self.depth, empties - 1) + 1)
        iterations = [Iteration(depth, MIDGAME_CONFIDENCE) for depth in depths]
        if empties <= self.solves_from:
            return [*iterations[:_ITERATIONS_BEFORE_SOLVING], exact_iteration(empties)]
        return iterations

    def _perceived_value(self, turn: Turn, line: Line) -> float:
        position, point = position_of(turn), line.actions[0].point
        assert point
        square = square_at(point)
        gain = flips(square, position.own, position.other).bit_count()
        if square & _EDGES:
            gain += _EDGE_BONUS
        error = turn.random.gauss(0, self.noise)
        return self.search_weight * line.value + self.greed * gain + error


# Set by matches, so that each scores about four fifths against the one before.
level_1 = Level(depth=1, solves_from=0, search_weight=0.02, greed=1.0, noise=2.5)
level_2 = Level(depth=1, solves_from=0, search_weight=0.19, greed=1.0, noise=3.0)
level_3 = Level(depth=1, solves_from=2, search_weight=0.45, greed=1.0, noise=3.4)
level_4 = Level(depth=1, solves_from=4, search_weight=0.9, greed=0.9, noise=3.8)
level_5 = Level(depth=2, solves_from=5, search_weight=1.0, greed=0.8, noise=3.8)
level_6 = Level(depth=2, solves_from=7, search_weight=1.0, greed=0.45, noise=2.4)
level_7 = Level(depth=3, solves_from=8, search_weight=1.0, greed=0.3, noise=1.6)
level_8 = Level(depth=4, solves_from=10, search_weight=1.0, greed=0.15, noise=1.1)
level_9 = Level(depth=5, solves_from=12, search_weight=1.0, greed=0.05, noise=0.6)
