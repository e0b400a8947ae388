"""Whether there is a win of any length, by a depth-first proof-number search (df-pn).

A position's proof number estimates the work of showing that the mover succeeds, and is 0 once that
is shown. Its disproof number does so for failing. Threats transpose so often that a sum over the
moves would count the same work many times, so it is their largest number plus one for each other.
"""

from core.engines.compiler.kernel import inline, kernel
from core.engines.k_in_a_row.kernels.board import key_after, place, take_back
from core.engines.k_in_a_row.kernels.constants import CELL_BITS, LAST_SEARCHED_PLY
from core.engines.k_in_a_row.kernels.moves import move_list
from core.engines.k_in_a_row.kernels.scored_moves import cell_of
from core.engines.k_in_a_row.kernels.state import Searcher
from tools.make_puzzles.rows.kernels.table import (
    DISPROOF,
    INFINITE,
    KEY,
    PROOF,
    own_entry,
    slot_for,
)
from tools.make_puzzles.rows.kernels.threat_moves import HAS_SUCCEEDED, list_moves

_NUMBER_BITS = 20


@kernel
def settle(
    searcher: Searcher, is_attacker: bool, proof_limit: int, disproof_limit: int
) -> tuple[int, int]:
    """Search until either number reaches its limit, and return both.

    At the root, `root_best` is then the most promising move.
    """
    moves = move_list(searcher)
    count = list_moves(searcher, is_attacker, moves)
    if count == HAS_SUCCEEDED:
        return _stored(searcher, 0, INFINITE)
    if searcher.ply > LAST_SEARCHED_PLY:
        searcher.vcf_node_limit = 0
    for index in range(count):
        moves[index] = _with_numbers(moves[index], 1, 1)
    while True:
        best, proof, second_proof, hardest, unsettled = 0, INFINITE, INFINITE, 0, 0
        for index in range(count):
            key = key_after(searcher, cell_of(moves[index]))
            entry = slot_for(searcher, key)
            if entry[KEY] == key:
                moves[index] = _with_numbers(moves[index], entry[PROOF], entry[DISPROOF])
            opponents_proof, opponents_disproof = _numbers_of(moves[index])
            if opponents_disproof < proof:
                best, proof, second_proof = index, opponents_disproof, proof
            else:
                second_proof = min(second_proof, opponents_disproof)
            hardest = max(hardest, opponents_proof)
            unsettled += opponents_proof > 0
        others = max(unsettled - 1, 0)
        disproof, cell = min(hardest + others, INFINITE), cell_of(moves[best])
        is_cut_short = searcher.nodes > searcher.vcf_node_limit
        if proof >= proof_limit or disproof >= disproof_limit or is_cut_short:
            if searcher.ply == 0:
                searcher.root_best = cell
            return _stored(searcher, proof, disproof)
        # Going a little beyond the second best saves changing back and forth.
        limit = min(proof_limit, second_proof + second_proof // 4 + 1)
        place(searcher, cell)
        numbers = settle(searcher, not is_attacker, disproof_limit - others, limit)
        take_back(searcher, cell)
        moves[best] = _with_numbers(cell, numbers[0], numbers[1])


@inline
def _stored(searcher: Searcher, proof: int, disproof: int) -> tuple[int, int]:
    entry = own_entry(searcher)
    entry[PROOF], entry[DISPROOF] = proof, disproof
    return proof, disproof


@inline
def _with_numbers(move: int, proof: int, disproof: int) -> int:
    """Return a move's cell in one word with the numbers of the position after it."""
    return (proof << _NUMBER_BITS | disproof) << CELL_BITS | cell_of(move)


@inline
def _numbers_of(move: int) -> tuple[int, int]:
    return move >> (CELL_BITS + _NUMBER_BITS), (move >> CELL_BITS) & INFINITE
