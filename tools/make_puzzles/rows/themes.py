"""Finds a puzzle's theme from its solution."""

from contextlib import suppress

from core.coach.theme import Theme
from core.learn.exercise import Goal
from core.strategies.forced_win import WinBy
from core.strategies.k_in_a_row.fours import OutOfNodes
from tools.make_puzzles.rows.node import Node, each_move
from tools.make_puzzles.rows.search import AttackSearch

#: A foul is tempting if, were it allowed, it would win within so many moves.
_TEMPTING_LENGTH = 4
_NODES_FOR_A_FOUL = 200
#: A double threat or a four-three is the theme if it is one of the solver's first so many moves.
_EARLY_MOVES = 2


def theme_of_defence(node: Node) -> Theme:
    return Theme.FOURS_AND_THREES if node.opponents_shapes.fives else Theme.BLOCKING


def theme_of_attack(node: Node, goal: Goal, search: AttackSearch) -> Theme:
    if goal is Goal.FORCE_FOUL:
        return Theme.FOUL_TRAPS
    if _has_tempting_foul(node):
        return Theme.FOULS
    if node.open_fours and not node.opponents_shapes.fives:
        return Theme.FOURS_AND_THREES
    for _ in range(_EARLY_MOVES):
        if node.open_fours or node.shapes.fives:
            break
        after = node.play(search.quickest_attack(node))
        if _is_double_threat(after):
            return Theme.DOUBLE_THREATS
        node = after.play(search.most_stubborn(after))
        if goal is Goal.WIN_BY_FOURS and node.open_fours and not node.opponents_shapes.fives:
            return Theme.FOUR_THREE
    return Theme.WIN_BY_THREATS if goal is Goal.WIN_BY_THREATS else Theme.WIN_BY_FOURS


def _is_double_threat(node: Node) -> bool:
    """Return whether the mover faces two fours, or two open threes that no one stone blocks."""
    fives, blocks = node.opponents_shapes.fives, node.empty
    for four in node.passed().open_fours:
        blocks &= four.move | four.ends
    return fives.bit_count() > 1 if fives else not blocks


def _has_tempting_foul(node: Node) -> bool:
    shapes, free = node.shapes, node.without_fouls()
    fouls = (move for move in each_move(shapes.fours | shapes.open_threes) if node.is_foul(move))
    search = AttackSearch(WinBy.THREATS, _NODES_FOR_A_FOUL)
    with suppress(OutOfNodes):
        return any(search.move_wins_within(free, move, _TEMPTING_LENGTH) for move in fouls)
    return False
