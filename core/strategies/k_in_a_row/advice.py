"""Hints for any k in a row, from the `search` opponent's alpha-beta. They are exact on 3x3."""

import math
import time
from contextlib import suppress

from core.rules.actions import Action
from core.strategies.analysis import EVEN, Analysis, Line
from core.strategies.k_in_a_row.player import position_of
from core.strategies.k_in_a_row.runs import WINNING_WORTH, RunTable, side_of
from core.strategies.k_in_a_row.search import LONGEST_GAME, WIDTH, WON, Search, TimeIsUp, promising
from core.strategies.strategy import Turn, Waiting

#: Up to so many plies, every reply on the way to a win is forced, so that no other need be tried.
_FORCED_PLIES = 4


def prepare(waiting: Waiting) -> None:
    """It is plain Python, so there is nothing to wait for."""


def analyse(turn: Turn, wanted: int) -> Analysis:
    position = position_of(turn)
    table, empties = RunTable.of(position), len(position.legal_points)
    is_whole = empties <= WIDTH
    search = Search(turn, position, math.inf)
    deadline = math.inf if is_whole else time.perf_counter() + turn.limits.seconds
    moves = promising(table, WIDTH)
    with suppress(TimeIsUp):
        for depth in [empties] if is_whole else range(empties):
            lines = [_line(search, table, move, depth, is_whole) for move in moves]
            lines.sort(key=lambda it: (-it.value, it.ends_in if it.value > EVEN else -it.ends_in))
            turn.reporting(analysis := Analysis(tuple(lines[:wanted]), search.nodes))
            search.deadline = deadline
            if analysis.exact:
                break
    return analysis


def _line(search: Search, table: RunTable, move: int, depth: int, is_whole: bool) -> Line:
    position = search.root
    point, side = position.board.grid.points[move], side_of(position.turn)
    value = WON - 1
    if table.scores[side][move] < WINNING_WORTH:
        after = table.after(move, side), position.board.with_stone(point, position.turn)
        value = -search.value(*after, 1 - side, depth, 1, -WON, WON)
    actions, plies = (Action.place(point),), WON - abs(value)
    if plies <= (LONGEST_GAME if is_whole else _FORCED_PLIES):
        return Line(actions, 100 * (value > 0), depth + 1, True, True, ends_in=plies)
    # The lead, as a share of all that is at stake. It is a rough guide, not a measured chance.
    stake = abs(value) + sum(total % WINNING_WORTH for total in table.totals) + 1
    return Line(actions, EVEN + (EVEN - 1) * value / stake, depth + 1, is_whole, True)
