"""Principal variation search, with a depth that is spent by surprise.

A move costs as much depth as the network finds it unlikely. So a forced line goes on for long, an
odd move gets a glance, and one that proves better than expected is searched again in earnest.

A win that it reports is a proof: as long as all moves so far lose, none is left out.
"""

from core.engines.compiler.constants import NO_MOVE
from core.engines.compiler.kernel import Words, inline, kernel
from core.engines.compiler.transposition import INFINITE, move_of
from core.engines.k_in_a_row.kernels import threats, tuning
from core.engines.k_in_a_row.kernels.board import make_pass, place, take_back, take_back_pass
from core.engines.k_in_a_row.kernels.defences import list_defences
from core.engines.k_in_a_row.kernels.fouls import is_foul
from core.engines.k_in_a_row.kernels.history import reward
from core.engines.k_in_a_row.kernels.moves import (
    add_live,
    add_the_rest,
    add_threats,
    five_point,
    pick_next_move,
    room_for_moves,
)
from core.engines.k_in_a_row.kernels.network import apply_policy, evaluate
from core.engines.k_in_a_row.kernels.state import (
    CELL_BITS,
    CELL_MASK,
    MAX_DEPTH,
    MAX_PLIES,
    MIN_WIN,
    UNIT,
    WIN,
    WITH_FOULS,
    Searcher,
)
from core.engines.k_in_a_row.kernels.table import is_stopped, look_ahead, recall, remember
from core.engines.k_in_a_row.kernels.threats import count_threats, threat_at
from core.engines.k_in_a_row.kernels.vcf import immediate_result, must_block, search_vcf


@kernel
def search(searcher: Searcher, alpha: int, beta: int, depth: int) -> int:
    value = immediate_result(searcher)
    if value or searcher.ply > MAX_PLIES - 4 or is_stopped(searcher):
        return value
    if must_block(searcher):
        cell = five_point(searcher, searcher.side ^ 1)
        place(searcher, cell)
        value = -search(searcher, -beta, -alpha, depth - tuning.BLOCK_COST)
        take_back(searcher, cell)
        return value
    if alpha >= WIN - searcher.ply - 5:
        return alpha
    if depth > 0 or (depth > -tuning.THREAT_OVERDRAFT and _faces_three(searcher)):
        return _search_deeper(searcher, alpha, beta, max(depth, 1))
    value = evaluate(searcher)
    return value if value >= beta else search_vcf(searcher) or value


@inline
def _faces_three(searcher: Searcher) -> bool:
    return count_threats(searcher, searcher.side ^ 1, threats.OPEN_FOURS) > 0


