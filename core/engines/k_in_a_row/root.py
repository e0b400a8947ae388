"""One iteration's search of the root: several best moves, each with an aspiration window."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from core.engines.compiler.constants import NO_MOVE
from core.engines.k_in_a_row.engine import Engine, ScoredMove
from core.engines.k_in_a_row.kernels.constants import MIN_WIN, UNIT, WIN
from core.engines.k_in_a_row.position import EnginePosition
from core.engines.search_threads import SearchInterrupted

#: The aspiration window reaches this far either side of the last value, and grows when it fails.
_ASPIRATION_DELTA, _ASPIRATION_GROWTH = UNIT // 4, 3
#: The share of the nodes that the search for a VCT may take, for each `UNIT` of the best value.
_LEAST_VCT_SHARE, _MOST_VCT_SHARE, _VCT_SHARE_PER_UNIT = 0.03, 0.6, 0.15
#: A search for a VCT is given up after so many nodes: by default, and at the soonest.
_VCT_NODES, _LEAST_VCT_NODES = 2_000_000, 5_000


@dataclass(frozen=True)
class RootMove:
    cell: int
    value: int
    #: In whole `UNIT`s, as are all depths here.
    depth: int

    @property
    def is_proved(self) -> bool:
        return abs(self.value) > MIN_WIN


class RootSearch:
    """The search of one position's moves: of `cells`, or if none are given of all but the fouls.

    `root_moves` always has the best first, so the search may be cut off at any moment.
    """

    def __init__(
        self, engine: Engine, position: EnginePosition, cells: Collection[int] = ()
    ) -> None:
        self._engine = engine
        self._excluded = set(position.empty_cells()) - set(cells) if cells else set()
        self.root_moves: list[RootMove] = []
        #: How deep `deepen_vct` has searched, and with how many nodes.
        self._vct_depth = self._vct_nodes = 0
        engine.set_up(position)

    def search(self, depth: int, multi_pv: int = 1) -> Iterator[None]:
        """Value the best `multi_pv` moves, and yield whenever `root_moves` has changed."""
        for rank in range(multi_pv):
            better_cells = [move.cell for move in self.root_moves[:rank]]
            self._engine.exclude_root_moves([*self._excluded, *better_cells])
            try:
                for best in self._aspiration_search(depth, self._move_at(rank)):
                    if best.cell == NO_MOVE:
                        return
                    self._record(best, depth, rank)
                    yield
            except SearchInterrupted:
                best_so_far = self._engine.best_so_far()
                if best_so_far:
                    self._record(best_so_far, depth, rank)
                    yield
                raise
            leaders = self.root_moves[: rank + 1]
            self.root_moves[: rank + 1] = sorted(leaders, key=lambda move: -move.value)
        del self.root_moves[multi_pv:]

    def best_move(self, depth: int) -> RootMove | None:
        """Search to this depth without yielding, and return the best move if there is any."""
        for _ in self.search(depth):
            pass
        return self._move_at(0)

    def try_vct(self, depth: int, nodes: int = _VCT_NODES) -> bool:
        """Look for a win by continuous threats, record it, and return whether there is one."""
        self._engine.exclude_root_moves(self._excluded)
        win = self._engine.search_vct(depth * UNIT, nodes)
        if win:
            self._record(win, depth, 0)
        return win is not None

    def try_win(self, depth: int) -> None:
        """Ask only whether the position is won, by a null window at a win. Record it if so.

        That is much quicker than valuing a position in which many moves nearly win.
        """
        self._engine.exclude_root_moves(self._excluded)
        best = self._engine.search(MIN_WIN, MIN_WIN + 1, depth * UNIT, self.root_moves[0].cell)
        if best.value > MIN_WIN:
            self._record(best, depth, 0)

    def deepen_vct(self, depth: int) -> None:
        """Go on with the search for a VCT, up to this depth, while it has its share of the nodes.

        The share grows with the best move's value, since a VCT is seldom found in an even game.
        One depth may overrun it, but is given up when it has doubled the nodes.
        """
        while self._vct_depth < depth and not self.root_moves[0].is_proved:
            share = self.root_moves[0].value * _VCT_SHARE_PER_UNIT / UNIT
            nodes_before = self._engine.nodes
            if self._vct_nodes > nodes_before * max(_LEAST_VCT_SHARE, min(share, _MOST_VCT_SHARE)):
                return
            self._vct_depth += 1
            self.try_vct(self._vct_depth, max(nodes_before, _LEAST_VCT_NODES))
            self._vct_nodes += self._engine.nodes - nodes_before

    def _aspiration_search(self, depth: int, previous: RootMove | None) -> Iterator[ScoredMove]:
        """Widen the window until the value is inside. Yield each move that is the best so far."""
        alpha, beta, delta = -WIN, WIN, _ASPIRATION_DELTA
        first_move = previous.cell if previous else NO_MOVE
        if previous and not previous.is_proved:
            alpha, beta = previous.value - delta, previous.value + delta
        while True:
            best = self._engine.search(alpha, beta, depth * UNIT, first_move)
            delta *= _ASPIRATION_GROWTH
            if best.value <= alpha and best.cell != NO_MOVE:
                alpha = -WIN if best.value < -MIN_WIN else best.value - delta
                continue
            yield best
            if best.value < beta:
                return
            beta = WIN if best.value > MIN_WIN else best.value + delta
            first_move = best.cell

    def _record(self, found: ScoredMove, depth: int, rank: int) -> None:
        """Put a move at this rank. A proved win never gives way to an estimate or a slower win."""
        holder = self._move_at(rank)
        if holder and holder.value > max(found.value, MIN_WIN):
            return
        self.root_moves = [move for move in self.root_moves if move.cell != found.cell]
        self.root_moves.insert(rank, RootMove(found.cell, found.value, depth))

    def _move_at(self, rank: int) -> RootMove | None:
        return self.root_moves[rank] if rank < len(self.root_moves) else None
