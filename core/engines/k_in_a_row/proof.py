"""Playing a proved win out to the five.

The transposition table does not hold that line. The search ends as soon as a win is certain, some
moves short of the five, and earlier entries may have been replaced.
"""

from core.engines.k_in_a_row.engine import Engine
from core.engines.k_in_a_row.kernels.constants import MAX_DEPTH, UNIT, WIN
from core.engines.k_in_a_row.position import EnginePosition
from core.engines.k_in_a_row.root import RootMove, RootSearch

_DEFENCE_DEPTH = 4


def winning_line(engine: Engine, position: EnginePosition, first_move: RootMove) -> list[int]:
    """Return the cells of a win against a stubborn defence.

    The line ends short of the five only if the defender has no move but a foul.
    """
    line, attack = [first_move.cell], first_move
    while attack.value < WIN - 1:
        position = position.after(attack.cell)
        defence = RootSearch(engine, position).best_move(_DEFENCE_DEPTH)
        if defence is None:
            break
        position = position.after(defence.cell)
        attack = _find_win(RootSearch(engine, position), attack.value + 2)
        line += [defence.cell, attack.cell]
    return line


def _find_win(root: RootSearch, value: int) -> RootMove:
    """Search ever deeper for a move that is known to exist: a win of at least this value."""
    depth = 0
    while not _has_win(root, value):
        depth = min(depth + 1, MAX_DEPTH // UNIT)
        root.try_vct(depth)
        if not _has_win(root, value):
            root.best_move(depth)
    return root.root_moves[0]


def _has_win(root: RootSearch, value: int) -> bool:
    return bool(root.root_moves) and root.root_moves[0].value >= value
