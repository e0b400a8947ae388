"""Telling which lines of a plain text make one game."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, pairwise
from typing import NamedTuple

from core.records.board_text import BoardText, before_side, side_in
from core.records.caption import Caption, field_in, split_result
from core.records.decoding import lines_in
from core.records.diagram import Diagram
from core.records.limits import LONGEST_TEXT_LINE
from core.records.move_line import MoveLine, read_move_line
from core.records.position_line import PositionLine, looks_like_a_position
from core.records.score_sheet import ScoreSheet
from core.rules.position import Colour

#: After a position, a score may follow, and then the move that gets it.
_SCORE = re.compile(r"[+-]?[0-9]+\s+[a-z].*|[+-][0-9]+|0|[0-9]{2}")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")  # In a program's output that was saved.
_NUMBER_ALONE = re.compile(r"[0-9]{1,6}[.):]?")
_MOVE_OR_BOARD = re.compile("[a-z][0-9]|[-xo]{8}", re.I)
_NAMED_CELLS = [re.compile("[{}XO] [{}XO] [{}XO]".format(*row)) for row in ("123", "456", "789")]
_GAME_NUMBER = re.compile(r"\b(?:game|round) [0-9]|第.{1,3}[局盘轮]")


class _Line(NamedTuple):
    number: int
    #: In lower case.
    text: str
    as_written: str
    #: Whether an empty line precedes it.
    after_gap: bool


@dataclass
class GameText:
    """What the lines so far have given of one game."""

    board: BoardText | None = None
    sheet: ScoreSheet | None = None
    #: None until it is clear that this is a game.
    caption: Caption | None = None
    #: The number of a line that is too long to be read.
    long_line: int = 0
    #: The number of a line that looks like a position, and cannot be read as one.
    damaged_line: int = 0
    #: The number of a line that looks like a position, and was taken for a remark on this game.
    skipped_position: int = 0
    #: Such lines after its end. Each is a damaged game, unless more of this one's moves follow.
    damaged_lines_below: list[int] = field(default_factory=list)

    @property
    def is_a_game(self) -> bool:
        has_board = self.board and self.board.is_a_board
        return bool(self.has_moves or has_board or self.long_line or self.damaged_line)

    @property
    def has_moves(self) -> bool:
        return bool(self.sheet and self.sheet.is_a_game)

    @property
    def has_diagram(self) -> bool:
        return isinstance(self.board, Diagram) and self.board.is_a_board

    def take_board(self, line: str, line_number: int) -> bool:
        """Add a line of the board, with any moves after its side, and return whether it is one."""
        if not self.board or self.sheet or not self.board.take(line, line_number):
            return False
        rest = self.board.rest
        moves = None if _SCORE.fullmatch(rest) else read_move_line(rest.partition(";")[0])
        self.sheet = ScoreSheet(moves) if moves else None
        return True

    def take_moves(self, line: MoveLine, after_gap: bool) -> bool:
        """Add a line of moves if it belongs to this game, and return whether it does."""
        is_apart = line.has_label or (after_gap and line.rows[0].number is None)
        if self.sheet:
            if not self.sheet.take(line, after_gap):
                return False
        elif self.has_diagram and not (is_apart or line.may_be_a_title):
            self.sheet = ScoreSheet(line)
        else:
            return False
        if self.damaged_lines_below and not line.may_be_a_title:
            self.skipped_position, self.damaged_lines_below = self.damaged_lines_below[0], []
        return True


class _Splitter:
    """Gives each line to the game that it belongs to."""

    def __init__(self) -> None:
        self.game = GameText()
        #: What has been said of the game that comes next.
        self._caption = Caption()
        self._side: Colour | None = None
        self._has_results_above = False

    def take(self, line: _Line) -> None:
        """Add a line to `game`, or begin another game with it."""
        if len(line.text) > LONGEST_TEXT_LINE:
            self.game = GameText(long_line=line.number)
        elif not self.game.take_board(line.text, line.number):
            with_board = _game_that_begins_with_board(line.text, line.number, self._side)
            if with_board:
                self.game = with_board
            elif looks_like_a_position(line.text):
                self._take_unreadable_position(line)
            else:
                self._take_moves_or_remark(line)
        if self.game.is_a_game and not self.game.caption:
            self.game.caption, self._caption, self._side = self._caption, Caption(), None

    def _take_unreadable_position(self, line: _Line) -> None:
        """Take a line that looks like a position as a remark on a game, or as a damaged game."""
        has_words_first = not looks_like_a_position(line.text.split()[0])
        if has_words_first:
            self._take_moves_or_remark(line)
        else:
            self._take_remark(line)
        if has_words_first and self.game.has_moves:
            self.game.skipped_position = line.number
        elif self.game.has_moves or self.game.has_diagram:
            self.game.damaged_lines_below.append(line.number)
        else:
            self.game = GameText(damaged_line=line.number)

    def _take_moves_or_remark(self, line: _Line) -> None:
        moves = read_move_line(before_side(line.text))
        if not moves:
            self._side = side_in(line.text) or self._side
            self._take_remark(line)
        elif not self.game.take_moves(moves, line.after_gap) and moves.can_begin_a_game:
            self.game = GameText(sheet=ScoreSheet(moves))

    def _take_remark(self, line: _Line) -> None:
        if self.game.sheet:
            self.game.sheet.take_remark(line.text)
        fields, stated = field_in(line.as_written), split_result(line.text)[1]
        if not (fields or stated):
            return
        caption = self.game.caption
        if not caption or self._is_heading(line, caption, fields):
            caption = self._caption
            self._has_results_above = self._has_results_above or bool(stated)
        caption.fields |= fields
        caption.stated = caption.stated or stated

    def _is_heading(self, line: _Line, last_caption: Caption, fields: dict[str, str]) -> bool:
        """Return whether a line between two games is about the second."""
        if self._caption.fields or _GAME_NUMBER.search(line.text):
            return True
        if fields:
            return line.after_gap or not last_caption.fields.keys().isdisjoint(fields)
        return self._has_results_above


def games_in(pieces: Iterable[str]) -> Iterator[GameText]:
    splitter = _Splitter()
    for line in _lines(pieces):
        before = splitter.game
        splitter.take(line)
        if splitter.game is not before:
            yield from _with_damaged_games(before)
    yield from _with_damaged_games(splitter.game)


def _with_damaged_games(game: GameText) -> Iterator[GameText]:
    yield game
    for number in game.damaged_lines_below:
        yield GameText(damaged_line=number)


def _game_that_begins_with_board(
    line: str, line_number: int, side: Colour | None
) -> GameText | None:
    for kind in (PositionLine, Diagram):
        game = GameText(kind(line_number, side))
        if game.take_board(line, line_number):
            return game
    return None


def _lines(pieces: Iterable[str]) -> Iterator[_Line]:
    """Yield the lines that are not empty, a comment, or a number above a game's moves."""
    cleaned = enumerate(_without_names_of_cells(map(_cleaned, lines_in(pieces))), 1)
    numbered = ((number, text) for number, text in cleaned if text)
    last_number = 0
    for (number, text), (_, following) in pairwise(chain(numbered, [(0, "")])):
        if not (_NUMBER_ALONE.fullmatch(text) and _MOVE_OR_BOARD.search(following)):
            yield _Line(number, text.lower(), text, after_gap=number > last_number + 1)
            last_number = number


def _without_names_of_cells(lines: Iterable[str]) -> Iterator[str]:
    """Yield the lines, with `-` for the digits in the empty cells of plain mode's 3x3 board."""
    rows: list[str] = []
    for line in lines:
        if not _NAMED_CELLS[len(rows)].fullmatch(line):
            yield from rows
            rows = []
        if not _NAMED_CELLS[len(rows)].fullmatch(line):
            yield line
            continue
        rows.append(line)
        if len(rows) == len(_NAMED_CELLS):
            yield from (re.sub("[1-9]", "-", row) for row in rows)
            rows = []
    yield from rows


def _cleaned(line: str) -> str:
    """Return a line without its comment, a terminal's colours, and a mail's marks of quotation."""
    if len(line) > LONGEST_TEXT_LINE:
        return line  # It is refused.
    line = unicodedata.normalize("NFKC", _COLOUR_CODE.sub("", line))
    return line.partition("#")[0].lstrip("> ").strip()
