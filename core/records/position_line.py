"""A position as `--position` takes it: all points in a line, and then the side to move."""

import math
import re

from core.records.board_text import (
    NARROWEST,
    REVERSI_WIDTH,
    STONES,
    WIDEST,
    BoardText,
    side_in,
    stones_in,
)
from core.records.draft import Draft
from core.records.reasons import BadGame
from core.rules.actions import UnreadableText
from core.rules.position import Colour

_SIGNS = re.compile(r"[-xo*./ \t]+")
#: The signs in a position on 3x3 or 4x4, with the side. A row of a diagram can have as many.
_SMALL_POSITIONS = (10, 17)
#: A word so long, with at least so many stones and this share of a board's signs, is no remark.
_LONG_WORD, _FEWEST_STONES, _SHARE_OF_SIGNS = 30, 4, 0.9


def looks_like_a_position(line: str) -> bool:
    """Return whether a line in lower case has a word that is a board, apart from a few slips."""
    for word in line.split():
        stones = word.count("x") + word.count("o")
        if len(word) >= _LONG_WORD and stones >= _FEWEST_STONES and "x" in word and "o" in word:
            empties = word.count("-") + word.count(".")
            if stones + empties >= _SHARE_OF_SIGNS * len(word):
                return True
    return False


def take_position(draft: Draft, text: str, width: int | None = None) -> None:
    """Set the draft's start from `BOARD SIDE`. Unless its width is known, the board is square."""
    *cells, side = _cells_in(text.lower()) or ["-"]
    if side not in STONES or not _SIGNS.fullmatch(text.lower()):
        raise UnreadableText(BadGame.NOT_A_POSITION())
    rows = _cut_into_rows(cells, width)
    draft.stones, draft.to_move = stones_in(rows), STONES[side]
    if not width:
        draft.options.setdefault("size", str(len(rows)))


class PositionLine(BoardText):
    """A position in one line, which may have been broken into several."""

    def __init__(self, line_number: int, side: Colour | None) -> None:
        super().__init__(line_number, side)
        self._cells: list[str] = []

    @property
    def is_a_board(self) -> bool:
        has_stones = not set(self._cells).isdisjoint("xo")
        return has_stones or bool(self._side and _is_square(len(self._cells)))

    def take(self, line: str, line_number: int) -> bool:
        is_complete = _is_square(len(self._cells)) or len(self._cells) > WIDEST**2
        if self._needs_side and not is_complete and self._take_cells(line):
            return True
        return bool(self._cells) and self._take_side(line)

    def fill(self, draft: Draft) -> None:
        rows = _cut_into_rows(self._cells)
        self._set_board(draft, len(rows), len(rows), is_reversi=len(rows) == REVERSI_WIDTH)
        self._set_start(draft, stones_in(rows))

    def _take_cells(self, line: str) -> bool:
        """Take the signs that a line begins with, if they are a board or its next piece.

        In `--xo...ox-- x f5`, the last letter is the side and `f5` the rest. The side need not
        stand apart, if the points before it fill a square.
        """
        found = _SIGNS.match(line)
        head = found[0] if found else ""
        if line[len(head) : len(head) + 1].isdecimal():
            head = head[:-1]  # It is the first sign of a move or a score.
        cells, board = _cells_in(head), head.rstrip("-. \t")
        parts = board.split()
        is_side_apart = 1 < len(parts) <= len(cells) / 2 and parts[-1] in STONES
        is_small = is_side_apart and len(_cells_in(board)) in _SMALL_POSITIONS
        is_next_piece = len(cells) > 1 and not set(self._cells).isdisjoint("xo")
        if not (len(cells) > WIDEST + 1 or is_small or is_next_piece):
            return False
        is_blank = set(self._cells + cells).isdisjoint("xo*")
        if is_blank and len(head) < len(line) and not side_in(line):
            return False  # Dots or dashes lead up to something else.
        total = len(self._cells) + len(cells)
        is_last_piece = _is_square(total - 1) or len(head) < len(line)
        has_side = is_side_apart or (is_last_piece and not _is_square(total))
        if has_side and board[-1:] in STONES:
            self._cells += _cells_in(board[:-1])
            self._side, self._needs_side = STONES[board[-1]], False
            self.rest = line[len(board) :].strip()
        else:
            self._cells += cells
            self._side = side_in(line[len(head) :].lstrip(";,: ")) or self._side
        return True


def _cells_in(text: str) -> list[str]:
    return list(re.sub(r"[\s/]", "", text))


def _is_square(number: int) -> bool:
    return number >= NARROWEST**2 and math.isqrt(number) ** 2 == number


def _cut_into_rows(cells: list[str], width: int | None = None) -> list[list[str]]:
    across = width or math.isqrt(len(cells))
    is_whole = cells and not len(cells) % across and (width or across**2 == len(cells))
    if not is_whole or len(cells) > WIDEST**2:
        raise UnreadableText(BadGame.POSITION_SIZE(points=len(cells)))
    return [cells[start : start + across] for start in range(0, len(cells), across)]
