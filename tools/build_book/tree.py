"""The book while it grows: positions, their moves, and values that are backed up by negamax.

As in Buro's book learning, each position has its best move that leaves the book. So a position's
value is that of all its moves, and not only of those that happen to have been followed.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from core.book.key import book_key, point_number, standard_position
from core.rules.actions import Action
from core.rules.grid import Point
from core.rules.position import Position
from core.rules.symmetry import Symmetry
from tools.build_book.checkpoint import Checkpoint
from tools.build_book.search import WON, Iteration


@dataclass(eq=False)
class Move:
    #: An index in `grid.points`, in the orientation of its node.
    point: int
    #: What a search said of it, for the mover, and at what depth.
    searched_value: int
    searched_depth: int
    #: The position that it leads to, and that position's key.
    after: Position
    key: int
    #: False if that position is decided, or its mover must pass.
    can_be_followed: bool
    #: None while the move leaves the book.
    child: "Node | None" = None

    @property
    def value(self) -> int:
        return -self.child.value if self.child else self.searched_value


@dataclass(eq=False)
class Node:
    key: int
    #: In the standard orientation.
    position: Position
    #: Those that leave the position as it is. Of moves that they exchange, one stands for all.
    symmetries: tuple[Symmetry, ...]
    ply: int
    #: Of the search of all its moves. The empty board has none.
    iterations: list[Iteration]
    moves: list[Move] = field(default_factory=list)
    parents: list["Node"] = field(default_factory=list)
    #: Whether no further move is to be found.
    is_complete: bool = False
    value: int = 0


class Tree:
    """A book's positions. With its transpositions, it is a graph without cycles."""

    def __init__(self, checkpoint: Checkpoint, nodes: int, bad_move: int) -> None:
        """Search each move with `nodes`, but with fewer if it is `bad_move` below the best."""
        self.rules, self.grid = checkpoint.rules, checkpoint.rules.grid
        self.checkpoint, self._search_nodes, self._bad_move = checkpoint, nodes, bad_move
        self.nodes: dict[int, Node] = {}
        #: The nodes that have gained a move or a child, for whoever keeps values of their own.
        self.changed: list[Node] = []
        self._leaving: dict[int, list[tuple[Node, Move]]] = defaultdict(list)
        self.root = self._add_node(self.rules.start)

    def follow(self, move: Move) -> Node | None:
        """Return the node that a move leads to, which is added if need be and if it can be."""
        if not move.child and move.can_be_followed:
            self._add_node(move.after)
        return move.child

    def follow_point(self, node: Node, point: int) -> Node | None:
        """Follow any legal move, whether or not the node has it yet."""
        move = self.move_at(node, point)
        if move:
            return self.follow(move)
        after = node.position.play(Action.place(self.grid.points[point]))
        if after.outcome or after.forced_action:
            return None
        child = self.node_of(after) or self._add_node(after)
        first = child.iterations[-1]
        self._add_move(node, point, -first.value, first.depth + 1)
        return child

    def follow_line(self, points: Iterable[Point]) -> Node:
        """Add the positions of these moves from the start, and return the last."""
        position, node = self.rules.start, self.root
        for point in points:
            symmetry = book_key(self.grid, position).symmetries[0]
            child = self.follow_point(
                node, point_number(self.grid, symmetry.point(self.grid, point))
            )
            assert child
            position, node = position.play(Action.place(point)), child
        return node

    def widen(self, node: Node, count: int) -> list[Move]:
        """Search for further moves until there are so many, and return the best so many."""
        while len(node.moves) < count and not node.is_complete:
            self._add_next_best(node)
        return sorted(node.moves, key=lambda move: -move.value)[:count]

    def node_of(self, position: Position) -> Node | None:
        return self.nodes.get(book_key(self.grid, position).number)

    def move_at(self, node: Node, point: int) -> Move | None:
        """Return the node's move on this point, or on a mirror image of it."""
        images = self._images(node, point)
        return next((move for move in node.moves if move.point in images), None)

    def _images(self, node: Node, point: int) -> set[int]:
        grid = self.grid
        return {
            point_number(grid, each.point(grid, grid.points[point])) for each in node.symmetries
        }

    def _add_node(self, position: Position) -> Node:
        position = standard_position(self.rules, position)
        key, ply = book_key(self.grid, position), self.rules.move_count(position)
        # On an empty board a search has nothing to go by. Its moves are those that lines give it.
        is_empty = ply + self.rules.given_stones == 0
        iterations = [] if is_empty else self.checkpoint.search(position, self._search_nodes)
        node = Node(key.number, position, key.symmetries, ply, iterations, is_complete=is_empty)
        self.nodes[node.key] = node
        if iterations:
            best = iterations[-1]
            self._add_move(node, best.point, best.value, best.depth)
        for parent, move in self._leaving.pop(node.key, ()):
            self._link(parent, move, node)
        return node

    def _add_next_best(self, node: Node) -> None:
        listed = set().union(*(self._images(node, move.point) for move in node.moves))
        floor = node.iterations[-1].value - self._bad_move
        iterations = self.checkpoint.search(node.position, self._search_nodes, listed, floor)
        if iterations:
            best = iterations[-1]
            assert best.point not in listed
            self._add_move(node, best.point, best.value, best.depth)
        else:
            node.is_complete = True

    def _add_move(self, node: Node, point: int, value: int, depth: int) -> None:
        after = node.position.play(Action.place(self.grid.points[point]))
        is_open = abs(value) < WON and not after.outcome and not after.forced_action
        move = Move(point, value, depth, after, book_key(self.grid, after).number, is_open)
        node.moves.append(move)
        if move.key in self.nodes:
            self._link(node, move, self.nodes[move.key])
        else:
            self._leaving[move.key].append((node, move))
            self._back_up(node)
            self.changed.append(node)

    def _link(self, node: Node, move: Move, child: Node) -> None:
        move.child = child
        child.parents.append(node)
        if not node.is_complete and all(move.child for move in node.moves):
            self._add_next_best(node)
        self._back_up(node)
        self.changed.append(node)

    def _back_up(self, node: Node) -> None:
        value = max(move.value for move in node.moves)
        if value != node.value:
            node.value = value
            for parent in node.parents:
                self._back_up(parent)
