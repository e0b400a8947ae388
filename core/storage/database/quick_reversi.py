"""A quicker way to prepare the plain Reversi games that WTHOR consists of.

It plays on bitboards, and makes no `Game`. Whatever is unusual is left to the ordinary way.
"""

from functools import cache

from core.game.document import Document, write_game
from core.game.game import Game
from core.game.setup import PERSON, Seat, Setup
from core.records.draft import Draft
from core.records.infer_rules import Hints
from core.records.record import Result
from core.records.steps import DraftMove
from core.rules.actions import PASS
from core.rules.grid import Point
from core.rules.reversi.bitboard import GRID, final_difference, flips, legal_moves, square_at
from core.rules.reversi.openings import opening_name
from core.rules.reversi.rules import Reversi
from core.storage.database.content import write_content
from core.storage.database.entries import GAME_ENDED, PASSED, entries_of
from core.storage.database.names import join_openings
from core.storage.database.prepared import PreparedGame, digest_of, result_code, time_of
from core.storage.database.zobrist import BoardKind, zobrist_for

_RULES = Reversi()
_KIND = BoardKind.of(_RULES)
_START = _RULES.start
_SQUARES: dict[Point | None, int] = {point: square_at(point) for point in GRID.points}
_WORDS = {number: GRID.name(point) for number, point in enumerate(GRID.points)} | {
    PASSED: PASS.word
}


def prepare_reversi(draft: Draft, hints: Hints) -> PreparedGame | None:
    """Return what `prepare` would for the draft's record, which then has no mismatch or new note.

    Return None unless it is a whole legal game from the usual start, with nothing but its moves,
    its details and the right result.
    """
    plain = Draft(draft.moves, details=draft.details, stated=draft.stated, notes=draft.notes)
    if draft != plain or hints.game not in (None, _RULES.name) or hints.options:
        return None
    squares = _squares_of(draft.moves)
    played = _played(squares) if all(squares) else None
    if not played:
        return None
    steps, opening, result = played
    if draft.stated != result:
        return None
    details, time = draft.details, time_of(draft.details.date)
    words = [_WORDS[move] for _, move in steps[:-1]]
    seats = [Seat.FIRST, Seat.SECOND] * len(words)
    return PreparedGame(
        _RULES.name,
        details.black,
        details.white,
        details.event,
        opening,
        details.date,
        time,
        result_code(result),
        result.margin,
        digest_of(_KIND, _setup()["start"], words, details, result),
        write_content(_setup(), words, seats[: len(words)], (), details, draft.stated),
        entries_of(zobrist_for(_KIND), steps, result_code(result), time),
    )


def _squares_of(moves: list[DraftMove]) -> list[int]:
    """Return the square of each move, or 0 for one that is more or other than a disc."""
    return [
        0 if colour or seconds or isinstance(action, str) else _SQUARES.get(action.stone, 0)
        for action, colour, seconds in moves
    ]


def _played(squares: list[int]) -> tuple[list[tuple[int, int]], str, Result] | None:
    """Return a whole legal game's wide hashes with their moves, its openings and its result."""
    zobrist = zobrist_for(_KIND)
    wide, white_next, flip_hashes = _start_hash(), zobrist.white_next, _flip_hashes()
    own, other, own_hashes, other_hashes = _START.own, _START.other, zobrist.black, zobrist.white
    steps, openings = [], []
    for square in squares:
        if square & (own | other):
            return None
        flipped = flips(square, own, other)
        if not flipped:
            flipped = flips(square, other, own)
            if not flipped or legal_moves(own, other):
                return None
            steps.append((wide, PASSED))
            wide ^= white_next
            own, other, own_hashes, other_hashes = other, own, other_hashes, own_hashes
            openings.append(opening_name(own, other))
        number = square.bit_length() - 1
        steps.append((wide, number))
        wide ^= own_hashes[number] ^ white_next
        own, other = other ^ flipped, own | flipped | square
        own_hashes, other_hashes = other_hashes, own_hashes
        openings.append(opening_name(own, other))
        while flipped:
            disc = flipped & -flipped
            wide ^= flip_hashes[disc]
            flipped ^= disc
    if legal_moves(own, other) or legal_moves(other, own):
        return None
    black, white = (other, own) if len(steps) % 2 else (own, other)
    opening = join_openings(filter(None, openings))
    return [*steps, (wide, GAME_ENDED)], opening, Result.by(final_difference(black, white))


@cache
def _setup() -> Document:
    return write_game(Game.replay(Setup(_RULES, _START, (PERSON, PERSON), seed=0)))


@cache
def _start_hash() -> int:
    return zobrist_for(_KIND).hash_of(_START)


@cache
def _flip_hashes() -> dict[int, int]:
    """Return what turning the disc on each square changes."""
    zobrist = zobrist_for(_KIND)
    pairs = enumerate(zip(zobrist.black, zobrist.white, strict=True))
    return {1 << number: black ^ white for number, (black, white) in pairs}
