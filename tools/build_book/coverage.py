"""The positions that a book must have, whatever its engine thinks of them."""

from collections.abc import Sequence

from core.rules.grid import Point
from core.rules.k_in_a_row.named import NAMED
from core.rules.reversi.openings import NAMES
from tools.build_book import drop_out
from tools.build_book.balanced import Opening
from tools.build_book.tree import Node, Tree

#: Taraguchi-10 asks for the most offers.
_FIFTH_MOVES = 10
#: Each second move within two points of the centre, and each at three on a line with it.
_SECOND_MOVES = ("h9", "i9", "h10", "i10", "j10", "h11", "k11")


def cover_reversi(tree: Tree, swap_starts: Sequence[Opening]) -> None:
    """Add all positions of the first four moves, and the named openings with some play after."""
    _add_all_moves(tree, tree.root, plies=4)
    for moves in NAMES:
        node = _follow(tree, [moves[at : at + 2] for at in range(0, len(moves), 2)])
        _follow_best(tree, node, plies=3)
    drop_out.expand(tree, tree.root, plies=8, error_per_ply=150)


def cover_renju(tree: Tree, swap_starts: Sequence[Opening]) -> None:
    """Add the 26 openings, each with its best fourth moves and their best fifth moves."""
    for node in _add_first_three_stones(tree):
        for child in _follow_moves(tree, node, count=7):
            tree.widen(child, _FIFTH_MOVES)
        drop_out.expand(tree, node, plies=3, error_per_ply=25)


def finish_renju(tree: Tree) -> None:
    """Give fifth moves to any fourth move that has become the best of its opening."""
    for opening in NAMED.values():
        node, done = _follow(tree, opening.moves), None
        while tree.widen(node, 1) != done:
            done = tree.widen(node, 1)
            for child in _follow_moves(tree, node, count=1):
                tree.widen(child, _FIFTH_MOVES)


def cover_gomoku(tree: Tree, swap_starts: Sequence[Opening]) -> None:
    """Add Renju's 26 openings, and the even three-stone starts with five-stone ones after them."""
    for node in _add_first_three_stones(tree):
        _follow_moves(tree, node, count=2)
    for start in swap_starts:
        for child in _follow_moves(tree, tree.follow_line(start), count=2):
            tree.widen(child, 2)
    drop_out.expand(tree, tree.root, plies=8, error_per_ply=15)


def _add_first_three_stones(tree: Tree) -> list[Node]:
    for second_move in _SECOND_MOVES:
        _follow_best(tree, _follow(tree, ["h8", second_move]), plies=2)
    return [_follow(tree, opening.moves) for opening in NAMED.values()]


def _add_all_moves(tree: Tree, node: Node, plies: int) -> None:
    if plies:
        for child in _follow_moves(tree, node, len(node.position.legal_points)):
            _add_all_moves(tree, child, plies - 1)


def _follow_moves(tree: Tree, node: Node, count: int) -> list[Node]:
    """Add the positions after a node's best moves, and return them."""
    return list(filter(None, map(tree.follow, tree.widen(node, count))))


def _follow_best(tree: Tree, node: Node, plies: int) -> None:
    if plies:
        for child in _follow_moves(tree, node, count=1):
            _follow_best(tree, child, plies - 1)


def _follow(tree: Tree, names: Sequence[str]) -> Node:
    points: list[Point] = list(filter(None, map(tree.grid.find, names)))
    assert len(points) == len(names)
    return tree.follow_line(points)
