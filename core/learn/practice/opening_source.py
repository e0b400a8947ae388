"""The moves of a named opening: those that lead to it, its named continuations, and the book's."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, permutations
from typing import NamedTuple, Protocol

from core.learn.practice.source import Key, Move, MoveRole, MoveSource
from core.rules.actions import Action
from core.rules.position import Colour, OpeningName, Position
from core.rules.rules import Rules
from core.strategies.analysis import Line

#: How many moves after the named position the book is followed.
BOOK_DEPTH = 8
#: How many of the book's replies are played in one position.
MOST_REPLIES = 3
#: Within how many moves, of both sides, a transposition must come back to a named line.
_LONGEST_TRANSPOSITION = 5


class _Margin(NamedTuple):
    """What a move may lose against the book's best."""

    discs: float
    #: In the row games, out of 100.
    points: float


#: For the player's move to be right.
_RIGHT_WITHIN = _Margin(discs=2.0, points=4.0)
#: For a reply to be worth practising against.
_REPLY_WITHIN = _Margin(discs=6.0, points=15.0)


class BookLines(Protocol):
    def lines(self, position: Position) -> tuple[Line, ...]: ...


class OpeningSource(MoveSource):
    replaces_replies = True

    def __init__(
        self, rules: Rules, opening: OpeningName, colour: Colour, book: BookLines | None
    ) -> None:
        super().__init__(rules, rules.start, colour)
        self._book = book
        openings = rules.named_openings()
        self._length = len(openings[opening])
        #: For each position, the moves of named lines, each with the position as its line has it.
        self._named: dict[Key, Counter[tuple[Position, Action]]] = {}
        named_position = self._positions_of(openings[opening])[-1]
        self._add_named(openings[opening], first=0)
        for actions in openings.values():
            reached = self._positions_of(actions[: self._length])[-1]
            if len(actions) > self._length and self.key(reached) == self.key(named_position):
                self._add_named(actions, first=self._length)

    def is_playable(self, position: Position, after: Position) -> bool:
        """Return whether the book rates a move as good, or lacks it and it can transpose.

        The book comes first, since a transposition needs the opponent to go along with it.
        """
        lines, key = self._book_lines(position), self.key(after)
        for line in lines:
            if self.key(position.play(line.actions[0])) == key:
                return _is_within(line, lines[0], _RIGHT_WITHIN)
        return any(self.key(position.play(action)) == key for action in self._transposing(position))

    def _find_moves(self, position: Position) -> Iterator[Move]:
        named = self._named_actions(position)
        for action in named:
            yield Move(action, position.play(action), MoveRole.PRACTISED)
        depth = self.rules.move_count(position) - self._length
        if depth < 0:
            return
        lines = self._book_lines(position)
        is_question = self.is_question(position)
        room = MOST_REPLIES
        if depth >= BOOK_DEPTH or (is_question and named):
            room = 0
        elif is_question:
            room = 1
        practised: set[Key] = set()
        for line in lines:
            after = position.play(line.actions[0])
            is_near = _is_within(line, lines[0], _RIGHT_WITHIN if is_question else _REPLY_WITHIN)
            if is_near and len(practised) < room:
                practised.add(self.key(after))
                yield Move(line.actions[0], after, MoveRole.PRACTISED)
            elif is_near or not is_question:
                yield Move(line.actions[0], after, MoveRole.ACCEPTED)

    def _book_lines(self, position: Position) -> list[Line]:
        lines = self._book.lines(position) if self._book else ()
        return [line for line in lines if position.allows(line.actions[0])]

    def _named_actions(self, position: Position) -> list[Action]:
        """Return the moves of named lines in a position, the one with the most names first."""
        named = self._named.get(self.key(position), Counter())
        return [
            self.turned(action, listed, position) for (listed, action), _ in named.most_common()
        ]

    def _named_paths(self, position: Position, length: int) -> Iterator[tuple[Action, ...]]:
        """Yield each way along named lines for so many moves, or to their end."""
        actions = self._named_actions(position) if length else []
        if not actions:
            yield ()
        for action in actions:
            for rest in self._named_paths(position.play(action), length - 1):
                yield (action, *rest)

    def _transposing(self, position: Position) -> Iterator[Action]:
        """Yield the first move of each order of a named line's moves that leads where it does."""
        for path in filter(None, self._named_paths(position, _LONGEST_TRANSPOSITION)):
            goal = _played(position, path)
            assert goal
            for order in permutations(path):
                end = _played(position, order)
                if end and self.key(end) == self.key(goal):
                    yield order[0]

    def _add_named(self, actions: Sequence[Action], first: int) -> None:
        steps = list(zip(self._positions_of(actions), actions, strict=False))
        for position, action in steps[first:]:
            self._named.setdefault(self.key(position), Counter())[position, action] += 1

    def _positions_of(self, actions: Sequence[Action]) -> list[Position]:
        return list(accumulate(actions, lambda at, action: at.play(action), initial=self.start))


def _played(position: Position, actions: Sequence[Action]) -> Position | None:
    """Return the position after some moves, or None if one of them is illegal."""
    for action in actions:
        if not position.allows(action):
            return None
        position = position.play(action)
    return position


def _is_within(line: Line, best: Line, margin: _Margin) -> bool:
    return best.value - line.value <= (margin.points if best.is_chance else margin.discs)
