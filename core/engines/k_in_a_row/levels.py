"""Weaker opponents, who go wrong as people do.

A beginner is taken up with their own plans, and often does not notice what the last stone has
made. A better player notices more, looks further, follows longer runs of fours, and misjudges by
less. Every move is misjudged a little, so a level never plays perfectly in between.
"""

import math
from dataclasses import dataclass, replace

from core.engines.k_in_a_row.deepening import IterativeDeepening
from core.engines.k_in_a_row.instance import get_engine
from core.engines.k_in_a_row.master import master, to_choice
from core.rules.k_in_a_row.position import RowsPosition
from core.strategies.analysis import EVEN, Line
from core.strategies.k_in_a_row.player import fair_points, position_of
from core.strategies.limits import Waiting
from core.strategies.strategy import Choice, Turn

_BUCKETS = 2**12  # A small table, wiped at each move, so that a seed always gives the same game.
_PROVED_LOG_ODDS = 1000  # Far beyond any noise.
#: A four is overlooked only this share as often as anything else.
_FOUR_OVERSIGHT_FACTOR = 0.2

prepare = get_engine


@dataclass(frozen=True)
class Level:
    """A strategy that values a few moves with a short search, and then adds noise."""

    depth: int
    #: How many fours in a row it foresees.
    vcf_depth: int
    #: How many moves it chooses from.
    multi_pv: int
    #: The standard deviation of its error in judging a move, in log-odds.
    noise: float
    #: How often it does not notice the opponent's last stone.
    oversight: float = 0.0

    def __call__(self, turn: Turn) -> Choice:
        position, engine = position_of(turn), get_engine(Waiting())
        # It needs milliseconds, so only a clock that is running out limits its time.
        seconds = turn.limits.seconds if turn.game.setup.clock else math.inf
        limits = replace(turn.limits, seconds=seconds, threads=1, depth=self.depth, book=False)
        turn = replace(turn, limits=limits)
        engine.limit_memory(turn.limits.memory)
        engine.new_search(fresh_buckets=_BUCKETS, vcf_depth=self.vcf_depth)
        points = fair_points(position)
        if not points or not _is_ordinary_move(position):
            return master(turn)

        noticed = self._as_noticed(turn, position)
        search = IterativeDeepening(
            engine, noticed, points, self.multi_pv, searches_forced_move=False
        )
        analysis = search.run(replace(turn, reporting=lambda _: None))
        chosen = max(
            analysis.lines, key=lambda line: _log_odds(line) + turn.random.gauss(0, self.noise)
        )
        # Its line may run through the stone that it has overlooked, and then proves nothing.
        if noticed is not position:
            chosen = chosen.as_estimate()
        analysis = replace(analysis, lines=(chosen,))
        turn.reporting(analysis)
        return to_choice(analysis)

    def _as_noticed(self, turn: Turn, position: RowsPosition) -> RowsPosition:
        """Return the position, or now and then a copy without the last stone."""
        played, chance = turn.game.points_played, self.oversight
        if chance and any(danger.is_urgent for danger in position.dangers):
            chance *= _FOUR_OVERSIGHT_FACTOR
        if len(played) < 2 or turn.random.random() >= chance:
            return position
        return replace(position, board=position.board.without_stone(played[-1]))


def _is_ordinary_move(position: RowsPosition) -> bool:
    """Return whether it is not the first stone, and no opening, claim or pass is to be weighed."""
    is_special = position.step or position.claimable or position.just_passed
    return position.board.stone_count > 0 and not is_special


def _log_odds(line: Line) -> float:
    if line.ends_in:
        return math.copysign(_PROVED_LOG_ODDS - line.ends_in, line.value - EVEN)
    return math.log(line.value / (100 - line.value))


# Set by matches, so that each is about as strong as in c5a572b, and scores about three quarters
# against the one before.
level_1 = Level(depth=1, vcf_depth=0, multi_pv=12, noise=5.0, oversight=0.9)
level_2 = Level(depth=1, vcf_depth=0, multi_pv=12, noise=3.25, oversight=0.5)
level_3 = Level(depth=1, vcf_depth=0, multi_pv=10, noise=2.5, oversight=0.2)
level_4 = Level(depth=1, vcf_depth=0, multi_pv=8, noise=2.2, oversight=0.09)
level_5 = Level(depth=1, vcf_depth=0, multi_pv=6, noise=1.8)
level_6 = Level(depth=2, vcf_depth=1, multi_pv=4, noise=0.8)
level_7 = Level(depth=3, vcf_depth=2, multi_pv=3, noise=0.68)
level_8 = Level(depth=5, vcf_depth=4, multi_pv=3, noise=0.46)
level_9 = Level(depth=7, vcf_depth=16, multi_pv=2, noise=0.2)
