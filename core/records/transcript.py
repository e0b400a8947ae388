"""Games in plain text: lists of moves, score sheets, positions and diagrams."""

import re
from collections.abc import Iterable
from functools import partial

from core.records.draft import Draft, Drafts
from core.records.guess_game import (
    SURE_OF_REVERSI,
    guess_game,
    has_only_pawn_moves,
    legal_in_reversi,
)
from core.records.limits import LONGEST_TEXT_LINE
from core.records.reasons import BadGame
from core.records.record import Record
from core.records.score_sheet import ROW_MOVES
from core.records.split_text import GameText, games_in
from core.records.stones import has_usual_start, stones_of
from core.rules.actions import UnreadableText
from core.rules.grid import Grid
from core.rules.notation import LETTERS, diagram, write_position
from core.rules.position import Position

#: A word of a sentence, or two characters of a script that has no spaces.
_WORD = re.compile(r"[\u3040-\u9fff]{2}|\b[^\W\d_\u3040-\u9fff]{3,}\b")
_COMMENT = re.compile("#.*")
#: What a file of games may have: so many words in any case, and so many for each move or board.
_FREE_WORDS, _WORDS_A_MOVE, _WORDS_A_BOARD = 8, 3, 30
_WHOLE_GAME = 20  # Moves. No sentence mentions so many.


def drafts(pieces: Iterable[str]) -> Drafts:
    among_reversi = False
    for game in games_in(pieces):
        if game.is_a_game:
            yield partial(_parse, game, among_reversi)
        if game.sheet and not among_reversi:
            among_reversi = legal_in_reversi(game.sheet.words[:SURE_OF_REVERSI]) == SURE_OF_REVERSI


def is_prose(text: str) -> bool:
    """Return whether a text is mostly sentences, and its moves are only mentioned in them."""
    words = len(_WORD.findall(_COMMENT.sub("", text)))
    allowed = 0
    for game in games_in([text]):
        moves = len(game.sheet.words) if game.sheet and game.has_moves else 0
        allowed += moves * _WORDS_A_MOVE
        if game.board and game.board.is_a_board:
            allowed += _WORDS_A_BOARD
        if moves >= _WHOLE_GAME or words <= max(allowed, _FREE_WORDS):
            return False
    return True


def write(record: Record) -> str:
    game = record.game
    grid = game.rules.grid
    stones = [stone for stone in stones_of(game) if not stone.is_forced]
    words = [grid.name(stone.point) if stone.point else "pass" for stone in stones]
    separator = "" if all(len(word) in (2, 3) for word in words) else " "
    moves = separator.join(words)
    if len(moves) <= 1 or not has_usual_start(game):  # A digit alone may be a game's number.
        return f"{_write_start(grid, game.setup.start)}{moves}".rstrip() + "\n"
    if len(words) <= ROW_MOVES or separator:
        return f"{moves}\n\n"  # Or the next game might be read as the rest of this one.
    return f"{moves}\n"


def _write_start(grid: Grid, start: Position) -> str:
    """Return what stands before the moves. An oblong board is drawn, since a line has no width."""
    if grid.width == grid.height:
        return f"{write_position(grid, start)} "
    rows = diagram(grid, lambda point: LETTERS[start.stone_at(point)])
    return "\n".join([*rows, f"{LETTERS[start.to_move]} to move", ""])


def _parse(game: GameText, among_reversi: bool) -> Draft:
    if game.long_line:
        raise UnreadableText(BadGame.LINE_TOO_LONG(line=game.long_line, limit=LONGEST_TEXT_LINE))
    if game.damaged_line:
        raise UnreadableText(BadGame.DAMAGED_POSITION(line=game.damaged_line))
    draft = Draft(skipped_position=game.skipped_position)
    if game.board:
        game.board.fill(draft)
    if game.sheet:
        game.sheet.fill(draft)
        if not game.board:
            guess_game(draft, among_reversi)
            if game.sheet.is_numbered and has_only_pawn_moves(draft):
                draft.other_game = BadGame.LIKE_CHESS()
        if game.sheet.is_winner_first and draft.games == ("gomoku", "renju"):
            draft.games = ("renju", "gomoku")  # The collections in this form are of Renju.
        game.sheet.check_numbers(draft)
    if game.caption:
        game.caption.fill(draft)
    return draft
