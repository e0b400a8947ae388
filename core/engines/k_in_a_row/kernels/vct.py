"""Victory by continuous threats (VCT): a win in which each of the attacker's moves threatens one.

Only the attacker's moves are chosen. Against a three, or a move that prepares a four-three, the
defender tries all that `list_defences` gives. Any other move is *quiet*. It is a threat if the
attacker would win after a pass, and then the defender tries every empty cell.

Most of those change nothing, so the win that followed the pass is replayed first, from the
transposition table (Kawano's simulation). The position that is replayed is the present one's
*twin*. That only orders the moves: each is checked as any other.

Values are the attacker's: a win, or 0 if none is found.
"""

from core.engines.compiler.constants import NO_MOVE
from core.engines.compiler.kernel import inline, kernel
from core.engines.k_in_a_row.kernels.board import (
    make_pass,
    place,
    stone_key,
    take_back,
    take_back_pass,
)
from core.engines.k_in_a_row.kernels.constants import LAST_SEARCHED_PLY, MAX_DEPTH, MIN_WIN, UNIT
from core.engines.k_in_a_row.kernels.defences import list_defences
from core.engines.k_in_a_row.kernels.fouls import is_foul
from core.engines.k_in_a_row.kernels.immediate import immediate_result, must_block, win_in
from core.engines.k_in_a_row.kernels.lines import is_empty
from core.engines.k_in_a_row.kernels.moves import (
    add_live,
    add_remaining,
    add_threats,
    five_point,
    is_excluded,
    move_list,
)
from core.engines.k_in_a_row.kernels.network import apply_policy
from core.engines.k_in_a_row.kernels.scored_moves import (
    add_value,
    cell_of,
    pack,
    pick_next_move,
    value_of,
)
from core.engines.k_in_a_row.kernels.state import Searcher
from core.engines.k_in_a_row.kernels.table import is_stopped, tt_probe, tt_store
from core.engines.k_in_a_row.kernels.threats import CLOSED_THREE, TWO
from core.engines.k_in_a_row.kernels.vcf import search_vcf

#: "No VCT" says nothing of a position's value, so it is stored under the position's key xor this.
_NO_VCT_KEY = 0x3C6EF372FE94F82B
#: An attack costs this much depth, and its surprisal.
_BASE_ATTACK_COST = UNIT // 2
#: A quiet move costs this much more, and is tried only where so much depth is left.
_QUIET_COST = UNIT


@inline
def _must_give_up(searcher: Searcher) -> bool:
    """Return whether the nodes are used up. A defender with many fours can make them endless."""
    return searcher.nodes > searcher.vct_node_limit or is_stopped(searcher)


@kernel
def search_attacks(searcher: Searcher, depth: int) -> int:
    """Return the first scored move of a VCT, or 0. No four may be on the board."""
    moves = move_list(searcher)
    count, loses_in = list_defences(searcher, moves)  # If threatened, an attack must defend too.
    if not loses_in:
        least_threat = TWO if depth > _BASE_ATTACK_COST + _QUIET_COST else CLOSED_THREE
        count = add_threats(searcher, searcher.side, least_threat, moves, 0)
    apply_policy(searcher, moves, count)
    for index in range(count):
        move = pick_next_move(moves, index, count)
        cell, depth_left = cell_of(move), depth - _BASE_ATTACK_COST - value_of(move)
        if depth_left < -UNIT or _must_give_up(searcher):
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
        if searcher.twin_difference == stone_key(cell, searcher.side ^ 1):
            # The defender's four has only put the quiet threat off. The twin lacks both stones.
            searcher.twin_difference ^= stone_key(block, searcher.side)
            depth += _QUIET_COST
        value = _search_move(searcher, block, depth, not is_attack)
    else:
        value = _defend(searcher, depth) if is_attack else _attack(searcher, depth)
    take_back(searcher, cell)
    return value


