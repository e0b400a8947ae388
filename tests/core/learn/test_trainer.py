import pytest

from core.errors import StonehallError
from core.game.tree import Judgement
from core.learn.attempt import AttemptStage, Hint, Result
from core.learn.exercise import Ruling
from core.learn.limited_training import LimitedTraining
from core.learn.trainer import Trainer
from core.rules.actions import IllegalAction
from tests.exercises import ListedTraining, cell, fork_puzzle, slow_exercise
from tests.games import words
from tests.trees import lines_of, node_at


def trainer_after(*digits, exercise=None):
    trainer = Trainer(ListedTraining(exercise or fork_puzzle().as_exercise()))
    trainer.go_on()
    for digit in digits:
        trainer.play(cell(digit))
    return trainer


@pytest.mark.parametrize(("moves", "game"), [((4, 7), "4 6 7"), ((7, 3), "7 4 3")])
def test_every_right_move_is_accepted_and_answered(moves, game):
    trainer = trainer_after(*moves)
    assert (trainer.attempt.stage, words(trainer.attempt.game)) == (AttemptStage.FINISHED, game)
    assert (trainer.training.results, trainer.training.finished) == ([Result.SOLVED], ["fork"])


def test_half_a_solution_has_no_result():
    assert trainer_after(4).training.results == []


def test_a_wrong_move_is_stored_as_a_failure_before_its_refutation_is_shown():
    trainer, seen = trainer_after(), []
    trainer.changed = lambda: seen.append((list(trainer.training.results), trainer.attempt.stage))
    trainer.play(cell(3))
    assert seen == [([Result.FAILED], AttemptStage.WRONG)]
    assert words(trainer.attempt.line) == "3 7"


def test_only_the_first_try_has_a_result():
    trainer = trainer_after(3, 8, 4, 7)
    assert trainer.attempt.stage is AttemptStage.FINISHED
    assert (trainer.training.results, trainer.training.finished) == ([Result.FAILED], ["fork"])


def test_an_illegal_move_is_no_failure():
    trainer = trainer_after()
    with pytest.raises(IllegalAction):
        trainer.play(cell(1))
    assert (trainer.attempt.stage, trainer.training.results) == (AttemptStage.ASKING, [])


@pytest.mark.parametrize(
    ("hints", "result"), [(1, Result.HELPED), (2, Result.HELPED), (3, Result.FAILED)]
)
def test_a_hint_counts_as_help_and_the_answer_as_a_failure(hints, result):
    trainer = trainer_after()
    for _ in range(hints):
        trainer.hint()
    trainer.play(cell(4))
    assert trainer.attempt.hint is Hint.NONE
    trainer.play(cell(7))
    assert trainer.training.results == [result]


def test_a_result_that_cannot_be_stored_is_reported_and_the_puzzle_goes_on():
    trainer = trainer_after()
    trainer.training.error = StonehallError("the disk is full")
    trainer.play(cell(3))
    assert (str(trainer.failure), trainer.attempt.stage) == ("the disk is full", AttemptStage.WRONG)


def test_the_tree_of_an_attempt_has_the_solution_first_and_marks_the_wrong_moves():
    tree = trainer_after(3, 4, 8, 7).attempt.as_tree()
    assert lines_of(tree) == ["4 6 7", "4 6 8 3", "3 7"]
    marked = [node for node in tree.root.walk() if node.judgement is Judgement.MISTAKE]
    assert marked == [node_at(tree, "4 6 8"), node_at(tree, "3")]


async def test_a_move_that_needs_a_search_stays_on_the_board_until_it_is_ruled_on():
    exercise = slow_exercise()
    trainer = trainer_after(7, exercise=exercise)
    assert (trainer.attempt.stage, words(trainer.attempt.line)) == (AttemptStage.JUDGING, "7")
    exercise.judge.rulings.put_nowait(Ruling(True, is_last=True))
    await trainer.wait()
    assert trainer.training.results == [Result.SOLVED]


async def test_an_engine_that_fails_costs_the_player_nothing():
    exercise = slow_exercise()
    trainer = trainer_after(7, exercise=exercise)
    exercise.judge.rulings.put_nowait(StonehallError("the engine has stopped"))
    await trainer.wait()
    assert (trainer.attempt.stage, trainer.training.results) == (AttemptStage.ASKING, [])
    assert str(trainer.failure) == "the engine has stopped"


def test_a_limited_training_ends_after_its_results_and_does_not_count_a_skip():
    trainer = Trainer(LimitedTraining(ListedTraining(*[fork_puzzle().as_exercise()] * 5), 2))
    trainer.go_on()
    for wrong_move in (3, None, 3):
        assert not trainer.is_over
        if wrong_move:
            trainer.play(cell(wrong_move))
        trainer.go_on()
    assert trainer.is_over
