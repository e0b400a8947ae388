"""Putting the games that pass a filter in order, without sorting them all for one page."""

from collections.abc import Callable, Sequence
from itertools import compress
from typing import Any, NamedTuple

from core.storage.database.listing_columns import (
    OLDEST,
    ListedBatch,
    ListedColumn,
    number_in_batch,
)
from core.storage.database.listing_filter import folded_openings
from core.storage.database.query import Column, Order
from core.storage.database.schema import BATCH_SIZE

#: How many keys are sorted to guess where a page lies, and by how many of them a guess may be out.
_SAMPLES, _MARGIN = 2000, 40
#: Of equal keys, which only games of different batches can have, the earlier part's is first.
_MOST_PARTS = 2**24


class FilteredBatch(NamedTuple):
    """The games of one batch that pass a filter."""

    #: Which of the listed files has the batch.
    file: int
    batch: ListedBatch
    #: A byte for each game of the batch: 1 if it passes.
    flags: bytes


class GameKey(NamedTuple):
    file: int
    id: int


class Ordering:
    """Games in an order. Each has an integer for a key: its value's rank, and below it its age."""

    def __init__(self, parts: Sequence[FilteredBatch], order: Order) -> None:
        self._parts = parts
        self._is_earliest_first = order == Order(Column.DATE, descending=False)
        self._keys = _keys_of(parts, order)
        self.count = sum(map(len, self._keys))
        #: The run of games that was last sorted, and the place of its first.
        self._run: list[int] = []
        self._run_start = 0

    def between(self, start: int, end: int) -> list[GameKey]:
        """Return the games from one place up to another."""
        start, end = max(start, 0), min(end, self.count)
        if start >= end:
            return []
        margin = _MARGIN
        while start < self._run_start or end > self._run_start + len(self._run):
            self._sort_around(start, end, margin)
            margin *= 4
        first = start - self._run_start
        return [self._game_of(entry) for entry in self._run[first : first + end - start]]

    def place_of(self, game: GameKey) -> int | None:
        """Return how many games come before one, or None if it is not among them."""
        batch, number = divmod(game.id, BATCH_SIZE)
        for index, part in enumerate(self._parts):
            if (part.file, part.batch.id) == (game.file, batch):
                if part.flags[number : number + 1] != b"\1":
                    return None
                own = self._keys[index][part.flags.count(1, 0, number)]
                before = [1 for keys in self._keys[:index] for key in keys if key <= own]
                after = [1 for keys in self._keys[index:] for key in keys if key < own]
                return len(before) + len(after)
        return None

    def _sort_around(self, start: int, end: int, margin: int) -> None:
        """Sort the games between two keys, which a sample says lie either side of these places."""
        step = self.count // _SAMPLES + 1
        sample = sorted(key for keys in self._keys for key in keys[::step])
        first = start * len(sample) // self.count - margin
        last = end * len(sample) // self.count + margin
        chosen, self._run_start = self._keys, 0
        if last < len(sample):
            highest = sample[last]
            chosen = [[key for key in keys if key <= highest] for keys in chosen]
        if first > 0:
            lowest, up_to_highest = sample[first], sum(map(len, chosen))
            chosen = [[key for key in keys if key >= lowest] for keys in chosen]
            self._run_start = up_to_highest - sum(map(len, chosen))
        self._run = sorted(
            [key * _MOST_PARTS + index for index, keys in enumerate(chosen) for key in keys]
        )

    def _game_of(self, entry: int) -> GameKey:
        key, index = divmod(entry, _MOST_PARTS)
        age, part = key & OLDEST, self._parts[index]
        number = number_in_batch(OLDEST - age if self._is_earliest_first else age)
        return GameKey(part.file, part.batch.id * BATCH_SIZE + number)


def _keys_of(parts: Sequence[FilteredBatch], order: Order) -> list[list[int]]:
    """Return the key of each game that passes, by part."""
    if order == Order(Column.DATE, descending=True):  # Games without a date are the oldest.
        return [list(compress(part.batch.ages, part.flags)) for part in parts]
    columns = [_COLUMNS[order.column](part.batch) for part in parts]
    known = sorted({value for column in columns for value in column.values if value})
    if order.descending:
        known.reverse()
    ranks = {value: rank * (OLDEST + 1) for rank, value in enumerate(known)}
    blank_rank = len(known) * (OLDEST + 1)
    keys = []
    for part, column in zip(parts, columns, strict=True):
        rank_of = [ranks.get(value, blank_rank) for value in column.values]
        games = compress(zip(column.codes, part.batch.ages, strict=True), part.flags)
        if order.column is Column.DATE:
            rank_of = [rank + OLDEST for rank in rank_of]
            keys.append([rank_of[code] - age for code, age in games])
        else:
            keys.append([rank_of[code] + age for code, age in games])
    return keys


def _mapped(column: ListedColumn, change: Callable[[Any], object]) -> ListedColumn:
    return ListedColumn(list(map(change, column.values)), column.codes)


def _last_opening(stored: str) -> str:
    return folded_openings(stored)[-1]


#: What each column is ranked by. A false value is a blank. Dates are left to the ages.
_COLUMNS: dict[Column, Callable[[ListedBatch], ListedColumn]] = {
    Column.DATE: lambda batch: _mapped(batch.columns.year, bool),
    Column.BLACK: lambda batch: batch.columns.black,
    Column.WHITE: lambda batch: batch.columns.white,
    Column.RESULT: lambda batch: batch.columns.result,
    Column.EVENT: lambda batch: batch.columns.event,
    Column.OPENING: lambda batch: _mapped(batch.columns.opening, _last_opening),
    Column.COLLECTION: lambda batch: ListedColumn([batch.collection], bytes(len(batch.ages))),
}
