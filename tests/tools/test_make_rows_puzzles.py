import pytest

from core.coach.theme import Theme
from core.learn.exercise import Goal
from core.learn.puzzle import Step
from core.learn.puzzle_set import puzzles_of
from core.rules.notation import write_action
from core.strategies.forced_win import WinBy
from tests.games import DOUBLE_THREE, drawn
from tools.make_puzzles.rows.maker import RowsMaker
from tools.make_puzzles.rows.node import Node, action_of
from tools.make_puzzles.rows.search import AttackSearch
from tools.make_puzzles.rows.themes import theme_of_attack

#: White can put the loss off with one four.
DOUBLE_THREE_WITH_A_DELAY = """
    - - - - - - -
    - - X X - - -
    - - - - X - -
    - - - - X - -
    - - - - - - -
    - - - - - - -
    - - - - - - -
    - - - - - - -
    X O O O - - -
"""


def test_a_double_three_wins_by_threats_but_not_by_fours():
    game, _ = drawn("gomoku", DOUBLE_THREE)
    node, search = Node.of(game.position), AttackSearch(WinBy.THREATS)
    assert AttackSearch(WinBy.FOURS).length(node) is None
    assert search.length(node) == 3
    assert write_action(game.rules.grid, action_of(search.quickest_attack(node))) == "g12"
    assert theme_of_attack(node, Goal.WIN_BY_THREATS, search) is Theme.DOUBLE_THREATS


def test_the_most_stubborn_defence_is_a_four_that_delays_the_loss():
    game, _ = drawn("gomoku", DOUBLE_THREE_WITH_A_DELAY)
    line = AttackSearch(WinBy.THREATS).main_line(Node.of(game.position))
    words = [write_action(game.rules.grid, action_of(move)) for move in line]
    assert words[:3] == ["g12", "g5", "h5"] and len(words) == 7


def test_in_renju_black_may_not_attack_with_a_double_three():
    game, _ = drawn("renju", DOUBLE_THREE)
    attacks = AttackSearch(WinBy.THREATS).attacks(Node.of(game.position))
    words = {write_action(game.rules.grid, action_of(move)) for move in attacks}
    assert "g12" not in words and {"d12", "g9"} <= words


@pytest.mark.engine
@pytest.mark.parametrize("game", ["gomoku", "renju"])
def test_the_check_passes_a_shipped_puzzle_and_notices_a_right_move_that_is_left_out(game):
    maker = RowsMaker(game, 1)
    puzzle = next(
        each
        for each in puzzles_of(game)
        if each.theme is Theme.FOUR_THREE and len(each.solution.right_moves) > 1
    )
    assert not list(maker.faults(puzzle))
    best = puzzle.solution.right_moves[0]
    fewer = Step({best: puzzle.solution.rulings[best]}, puzzle.solution.next_steps)
    assert list(maker.faults(puzzle._replace(solution=fewer))) == ["its solution is another"]
