"""Playing a proved win out to the five. The search ends as soon as one is certain, and so does not
hold the last moves; and the hash table may have lost others."""

from itertools import count

from core.engines.k_in_a_row.engine import Engine
from core.engines.k_in_a_row.kernels.state import MAX_DEPTH, UNIT, WIN
from core.engines.k_in_a_row.position import EnginePosition
from core.engines.k_in_a_row.root import RootMove, RootSearch

_DEFENDERS_DEPTH = 4


def winning_line(engine: Engine, layout: EnginePosition, first: RootMove) -> list[int]:
    """Against a stubborn defence. It ends early only if the defender has no move but a foul."""
    line, found = [first.cell], first
    while found.value < WIN - 1:
        layout = layout.after(found.cell)
        root = RootSearch(engine, layout)
        list(root.search(_DEFENDERS_DEPTH))
        if not root.root_moves:
            break
        layout = layout.after(defence := root.root_moves[0].cell)
        found = _win_again(RootSearch(engine, layout), found.value + 2)
        line += [defence, found.cell]
    return line


def _win_again(root: RootSearch, value: int) -> RootMove:
    for step in count(1):
        depth = min(step, MAX_DEPTH // UNIT)
        root.try_vct(depth)
        if not root.root_moves or root.root_moves[0].value < value:
            list(root.search(depth))
        if root.root_moves[0].value >= value:
            break
    return root.root_moves[0]
