"""Victory by continuous threats (VCT): threes, fours, and the moves that prepare a four-three.

Only the attacker's moves are chosen. The defender tries all that `list_defences` gives, and is safe
as soon as nothing threatens. Values are the attacker's: a win, or 0.
"""

from core.engines.compiler.constants import NO_MOVE
from core.engines.compiler.kernel import inline, kernel
from core.engines.k_in_a_row.kernels.board import place, take_back
from core.engines.k_in_a_row.kernels.defences import list_defences
from core.engines.k_in_a_row.kernels.fouls import is_foul
from core.engines.k_in_a_row.kernels.moves import (
    add_threats,
    five_point,
    pick_next_move,
    room_for_moves,
)
from core.engines.k_in_a_row.kernels.network import apply_policy, evaluate
from core.engines.k_in_a_row.kernels.state import (
    CELL_BITS,
    CELL_MASK,
    MAX_PLIES,
    MIN_WIN,
    UNIT,
    WIN,
    Searcher,
)
from core.engines.k_in_a_row.kernels.table import is_stopped, recall, remember
from core.engines.k_in_a_row.kernels.threats import CLOSED_THREE
from core.engines.k_in_a_row.kernels.vcf import immediate_result, must_block, search_vcf

_FAILED = 0x3C6EF372FE94F82B  # In a key, it sets "no win by threats" apart from the other findings.
_STEP = UNIT // 2


@kernel
def best_threat(searcher: Searcher, depth: int) -> int:
    """With its value, or 0. No four may be on the board."""
    cells = room_for_moves(searcher)
    count, loses_in = list_defences(searcher, cells)
    if not loses_in:
        count = add_threats(searcher, searcher.side, CLOSED_THREE, cells, 0)
    evaluate(searcher)
    apply_policy(searcher, cells, count)
    for at in range(count):
        move = pick_next_move(cells, at, count)
        cell, left = move & CELL_MASK, depth - _STEP - (move >> CELL_BITS)
        if left < -UNIT or is_stopped(searcher):
            break
        if is_foul(searcher, searcher.side, cell) or (not searcher.ply and searcher.barred[cell]):
            continue
        value = _after(searcher, cell, left, True)
        if value:
            return value << CELL_BITS | cell
    return 0


@kernel
def _after(searcher: Searcher, cell: int, depth: int, is_attack: bool) -> int:
    place(searcher, cell)
    value = immediate_result(searcher)
    if value:
        value = max(-value if is_attack else value, 0)
    elif searcher.ply > MAX_PLIES - 4:
        value = 0
    elif must_block(searcher):
        value = _after(searcher, five_point(searcher, searcher.side ^ 1), depth, not is_attack)
    else:
        value = _defend(searcher, depth) if is_attack else _attack(searcher, depth)
    take_back(searcher, cell)
    return value


@inline
def _attack(searcher: Searcher, depth: int) -> int:
    if depth <= 0:
        return search_vcf(searcher)
    _, proved, _ = recall(searcher, searcher.key, depth)
    if proved > MIN_WIN:
        return proved
    if recall(searcher, searcher.key ^ _FAILED, depth)[2] == 0:
        return 0
    value = search_vcf(searcher)
    if value:
        return value
    found = best_threat(searcher, depth)
    if found:
        remember(searcher, searcher.key, found >> CELL_BITS, 0, 1, depth, found & CELL_MASK)
    elif not is_stopped(searcher):
        remember(searcher, searcher.key ^ _FAILED, 0, 0, 1, depth, NO_MOVE)
    return found >> CELL_BITS


@inline
def _defend(searcher: Searcher, depth: int) -> int:
    """A lost position is remembered, or the defender's fours would be tried in every order."""
    _, _, lost = recall(searcher, searcher.key, 0)
    if lost < -MIN_WIN:
        return -lost
    cells = room_for_moves(searcher)
    count, loses_in = list_defences(searcher, cells)
    if not loses_in or is_stopped(searcher):
        return 0
    evaluate(searcher)
    apply_policy(searcher, cells, count)
    slowest, stubborn = WIN - searcher.ply - loses_in, NO_MOVE
    for at in range(count):
        cell = pick_next_move(cells, at, count) & CELL_MASK
        if not is_foul(searcher, searcher.side, cell):
            value = _after(searcher, cell, depth, False)
            if not value:
                return 0
            if value < slowest:
                slowest, stubborn = value, cell
    remember(searcher, searcher.key, -slowest, -1, 0, 0, stubborn)
    return slowest
