"""Moves that are the same because the stones on the board are symmetric."""

from core.rules.actions import PASS, Action
from core.rules.grid import Grid
from core.rules.position import Position
from core.rules.symmetry import Symmetry, symmetries_of


def symmetries_between(grid: Grid, source: Position, target: Position) -> list[Symmetry]:
    """Return the symmetries that turn one position's stones into another's, the identity first."""
    stones = [(point, source.stone_at(point)) for point in grid.points if source.stone_at(point)]
    if len(stones) != sum(target.stone_at(point) is not None for point in grid.points):
        return []
    return [
        symmetry
        for symmetry in symmetries_of(grid)
        if all(target.stone_at(symmetry.point(grid, point)) is stone for point, stone in stones)
    ]


def as_move(action: object) -> Action | None:
    """Return an entry's action as the explorer counts it: a stone, a pass, or else None."""
    if isinstance(action, Action) and action.stone:
        return Action.place(action.stone)
    return PASS if action == PASS else None


class SymmetricMoves:
    """Groups the moves of one position."""

    def __init__(self, grid: Grid, position: Position) -> None:
        self._grid, self._symmetries = grid, symmetries_between(grid, position, position)

    def like(self, move: Action) -> tuple[Action, ...]:
        """Return a move, and then the others that are the same."""
        return tuple(dict.fromkeys(each.action(self._grid, move) for each in self._symmetries))

    def group_of(self, move: Action) -> frozenset[Action]:
        """Return a key that all the moves which are the same have in common."""
        return frozenset(self.like(move))
