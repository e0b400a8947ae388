"""Random openings that the engine finds even."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from core.book.key import book_key
from core.rules.actions import Action
from core.rules.grid import Point
from core.rules.k_in_a_row.rules import RowsRules
from core.rules.position import Position
from core.rules.rules import Rules
from tools.build_book.checkpoint import Checkpoint

Opening = tuple[Point, ...]


@dataclass(frozen=True)
class OpeningKind:
    count: int
    moves: int
    #: Ever deeper searches, each as its nodes and how far from even its value may be.
    tests: tuple[tuple[int, int], ...]
    #: In a row game, how many points from the centre a stone may be.
    reach: int = 0


def find_openings(
    checkpoint: Checkpoint, kind: OpeningKind, candidates: Iterable[Opening]
) -> list[Opening]:
    """Return even openings, no two of which end in the same position or its mirror image."""
    rules = checkpoint.rules
    openings: list[Opening] = []
    tried = set()
    for opening in candidates:
        position = position_after(rules, opening)
        key = book_key(rules.grid, position).number
        if key in tried or position.outcome or position.forced_action:
            continue
        tried.add(key)
        if all(abs(value_of(checkpoint, position, nodes)) <= most for nodes, most in kind.tests):
            openings.append(opening)
            if len(openings) == kind.count:
                break
    return openings


def random_openings(rules: Rules, kind: OpeningKind, seed: int) -> Iterator[Opening]:
    """Yield random moves from the start, without end."""
    random = Random(f"{seed}/{kind.moves}")
    while True:
        if isinstance(rules, RowsRules):
            yield _random_stones(rules.grid.centre, kind, random)
        else:
            yield _random_moves(rules.start, kind.moves, random)


def value_of(checkpoint: Checkpoint, position: Position, nodes: int) -> int:
    return checkpoint.search(position, nodes)[-1].value


def position_after(rules: Rules, points: Sequence[Point]) -> Position:
    position = rules.start
    for point in points:
        position = position.play(Action.place(point))
    return position


def _random_stones(centre: Point, kind: OpeningKind, random: Random) -> Opening:
    """Return the centre, and points near it. They are too few for a five or a foul."""
    offsets = range(-kind.reach, kind.reach + 1)
    near = [Point(centre.column + x, centre.row + y) for y in offsets for x in offsets if x or y]
    return centre, *(near.pop(random.randrange(len(near))) for _ in range(kind.moves - 1))


def _random_moves(position: Position, count: int, random: Random) -> Opening:
    """Return random moves of Reversi, in which nobody has to pass before the ninth."""
    points = []
    for _ in range(count):
        points.append(random.choice(position.legal_points))
        position = position.play(Action.place(points[-1]))
    return tuple(points)
