"""Telling which game a file holds, where it has only moves and perhaps a size."""

import re
from functools import lru_cache

from core.records.draft import Draft
from core.records.replay import IllegalRecord, replay
from core.records.steps import DraftMove
from core.rules.games import rules_for
from core.rules.grid import Grid

#: Every point of every game has a name on it.
LARGEST_GRID = Grid(20, 20)
SURE_OF_REVERSI = 4  # A game that begins with so many legal moves of Reversi is Reversi.
_PAWN_MOVES = re.compile("[a-h][34] [a-h][56](?: [a-h][3-6])*")
_REVERSI = rules_for("reversi")


def guess_game(draft: Draft, among_reversi: bool = False) -> None:
    """Set the games that a draft may be, from its moves and its size.

    Any Reversi game is legal in Gomoku too, so one with a bad move must not pass for that.
    """
    words = [str(move.action) for move in draft.moves]
    fits_8x8 = all(_REVERSI.grid.find(word) or not LARGEST_GRID.find(word) for word in words)
    legal = legal_in_reversi(words[:SURE_OF_REVERSI])
    looks_like_reversi = legal == SURE_OF_REVERSI or (fits_8x8 and (legal or among_reversi))
    size = draft.options.get("size")
    draft.is_guessed = True
    if size == "3" or (words and words[0].isdecimal()):
        draft.games = ("tictactoe",)
    elif size == "8" or (not size and looks_like_reversi):
        draft.games = ("reversi",)
    else:
        draft.games = ("gomoku", "renju")


def has_only_pawn_moves(draft: Draft) -> bool:
    """Return whether moves that are not Reversi's could be those of pawns: `e4 e5 d4`."""
    words = " ".join(str(move.action) for move in draft.moves)
    return draft.games != ("reversi",) and bool(_PAWN_MOVES.fullmatch(words))


def legal_in_reversi(words: list[str]) -> int:
    """Return how many of these moves, from the first, are legal in Reversi."""
    return _legal_in_reversi(tuple(words))


@lru_cache(maxsize=4096)  # The games of a large file begin in few ways.
def _legal_in_reversi(words: tuple[str, ...]) -> int:
    try:
        replay(Draft([DraftMove(word) for word in words]), _REVERSI)
    except IllegalRecord as error:
        return error.index
    return len(words)
