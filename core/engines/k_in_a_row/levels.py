"""Weaker opponents, who go wrong as people do.

A beginner is taken up with their own plans, and often does not notice what the last stone has
made. A better player notices more, looks further, follows longer runs of fours, and misjudges by
less. Every move is misjudged a little, so a level never plays perfectly in between.
"""

import math
from dataclasses import dataclass, replace

from core.engines.k_in_a_row.deepening import IterativeDeepening, get_engine
from core.engines.k_in_a_row.master import master, to_choice
from core.rules.k_in_a_row.position import RowsPosition
from core.strategies.analysis import EVEN, Line
from core.strategies.k_in_a_row.player import fair_points, position_of
from core.strategies.strategy import Choice, Turn, Waiting

_BUCKETS = 2**12  # A small table, wiped at each move, so that a seed always gives the same game.
_CERTAIN = 1000  # As the logarithm of the odds, far beyond any doubt.
#: A four is overlooked this much less often than anything else.
_PLAIN_TO_SEE = 0.2

prepare = get_engine


@dataclass(frozen=True)
class Level:
    depth: int
    #: How many fours in a row it foresees.
    fours: int
    #: How many moves it weighs.
    choices: int
    #: By how much it usually misjudges a move, in the logarithm of the odds.
    noise: float
    #: How often it does not notice the opponent's last stone.
    oversight: float = 0.0

    def __call__(self, turn: Turn) -> Choice:
        """It needs milliseconds, so only a clock that is running out limits its time."""
        position, engine = position_of(turn), get_engine(Waiting())
        seconds = turn.limits.seconds if turn.game.setup.clock else math.inf
        turn = replace(
            turn, limits=replace(turn.limits, seconds=seconds, threads=1, depth=self.depth)
        )
        engine.limit_memory(turn.limits.memory)
        engine.new_search(fresh_buckets=_BUCKETS, fours=self.fours)
        points = fair_points(position)
        if (
            position.step
            or position.claimable
            or position.just_passed
            or not points
            or not position.board.stone_count
        ):
            return master(turn)
        deepening = IterativeDeepening(
            engine, self._as_noticed(turn, position), points, self.choices, patient=False
        )
        seen = deepening.run(replace(turn, reporting=lambda _: None))
        chosen = max(seen.lines, key=lambda line: _odds(line) + turn.random.gauss(0, self.noise))
        # Its line may run through the stone that it has overlooked, and then proves nothing.
        if deepening.position is not position:
            chosen = chosen.as_estimate()
        turn.reporting(view := replace(seen, lines=(chosen,)))
        return to_choice(view)

    def _as_noticed(self, turn: Turn, position: RowsPosition) -> RowsPosition:
        played, board = turn.game.points_played, position.board
        has_four = any(danger.is_urgent for danger in position.dangers) if self.oversight else False
        if len(played) < 2 or turn.random.random() >= self.oversight * _PLAIN_TO_SEE**has_four:
            return position
        return replace(position, board=board.without_stone(played[-1]))


def _odds(line: Line) -> float:
    if line.ends_in:
        return math.copysign(_CERTAIN - line.ends_in, line.value - EVEN)
    return math.log(line.value / (100 - line.value))


# Set by matches, so that each scores about three quarters against the one before.
level_1 = Level(depth=1, fours=0, choices=12, noise=5.0, oversight=0.9)
level_2 = Level(depth=1, fours=0, choices=12, noise=3.0, oversight=0.45)
level_3 = Level(depth=1, fours=0, choices=10, noise=2.2, oversight=0.15)
level_4 = Level(depth=1, fours=0, choices=8, noise=1.5, oversight=0.03)
level_5 = Level(depth=1, fours=0, choices=4, noise=0.65)
level_6 = Level(depth=3, fours=1, choices=3, noise=0.62)
level_7 = Level(depth=4, fours=2, choices=3, noise=0.28)
level_8 = Level(depth=7, fours=4, choices=2, noise=0.19)
level_9 = Level(depth=10, fours=16, choices=2, noise=0.03)
