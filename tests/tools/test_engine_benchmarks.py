from core.rules.actions import Action
from core.rules.games import rules_for
from tools import hard_wins
from tools.reversi_threads import seconds_to_each_depth
from tools.review_agreement import agreement
from tools.terminal import STONEHALL
from tools.train_reversi.games import START


def test_each_hard_win_is_an_unfinished_game_and_a_legal_move():
    problems = hard_wins.FILE.read_text().splitlines()
    assert len(set(problems)) == 60
    for problem in problems:
        rule, moves, _, winning_move = problem.split(" | ")
        rules = rules_for(hard_wins.GAME_OF_RULE[rule], {"opening": "free"})
        position = rules.start
        for name in [*moves.split(), winning_move]:
            position = position.play(Action.place(rules.grid.find(name)))
        assert not position.outcome


def test_a_win_counts_only_if_it_is_proved(rows_engine):
    assert hard_wins.is_proved_by(STONEHALL, "freestyle | h8 a1 i8 a3 j8 a5 | 3 | k8", 0.2)
    assert not hard_wins.is_proved_by(STONEHALL, "freestyle | h8 i9 | 0 | j8", 0.05)


def test_two_threads_are_timed_to_the_depth_that_is_asked_for(engine):
    assert len(seconds_to_each_depth(engine, *START, threads=2, iterations=5)) == 5


def test_reviews_are_compared_on_the_moves_that_are_judged():
    def moves(*judged):
        given = {"loss": None, "mark": None}
        return [given, *({"loss": loss, "mark": mark} for loss, mark in judged)]

    short = moves((0, None), (5, "inaccuracy"), (9, "mistake"))
    long = moves((1, None), (2, None), (11, "mistake"))
    assert agreement(short, long) == (
        "the losses of 3 moves differ by 2.00 on average (standard error 0.58); "
        "of 2 that either marks, 1 differ"
    )
