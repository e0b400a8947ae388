"""Turning a tree into a book's file, with the weights by which its moves are chosen."""

import math
from collections.abc import Mapping, Sequence
from functools import cache

from core.book.format import StoredMove, write_book
from core.book.key import book_key, point_number
from core.rules.k_in_a_row.rules import RowsRules
from core.rules.position import Colour
from core.rules.rules import Rules
from core.rules.symmetry import symmetries_of
from tools.build_book.balanced import Opening
from tools.build_book.learning import Learner
from tools.build_book.tree import Move, Node, Tree

_MOST_WEIGHT = 255
#: Without it, Reversi's book would play only the one line that it has learned best.
_LEAST_REVERSI_WEIGHT = 48
#: A move is chosen e times less often for so much less in the log-odds of the score to expect.
_TEMPERATURE = 0.15
#: Beyond these log-odds a side all but wins anyway, and the temperature rises with them.
_SAFE_LOG_ODDS, _TEMPERATURE_RISE = 2, 0.2
#: No chance is stored as more than 99 in 100, since a book does not tell a proof from an estimate.
_MOST_CHANCE = 4900


def nearly_equal_margin(rules: Rules, best: int) -> int:
    """Return how far below the best stored value that of a move may be that is chosen."""
    if not isinstance(rules, RowsRules):
        return 100
    # A side that is far behind loses to the best play anyway, and may look for an error.
    return 1000 if best < -2500 else 300


def export(
    name: str, tree: Tree, learners: Mapping[Colour, Learner], openings: Sequence[Opening]
) -> bytes:
    """Return the content of the book's file."""
    grid = tree.grid
    indices = {key: index for index, key in enumerate(sorted(tree.nodes))}

    @cache
    def depth_of(move: Move) -> int:
        return (
            1 + depth_of(_best_first(move.child)[0]) if move.child else max(move.searched_depth, 1)
        )

    def stored(move: Move, weight: int) -> StoredMove:
        value = stored_value(tree.rules, move.value)
        leaving = StoredMove(move.point, value, depth_of(move), weight)
        if not move.child:
            return leaving
        symmetry = symmetries_of(grid).index(book_key(grid, move.after).symmetries[0])
        return leaving._replace(child=indices[move.key], symmetry=symmetry)

    positions = {}
    for key, node in tree.nodes.items():
        weights = _weights(tree.rules, node, learners[node.position.next_stone])
        positions[key] = [stored(move, weights.get(move, 0)) for move in _best_first(node)]
    numbered = [[point_number(grid, point) for point in opening] for opening in openings]
    return write_book(name, positions, numbered)


def _best_first(node: Node) -> list[Move]:
    return sorted(node.moves, key=lambda move: (-move.value, not move.child))


def stored_value(rules: Rules, value: int) -> int:
    """Return a search's value as a file has it: a chance in place of the log-odds."""
    if not isinstance(rules, RowsRules):
        return value
    above_even = round(5000 * math.tanh(value / 200))  # The logistic function, less a half.
    return max(-_MOST_CHANCE, min(above_even, _MOST_CHANCE))


def _weights(rules: Rules, node: Node, learner: Learner) -> dict[Move, int]:
    """Weigh the nearly equal moves by how well they do against a quick `master`.

    A move that leaves the book gets none: it rests on one short search, and a player's is longer.
    """
    best = stored_value(rules, node.value)
    least = best - nearly_equal_margin(rules, best)
    log_odds = {
        move: learner.log_odds(node, move)
        for move in node.moves
        if stored_value(rules, move.value) >= least
    }
    most = max(log_odds.values())
    temperature = _TEMPERATURE + _TEMPERATURE_RISE * max(most - _SAFE_LOG_ODDS, 0)
    least_weight = 0 if isinstance(rules, RowsRules) else _LEAST_REVERSI_WEIGHT
    return {
        move: max(int(_MOST_WEIGHT * math.exp((odds - most) / temperature)), least_weight)
        for move, odds in log_odds.items()
        if move.child
    }
