"""The main search: principal variation search (PVS), in which unlikely moves cost more depth.

A move costs its surprisal under the network's policy. So a forced line goes on for long, and an
odd move gets a reduced search. If that does better than expected, it is repeated at full depth.

A win that it reports is a proof: as long as all moves so far lose, none is pruned.
"""

from core.engines.compiler.constants import NO_MOVE
from core.engines.compiler.kernel import Words, inline, kernel
from core.engines.compiler.transposition import INFINITE
from core.engines.k_in_a_row.kernels import threats
from core.engines.k_in_a_row.kernels.board import (
    key_after,
    make_pass,
    place,
    take_back,
    take_back_pass,
)
from core.engines.k_in_a_row.kernels.constants import (
    BLACK,
    LAST_SEARCHED_PLY,
    MAX_DEPTH,
    MIN_WIN,
    UNIT,
    WITH_FOULS,
)
from core.engines.k_in_a_row.kernels.defences import list_defences
from core.engines.k_in_a_row.kernels.fouls import is_foul
from core.engines.k_in_a_row.kernels.history import update_history
from core.engines.k_in_a_row.kernels.immediate import immediate_result, must_block, win_in
from core.engines.k_in_a_row.kernels.moves import (
    add_live,
    add_remaining,
    add_threats,
    five_point,
    is_excluded,
    move_list,
)
from core.engines.k_in_a_row.kernels.network import apply_policy, evaluate, prefetch_evaluation
from core.engines.k_in_a_row.kernels.scored_moves import (
    add_value,
    cell_of,
    pack,
    pick_next_move,
    value_of,
)
from core.engines.k_in_a_row.kernels.state import Searcher
from core.engines.k_in_a_row.kernels.table import is_stopped, tt_prefetch, tt_probe, tt_store
from core.engines.k_in_a_row.kernels.threats import count_threats, threat_at
from core.engines.k_in_a_row.kernels.vcf import search_vcf

_DRAW = 0
#: Taken off the surprisal of the transposition table's move while it is sorted, to put it first.
_TT_MOVE_BONUS = MAX_DEPTH
_MAX_EVAL_REDUCTION = 3 * UNIT
_NO_TT_MOVE_MIN_DEPTH = 4 * UNIT
_PASS_MIN_DEPTH = 2 * UNIT


@kernel
def search(searcher: Searcher, alpha: int, beta: int, depth: int) -> int:
    """Return the position's value at this depth. Outside the window it is only a bound."""
    value = immediate_result(searcher)
    if value or searcher.ply > LAST_SEARCHED_PLY or is_stopped(searcher):
        return value
    if must_block(searcher):
        cell = five_point(searcher, searcher.side ^ 1)
        place(searcher, cell)
        value = -search(searcher, -beta, -alpha, depth - searcher.tuning.block_cost)
        take_back(searcher, cell)
        return value
    if alpha >= win_in(searcher, 5):  # Any quicker win would have been an immediate result.
        return alpha
    if depth > 0 or (depth > -searcher.tuning.open_three_extension and _faces_open_three(searcher)):
        return _search_inner_node(searcher, alpha, beta, max(depth, 1))
    static_eval = evaluate(searcher)
    if static_eval >= beta:
        return static_eval
    return search_vcf(searcher) or static_eval


@inline
def _faces_open_three(searcher: Searcher) -> bool:
    return count_threats(searcher, searcher.side ^ 1, threats.OPEN_FOURS) > 0


