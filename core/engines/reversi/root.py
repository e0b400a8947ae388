"""Deepening: the same position again and again, each time with more depth or more confidence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from core.engines.reversi.engine import Engine
from core.engines.reversi.kernels.state import CERTAIN, DISC
from core.rules.reversi.bitboard import squares_in

_WIDEST = 65 * DISC
_FIRST_WINDOW = DISC  # Either side of the last value. It is widened fourfold when that fails.
MIDGAME_CONFIDENCE = 0
#: Searching to the end, however selectively, costs about as much as stopping this far short of it.
_SHORT_OF_THE_END = 10
#: For each confidence, the empty squares up to which it would cost more than it saves.
_SELECTIVE_FROM = (15, 17, 19, 21)


class Iteration(NamedTuple):
    depth: int
    confidence: int
    to_the_end: bool = False

    @property
    def is_exact(self) -> bool:
        return self.to_the_end and self.confidence == CERTAIN


_UNSEARCHED = Iteration(0, MIDGAME_CONFIDENCE)


@dataclass
class RootMove:
    square: int
    own: int
    other: int
    #: In parts of a disc, for the side that makes the move, as of `step`.
    value: int = 0
    step: Iteration = _UNSEARCHED
    #: The move, and the play that is expected. None is a pass.
    line: Sequence[int | None] = ()


def exact_iteration(empties: int) -> Iteration:
    return Iteration(empties, CERTAIN, to_the_end=True)


def plan_iterations(empties: int, deepest: int | None = None) -> list[Iteration]:
    """Each step fills the hash table with the moves that the next will try first."""
    reach = empties if deepest is None else deepest
    depths = range(2, min(max(empties - _SHORT_OF_THE_END, 2), reach, empties - 1) + 1)
    confidences = [it for it in range(CERTAIN) if empties > _SELECTIVE_FROM[it]] + [CERTAIN]
    return [
        *(Iteration(depth, MIDGAME_CONFIDENCE) for depth in depths),
        *(
            Iteration(empties, confidence, to_the_end=True)
            for confidence in confidences
            if empties + confidence <= reach + _SHORT_OF_THE_END + 2
        ),
    ]


class RootSearch:
    """`root_moves` always has the best first, so the search may be cut off at any moment."""

    def __init__(self, engine: Engine, own: int, other: int, squares: Sequence[int]) -> None:
        self._engine = engine
        self.root_moves = [RootMove(it, *engine.play(it, own, other)) for it in squares]

    def search_one_ply(self) -> None:
        """One ply, which takes microseconds."""
        for _ in self.search(Iteration(1, MIDGAME_CONFIDENCE), len(self.root_moves)):
            pass

    def search(self, step: Iteration, multi_pv: int) -> Iterator[int | None]:
        """Value the best `multi_pv` moves. Yields each square in turn, and None after a change."""
        self._engine.set_confidence(step.confidence)
        for place, candidate in enumerate(list(self.root_moves)):
            yield candidate.square
            floor = self.root_moves[multi_pv - 1].value if place >= multi_pv else -_WIDEST
            value = (self._solved if step.to_the_end else self._searched)(candidate, step, floor)
            if value > floor:
                candidate.line = self._line(candidate, step, value)
                candidate.value, candidate.step = value, step
                del self.root_moves[place]
                ahead = sum(it.value >= value for it in self.root_moves[: min(place, multi_pv)])
                self.root_moves.insert(ahead, candidate)
                yield None

    def _line(self, candidate: RootMove, step: Iteration, value: int) -> list[int | None]:
        """An exact one goes to the end. Any other goes as far as the hash table knows it."""
        line: list[int | None] = [candidate.square]
        own, other, score = candidate.own, candidate.other, -value // DISC
        while step.is_exact or len(line) < step.depth:
            if passes := not self._engine.legal_moves(own, other):
                own, other, score = other, own, -score
            square = self._engine.tt_move(own, other)
            if step.is_exact:
                square = self._keeping(score, own, other, square)
            if square is None:
                break
            line += [None] * passes + [square]
            (own, other), score = self._engine.play(square, own, other), -score
        return line

    def _keeping(self, score: int, own: int, other: int, likely: int | None) -> int | None:
        """A move that reaches the exact score. The solver has just been here, so this is quick."""
        engine = self._engine
        squares = [bit.bit_length() - 1 for bit in squares_in(engine.legal_moves(own, other))]
        for square in sorted(squares, key=lambda it: it != likely):
            if engine.solve(*engine.play(square, own, other), 1 - score) <= -score:
                return square
        return None

    def _searched(self, candidate: RootMove, step: Iteration, floor: int) -> int:
        """The value if that is above `floor`, and otherwise anything up to it."""

        def within(low: int, high: int) -> int:
            return -self._engine.search(candidate.own, candidate.other, -high, -low, step.depth - 1)

        value, reach = candidate.value, _FIRST_WINDOW
        if floor > -_WIDEST and (value := within(floor, floor + 1)) <= floor:
            return value
        low, high = max(value - reach, floor), value + reach
        while not low < (value := within(low, high)) < high and value > floor:
            reach *= 4
            low, high = (max(value - reach, floor), high) if value <= low else (low, value + reach)
        return value

    def _solved(self, candidate: RootMove, step: Iteration, floor: int) -> int:
        own, other, engine = candidate.own, candidate.other, self._engine
        least, guess = -64, (candidate.value + DISC) // DISC
        if floor > -_WIDEST:
            if floor >= 64 * DISC:
                return floor
            least = guess = -engine.solve(own, other, -(floor // DISC) - 1)
            if least * DISC <= floor:
                return floor
        return -DISC * engine.exact_score(own, other, -guess, upper=-least)
