"""The moves that a study gives one colour to practise."""

from collections.abc import Iterator
from operator import or_

from core.game.tree import Judgement, Node, Tree
from core.learn.practice.source import Move, MoveRole, MoveSource, StudyPlace
from core.rules.grid import Grid, Point
from core.rules.position import Colour, Position
from core.rules.symmetry import symmetries_of

_MISTAKES = (Judgement.MISTAKE, Judgement.BLUNDER)
#: A set of points under each symmetry of the board, with a bit for a point.
_Masks = tuple[int, ...]


class StudyIndex:
    """Finds a tree's nodes by their occupied points, which takes no replaying of moves."""

    def __init__(self, tree: Tree, revision: str = "") -> None:
        self.tree, self.revision = tree, revision
        self._masks = _masks_of_points(tree.rules.grid)
        self._positions = {tree.root: tree.start}
        self._nodes: dict[int, list[Node]] = {}
        waiting = [(tree.root, self._occupied(tree.start))]
        while waiting:
            node, masks = waiting.pop()
            stone = node.action.stone if node.action else None
            if stone:
                masks = tuple(map(or_, masks, self._masks[stone]))
            if node.children:
                self._nodes.setdefault(min(masks), []).append(node)
                waiting += [(child, masks) for child in reversed(node.children)]

    def candidates(self, position: Position) -> list[Node]:
        """Return the nodes with children that occupy the same points, under some symmetry."""
        return self._nodes.get(min(self._occupied(position)), [])

    def place(self, node: Node) -> StudyPlace:
        known, unknown = node, []
        while known not in self._positions:
            assert known.parent
            unknown.append(known)
            known = known.parent
        position = self._positions[known]
        for each in reversed(unknown):
            assert each.action
            position = self._positions[each] = position.play(each.action)
        return StudyPlace(node, position)

    def _occupied(self, position: Position) -> _Masks:
        stones = [masks for point, masks in self._masks.items() if position.stone_at(point)]
        return tuple(map(sum, zip(*stones, strict=True))) or (0,) * len(self._masks[Point(0, 0)])


class StudySource(MoveSource):
    """A position has the moves of all the nodes at which the study has it."""

    replaces_replies = False

    def __init__(self, index: StudyIndex, colour: Colour) -> None:
        super().__init__(index.tree.rules, index.tree.start, colour)
        self._index, self.revision = index, index.revision
        self.start_place = index.place(index.tree.root)

    def _find_moves(self, position: Position) -> Iterator[Move]:
        candidates = map(self._index.place, self._index.candidates(position))
        places = [place for place in candidates if self.key(place.position) == self.key(position)]
        children = [child for place in places for child in place.node.children]
        has_sound_move = any(
            child.judgement not in (*_MISTAKES, Judgement.DUBIOUS) for child in children
        )
        for place in places:
            for child in place.node.children:
                assert child.action
                action = self.turned(child.action, place.position, position)
                role = MoveRole.PRACTISED
                if self.is_question(position) and child.judgement in _MISTAKES:
                    role = MoveRole.MISTAKE
                elif self.is_question(position) and child.judgement is Judgement.DUBIOUS:
                    role = MoveRole.ACCEPTED if has_sound_move else MoveRole.PRACTISED
                yield Move(action, position.play(action), role, self._index.place(child))


def _masks_of_points(grid: Grid) -> dict[Point, _Masks]:
    bits = {point: 1 << number for number, point in enumerate(grid.points)}
    symmetries = symmetries_of(grid)
    return {point: tuple(bits[each.point(grid, point)] for each in symmetries) for point in bits}
