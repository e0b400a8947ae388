"""The games that reach a position: their counts by move, the latest of them, and all of them."""

import heapq
import sqlite3
from collections import defaultdict
from itertools import compress
from typing import NamedTuple

from core.rules.actions import PASS, Action
from core.rules.grid import Point
from core.storage.database.buckets import find_entries
from core.storage.database.entries import (
    PASSED,
    Group,
    groups_in,
    minute_and_number,
    numbers_in,
)
from core.storage.database.exploration import Exploration, ExploredMove, Results
from core.storage.database.query import Reached
from core.storage.database.schema import BATCH_SIZE, BLACK_WON, DRAW, WHITE_WON
from core.storage.database.selection import Selection
from core.storage.database.zobrist import BoardKind, zobrist_for


class _InBatch(NamedTuple):
    """A position's entries in one batch."""

    first_id: int
    entries: bytes
    #: A byte for each entry: 1 if its game counts.
    flags: bytes
    groups: list[Group]


class Matches:
    """The selected games that reach a position. It reads the file only while it is made."""

    def __init__(self, connection: sqlite3.Connection, reached: Reached, chosen: Selection) -> None:
        self._position = reached.position
        self._zobrist = zobrist_for(BoardKind.of(reached.rules))
        self._hashes = self._zobrist.split(self._zobrist.hash_of(reached.position))
        self._batches = [
            _InBatch(
                batch * BATCH_SIZE, entries, chosen.flags(batch, entries), list(groups_in(entries))
            )
            for batch, entries in find_entries(connection, min(self._hashes), chosen.collection)
        ]

    def exploration(self) -> Exploration:
        """Return how many games went on with each move, and how they ended."""
        counts: dict[int, list[int]] = defaultdict(lambda: [0, 0, 0, 0])
        for batch in self._batches:
            for move, result, start, end in batch.groups:
                counts[move][result] += batch.flags.count(1, start, end)
        total, moves = Results(), []
        for move, by_result in sorted(counts.items()):
            results = Results(
                sum(by_result), by_result[BLACK_WON], by_result[DRAW], by_result[WHITE_WON]
            )
            total = total.plus(results)
            actions = self._actions_for(move)
            if results.games and actions:
                moves.append(ExploredMove(actions[0], results, tuple(actions[1:])))
        moves.sort(key=lambda move: -move.results.games)
        return Exploration(total, tuple(moves))

    def latest(self, limit: int) -> list[int]:
        """Return the ids of the latest games, the latest first. Of equals, the last added is."""
        best: list[tuple[int, int]] = []  # A heap, with the earliest on top.
        for first_id, entries, flags, groups in self._batches:
            for group in groups:
                index = flags.rfind(1, group.start, group.end)
                while index >= 0:
                    minute, number = minute_and_number(entries, index)
                    game = (minute, first_id + number)
                    if len(best) < limit:
                        heapq.heappush(best, game)
                    elif heapq.heappushpop(best, game) == game:
                        break  # The rest of the group is earlier still.
                    index = flags.rfind(1, group.start, index)
        return [game_id for _, game_id in sorted(best, reverse=True)]

    def ids(self) -> list[int]:
        """Return the ids of all the games, in no order."""
        return [
            batch.first_id + number
            for batch in self._batches
            for number in compress(numbers_in(batch.entries), batch.flags)
        ]

    def _actions_for(self, move: int) -> list[Action]:
        """Return the equivalent actions that a stored move stands for, the usual one first."""
        if move >= len(self._zobrist.points):
            return [PASS] if move == PASSED else []
        zobrist, hashes = self._zobrist, self._hashes
        points = [
            zobrist.points[number]
            for number in set(zobrist.images[move])
            if zobrist.stored_point(hashes, number) == move
        ]
        has_every_symmetry = len(set(hashes)) == 1
        points.sort(key=_top_first if has_every_symmetry else _right_first)
        # Where offers are on the board, the one that can be kept stands for its mirror images.
        points.sort(key=lambda point: point not in self._position.offered_points)
        return [Action.place(point) for point in points]


def _top_first(point: Point) -> tuple[int, int]:
    """Order points as players do after a first stone in the centre: h9 and i9 follow h8."""
    return point.row, -point.column


def _right_first(point: Point) -> tuple[int, int]:
    """Order points as players do elsewhere: f5 in Reversi, and the named openings of Renju."""
    return -point.column, point.row