@inline
def _search_deeper(searcher: Searcher, alpha: int, beta: int, depth: int) -> int:
    tt_entry, lower, upper = recall(searcher, searcher.key, depth)
    is_principal, likely, saved = beta - alpha > 1, move_of(tt_entry), 0
    if lower >= beta and (lower > MIN_WIN or not is_principal):
        return lower
    if upper <= alpha and (upper < -MIN_WIN or not is_principal):
        return upper
    guess = evaluate(searcher)
    if not is_principal and abs(beta) < MIN_WIN:
        above, below = guess - beta, alpha - guess
        margin = tuning.WINNING_MARGIN + tuning.THREAT_MARGIN * _faces_three(searcher)
        if above >= margin + depth * tuning.WINNING_SLOPE // UNIT:
            return guess
        if below >= tuning.LOSING_MARGIN + depth * tuning.LOSING_SLOPE // UNIT:
            return search_vcf(searcher) or guess
        saved = min(max(above * tuning.SAVED_ABOVE, below * tuning.SAVED_BELOW) // UNIT, 3 * UNIT)
    if likely == NO_MOVE and depth - saved > 4 * UNIT:
        saved += tuning.UNKNOWN_COST
    found = best_move(searcher, alpha, beta, depth - saved, likely)
    value = found >> CELL_BITS
    value = (
        max(value, lower) if lower > MIN_WIN else min(value, upper) if upper < -MIN_WIN else value
    )
    if not is_stopped(searcher):
        remember(searcher, searcher.key, value, alpha, beta, depth, found & CELL_MASK)
    return value


@kernel
def list_moves(searcher: Searcher, cells: Words) -> tuple[int, int]:
    """The moves worth a thought, as `list_defences` gives them. Only a root has fours on it."""
    side = searcher.side
    if count_threats(searcher, side, threats.FIVES):
        return add_threats(searcher, side, threats.FIVE, cells, 0), 0
    if must_block(searcher):
        return add_threats(searcher, side ^ 1, threats.FIVE, cells, 0), 2
    count, loses_in = list_defences(searcher, cells)
    return (count, loses_in) if loses_in else (add_live(searcher, cells, 0), 0)


@kernel
def best_move(searcher: Searcher, alpha: int, beta: int, depth: int, likely: int) -> int:
    """With its value. The position must just have been evaluated."""
    cells, is_root = room_for_moves(searcher), searcher.ply == 0
    count, loses_in = list_moves(searcher, cells)
    apply_policy(searcher, cells, count)
    for at in range(count):
        if threat_at(searcher, searcher.side, cells[at] & CELL_MASK) >= threats.FOUR:
            cells[at] -= tuning.FOUR_DISCOUNT << CELL_BITS
        if cells[at] & CELL_MASK == likely:
            cells[at] -= MAX_DEPTH << CELL_BITS
    best = searcher.ply + loses_in - WIN if loses_in and not is_root else -INFINITE
    found = _best_of(searcher, cells, 0, count, alpha, beta, depth, best << CELL_BITS | NO_MOVE)
    if found >> CELL_BITS >= min(beta, -MIN_WIN):
        return found
    if not is_root and (loses_in or not count):
        return found if loses_in else NO_MOVE
    other = _best_of_the_rest(searcher, count, alpha, beta, depth, found)
    if other >> CELL_BITS >= -MIN_WIN:
        return other
    if is_root:  # If all is lost, a move that was worth a thought at least looks like resistance.
        searcher.found = 0
        return other if found & CELL_MASK == NO_MOVE else other & ~CELL_MASK | found & CELL_MASK
    if searcher.rules[0] == WITH_FOULS:
        return max(other, _after_pass(searcher, alpha, beta, depth) << CELL_BITS | NO_MOVE)
    return other


@inline
def _best_of_the_rest(
    searcher: Searcher, count: int, alpha: int, beta: int, depth: int, found: int
) -> int:
    """Each gets only a glance, and those that block most come first."""
    cells = room_for_moves(searcher)
    total = add_the_rest(searcher, cells, count)
    for at in range(count, total):
        cells[at] += depth - threat_at(searcher, searcher.side ^ 1, cells[at]) << CELL_BITS
    return _best_of(searcher, cells, count, total, alpha, beta, depth, found)


@kernel
def _best_of(
    searcher: Searcher,
    cells: Words,
    start: int,
    count: int,
    alpha: int,
    beta: int,
    depth: int,
    found: int,
) -> int:
    for at in range(start, count):
        move, best = pick_next_move(cells, at, count), found >> CELL_BITS
        cell, surprisal = move & CELL_MASK, move >> CELL_BITS
        if surprisal < -MAX_DEPTH // 2:
            surprisal = min(surprisal + MAX_DEPTH, tuning.REMEMBERED_SURPRISE)
        cost = tuning.STEP + surprisal
        if best > -MIN_WIN and searcher.ply and cost > depth + tuning.OVERDRAFT:
            break
        if is_foul(searcher, searcher.side, cell) or (not searcher.ply and searcher.barred[cell]):
            continue
        value = _value_of(searcher, cell, max(alpha, best), beta, depth, cost, at == 0)
        if is_stopped(searcher):
            break
        if value > best or found & CELL_MASK == NO_MOVE:
            found = max(value, best) << CELL_BITS | cell
            if value > alpha and not searcher.ply:
                searcher.found = found
            if value >= beta:
                reward(searcher, cells, at, depth)
                break
    return found


@inline
def _value_of(
    searcher: Searcher, cell: int, alpha: int, beta: int, depth: int, cost: int, is_first: bool
) -> int:
    """A glance, a search in earnest, and one with the whole window: each if the last did well."""
    if threat_at(searcher, searcher.side, cell) == threats.FIVE:
        return WIN - searcher.ply - 1
    full_depth, is_principal = depth - min(cost, tuning.EARNEST_COST), is_first and beta - alpha > 1
    look_ahead(searcher, cell)
    place(searcher, cell)
    value, has_glance = alpha + 1, not is_first and depth - cost < full_depth
    if has_glance:
        value = -search(searcher, -alpha - 1, -alpha, depth - cost)
    if value > alpha and not is_principal and (full_depth > 0 or not has_glance):
        value = -search(searcher, -alpha - 1, -alpha, full_depth)
    if alpha < value < beta or is_principal:
        value = -search(searcher, -beta, -alpha, full_depth)
    take_back(searcher, cell)
    return value


@kernel
def _after_pass(searcher: Searcher, alpha: int, beta: int, depth: int) -> int:
    """Renju allows one, and two in a row are a draw. Only a proof has any need to try it."""
    passed_at = searcher.passed_at
    if passed_at == searcher.ply - 1:
        return 0
    searcher.passed_at = searcher.ply
    make_pass(searcher)
    value = -search(searcher, -beta, -alpha, max(depth, 2 * UNIT))
    take_back_pass(searcher)
    searcher.passed_at = passed_at
    return min(value, 0)
