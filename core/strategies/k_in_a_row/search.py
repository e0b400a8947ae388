"""Alpha-beta on the table of runs, one ply deeper each time until the time is up."""

import math
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from heapq import nlargest
from operator import add

from core.rules.actions import Action
from core.rules.grid import Point
from core.rules.k_in_a_row.board import Board
from core.rules.k_in_a_row.position import RowsPosition
from core.rules.position import Colour
from core.strategies.k_in_a_row.player import SHOWN_WIN, RowsPlayer
from core.strategies.k_in_a_row.runs import WINNING_WORTH, RunTable, side_of
from core.strategies.strategy import Choice, Turn

WIN = WINNING_WORTH >> 1  # Less the plies that it takes, so that a quicker win is better.
LONGEST_GAME = 1000
#: Only the most promising points are tried. Nine is all there are on 3x3.
BEAM_WIDTH, _ROOT_BEAM_WIDTH = 9, 16
#: The side to move gets to use its runs first, so they count for this much more. By judgement.
_INITIATIVE = 1.5
_SHARE_OF_TIME = 0.9  # The rest is for setting up, and for getting the answer out.
_COLOURS = tuple(Colour)


class TimeIsUp(Exception):
    pass


@dataclass
class Search:
    """One alpha-beta search. It raises `TimeIsUp` at the deadline."""

    turn: Turn
    root: RowsPosition
    deadline: float
    nodes: int = 0

    def value(
        self, table: RunTable, board: Board, side: int, depth: int, ply: int, alpha: int, beta: int
    ) -> int:
        """Return the value for `side`, which is to move. Outside the window it is a bound."""
        self.nodes += 1
        if time.perf_counter() > self.deadline:
            raise TimeIsUp
        self.turn.check_stop()
        if table.totals[side] >= WINNING_WORTH:
            return WIN - ply - 1
        if board.is_full:
            return 0
        if table.totals[1 - side] >= WINNING_WORTH:
            # A block is the only move, so it costs no depth. If it is a foul, the game is lost.
            threats = table.scores[1 - side]
            moves, alpha = [threats.index(max(threats))], max(alpha, ply + 2 - WIN)
        elif depth == 0:
            return round(_INITIATIVE * table.totals[side]) - table.totals[1 - side]
        else:
            moves, depth = promising_moves(table, BEAM_WIDTH), depth - 1
        for move in moves:
            point = board.grid.points[move]
            if not self.root.variant.foul(board, point, _COLOURS[side]):
                after = table.after(move, side), board.with_stone(point, _COLOURS[side])
                alpha = max(alpha, -self.value(*after, 1 - side, depth, ply + 1, -beta, -alpha))
                if alpha >= beta:
                    break
        return alpha


def promising_moves(table: RunTable, count: int) -> list[int]:
    """Return the empty points that matter most to the two sides together."""
    both = list(map(add, *table.scores))
    best = nlargest(count, range(len(both)), both.__getitem__)
    return [move for move in best if both[move] >= 0]


def _candidates(turn: Turn, table: RunTable, side: int, allowed: list[int]) -> list[int]:
    """Return the root's moves, best first and ties by the seed. A win or a block stands alone."""
    turn.random.shuffle(allowed)
    for scores in (table.scores[side], table.scores[1 - side]):
        urgent = [move for move in allowed if scores[move] >= WINNING_WORTH]
        if urgent:
            return urgent[:1]
    black, white = table.scores
    return nlargest(_ROOT_BEAM_WIDTH, allowed, lambda move: black[move] + white[move])


def _pick(turn: Turn, position: RowsPosition, points: Sequence[Point]) -> Choice:
    board, grid = position.board, position.board.grid
    # 3x3 takes a few milliseconds, and is to be perfect however little time is given.
    seconds = turn.limits.seconds * _SHARE_OF_TIME if len(grid.points) > BEAM_WIDTH else math.inf
    search = Search(turn, position, time.perf_counter() + seconds)
    table, side = RunTable.of(position), side_of(position.turn)
    allowed = [point.row * grid.width + point.column for point in points]
    moves = _candidates(turn, table, side, allowed)
    empties = len(grid.points) - board.stone_count
    depths = range(empties) if seconds < math.inf else [empties]
    if table.scores[side][moves[0]] >= WINNING_WORTH:
        return Choice(Action.place(grid.points[moves[0]]), _shown_score(WIN - 1))
    score = None
    with suppress(TimeIsUp):
        for depth in depths:
            best = -WIN
            for move in moves[:]:
                point = grid.points[move]
                turn.examining(Action.place(point))
                after = table.after(move, side), board.with_stone(point, position.turn)
                value = -search.value(*after, 1 - side, depth, 1, -WIN, -best)
                if value > best:
                    # The last best is searched first, so whatever beats it is better at any time.
                    best = score = value
                    moves.insert(0, moves.pop(moves.index(move)))
            if len(moves) == 1 or abs(best) > WIN - LONGEST_GAME:
                break
    return Choice(Action.place(grid.points[moves[0]]), _shown_score(score), nodes=search.nodes)


def _shown_score(score: int | None) -> int | None:
    """Rescale a score so that a win is a million less its plies, and nothing else comes near."""
    if score is None:
        return None
    plies = WIN - abs(score)
    size = SHOWN_WIN - plies if plies < LONGEST_GAME else min(abs(score), SHOWN_WIN // 2)
    return size if score > 0 else -size


search = RowsPlayer(_pick)
