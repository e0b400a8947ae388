"""Deepening: the same position again and again, each time with more depth."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from core.engines.compiler.sizes import NO_MOVE
from core.engines.k_in_a_row.engine import Engine, Found
from core.engines.k_in_a_row.kernels.state import UNIT, WIN, WON
from core.engines.k_in_a_row.layout import Layout
from core.engines.team import Interrupted

_FIRST_WINDOW = UNIT // 4  # Either side of the last value. It is widened threefold when that fails.


@dataclass(frozen=True)
class Candidate:
    cell: int
    value: int
    #: In `UNIT`s.
    depth: int

    @property
    def is_proved(self) -> bool:
        return abs(self.value) > WON


class Root:
    """`candidates` always has the best first, so the search may be cut off at any moment."""

    def __init__(self, engine: Engine, layout: Layout, cells: Collection[int] = ()) -> None:
        """It chooses from `cells`, or if there are none from all that are no foul."""
        self._engine = engine
        self._barred = set(layout.empty_cells()) - set(cells) if cells else set()
        self.candidates: list[Candidate] = []
        engine.set_up(layout)

    def search(self, depth: int, wanted: int = 1) -> Iterator[None]:
        """Value the best `wanted` moves. Yields after each change."""
        for place in range(wanted):
            self._engine.bar([*self._barred, *(it.cell for it in self.candidates[:place])])
            before = self.candidates[place] if place < len(self.candidates) else None
            try:
                for found in self._closing_in(depth, before):
                    if found.cell == NO_MOVE:
                        return
                    self._note(found, depth, place)
                    yield
            except Interrupted:
                if better := self._engine.best_so_far():
                    self._note(better, depth, place)
                    yield
                raise
            self.candidates[: place + 1] = sorted(
                self.candidates[: place + 1], key=lambda it: -it.value
            )
        del self.candidates[wanted:]

    def try_threats(self, depth: int) -> bool:
        """Whether that has found a win."""
        self._engine.bar(self._barred)
        if found := self._engine.win_by_threats(depth * UNIT):
            self._note(found, depth, 0)
        return bool(found)

    def _closing_in(self, depth: int, before: Candidate | None) -> Iterator[Found]:
        """Each move that is known to be the best so far."""
        low, high, reach, likely = -WIN, WIN, _FIRST_WINDOW, before.cell if before else NO_MOVE
        if before and not before.is_proved:
            low, high = before.value - reach, before.value + reach
        while True:
            found = self._engine.best_move(low, high, depth * UNIT, likely)
            reach *= 3
            if found.value <= low and found.cell != NO_MOVE:
                low = -WIN if found.value < -WON else found.value - reach
                continue
            yield found
            if found.value < high:
                return
            high, likely = WIN if found.value > WON else found.value + reach, found.cell

    def _note(self, found: Found, depth: int, place: int) -> None:
        """A proof is never given up for a guess, nor a win for a slower one."""
        held = self.candidates[place : place + 1]
        if held and held[0].value > max(found.value, WON):
            return
        self.candidates = [it for it in self.candidates if it.cell != found.cell]
        self.candidates.insert(place, Candidate(found.cell, found.value, depth))
