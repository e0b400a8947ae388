"""Moves and nothing else, a game a line: `f5d6c3` or `h8 i9 j10`, perhaps after a position."""

import math
import re
import unicodedata
from collections.abc import Iterable
from functools import partial

from core.records.decoding import lines_in
from core.records.draft import Draft, DraftMove, Drafts
from core.records.limits import MOST_MOVES, check_length
from core.records.reasons import BadGame
from core.records.record import Record
from core.records.replay import IllegalRecord, replay
from core.records.stones import has_usual_start, stones_of
from core.rules.actions import UnreadableText
from core.rules.games import rules_for
from core.rules.grid import Grid, Point
from core.rules.notation import LETTER_COLOURS, is_a_move, split_words, write_position

_REVERSI, _ANY_GRID = rules_for("reversi"), Grid(20, 20)
_DIAGRAM = re.compile(r"(?:[-xo*.][ /\t]*){10,}(?![-xo*.]*[0-9])", re.I)
_ROW = re.compile(r"[-xo*. \t]+", re.I)
_SCORE = re.compile(r"[+-]?[0-9]+\s+[a-z].*|[+-][0-9]+|0|[0-9]{2}")
_DIGITS = re.compile(r"[1-9](?:[ ,]+[1-9]){0,8}")
_SURE_OF_REVERSI = 4  # A game that begins with so many legal moves of Reversi is Reversi.
_SHEET_ROW = 2  # Moves. A line with no more is taken for a row of a score sheet.


def drafts(pieces: Iterable[str]) -> Drafts:
    """Yield a parser for each game. Lines are held back, and joined, while a game may go on."""
    held = ""
    is_sheet = among_reversi = False
    for raw in lines_in(pieces):
        line = unicodedata.normalize("NFKC", raw).lower().partition("#")[0].strip()
        line = _without_remarks(line)
        if held and line and _goes_on(held, line, is_sheet):
            held = f"{held} {line}"
            check_length(len(held) * 64)  # It is read again for each line that joins it.
            continue
        if _holds_a_game(held):
            yield partial(_parse, held, among_reversi)
            if not among_reversi:
                first_moves = _words(held)[:_SURE_OF_REVERSI]
                among_reversi = _legal_in_reversi(first_moves) == _SURE_OF_REVERSI
        held, is_sheet = line, len(_words(line)) <= _SHEET_ROW
    if _holds_a_game(held):
        yield partial(_parse, held, among_reversi)


def write(record: Record) -> str:
    game = record.game
    grid = game.rules.grid
    stones = [stone for stone in stones_of(game) if not stone.is_forced]
    words = [grid.name(stone.point) if stone.point else "pass" for stone in stones]
    separator = "" if all(len(word) in (2, 3) for word in words) else " "
    moves = separator.join(words)
    if not words or not has_usual_start(game):
        return f"{write_position(grid, game.setup.start)} {moves}".rstrip() + "\n"
    if len(words) <= _SHEET_ROW:
        return f"{moves}\n\n"  # Or the next game would be read as this one's next row.
    return f"{moves}\n"


