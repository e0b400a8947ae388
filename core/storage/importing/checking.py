"""What a worker does with a chunk of games: parsing, checking each move, and preparing the rows."""

from dataclasses import replace
from typing import NamedTuple

from core.errors import Reason, StonehallError, reason_of
from core.records.infer_rules import Hints
from core.records.limits import UnreadableFile
from core.records.reading import UnparsedGame
from core.storage.database.prepared import PreparedGame, prepare
from core.storage.database.quick_reversi import prepare_reversi
from core.storage.importing.splitting import Chunk
from core.storage.importing.study_games import is_opening_tree


class CheckedGame(NamedTuple):
    prepared: PreparedGame
    #: Whether it has variations, comments or marks.
    is_annotated: bool
    has_title: bool
    mismatch: Reason | None
    notes: tuple[Reason, ...]


class OpeningTree(NamedTuple):
    """Variations that nobody has played. They make a study, and no game."""

    notes: tuple[Reason, ...]


class LeftOut(NamedTuple):
    reason: Reason


#: What has become of a piece of a chunk. A `Reason` ends its file.
Verdict = CheckedGame | OpeningTree | LeftOut | Reason


def check_chunk(hints: Hints, chunk: Chunk) -> list[Verdict]:
    """Return a verdict on each piece."""
    contents = (piece.content for piece in chunk.pieces)
    return [each if isinstance(each, Reason) else _check(each, hints) for each in contents]


def _check(game: UnparsedGame, hints: Hints) -> Verdict:
    try:
        draft = game.parse()
        # A text's names may need a note on their encoding, which only the usual way gives.
        prepared = None if game.encoding else prepare_reversi(draft, hints)
        if prepared:
            return CheckedGame(prepared, False, False, None, tuple(draft.notes))
        parsed_once = replace(game, parse=lambda: draft)
        parsed = parsed_once.read(hints, with_trees=True, explains_stop=False)
    except UnreadableFile as error:
        return reason_of(error)
    except StonehallError as error:
        return LeftOut(reason_of(error))
    if not parsed.record:
        assert parsed.error
        return LeftOut(reason_of(parsed.error))
    if parsed.tree and is_opening_tree(parsed.record, parsed.tree):
        return OpeningTree(parsed.notes)
    is_annotated = bool(parsed.tree and parsed.tree.is_annotated)
    has_title = bool(parsed.tree and parsed.tree.title)
    return CheckedGame(
        prepare(parsed.record), is_annotated, has_title, parsed.mismatch, parsed.notes
    )
