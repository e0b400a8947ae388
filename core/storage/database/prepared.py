"""A game made ready for the database. That is most of an import's work, and needs no file."""

import hashlib
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from core.game.document import write_entry, write_game
from core.game.game import Game
from core.records.record import Details, Record, Result
from core.rules.actions import PASS, Action
from core.rules.position import Colour
from core.rules.reversi.bitboard import squares_in
from core.rules.reversi.position import ReversiPosition
from core.storage.database.content import write_content
from core.storage.database.entries import GAME_ENDED, PASSED, entries_of
from core.storage.database.names import join_openings
from core.storage.database.schema import BLACK_WON, DRAW, NO_RESULT, NO_TIME, WHITE_WON
from core.storage.database.zobrist import BoardKind, Zobrist, zobrist_for

_RESULTS = {Colour.BLACK: BLACK_WON, None: DRAW, Colour.WHITE: WHITE_WON}
_DIGEST_SIZE = 16
_DAY = 24 * 60 * 60


class PreparedGame(NamedTuple):
    """A game's rows. The fields are the columns that `schema.py` describes, with names as text."""

    game: str
    black: str
    white: str
    event: str
    opening: str
    date: str
    time: int
    result: int
    margin: int | None
    #: What the game shares with its duplicates.
    digest: bytes
    content: bytes
    #: Its entries in the position index.
    entries: bytes
    is_own: bool = False
    own_colour: str = ""


def prepare(
    record: Record, time: float | None = None, *, with_content: bool = True
) -> PreparedGame:
    """Return a game's rows. Without a `time`, in seconds since 1970, it has its date's first.

    A game that stays in its own file needs no `content`.
    """
    game, details, result = record.game, record.details, record.result
    kind, history = BoardKind.of(game.rules), game.history
    zobrist, setup = zobrist_for(kind), write_game(game.rewound_to(0))
    words = [write_entry(game.rules.grid, entry) for entry in history]
    seats, seconds = [entry.seat for entry in history], [entry.seconds for entry in history]
    actions = words if not history or isinstance(history[-1].action, Action) else words[:-1]
    moment = time_of(details.date) if time is None else int(time)
    openings = (position.opening_name for position in game.positions)
    return PreparedGame(
        kind.game,
        details.black,
        details.white,
        details.event,
        join_openings(map(str, dict.fromkeys(filter(None, openings)))),
        details.date,
        moment,
        result_code(result),
        result.margin if result else None,
        digest_of(kind, setup["start"], actions, details, result),
        write_content(setup, words, seats, seconds, details, record.stated)
        if with_content
        else b"",
        entries_of(zobrist, _steps(zobrist, game), result_code(result), moment),
    )


def result_code(result: Result | None) -> int:
    return _RESULTS[result.winner] if result else NO_RESULT


def time_of(day: str) -> int:
    """Return when a date such as `2026-12-25`, `2026` or "" begins, in seconds since 1970."""
    if not day:
        return NO_TIME
    year, month, number, *_ = *map(int, day.split("-")), 1, 1
    return NO_TIME + (date(year, month, number).toordinal() - 1) * _DAY


def digest_of(
    kind: BoardKind, start: str, actions: Sequence[str], details: Details, result: Result | None
) -> bytes:
    """Return the digest of all that makes a game another game."""
    names = (details.black, details.white, details.event, details.date)
    outcome = f"{result_code(result)} {(result and result.margin) or 0}"
    text = "\n".join((str(kind), start, " ".join(actions), *names, outcome))
    return hashlib.sha256(text.encode()).digest()[:_DIGEST_SIZE]


def _steps(zobrist: Zobrist, game: Game) -> Iterator[tuple[int, int]]:
    """Yield the wide hash of each position, with the stone or the pass that follows it."""
    black, white, white_next = zobrist.black, zobrist.white, zobrist.white_next
    wide = zobrist.hash_of(game.setup.start)
    for entry, before, after in zip(game.history, game.positions, game.positions[1:], strict=False):
        point = entry.point
        if point:
            number = zobrist.number_of[point]
            yield wide, number
            stones = black if before.next_stone is Colour.BLACK else white
            wide ^= stones[number] ^ white_next
            if isinstance(before, ReversiPosition) and isinstance(after, ReversiPosition):
                for square in squares_in(before.other ^ after.own):
                    flipped = square.bit_length() - 1
                    wide ^= black[flipped] ^ white[flipped]
        elif entry.action == PASS:
            yield wide, PASSED
            wide ^= white_next
    yield wide, GAME_ENDED
