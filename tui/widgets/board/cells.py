"""What there is to show on each point of the board."""

from collections.abc import Iterable
from typing import NamedTuple

from core.game.game import Game
from core.game.tree import Shape
from core.rules.grid import Point
from core.rules.position import Colour


class MoveValue(NamedTuple):
    """What a move is worth to the side that would make it."""

    #: Ever shorter ways to write it, down to two characters.
    texts: tuple[str, ...]
    #: Whether it needs a mark to tell that it is exact.
    exact: bool
    best: bool
    #: Every other column has another background, or wide values would run together.
    striped: bool = False


class Cell(NamedTuple):
    stone: Colour | None = None
    marked: bool = False
    forbidden: bool = False
    last: bool = False
    flipped: bool = False
    winning: bool = False
    offered: bool = False
    #: The move that placed the stone, where numbers are shown.
    number: int = 0
    #: Numbers that fill their points would run together, so every other column is shaded.
    shaded: bool = False
    value: MoveValue | None = None
    hinted: bool = False
    danger: bool = False
    cursor: bool = False
    examining: bool = False
    #: What a study has put on the point.
    shape: Shape | None = None
    label: str = ""
    #: The point's name, where the board is turned and a point shows its name.
    name: str = ""
    #: The stone that a click would put here, or that a study has as a next move.
    preview: Colour | None = None
    #: How much of its width a stone shows while it turns over.
    visible_width: float = 1.0


class Scale(NamedTuple):
    """The columns and rows of text that one point takes."""

    columns: int
    rows: int


#: From two rows up to a full screen's. With an odd number of columns, a point has a middle one.
LARGE_SCALES = tuple(Scale(2 * rows + 1, rows) for rows in range(2, 25))


def mark_reason(cells: dict[Point, Cell], points: Iterable[Point]) -> None:
    """Put a triangle on each point that the coach speaks of. A shape or the last move stays."""
    for point in points:
        if not (cells[point].shape or cells[point].last):
            cells[point] = cells[point]._replace(shape=Shape.TRIANGLE)


def cells_of(game: Game, *, markers: bool = False, numbers: bool = False) -> dict[Point, Cell]:
    """Return the position, with the marks of the last move. A pass after it does not wipe those."""
    position = before = game.position
    last = None
    for entry, earlier in zip(game.history, game.positions, strict=False):
        if entry.point is not None:
            last, before = entry.point, earlier
    marked = set(position.marked_points) if markers and not game.outcome else set()
    forbidden = {point for colour in Colour for point in position.forbidden_points(colour)}
    winning = position.winning_points
    numbered = enumerate(game.history) if numbers else ()
    number = {entry.point: game.move_number(index) for index, entry in numbered}
    looks = {colour: game.looks_of(colour) for colour in Colour}
    stones = {point: position.stone_at(point) for point in game.rules.grid.points}
    with_a_mark = marked | forbidden | set(position.offered_points)
    return dict.fromkeys(stones, Cell()) | {
        point: Cell(
            looks[stone] if stone else None,
            marked=point in marked,
            forbidden=point in forbidden,
            last=point == last,
            flipped=stone is not None and before.stone_at(point) is stone.opponent,
            winning=point in winning,
            offered=point in position.offered_points,
            number=number.get(point, 0),
            shaded=point in number and point.column % 2 == 1,
        )
        for point, stone in stones.items()
        if stone or point in with_a_mark
    }
