"""The moves that a player makes without counting. A puzzle is one where they often fail."""

from enum import Enum

from core.rules.actions import Action
from core.rules.reversi.bitboard import flips
from core.rules.reversi.position import ReversiPosition
from core.strategies.reversi.squares import CORNERS
from tools.make_puzzles.reversi.solver import Solver
from tools.make_puzzles.reversi.themes import square_of


class Obvious(Enum):
    MOST_FLIPS = "the move that flips most"
    CORNER = "taking a corner"
    SHALLOW_SEARCH = "the engine's choice at one ply"


def obvious_moves(position: ReversiPosition) -> dict[Obvious, Action]:
    """Return each kind of obvious move that the position has. Of equals, it is the first."""

    def flipped(action: Action) -> int:
        return flips(square_of(action), position.own, position.other).bit_count()

    moves = {
        Obvious.MOST_FLIPS: max(position.legal_actions, key=flipped),
        Obvious.SHALLOW_SEARCH: Solver(1).estimates(position, 1)[0].action,
    }
    corners = [action for action in position.legal_actions if square_of(action) & CORNERS]
    if corners:
        moves[Obvious.CORNER] = max(corners, key=flipped)
    return moves
