from core.learn.exercise import Failure, Goal
from core.learn.refutation import refute
from core.rules.actions import PASS
from core.rules.notation import read_action, write_action
from tests.games import DOUBLE_THREE, drawn

#: Black wins by the four-three at g12.
FOUR_THREE = """
    - - - - - - -
    O X X X - - -
    - - - - X - -
    - - - - X - -
    - - - - - - -
    - O - O - - -
    - - - - - - -
    - - - - - - O
"""
WHITE_HAS_AN_OPEN_THREE = """
    - - - - - - -
    - - O O O - -
    - - - - - - -
    X - - X - - X
"""


def ruling_on(move, diagram, goal, right="g12", name="gomoku"):
    game, _ = drawn(name, diagram)
    grid = game.rules.grid
    action = PASS if move == "pass" else read_action(grid, move)
    ruling = refute(game.position, action, goal, [read_action(grid, right)])
    assert not ruling.is_right
    return ruling.failure, [write_action(grid, reply) for reply in ruling.replies]


def test_a_four_that_leads_nowhere_is_blocked():
    assert ruling_on("h12", FOUR_THREE, Goal.WIN_BY_FOURS) == (Failure.ATTACK_ENDS, ["g12"])


def test_after_a_move_that_is_no_four_the_opponent_takes_the_point_of_the_win():
    assert ruling_on("o1", FOUR_THREE, Goal.WIN_BY_FOURS) == (Failure.NO_FOUR, ["g12"])


def test_a_three_is_answered_by_a_block_that_leaves_no_win_by_fours():
    assert ruling_on("g9", FOUR_THREE, Goal.WIN_BY_FOURS) == (Failure.NO_FOUR, ["g12"])


def test_no_reply_is_shown_where_each_would_still_lose_to_fours():
    failure, replies = ruling_on("g12", DOUBLE_THREE, Goal.WIN_BY_FOURS, right="o1")
    assert (failure, replies) == (Failure.NO_FOUR, [])


def test_a_quiet_move_is_no_threat_but_an_open_three_is():
    assert ruling_on("o1", DOUBLE_THREE, Goal.WIN_BY_THREATS) == (Failure.NO_THREAT, ["g12"])
    assert ruling_on("d12", DOUBLE_THREE, Goal.WIN_BY_THREATS)[0] is Failure.ATTACK_ENDS


def test_a_move_that_leaves_the_opponent_a_win_loses_whatever_the_goal():
    for goal in (Goal.DEFEND, Goal.WIN_BY_FOURS, Goal.WIN_BY_THREATS):
        ruling = ruling_on("o1", WHITE_HAS_AN_OPEN_THREE, goal, right="d12")
        assert ruling == (Failure.LOSES, ["d12", "c12", "h12"])


def test_a_pass_is_refuted_like_any_other_move():
    ruling = ruling_on("pass", WHITE_HAS_AN_OPEN_THREE, Goal.DEFEND, right="d12", name="renju")
    assert ruling == (Failure.LOSES, ["d12", "c12", "h12"])
