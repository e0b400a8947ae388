"""Weaker opponents, who go wrong as people do.

A beginner is taken up with their own plans, and often does not notice what the last stone has
made. A better player notices more, looks further, follows longer runs of fours, and misjudges by
less. Every move is misjudged a little, so a level never plays perfectly in between.
"""

import math
from dataclasses import dataclass, replace

from core.engines.k_in_a_row.master import choice_of, master
from core.engines.k_in_a_row.thinking import Thinking, loaded
from core.rules.k_in_a_row.position import RowsPosition
from core.strategies.analysis import EVEN, Line
from core.strategies.k_in_a_row.player import fair_points, position_of
from core.strategies.strategy import Choice, Turn, Waiting

_BUCKETS = 2**12  # A small table, wiped at each move, so that a seed always gives the same game.
_CERTAIN = 1000  # As the logarithm of the odds, far beyond any doubt.
#: A four is overlooked this much less often than anything else.
_PLAIN_TO_SEE = 0.2

prepare = loaded


@dataclass(frozen=True)
class Level:
    depth: int
    #: How many fours in a row it foresees.
    fours: int
    #: How many moves it weighs.
    choices: int
    #: By how much it usually misjudges a move, in the logarithm of the odds.
    doubt: float
    #: How often it does not notice the opponent's last stone.
    oversight: float = 0.0

    def __call__(self, turn: Turn) -> Choice:
        """It needs milliseconds, so only a clock that is running out limits its time."""
        position, engine = position_of(turn), loaded(Waiting())
        seconds = turn.limits.seconds if turn.game.setup.clock else math.inf
        turn = replace(
            turn, limits=replace(turn.limits, seconds=seconds, threads=1, depth=self.depth)
        )
        engine.keep_within(turn.limits.memory)
        engine.begin(fresh_buckets=_BUCKETS, fours=self.fours)
        points = fair_points(position)
        if (
            position.step
            or position.claimable
            or position.just_passed
            or not points
            or not position.board.stone_count
        ):
            return master(turn)
        thinking = Thinking(
            engine, self._as_noticed(turn, position), points, self.choices, patient=False
        )
        seen = thinking.run(replace(turn, reporting=lambda _: None))
        chosen = max(seen.lines, key=lambda line: _odds(line) + turn.random.gauss(0, self.doubt))
        # Its line may run through the stone that it has overlooked, and then proves nothing.
        if thinking.position is not position:
            chosen = chosen.as_a_guess()
        turn.reporting(view := replace(seen, lines=(chosen,)))
        return choice_of(view)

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
level_1 = Level(depth=1, fours=0, choices=12, doubt=5.0, oversight=0.9)
level_2 = Level(depth=1, fours=0, choices=12, doubt=3.0, oversight=0.45)
level_3 = Level(depth=1, fours=0, choices=10, doubt=2.2, oversight=0.15)
level_4 = Level(depth=1, fours=0, choices=8, doubt=1.5, oversight=0.03)
level_5 = Level(depth=1, fours=0, choices=4, doubt=0.65)
level_6 = Level(depth=3, fours=1, choices=3, doubt=0.62)
level_7 = Level(depth=4, fours=2, choices=3, doubt=0.28)
level_8 = Level(depth=7, fours=4, choices=2, doubt=0.19)
level_9 = Level(depth=10, fours=16, choices=2, doubt=0.03)
