"""Weaker opponents, who go wrong as people do.

A beginner wants many discs and the edges, and does not see what that gives away. A better player
looks further, cares less for discs, and misjudges by less. Every move is misjudged a little, so a
level often plays the second best and seldom a blunder, and never plays perfectly in between.
"""

import math
from dataclasses import dataclass, replace

from core.engines.reversi.master import get_engine, think, to_choice
from core.engines.reversi.root import MIDGAME_CONFIDENCE, Iteration, exact_iteration
from core.rules.reversi.bitboard import flips, square_at
from core.strategies.analysis import Line
from core.strategies.reversi.root import position_of
from core.strategies.strategy import Choice, Turn

_EDGES = 0xFF818181818181FF
_EDGE_APPEAL = 2  # An edge square tempts as much as this many flips.
_BUCKETS = 2**12  # A small table, wiped at each move, so that a seed always gives the same game.
_EVERY_MOVE = 64

prepare = get_engine  # The rest of the table is never touched, and so takes no memory.


@dataclass(frozen=True)
class Level:
    #: How many plies it looks ahead.
    depth: int
    #: From how many empty squares on it counts the ending out.
    counts_from: int
    #: How much it heeds what it sees there, from 0 to 1.
    insight: float
    #: What each flipped disc seems worth to it, in discs of the final score.
    greed: float
    #: By how many discs it usually misjudges a move.
    noise: float

    def __call__(self, turn: Turn) -> Choice:
        """It needs milliseconds, so only a clock that is running out limits its time."""
        empties = position_of(turn).empties
        steps = [
            Iteration(it, MIDGAME_CONFIDENCE) for it in range(2, min(self.depth, empties - 1) + 1)
        ]
        if empties <= self.counts_from:
            steps = [*steps[:3], exact_iteration(empties)]
        seconds = turn.limits.seconds if turn.game.setup.clock else math.inf
        limits = replace(turn.limits, seconds=seconds, threads=1)
        seen = think(
            replace(turn, limits=limits, reporting=lambda _: None), steps, _EVERY_MOVE, _BUCKETS
        )
        by_square = sorted(seen.lines, key=lambda line: line.actions[0].point or ())
        chosen = max(by_square, key=lambda line: self._appeal(turn, line))
        exact = chosen.exact and chosen.value == seen.best.value
        turn.reporting(view := replace(seen, lines=(replace(chosen, exact=exact),)))
        return to_choice(view)

    def _appeal(self, turn: Turn, line: Line) -> float:
        position, point = position_of(turn), line.actions[0].point
        assert point
        square = square_at(point)
        booty = flips(square, position.own, position.other).bit_count()
        booty += _EDGE_APPEAL * bool(square & _EDGES)
        return self.insight * line.value + self.greed * booty + turn.random.gauss(0, self.noise)


# Set by matches, so that each scores about four fifths against the one before.
level_1 = Level(depth=1, counts_from=0, insight=0.02, greed=1.0, noise=2.5)
level_2 = Level(depth=1, counts_from=0, insight=0.19, greed=1.0, noise=3.0)
level_3 = Level(depth=1, counts_from=2, insight=0.45, greed=1.0, noise=3.4)
level_4 = Level(depth=1, counts_from=4, insight=0.9, greed=0.9, noise=3.8)
level_5 = Level(depth=2, counts_from=5, insight=1.0, greed=0.8, noise=3.8)
level_6 = Level(depth=2, counts_from=7, insight=1.0, greed=0.45, noise=2.4)
level_7 = Level(depth=3, counts_from=8, insight=1.0, greed=0.3, noise=1.6)
level_8 = Level(depth=4, counts_from=10, insight=1.0, greed=0.15, noise=1.1)
level_9 = Level(depth=5, counts_from=12, insight=1.0, greed=0.05, noise=0.6)