@inline
def _search_inner_node(searcher: Searcher, alpha: int, beta: int, depth: int) -> int:
    """Try the transposition table, then pruning by the static evaluation, and then the moves."""
    tt_move, lower, upper = tt_probe(searcher, searcher.key, depth)
    is_pv_node = beta - alpha > 1
    if lower >= beta and (lower > MIN_WIN or not is_pv_node):
        return lower
    if upper <= alpha and (upper < -MIN_WIN or not is_pv_node):
        return upper

    static_eval, reduction, tuning = evaluate(searcher), 0, searcher.tuning
    if not is_pv_node and abs(beta) < MIN_WIN:
        above, below = static_eval - beta, alpha - static_eval
        margin = tuning.reverse_futility_margin + depth * tuning.reverse_futility_slope // UNIT
        if _faces_open_three(searcher):
            margin += tuning.open_three_margin
        if above >= margin:
            return static_eval
        if below >= tuning.razoring_margin + depth * tuning.razoring_slope // UNIT:
            return search_vcf(searcher) or static_eval
        reduction = max(above * tuning.reduction_above_beta, below * tuning.reduction_below_alpha)
        reduction = min(reduction // UNIT, _MAX_EVAL_REDUCTION)
    if tt_move == NO_MOVE and depth - reduction > _NO_TT_MOVE_MIN_DEPTH:
        reduction += tuning.no_tt_move_reduction

    best = find_best_move(searcher, alpha, beta, depth - reduction, tt_move)
    value = value_of(best)
    if lower > MIN_WIN:  # What an earlier search has proved still holds.
        value = max(value, lower)
    elif upper < -MIN_WIN:
        value = min(value, upper)
    if not is_stopped(searcher):
        tt_store(searcher, searcher.key, value, alpha, beta, depth, cell_of(best))
    return value


@kernel
def list_candidates(searcher: Searcher, cells: Words) -> tuple[int, int]:
    """List the moves that are searched first. Return what `list_defences` does.

    They are the fives, or else the defences, or else the live cells. Only the root can have a four
    on the board, since `search` deals with that before it comes here.
    """
    side = searcher.side
    if count_threats(searcher, side, threats.FIVES):
        return add_threats(searcher, side, threats.FIVE, cells, 0), 0
    if must_block(searcher):
        return add_threats(searcher, side ^ 1, threats.FIVE, cells, 0), 2
    count, loses_in = list_defences(searcher, cells)
    if loses_in:
        return count, loses_in
    return add_live(searcher, cells, 0), 0


@kernel
def find_best_move(searcher: Searcher, alpha: int, beta: int, depth: int, tt_move: int) -> int:
    """Return the best scored move."""
    moves, is_root = move_list(searcher), searcher.ply == 0
    count, loses_in = list_candidates(searcher, moves)
    _order_candidates(searcher, moves, count, tt_move)
    # The moves that are no defence need no search: their value is known. The root needs a move.
    value_of_others = -win_in(searcher, loses_in) if loses_in and not is_root else -INFINITE
    best = pack(value_of_others, NO_MOVE)
    best = _search_moves(searcher, moves, 0, count, alpha, beta, depth, best)
    if value_of(best) >= min(beta, -MIN_WIN):
        return best
    if not is_root and loses_in:
        return best
    if not is_root and not count:  # No cell is live, so nobody can make a row.
        return pack(_DRAW, NO_MOVE)

    # All candidates lose. That is a proof only if every other move loses too.
    overall = _search_remaining(searcher, count, alpha, beta, depth, best)
    if value_of(overall) >= -MIN_WIN:
        return overall
    if is_root:  # If all is lost, a candidate at least looks like resistance.
        searcher.root_best = 0
        return overall if cell_of(best) == NO_MOVE else pack(value_of(overall), cell_of(best))
    if searcher.rules[BLACK] == WITH_FOULS:
        return max(overall, pack(_search_pass(searcher, alpha, beta, depth), NO_MOVE))
    return overall


@inline
def _order_candidates(searcher: Searcher, moves: Words, count: int, tt_move: int) -> None:
    apply_policy(searcher, moves, count)
    for index in range(count):
        cell = cell_of(moves[index])
        if threat_at(searcher, searcher.side, cell) >= threats.FOUR:
            moves[index] = add_value(moves[index], -searcher.tuning.four_discount)
        if cell == tt_move:
            moves[index] = add_value(moves[index], -_TT_MOVE_BONUS)


@inline
def _search_remaining(
    searcher: Searcher, count: int, alpha: int, beta: int, depth: int, best: int
) -> int:
    """Search the empty cells that are not among the `count` candidates, at the least depth.

    Those that block the greatest threats come first.
    """
    moves = move_list(searcher)
    end = add_remaining(searcher, moves, count)
    for index in range(count, end):
        blocked_threat = threat_at(searcher, searcher.side ^ 1, moves[index])
        moves[index] = add_value(moves[index], depth - blocked_threat)
    return _search_moves(searcher, moves, count, end, alpha, beta, depth, best)


@kernel
def _search_moves(
    searcher: Searcher,
    moves: Words,
    start: int,
    end: int,
    alpha: int,
    beta: int,
    depth: int,
    best: int,
) -> int:
    """Search `moves[start:end]`, and return the best of them and of the scored move `best`."""
    for index in range(start, end):
        move, best_value = pick_next_move(moves, index, end), value_of(best)
        cell, surprisal = cell_of(move), value_of(move)
        if surprisal < -_TT_MOVE_BONUS // 2:
            surprisal = min(surprisal + _TT_MOVE_BONUS, searcher.tuning.tt_move_max_surprisal)
        cost = max(searcher.tuning.base_move_cost + surprisal, 0)
        may_prune = best_value > -MIN_WIN and searcher.ply != 0
        if may_prune and cost > depth + searcher.tuning.move_pruning_margin:
            break
        if is_foul(searcher, searcher.side, cell) or is_excluded(searcher, cell):
            continue
        value = _search_move(searcher, cell, max(alpha, best_value), beta, depth, cost, index == 0)
        if is_stopped(searcher):
            break
        if value > best_value or cell_of(best) == NO_MOVE:
            best = pack(max(value, best_value), cell)
            if value > alpha and searcher.ply == 0:
                searcher.root_best = best
            if value >= beta:
                update_history(searcher, moves, index, depth)
                break
    return best


@inline
def _search_move(
    searcher: Searcher, cell: int, alpha: int, beta: int, depth: int, cost: int, is_first: bool
) -> int:
    """Return a move's value, from up to three searches, each only if the last beat `alpha`.

    They are a null window at reduced depth, a null window at full depth, and the full window.
    """
    if threat_at(searcher, searcher.side, cell) == threats.FIVE:
        return win_in(searcher, 1)
    reduced_depth, full_depth = depth - cost, depth - min(cost, searcher.tuning.full_depth_cost)
    is_pv_move = is_first and beta - alpha > 1
    tt_prefetch(searcher, key_after(searcher, cell))
    prefetch_evaluation(searcher, key_after(searcher, cell))
    place(searcher, cell)
    value, is_reduced = alpha + 1, not is_first and reduced_depth < full_depth
    if is_reduced:
        value = -search(searcher, -alpha - 1, -alpha, reduced_depth)
    if value > alpha and not is_pv_move and (full_depth > 0 or not is_reduced):
        value = -search(searcher, -alpha - 1, -alpha, full_depth)
    if alpha < value < beta or is_pv_move:
        value = -search(searcher, -beta, -alpha, full_depth)
    take_back(searcher, cell)
    return value


@kernel
def _search_pass(searcher: Searcher, alpha: int, beta: int, depth: int) -> int:
    """Return the value of a pass, which Renju allows. Only a proof has any need to try it."""
    passed_at = searcher.passed_at
    if passed_at == searcher.ply - 1:  # Two in a row end the game.
        return _DRAW
    searcher.passed_at = searcher.ply
    make_pass(searcher)
    value = -search(searcher, -beta, -alpha, max(depth, _PASS_MIN_DEPTH))
    take_back_pass(searcher)
    searcher.passed_at = passed_at
    return min(value, _DRAW)
