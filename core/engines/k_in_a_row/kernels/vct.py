"""Victory by continuous threats (VCT): threes, fours, and the moves that prepare a four-three.

Only the attacker's moves are chosen. The defender tries all that `list_defences` gives, and is safe
as soon as nothing threatens. Values are the attacker's: a win, or 0 if none is found.
"""

from core.engines.compiler.constants import NO_MOVE
from core.engines.compiler.kernel import inline, kernel
from core.engines.k_in_a_row.kernels.board import place, take_back
from core.engines.k_in_a_row.kernels.constants import LAST_SEARCHED_PLY, MIN_WIN, UNIT
from core.engines.k_in_a_row.kernels.defences import list_defences
from core.engines.k_in_a_row.kernels.fouls import is_foul
from core.engines.k_in_a_row.kernels.immediate import immediate_result, must_block, win_in
from core.engines.k_in_a_row.kernels.moves import add_threats, five_point, is_excluded, move_list
from core.engines.k_in_a_row.kernels.network import apply_policy, evaluate
from core.engines.k_in_a_row.kernels.scored_moves import cell_of, pack, pick_next_move, value_of
from core.engines.k_in_a_row.kernels.state import Searcher
from core.engines.k_in_a_row.kernels.table import is_stopped, tt_probe, tt_store
from core.engines.k_in_a_row.kernels.threats import CLOSED_THREE
from core.engines.k_in_a_row.kernels.vcf import search_vcf

#: "No VCT" says nothing of a position's value, so it is stored under the position's key xor this.
_NO_VCT_KEY = 0x3C6EF372FE94F82B
#: An attack costs this much depth, and its surprisal.
_BASE_ATTACK_COST = UNIT // 2


@kernel
def search_attacks(searcher: Searcher, depth: int) -> int:
    """Return the first scored move of a VCT, or 0. No four may be on the board."""
    moves = move_list(searcher)
    count, loses_in = list_defences(searcher, moves)  # If threatened, an attack must defend too.
    if not loses_in:
        count = add_threats(searcher, searcher.side, CLOSED_THREE, moves, 0)
    evaluate(searcher)
    apply_policy(searcher, moves, count)
    for index in range(count):
        move = pick_next_move(moves, index, count)
        cell, depth_left = cell_of(move), depth - _BASE_ATTACK_COST - value_of(move)
        if depth_left < -UNIT or is_stopped(searcher):
            break
        if is_foul(searcher, searcher.side, cell) or is_excluded(searcher, cell):
            continue
        value = _search_move(searcher, cell, depth_left, True)
        if value:
            return pack(value, cell)
    return 0


@kernel
def _search_move(searcher: Searcher, cell: int, depth: int, is_attack: bool) -> int:
    """Play a move of the attacker or of the defender, and search on."""
    place(searcher, cell)
    value = immediate_result(searcher)
    if value:
        value = max(-value if is_attack else value, 0)
    elif searcher.ply > LAST_SEARCHED_PLY:
        value = 0
    elif must_block(searcher):
        block = five_point(searcher, searcher.side ^ 1)
        value = _search_move(searcher, block, depth, not is_attack)
    else:
        value = _defend(searcher, depth) if is_attack else _attack(searcher, depth)
    take_back(searcher, cell)
    return value


@inline
def _attack(searcher: Searcher, depth: int) -> int:
    """Search a position with the attacker to move. One winning move is enough."""
    if depth <= 0:
        return search_vcf(searcher)
    _, lower, _ = tt_probe(searcher, searcher.key, depth)
    if lower > MIN_WIN:
        return lower
    _, _, upper = tt_probe(searcher, searcher.key ^ _NO_VCT_KEY, depth)
    if upper == 0:
        return 0
    value = search_vcf(searcher)
    if value:
        return value
    found = search_attacks(searcher, depth)
    if found:
        tt_store(searcher, searcher.key, value_of(found), 0, 1, depth, cell_of(found))
    elif not is_stopped(searcher):
        tt_store(searcher, searcher.key ^ _NO_VCT_KEY, 0, 0, 1, depth, NO_MOVE)
    return value_of(found)


@inline
def _defend(searcher: Searcher, depth: int) -> int:
    """Search a position with the defender to move. Every defence has to lose."""
    _, _, upper = tt_probe(searcher, searcher.key, 0)
    if upper < -MIN_WIN:
        return -upper
    moves = move_list(searcher)
    count, loses_in = list_defences(searcher, moves)
    if not loses_in or is_stopped(searcher):
        return 0
    evaluate(searcher)
    apply_policy(searcher, moves, count)
    slowest_win, best_defence = win_in(searcher, loses_in), NO_MOVE
    for index in range(count):
        cell = cell_of(pick_next_move(moves, index, count))
        if not is_foul(searcher, searcher.side, cell):
            value = _search_move(searcher, cell, depth, False)
            if not value:
                return 0
            if value < slowest_win:
                slowest_win, best_defence = value, cell
    # Without this entry, the defender's fours would be tried in every order.
    tt_store(searcher, searcher.key, -slowest_win, -1, 0, 0, best_defence)
    return slowest_win