def take_position(draft: Draft, text: str, width: int | None = None) -> None:
    """Set the draft's start from `BOARD SIDE`. Unless its width is known, the board is square."""
    *board, side = list(re.sub(r"[\s/]", "", text.upper()) or "-")
    to_move = LETTER_COLOURS.get(side)
    if not to_move or not set(board) <= LETTER_COLOURS.keys():
        raise UnreadableText(BadGame.NOT_A_POSITION())
    across = width or math.isqrt(len(board))
    if not board or len(board) % across or (not width and across**2 != len(board)):
        raise UnreadableText(BadGame.POSITION_SIZE(points=len(board)))
    draft.stones, draft.to_move = {}, to_move
    for index, letter in enumerate(board):
        colour = LETTER_COLOURS[letter]
        if colour:
            draft.stones[Point(index % across, index // across)] = colour
    if not width:
        draft.options.setdefault("size", str(across))


def guess_game(draft: Draft, among_reversi: bool = False) -> None:
    """Set the games that a draft may be, from its moves and its size.

    Any Reversi game is legal in Gomoku too, so one with a bad move must not pass for that.
    """
    words = [str(move.action) for move in draft.moves]
    fits_8x8 = all(_REVERSI.grid.find(word) or not _ANY_GRID.find(word) for word in words)
    legal = _legal_in_reversi(words[:_SURE_OF_REVERSI])
    looks_like_reversi = legal == _SURE_OF_REVERSI or (fits_8x8 and (legal or among_reversi))
    size = draft.options.get("size")
    draft.is_guessed = True
    if size == "3" or (words and words[0].isdecimal()):
        draft.games = ("tictactoe",)
    elif size == "8" or (not size and looks_like_reversi):
        draft.games = ("reversi",)
    else:
        draft.games = ("gomoku", "renju")


def _parse(text: str, among_reversi: bool) -> Draft:
    draft = Draft()
    if diagram := _DIAGRAM.match(text):
        board = diagram[0].rstrip("-. ")
        take_position(draft, board)
        rest = text[len(board) :].strip()  # A score may follow, and then the move that gets it.
        text = "" if _SCORE.fullmatch(rest) else rest.partition(";")[0]
    draft.moves = [DraftMove(word) for word in _words(text)]
    guess_game(draft, among_reversi)
    return draft


def _without_remarks(line: str) -> str:
    """Return a line without the label and the score of `Ann - Bob: f5d6c3 +12`."""
    if _DIAGRAM.match(line):
        return line
    label, colon, rest = line.partition(": ")
    if colon and re.search(r"[^\W\d]", label) and not _holds_a_game(label):
        line = rest.strip()
    return re.sub(r" [+-][0-9]{1,2}$", "", line)


def _words(line: str) -> list[str]:
    if _DIGITS.fullmatch(line):
        return re.findall("[1-9]", line)
    return split_words(_ANY_GRID, line[: 16 * MOST_MOVES])


def _holds_a_game(line: str) -> bool:
    """Return whether a line is a position or mostly moves. Any other is a title."""
    if diagram := _DIAGRAM.match(line):
        return bool(re.search("[xo]", diagram[0]))
    words = _words(line)
    return bool(_DIGITS.fullmatch(line)) or 2 * sum(map(is_a_move, words)) > len(words)


def _goes_on(held: str, line: str, is_sheet: bool) -> bool:
    """Return whether a line continues the held diagram, score sheet or wrapped Reversi game."""
    if _ROW.fullmatch(held) and _ROW.fullmatch(line):
        return not _is_position(held) and not _is_position(line)
    if not (_holds_a_game(held) and _holds_a_game(line)) or _DIAGRAM.match(line):
        return False
    if numbered := re.match(r"([0-9]{1,3})[.):]", line):
        number = int(numbered[1])
        return number > 1 and len(_words(held)) <= 2 * number and _is_new(held, line)
    words = _words(line)
    if is_sheet and len(words) <= _SHEET_ROW:
        return _is_new(held, line)
    first_moves = words[:_SURE_OF_REVERSI]
    if len(first_moves) > 1 and _legal_in_reversi(first_moves) == len(first_moves):
        return False  # It is a game of its own.
    return _legal_in_reversi(_words(held) + words[:1]) > len(_words(held))


def _is_position(text: str) -> bool:
    """Return whether a text is a whole square board, and then the side to move."""
    points = len("".join(text.split())) - 1
    return (
        points >= 9
        and math.isqrt(points) ** 2 == points
        and text.endswith((" x", " o"))
        and (points >= 64 or len(text.split()) <= 4)
    )


def _is_new(held: str, line: str) -> bool:
    """Return whether a line's first move is on a point that the held lines leave empty."""
    first = _words(line)[0]
    return not _ANY_GRID.find(first) or first not in _words(held)


def _legal_in_reversi(words: list[str]) -> int:
    """Return how many of these moves, from the first, are legal in Reversi."""
    try:
        replay(Draft([DraftMove(word) for word in words]), _REVERSI)
    except IllegalRecord as error:
        return error.index
    return len(words)
