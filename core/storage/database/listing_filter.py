"""Which games of a batch pass a filter."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache

from core.rules.position import Colour
from core.storage.database.buckets import find_entries
from core.storage.database.entries import numbers_in
from core.storage.database.listing_columns import Columns, ListedBatch
from core.storage.database.names import folded, split_openings, word_test
from core.storage.database.query import GameFilter, Matchup, Reached
from core.storage.database.schema import BATCH_SIZE, BLACK_WON, DRAW, NO_RESULT, WHITE_WON
from core.storage.database.zobrist import BoardKind, zobrist_for

#: The values of `games.result`, by the words that a filter and a summary have for them.
RESULTS = {"black": BLACK_WON, "white": WHITE_WON, "drawn": DRAW, "unfinished": NO_RESULT}


@lru_cache(maxsize=1024)
def folded_openings(stored: str) -> tuple[str, ...]:
    """Return a game's openings, folded. They are few, and so are listed as they are spelt."""
    return tuple(map(folded, split_openings(stored)))


def passing(batch: ListedBatch, wanted: GameFilter, among: int = -1) -> bytes:
    """Return a byte for each game of a batch: 1 if it passes, and otherwise 0.

    `reached` is left to the caller, who may give the mask of the games that do as `among`.
    """
    size, mask = len(batch.ages), among
    if wanted.collection and folded(wanted.collection) != batch.collection:
        members = batch.shared.get(folded(wanted.collection))
        if not members:
            return bytes(size)
        mask &= int.from_bytes(members[:size])
    for condition in _conditions(batch, wanted):
        mask &= condition
        if not mask:
            break
    return mask.to_bytes(size)


def reaching(connection: sqlite3.Connection, reached: Reached) -> dict[int, Sequence[int]]:
    """Return the numbers of the games that reach a position, by batch."""
    zobrist = zobrist_for(BoardKind.of(reached.rules))
    key = min(zobrist.split(zobrist.hash_of(reached.position)))
    return {batch: numbers_in(entries) for batch, entries in find_entries(connection, key, None)}


def mask_of(numbers: Sequence[int], size: int) -> int:
    """Return the mask of the games with these numbers, of which none comes twice."""
    if len(numbers) == size:
        return int.from_bytes(b"\1" * size)
    flags = bytearray(size)
    for number in numbers:
        flags[number] = 1
    return int.from_bytes(flags)


def _conditions(batch: ListedBatch, wanted: GameFilter) -> Iterator[int]:
    """Yield a mask for each part of the filter, the cheapest first."""
    columns, size = batch.columns, len(batch.ages)
    if wanted.deleted:
        yield mask_of(batch.deleted, size)
    else:
        yield mask_of(range(size), size) ^ mask_of([*batch.deleted, *batch.forgotten], size)
    if wanted.left_out:
        ids = range(batch.id * BATCH_SIZE, batch.id * BATCH_SIZE + size)
        yield ~mask_of([each - ids.start for each in wanted.left_out if each in ids], size)
    if wanted.game:
        yield columns.game.mask(lambda game: game == wanted.game)
    if wanted.own_only:
        yield columns.kind.mask(lambda kind: kind != Matchup.IMPORTED.value)
    if wanted.kind:
        wanted_kind = wanted.kind.value
        yield columns.kind.mask(lambda kind: kind == wanted_kind)
    if wanted.years:
        first, last = wanted.years
        yield columns.year.mask(lambda year: year and first <= year <= last)
    if wanted.result in RESULTS:
        yield _has_result(columns, wanted.result)
    if wanted.opponent:
        opponent = folded(wanted.opponent)
        as_white = _user_had(columns, Colour.BLACK) & columns.white.mask(opponent.__eq__)
        yield as_white | _user_had(columns, Colour.WHITE) & columns.black.mask(opponent.__eq__)
    if folded(wanted.opening):
        is_named = _name_test(wanted.opening, wanted.more_openings)
        yield columns.opening.mask(lambda stored: any(map(is_named, folded_openings(stored))))
    if folded(wanted.event):
        yield columns.event.mask(_name_test(wanted.event, ()))
    if folded(wanted.player) or wanted.colour or wanted.result in ("won", "lost"):
        sides = 0
        for colour in [wanted.colour] if wanted.colour else Colour:
            sides |= _had_side(columns, wanted, colour)
        yield sides


def _had_side(columns: Columns, wanted: GameFilter, colour: Colour) -> int:
    """Return the games in which the player, or else the user, had a colour and the result."""
    if folded(wanted.player):
        players = columns.black if colour is Colour.BLACK else columns.white
        mask = players.mask(_name_test(wanted.player, wanted.more_players))
    else:
        mask = _user_had(columns, colour)
    if wanted.result in ("won", "lost"):
        winner = colour if wanted.result == "won" else colour.opponent
        mask &= _has_result(columns, winner.value)
    return mask


def _user_had(columns: Columns, colour: Colour) -> int:
    return columns.own_colour.mask(lambda own_colour: own_colour == colour.value)


def _has_result(columns: Columns, word: str) -> int:
    return columns.result.mask(lambda result: result == RESULTS[word])


@lru_cache(maxsize=8)
def _name_test(part: str, whole_names: tuple[str, ...]) -> Callable[[str], bool]:
    """Return a test of whether a folded name holds the words of `part`, or is a whole name."""
    has_words, names = word_test(part), set(map(folded, whole_names))
    return cache(lambda name: has_words(name) or name in names)  # Each recurs in many batches.
