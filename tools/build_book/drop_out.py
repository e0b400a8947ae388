"""Lincke's drop-out expansion: the worse a line is, the sooner it is left."""

from core.rules.position import Colour
from tools.build_book.tree import Node, Tree

#: The book's own side plays only good moves, so its errors end a line this many times as soon.
_OWN_ERROR_WEIGHT = 4


def expand(tree: Tree, root: Node, plies: int, error_per_ply: int) -> None:
    """Follow the best lines for so many plies, and others for one less for each `error_per_ply`."""
    for reach in range(1, plies + 1):  # So that the errors are known from ever deeper values.
        for book_side in Colour:
            _expand(tree, root, book_side, reach * error_per_ply, error_per_ply, {})


def _expand(
    tree: Tree, node: Node, book_side: Colour, budget: int, ply_cost: int, seen: dict[Node, int]
) -> None:
    if budget < ply_cost or budget <= seen.get(node, 0):
        return
    seen[node] = budget
    weight = _OWN_ERROR_WEIGHT if node.position.next_stone is book_side else 1
    for move in node.moves:  # Following the last move that leaves the book appends another.
        left = budget - ply_cost - weight * (node.value - move.value)
        child = tree.follow(move) if left >= 0 else None
        if child:
            _expand(tree, child, book_side, left, ply_cost, seen)
