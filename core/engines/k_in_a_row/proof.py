"""Playing a proved win out to the five. The search ends as soon as one is certain, and so does not
hold the last moves; and the hash table may have lost others."""

from itertools import count

from core.engines.k_in_a_row.engine import Engine
from core.engines.k_in_a_row.kernels.state import DEEPEST, UNIT, WIN
from core.engines.k_in_a_row.layout import Layout
from core.engines.k_in_a_row.root import Candidate, Root

_DEFENDERS_DEPTH = 4


def winning_line(engine: Engine, layout: Layout, first: Candidate) -> list[int]:
    """Against a stubborn defence. It ends early only if the defender has no move but a foul."""
    line, found = [first.cell], first
    while found.value < WIN - 1:
        layout = layout.after(found.cell)
        root = Root(engine, layout)
        list(root.search(_DEFENDERS_DEPTH))
        if not root.candidates:
            break
        layout = layout.after(defence := root.candidates[0].cell)
        found = _win_again(Root(engine, layout), found.value + 2)
        line += [defence, found.cell]
    return line


def _win_again(root: Root, value: int) -> Candidate:
    for step in count(1):
        depth = min(step, DEEPEST // UNIT)
        root.try_threats(depth)
        if not root.candidates or root.candidates[0].value < value:
            list(root.search(depth))
        if root.candidates[0].value >= value:
            break
    return root.candidates[0]
