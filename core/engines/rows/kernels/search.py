"""Principal variation search, with a depth that is spent by surprise.

A move costs as much depth as the network finds it unlikely. So a forced line goes on for long, an
odd move gets a glance, and one that proves better than expected is searched again in earnest.

A win that it reports is a proof: as long as all moves so far lose, none is left out.
"""

from core.engines.machine.hashing import UNBOUNDED, move_of
from core.engines.machine.kernel import Words, inline, kernel
from core.engines.machine.sizes import NO_MOVE
from core.engines.rows.kernels import threats
from core.engines.rows.kernels.board import make_pass, place, take_back, take_back_pass
from core.engines.rows.kernels.defences import list_defences
from core.engines.rows.kernels.fouls import is_foul
from core.engines.rows.kernels.fours import foregone, must_block, win_by_fours
from core.engines.rows.kernels.memory import is_stopped, look_ahead, recall, remember
from core.engines.rows.kernels.moves import (
    add_live,
    add_the_rest,
    add_threats,
    five_point,
    room_for_moves,
    take_least,
)
from core.engines.rows.kernels.network import evaluate, weigh
from core.engines.rows.kernels.state import (
    CELL_BITS,
    CELL_MASK,
    DEEPEST,
    FOULS,
    MOST_PLIES,
    UNIT,
    WIN,
    WON,
    Searcher,
)
from core.engines.rows.kernels.threats import number_of, threat_at


@kernel
def search(searcher: Searcher, alpha: int, beta: int, depth: int) -> int:
    value = foregone(searcher)
    if value or searcher.ply > MOST_PLIES - 4 or is_stopped(searcher):
        return value
    if must_block(searcher):
        cell = five_point(searcher, searcher.side ^ 1)
        place(searcher, cell)
        value = -search(searcher, -beta, -alpha, depth - searcher.knobs[7])
        take_back(searcher, cell)
        return value
    if alpha >= WIN - searcher.ply - 5:
        return alpha
    if (
        depth <= 0
        and depth > -searcher.knobs[15]
        and number_of(searcher, searcher.side ^ 1, threats.OPEN_FOURS)
    ):
        depth = 1
    if depth <= 0:
        value = evaluate(searcher)
        if value >= beta:
            return value
        return win_by_fours(searcher) or value
    return _search_deeper(searcher, alpha, beta, depth)


@inline
def _search_deeper(searcher: Searcher, alpha: int, beta: int, depth: int) -> int:
    finding, lower, upper = recall(searcher, searcher.key, depth)
    is_principal = beta - alpha > 1
    if lower >= beta and (lower > WON or not is_principal):
        return lower
    if upper <= alpha and (upper < -WON or not is_principal):
        return upper
    guess = evaluate(searcher)
    if not is_principal and beta > -WON:
        margin = searcher.knobs[3] + depth * searcher.knobs[4] // UNIT
        if number_of(searcher, searcher.side ^ 1, threats.OPEN_FOURS):
            margin += searcher.knobs[9]
        if guess - margin >= beta:
            return guess
        if guess + searcher.knobs[5] + depth * searcher.knobs[6] // UNIT <= alpha < WON:
            return win_by_fours(searcher) or guess
    asked = depth
    if not is_principal and abs(beta) < WON:
        depth -= min(
            max(guess - beta, 0) * searcher.knobs[16] + max(alpha - guess, 0) * searcher.knobs[18]
            >> 7,
            3 * UNIT,
        )
    if not finding and searcher.knobs[10] > 0:
        value = win_by_fours(searcher)
        if value >= beta and value:
            return value
    if move_of(finding) == NO_MOVE and depth > 4 * UNIT:
        depth -= searcher.knobs[11]
    found = best_move(searcher, alpha, beta, depth, move_of(finding))
    value = found >> CELL_BITS
    value = max(value, lower) if lower > WON else min(value, upper) if upper < -WON else value
    if not is_stopped(searcher):
        remember(searcher, searcher.key, value, alpha, beta, asked, found & CELL_MASK)
    return value


