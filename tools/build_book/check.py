"""Verifying a book's file: its moves are legal, and its values follow from the leaves."""

from collections.abc import Iterator

from core.book.format import NO_CHILD, BookFile, StoredMove
from core.book.key import book_key, standard_position
from core.rules.actions import Action, IllegalAction
from core.rules.position import Position
from core.rules.rules import Rules
from core.rules.symmetry import symmetries_of
from tools.build_book.export import nearly_equal_margin


def problems_of(rules: Rules, file: BookFile, plies: int | None = None) -> Iterator[str]:
    """Yield all that is wrong. With `plies`, moves are played out only so far from the start."""
    for index in range(file.position_count):
        for problem in _problems_of_values(rules, file, file.moves(index)):
            yield f"position {index}: {problem}"
    yield from _problems_of_play(rules, file, plies)
    for opening in file.openings():
        position = rules.start
        try:
            for point in opening:
                position = position.play(Action.place(rules.grid.points[point]))
        except IllegalAction as error:
            yield f"balanced opening {list(opening)}: {error}"


def _problems_of_values(rules: Rules, file: BookFile, moves: list[StoredMove]) -> Iterator[str]:
    values = [move.value for move in moves]
    if values != sorted(values, reverse=True):
        yield "its moves are not best first"
    if len({move.point for move in moves}) < len(moves):
        yield "it has a move twice"
    for move in moves:
        if move.child != NO_CHILD and move.value != -file.best_move(move.child).value:
            yield f"the value of move {move.point} is not that of the position after it"
        if move.weight and values[0] - move.value > nearly_equal_margin(rules, values[0]):
            yield f"move {move.point} is chosen, though it is not nearly the best"


def _problems_of_play(rules: Rules, file: BookFile, plies: int | None) -> Iterator[str]:
    """Play every move from the start, in the standard orientation of each position."""
    grid, ply, seen = rules.grid, 0, 0
    start = book_key(grid, rules.start)
    root = file.find(start.number)
    level = {} if root is None else {root: standard_position(rules, rules.start)}
    while level and ply != plies:
        following: dict[int, Position] = {}
        for index, position in level.items():
            for move in file.moves(index):
                try:
                    after = position.play(Action.place(grid.points[move.point]))
                except IllegalAction as error:
                    yield f"position {index}: {error}"
                    continue
                key = book_key(grid, after)
                child = file.find(key.number)
                if move.child != (NO_CHILD if child is None else child):
                    yield f"position {index}: move {move.point} leads to another position"
                elif child is not None:
                    if symmetries_of(grid)[move.symmetry] not in key.symmetries:
                        yield f"position {index}: move {move.point} has the wrong symmetry"
                    following[child] = standard_position(rules, after)
        seen, level, ply = seen + len(level), following, ply + 1
    if plies is None and seen != file.position_count:
        yield f"{file.position_count - seen} positions cannot be reached from the start"
