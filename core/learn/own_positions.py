"""Reads a player's own positions, to be played as a set."""

from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from core.errors import N_, Reason, ReasonCode, StonehallError, reason_of
from core.files.reasons import FileProblem
from core.game.arrangement import Arrangement
from core.records.infer_rules import Hints
from core.records.limits import UnreadableFile
from core.records.reading import ParseResult, RecordSource, opened, read_records
from core.records.reasons import BadFile, BadGame, Note
from core.rules.games import game_named
from core.rules.position import Position
from core.rules.rules import Rules
from core.storage.importing.request import UploadedFile

MOST_POSITIONS = 1_000
LARGEST_MEGABYTES = 2


class BadSet(ReasonCode):
    """Why a file or a pasted text cannot be played as a set."""

    UNREADABLE = N_("cannot read {path}: {reason}.")
    UNREADABLE_TEXT = N_("cannot read that text: {reason}.")
    NO_POSITION = N_("it has no position, diagram, list of moves or record")
    TOO_MANY = N_("it has more than {limit:,} positions")
    AT_POSITION = N_("position {number}: {reason}")
    OTHER_GAME = N_("it is from {game}, and not from {wanted}")
    IS_OVER = N_("its game is over, so there is no move to find")
    IN_OPENING = N_("its opening rule still has steps")
    ONE_OR_SEVERAL = N_(
        "its lines of moves may be one game or several. Put each game on one line, "
        "with an empty line between games"
    )


class OwnPosition(NamedTuple):
    rules: Rules
    start: Position


def read_positions(source: Path | UploadedFile | str, game: str) -> list[OwnPosition]:
    """Return the positions of a file, or of a pasted text, in their order.

    A record that is set up stands for its start, and any other for its last position. Nothing is
    left out: one position that cannot be played raises `StonehallError`.
    """
    try:
        if isinstance(source, str):
            return _positions_in(RecordSource.of_text(source), game)
        if isinstance(source, UploadedFile):
            content, name = source.content, Path(source.name)
            return _positions_in(RecordSource.off_disk(BytesIO(content), len(content), name), game)
        with opened(source) as file:
            return _positions_in(file, game)
    except UnreadableFile as error:
        reason = BadSet.NO_POSITION() if error.reason == BadFile.NO_GAME() else reason_of(error)
        if isinstance(source, str):
            raise StonehallError(BadSet.UNREADABLE_TEXT(reason=reason)) from None
        raise StonehallError(BadSet.UNREADABLE(path=source.name, reason=reason)) from None


def _positions_in(source: RecordSource, game: str) -> list[OwnPosition]:
    if source.size > LARGEST_MEGABYTES * 2**20:
        raise UnreadableFile(FileProblem.TOO_LARGE(megabytes=LARGEST_MEGABYTES))
    positions = []
    for result in read_records(source, Hints(game)):
        if result.number > MOST_POSITIONS:
            raise UnreadableFile(BadSet.TOO_MANY(limit=MOST_POSITIONS))
        try:
            positions.append(_position_of(result, game))
        except StonehallError as error:
            reason: Reason = BadSet.AT_POSITION(number=result.number, reason=reason_of(error))
            raise UnreadableFile(reason) from None
    return positions


def _position_of(result: ParseResult, game: str) -> OwnPosition:
    if result.error:
        raise result.error
    if result.skipped_position:
        raise StonehallError(BadGame.DAMAGED_POSITION(line=result.skipped_position))
    assert result.record
    played = result.record.game
    rules, start = played.rules, played.setup.start
    if rules.name != game:
        raise StonehallError(BadSet.OTHER_GAME(game=rules.title, wanted=game_named(game).title))
    if Note.LINES_JOINED() in result.notes:
        raise StonehallError(BadSet.ONE_OR_SEVERAL())
    position = played.position if start == rules.start else start
    if position.outcome:
        raise StonehallError(BadSet.IS_OVER())
    if position.in_opening:
        raise StonehallError(BadSet.IN_OPENING())
    # A side that has no move passes, so the other is asked.
    forced = position.forced_action
    stones = Arrangement.of(rules, position.play(forced) if forced else position)
    return OwnPosition(rules, rules.arrange(stones.stones, stones.to_move))
