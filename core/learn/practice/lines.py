"""Dividing a repertoire into lines, and finding a stored line in it again."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise

from core.errors import StonehallError
from core.learn.practice.source import Key, Move, MoveRole, MoveSource
from core.rules.notation import read_action, write_action
from core.rules.position import Position

#: The moves from the start to the last one that the player is asked for.
PracticeLine = tuple[Move, ...]
#: A move, as the keys of the positions before and after it.
_Edge = tuple[Key, Key]


def write_line(source: MoveSource, line: PracticeLine) -> str:
    """Return a line as it is stored: its actions, with a space between them."""
    return " ".join(write_action(source.rules.grid, move.action) for move in line)


def positions_of(source: MoveSource, line: PracticeLine) -> list[Position]:
    """Return the start, and the position after each move."""
    return [source.start, *(move.after for move in line)]


def find_line(source: MoveSource, stored: str) -> PracticeLine:
    """Return what has become of a stored line. It is empty if the line is gone.

    Its moves hold as far as the repertoire still has them, and the main line follows.
    """
    line: list[Move] = []
    position = source.start
    for word in stored.split():
        move = _stored_move(source, position, word)
        if not move:
            has_other_reply = not source.is_question(position) and any(
                source.continuations(position)
            )
            if has_other_reply and not source.replaces_replies:
                return ()
            break
        line.append(move)
        position = move.after
    return _completed(source, tuple(line), ())


def new_lines(source: MoveSource, known: Iterable[PracticeLine]) -> Iterator[PracticeLine]:
    """Yield lines until every move is in one. The earlier a line branches off, the sooner it comes.

    Each has a move that no earlier one has, so transpositions do not multiply the lines.
    """
    covered = {edge for line in known for edge in _edges(source, line)}
    seen = {source.key(source.start)}
    waiting: deque[PracticeLine] = deque([()])
    while waiting:
        path = waiting.popleft()
        position = path[-1].after if path else source.start
        for move in source.continuations(position):
            key = source.key(move.after)
            if (source.key(position), key) not in covered:
                line = _completed(source, (*path, move), covered)
                covered.update(_edges(source, line))
                yield line
            if key not in seen:
                seen.add(key)
                waiting.append((*path, move))


def _stored_move(source: MoveSource, position: Position, word: str) -> Move | None:
    """Return the move that a word spells, if a line can still go through it."""
    try:
        action = read_action(source.rules.grid, word)
        after = position.play(action)
    except StonehallError:
        return None
    move = source.move_to(position, after)
    if not move or move.role is MoveRole.MISTAKE or not source.leads_to_question(position, move):
        return None
    return move._replace(action=action, after=after)


def _completed(source: MoveSource, path: PracticeLine, covered: Collection[_Edge]) -> PracticeLine:
    """Return a path continued to its end, by moves that are not covered where there is a choice."""
    line = list(path)
    while True:
        position = line[-1].after if line else source.start
        key, chosen = source.key(position), None
        for move in source.continuations(position):
            if (key, source.key(move.after)) not in covered:
                chosen = move
                break
            chosen = chosen or move
        if not chosen:
            return tuple(line)
        line.append(chosen)


def _edges(source: MoveSource, line: PracticeLine) -> Iterator[_Edge]:
    return pairwise(map(source.key, positions_of(source, line)))
