"""The opponent that scores each point by the shapes that a stone there would make."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from core.rules.grid import Point
from core.rules.k_in_a_row.board import STONES
from core.rules.k_in_a_row.position import RowsPosition
from core.rules.k_in_a_row.shapes import Shape, shape_on
from core.rules.position import Colour
from core.strategies.k_in_a_row.player import RowsPlayer, attack_or_block, best_scoring
from core.strategies.strategy import Choice, Turn


class Worth(NamedTuple):
    """What a point is worth to the mover, if the shapes there are its own or the opponent's."""

    own: int
    opponents: int


#: The first row whose shapes are all there counts.
TABLE = {
    (Shape.FIVE,): Worth(900_000, 400_000),
    (Shape.OPEN_FOUR,): Worth(150_000, 70_000),
    (Shape.CLOSED_FOUR, Shape.CLOSED_FOUR): Worth(150_000, 70_000),
    (Shape.CLOSED_FOUR, Shape.OPEN_THREE): Worth(150_000, 70_000),
    (Shape.OPEN_THREE, Shape.OPEN_THREE): Worth(30_000, 15_000),
    (Shape.CLOSED_THREE, Shape.OPEN_THREE): Worth(1_000, 1_000),
    (Shape.CLOSED_FOUR,): Worth(500, 500),
    (Shape.OPEN_THREE,): Worth(200, 200),
    (Shape.OPEN_TWO, Shape.OPEN_TWO): Worth(100, 100),
    (Shape.CLOSED_THREE,): Worth(50, 50),
    (Shape.OPEN_TWO, Shape.CLOSED_TWO): Worth(10, 10),
    (Shape.OPEN_TWO,): Worth(5, 5),
    (Shape.CLOSED_TWO,): Worth(3, 3),
}


def worth_of(position: RowsPosition, point: Point, colour: Colour) -> Worth:
    """Return the row of `TABLE` for the shapes that this colour's stone would make."""
    exact = colour in position.variant.exact
    lines = position.board.lines(point)
    return _first_matching_row(*sorted(shape_on(line, STONES[colour], exact) for line in lines))


@cache
def _first_matching_row(*shapes: Shape) -> Worth:
    for needed, worth in TABLE.items():
        if all(shapes.count(shape) >= needed.count(shape) for shape in needed):
            return worth
    return Worth(0, 0)


def _pick(turn: Turn, position: RowsPosition, points: Sequence[Point]) -> Choice:
    own = {point: worth_of(position, point, position.turn).own for point in points}
    other = {point: worth_of(position, point, position.turn.opponent).opponents for point in points}
    choice = attack_or_block(turn, own, other)
    if choice.score:
        return choice
    x, y = position.board.grid.centre
    nearness = {point: -((point.column - x) ** 2) - (point.row - y) ** 2 for point in points}
    return Choice(best_scoring(turn, nearness).action, 0, nodes=len(points))


pattern = RowsPlayer(_pick)