@kernel
def list_moves(searcher: Searcher, cells: Words) -> tuple[int, int]:
    """The moves worth a thought, as `list_defences` gives them. Only a root has fours on it."""
    side = searcher.side
    if number_of(searcher, side, threats.FIVES):
        return add_threats(searcher, side, threats.FIVE, cells, 0), 0
    if must_block(searcher):
        return add_threats(searcher, side ^ 1, threats.FIVE, cells, 0), 2
    count, doom = list_defences(searcher, cells)
    return (count, doom) if doom else (add_live(searcher, cells, 0), 0)


@kernel
def best_move(searcher: Searcher, alpha: int, beta: int, depth: int, likely: int) -> int:
    """With its value. The position must just have been evaluated."""
    cells, is_root = room_for_moves(searcher), searcher.ply == 0
    count, doom = list_moves(searcher, cells)
    weigh(searcher, cells, count)
    for at in range(count):
        if doom:
            cells[at] -= ((cells[at] >> CELL_BITS) * searcher.knobs[14] >> 7) << CELL_BITS
        if threat_at(searcher, searcher.side, cells[at] & CELL_MASK) >= threats.FOUR:
            cells[at] += searcher.knobs[17] << CELL_BITS
        if cells[at] & CELL_MASK == likely:
            cells[at] -= DEEPEST << CELL_BITS
    best = searcher.ply + doom - WIN if doom and not is_root else -UNBOUNDED
    found = _best_of(searcher, cells, 0, count, alpha, beta, depth, best << CELL_BITS | NO_MOVE)
    if found >> CELL_BITS >= min(beta, -WON) or (doom and not is_root):
        return found
    if not count and not is_root:
        return NO_MOVE
    total = add_the_rest(searcher, cells, count)
    for at in range(count, total):
        cells[at] += depth << CELL_BITS
    found = _best_of(searcher, cells, count, total, alpha, beta, depth, found)
    if searcher.rules[0] == FOULS and found >> CELL_BITS < -WON and not is_root:
        found = max(found, _after_pass(searcher, alpha, beta, depth) << CELL_BITS | NO_MOVE)
    return found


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
        move, best = take_least(cells, at, count), found >> CELL_BITS
        cell, surprise = move & CELL_MASK, move >> CELL_BITS
        if surprise < -DEEPEST // 2:
            surprise = min(surprise + DEEPEST, searcher.knobs[12])
        cost = searcher.knobs[0] + surprise
        if beta - alpha > 1:
            cost -= surprise * searcher.knobs[13] >> 7
        if best > -WON and searcher.ply and cost > depth + searcher.knobs[2]:
            break
        if is_foul(searcher, searcher.side, cell) or (not searcher.ply and searcher.barred[cell]):
            continue
        value = _value_of(
            searcher, cell, max(alpha, best), beta, depth, cost, best < -WON and at == 0
        )
        if is_stopped(searcher):
            break
        if value > best or found & CELL_MASK == NO_MOVE:
            found = max(value, best) << CELL_BITS | cell
            if value > alpha and not searcher.ply:
                searcher.found = found
            if value >= beta:
                if searcher.knobs[8] > 0:
                    _reward(searcher, cells, at, depth)
                break
    return found


@inline
def _reward(searcher: Searcher, cells: Words, best: int, depth: int) -> None:
    bonus = min(depth // 8 + 16, 256)
    for at in range(best + 1):
        place = searcher.side * 1024 + (cells[at] & CELL_MASK)
        change = bonus if at == best else -bonus
        searcher.history[place] += change - searcher.history[place] * bonus // 1024


@inline
def _value_of(
    searcher: Searcher, cell: int, alpha: int, beta: int, depth: int, cost: int, is_first: bool
) -> int:
    if threat_at(searcher, searcher.side, cell) == threats.FIVE:
        return WIN - searcher.ply - 1
    earnest = depth - min(cost, searcher.knobs[1])
    look_ahead(searcher, cell)
    place(searcher, cell)
    value = alpha + 1
    if not is_first and depth - cost < earnest:
        value = -search(searcher, -alpha - 1, -alpha, depth - cost)
    if (
        value > alpha
        and not (is_first and beta - alpha > 1)
        and (earnest > 0 or is_first or depth - cost >= earnest)
    ):
        value = -search(searcher, -alpha - 1, -alpha, earnest)
    if alpha < value < beta or (is_first and beta - alpha > 1):
        value = -search(searcher, -beta, -alpha, earnest)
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
