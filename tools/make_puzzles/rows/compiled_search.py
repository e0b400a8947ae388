"""The search by threats, in compiled code. Proving that a three fails can take many nodes."""

import ctypes
from functools import cache

import numpy as np

from core.engines.compiler.cache import compile_and_cache
from core.engines.compiler.cdata import aligned_zeros
from core.engines.k_in_a_row.engine import new_searcher
from core.engines.k_in_a_row.kernels.constants import FIVE_OR_MORE, WITH_FOULS
from core.engines.k_in_a_row.position import to_point
from core.engines.k_in_a_row.weights import read_weights
from core.rules.actions import Action
from core.rules.position import Colour
from core.strategies.forced_win import WinBy
from core.strategies.k_in_a_row.fours import OutOfNodes
from core.strategies.k_in_a_row.runs import side_of
from tools.make_puzzles.rows import kernels
from tools.make_puzzles.rows.node import SIZE, Node, each_move, move_of, point_of
from tools.make_puzzles.rows.search import AttackSearch, Result


class _Kernels:
    """The machine code, with the one board that it works on."""

    def __init__(self) -> None:
        # It is compiled afresh, since the cache would miss a change in the engine's kernels.
        module, weights = compile_and_cache(kernels.__name__), read_weights()
        self._set_up = module.entry("set_up", 3)
        self.entries = {
            name: module.entry(name, 2) for name in ("succeeds", "wins_within", "loses_within")
        }
        self._networks = aligned_zeros(weights.size, np.int16).reshape(weights.shape)
        self._networks[:] = weights
        self.searcher = new_searcher()

    def set_up(self, node: Node) -> None:
        contents = (ctypes.c_int64 * SIZE**2)()
        for stones, colour in ((node.own, node.mover), (node.other, node.mover.opponent)):
            for column, row in map(point_of, each_move(stones)):
                contents[row * SIZE + column] = side_of(colour) + 1
        searcher, is_renju = self.searcher, bool(node.variant.fouls)
        assert node.variant.exact == ({Colour.BLACK} if is_renju else set())
        searcher.width = searcher.height = SIZE
        searcher.rules[:] = WITH_FOULS if is_renju else FIVE_OR_MORE, FIVE_OR_MORE
        searcher.weights = self._networks[int(is_renju)].ctypes.data
        self._set_up(ctypes.addressof(searcher), ctypes.addressof(contents), side_of(node.mover))


@cache
def _kernels() -> _Kernels:
    return _Kernels()


class CompiledThreatSearch(AttackSearch):
    """Gives the results of `AttackSearch` by threats, in freestyle Gomoku and in Renju.

    Its nodes are the stones that it places.
    """

    def __init__(self, most_nodes: int) -> None:
        super().__init__(WinBy.THREATS, most_nodes)
        self._table = np.zeros(kernels.TABLE_ENTRIES * kernels.ENTRY_WORDS, np.int64)

    def length(self, node: Node) -> int | None:
        return super().length(node) if self._run("succeeds", node, True) else None

    def length_after(self, node: Node, attack: int) -> int | None:
        is_stopped = self._run("succeeds", node.play(attack), False)
        return None if is_stopped else super().length_after(node, attack)

    def refutation(self, node: Node) -> int | None:
        if not self.defences(node) or not self._run("succeeds", node, False):
            return None
        return move_of(Action.place(to_point(_kernels().searcher.root_best)))

    def _attack(self, node: Node, moves: int) -> Result:
        return Result.WIN if self._run("wins_within", node, moves) else Result.TOO_SHORT

    def _defend(self, node: Node, moves: int) -> Result:
        return Result.WIN if self._run("loses_within", node, moves) else Result.TOO_SHORT

    def _run(self, entry: str, node: Node, argument: int) -> bool:
        _kernels().set_up(node)
        searcher = _kernels().searcher
        searcher.table = self._table.ctypes.data
        searcher.nodes, searcher.vcf_node_limit = self.nodes, int(self.most_nodes)
        result = _kernels().entries[entry](ctypes.addressof(searcher), argument)
        self.nodes = searcher.nodes
        if self.nodes > searcher.vcf_node_limit:
            self.most_nodes = 0  # The table now holds results that were cut short.
            raise OutOfNodes
        return bool(result)