@kernel
def _attack(searcher: Searcher, depth: int) -> int:
    """Search a position with the attacker to move. One winning move is enough."""
    if depth <= 0 and not searcher.twin_difference:
        return search_vcf(searcher)
    _, lower, _ = tt_probe(searcher, searcher.key, 0)
    if lower > MIN_WIN:
        return lower
    replayed = _replay_twin(searcher, depth) if searcher.twin_difference else 0
    if replayed or depth <= 0:
        return replayed or search_vcf(searcher)
    _, _, upper = tt_probe(searcher, searcher.key ^ _NO_VCT_KEY, depth)
    if upper == 0:
        return 0
    value = search_vcf(searcher)
    if value:
        return value
    found = search_attacks(searcher, depth)
    if found:
        tt_store(searcher, searcher.key, value_of(found), 0, 1, depth, cell_of(found))
    elif not _must_give_up(searcher):
        tt_store(searcher, searcher.key ^ _NO_VCT_KEY, 0, 0, 1, depth, NO_MOVE)
    return value_of(found)


@inline
def _replay_twin(searcher: Searcher, depth: int) -> int:
    """Try the move that wins in the twin, at any depth. Return its value if it wins here too."""
    cell, lower, _ = tt_probe(searcher, searcher.key ^ searcher.twin_difference, 0)
    if lower < MIN_WIN or cell == NO_MOVE or not is_empty(searcher, cell):
        return 0
    if is_foul(searcher, searcher.side, cell):
        return 0
    value = _search_move(searcher, cell, depth - _BASE_ATTACK_COST, True)
    if value:  # This position may become a twin in its turn.
        tt_store(searcher, searcher.key, value, 0, 1, 0, cell)
    return value


@inline
def _defend(searcher: Searcher, depth: int) -> int:
    """Search a position with the defender to move. Every defence has to lose."""
    _, _, upper = tt_probe(searcher, searcher.key, 0)
    if upper < -MIN_WIN:
        return -upper
    if _must_give_up(searcher):
        return 0
    moves = move_list(searcher)
    count, loses_in = list_defences(searcher, moves)
    if not loses_in:
        return _defend_against_quiet_move(searcher, depth)
    apply_policy(searcher, moves, count)
    replays_pass = False
    return _refute_all(searcher, count, depth, win_in(searcher, loses_in), replays_pass)


@kernel
def _defend_against_quiet_move(searcher: Searcher, depth: int) -> int:
    """Find out by a pass whether anything threatens, and if so try every empty cell against it."""
    _, _, twin_upper = tt_probe(searcher, searcher.key ^ searcher.twin_difference, 0)
    if depth < _QUIET_COST and twin_upper > -MIN_WIN:
        return 0
    make_pass(searcher)
    after_pass = immediate_result(searcher) or _attack(searcher, depth - _QUIET_COST)
    take_back_pass(searcher)
    if after_pass <= 0:
        return 0
    moves = move_list(searcher)
    live_count = add_live(searcher, moves, 0)
    apply_policy(searcher, moves, live_count)
    count = add_remaining(searcher, moves, live_count)
    for index in range(live_count, count):
        moves[index] = add_value(moves[index], MAX_DEPTH)
    twin_difference, replays_pass = searcher.twin_difference, True
    value = _refute_all(searcher, count, depth - _QUIET_COST, after_pass, replays_pass)
    searcher.twin_difference = twin_difference
    return value


@kernel
def _refute_all(
    searcher: Searcher, count: int, depth: int, value_of_others: int, replays_pass: bool
) -> int:
    """Return the slowest win against the listed defences and the others, or 0 if one holds."""
    moves, slowest_win = move_list(searcher), value_of_others
    for index in range(count):
        cell = cell_of(pick_next_move(moves, index, count))
        if not is_foul(searcher, searcher.side, cell):
            if replays_pass:
                searcher.twin_difference = stone_key(cell, searcher.side)
            value = _search_move(searcher, cell, depth, False)
            if not value:
                return 0
            slowest_win = min(slowest_win, value)
    # Without this entry, the defender's fours would be tried in every order.
    tt_store(searcher, searcher.key, -slowest_win, -1, 0, 0, NO_MOVE)
    return slowest_win
