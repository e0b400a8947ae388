"""The moves of a named opening: those that lead to it, its named continuations, and the book's."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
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

    def _find_moves(self, position: Position) -> Iterator[Move]:
        named = self._named.get(self.key(position), Counter())
        for (listed, action), _names in named.most_common():
            turned = self.turned(action, listed, position)
            yield Move(turned, position.play(turned), MoveRole.PRACTISED)
        depth = self.rules.move_count(position) - self._length
        if not self._book or depth < 0:
            return
        lines = [line for line in self._book.lines(position) if position.allows(line.actions[0])]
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

    def _add_named(self, actions: Sequence[Action], first: int) -> None:
        steps = list(zip(self._positions_of(actions), actions, strict=False))
        for position, action in steps[first:]:
            self._named.setdefault(self.key(position), Counter())[position, action] += 1

    def _positions_of(self, actions: Sequence[Action]) -> list[Position]:
        return list(accumulate(actions, lambda at, action: at.play(action), initial=self.start))


def _is_within(line: Line, best: Line, margin: _Margin) -> bool:
    return best.value - line.value <= (margin.points if best.is_chance else margin.discs)
