"""Deepening: the same position again and again, each time with more depth."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from core.engines.compiler.constants import NO_MOVE
from core.engines.k_in_a_row.engine import Engine, ScoredMove
from core.engines.k_in_a_row.kernels.state import MIN_WIN, UNIT, WIN
from core.engines.k_in_a_row.position import EnginePosition
from core.engines.search_threads import SearchInterrupted

_FIRST_WINDOW = UNIT // 4  # Either side of the last value. It is widened threefold when that fails.


@dataclass(frozen=True)
class RootMove:
    cell: int
    value: int
    #: In `UNIT`s.
    depth: int

    @property
    def is_proved(self) -> bool:
        return abs(self.value) > MIN_WIN


class RootSearch:
    """`root_moves` always has the best first, so the search may be cut off at any moment."""

    def __init__(self, engine: Engine, layout: EnginePosition, cells: Collection[int] = ()) -> None:
        """It chooses from `cells`, or if there are none from all that are no foul."""
        self._engine = engine
        self._barred = set(layout.empty_cells()) - set(cells) if cells else set()
        self.root_moves: list[RootMove] = []
        engine.set_up(layout)

    def search(self, depth: int, multi_pv: int = 1) -> Iterator[None]:
        """Value the best `multi_pv` moves. Yields after each change."""
        for place in range(multi_pv):
            self._engine.bar([*self._barred, *(it.cell for it in self.root_moves[:place])])
            before = self.root_moves[place] if place < len(self.root_moves) else None
            try:
                for found in self._closing_in(depth, before):
                    if found.cell == NO_MOVE:
                        return
                    self._note(found, depth, place)
                    yield
            except SearchInterrupted:
                if better := self._engine.best_so_far():
                    self._note(better, depth, place)
                    yield
                raise
            self.root_moves[: place + 1] = sorted(
                self.root_moves[: place + 1], key=lambda it: -it.value
            )
        del self.root_moves[multi_pv:]

    def try_vct(self, depth: int) -> bool:
        """Whether that has found a win."""
        self._engine.bar(self._barred)
        if found := self._engine.win_by_threats(depth * UNIT):
            self._note(found, depth, 0)
        return bool(found)

    def _closing_in(self, depth: int, before: RootMove | None) -> Iterator[ScoredMove]:
        """Each move that is known to be the best so far."""
        low, high, reach, likely = -WIN, WIN, _FIRST_WINDOW, before.cell if before else NO_MOVE
        if before and not before.is_proved:
            low, high = before.value - reach, before.value + reach
        while True:
            found = self._engine.best_move(low, high, depth * UNIT, likely)
            reach *= 3
            if found.value <= low and found.cell != NO_MOVE:
                low = -WIN if found.value < -MIN_WIN else found.value - reach
                continue
            yield found
            if found.value < high:
                return
            high, likely = WIN if found.value > MIN_WIN else found.value + reach, found.cell

    def _note(self, found: ScoredMove, depth: int, place: int) -> None:
        """A proof is never given up for a guess, nor a win for a slower one."""
        held = self.root_moves[place : place + 1]
        if held and held[0].value > max(found.value, MIN_WIN):
            return
        self.root_moves = [it for it in self.root_moves if it.cell != found.cell]
        self.root_moves.insert(place, RootMove(found.cell, found.value, depth))
