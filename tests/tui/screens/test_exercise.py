"""The screen on which lessons and puzzles are played."""

from contextlib import asynccontextmanager

from core.errors import StonehallError
from core.game.tree import Shape
from core.learn.attempt import AttemptStage, Result
from core.learn.exercise import Commentary, Exercise, Goal, Judge, Ruling
from core.rules.actions import Action
from core.rules.games import rules_for
from tests.exercises import ListedTraining, cell, fork_puzzle, slow_exercise
from tests.games import eventually, words
from tests.trees import lines_of
from tests.tui.user import at_the_app
from tui.screens.learn.screen import LearnScreen


@asynccontextmanager
async def at_exercises(folders, *exercises, settings=""):
    training = ListedTraining(*(exercises or [fork_puzzle().as_exercise()]))
    async with at_the_app(folders, settings=settings) as user:
        user.app.open_training(training)
        await user.sees("Puzzle 1 of")
        yield user, training


def on_board(user):
    return words(user.app.screen.playback.shown)


class OnePoint(Judge):
    def __init__(self, rules, name):
        self._move = Action.place(rules.grid.find(name))

    def known_ruling(self, game, action):
        return Ruling(action == self._move, is_last=True)

    def right_move(self, game):
        return self._move


def first_move_task(game, name, remark=None, **options):
    rules = rules_for(game, options)
    return Exercise(
        name, rules, rules.start, OnePoint(rules, name), remark=remark or Commentary("Go.")
    )


async def test_a_puzzle_is_solved_by_one_burst_of_keys_and_enter_leads_back_to_learn(folders):
    async with at_exercises(folders, settings="display.animation = true") as (user, training):
        await user.presses("4 7")
        await user.sees(
            "Solved!", "4: It makes a fork", "Theme: Forks", "Estimated difficulty: 600"
        )
        await user.presses("enter")
        await user.sees("You solved 1 of 1.")
        assert isinstance(user.app.screen, LearnScreen)
        assert training.results == [Result.SOLVED]


async def test_the_theme_is_not_told_before_the_puzzle_is_solved(folders):
    async with at_exercises(folders) as (user, _training):
        await user.presses("3")
        assert "Forks" not in user.text


async def test_a_puzzle_can_be_failed_and_solved_by_mouse_alone(folders):
    async with at_exercises(folders) as (user, training):
        await user.clicks_point("3")
        await user.sees("3 only draws.", "Then comes 7.")
        assert on_board(user) == "3 7"
        await user.clicks("Try again (")
        await user.clicks_point("7")
        await user.sees("O answers 4.")
        await user.clicks_point("3")
        await user.sees("That is the solution")
        await user.clicks("Next (")
        await user.sees("You solved 0 of 1.")
        assert training.results == [Result.FAILED]


async def test_a_click_on_a_refutation_only_takes_it_back(folders):
    async with at_exercises(folders) as (user, _training):
        await user.presses("3")
        await user.clicks_point("4")
        assert (on_board(user), user.app.screen.stage) == ("", AttemptStage.ASKING)


async def test_the_arrows_step_through_a_refutation(folders):
    async with at_exercises(folders) as (user, _training):
        await user.presses("3 left")
        assert on_board(user) == "3"
        await user.presses("left left right right right")
        assert on_board(user) == "3 7"


async def test_the_reply_follows_the_move_by_itself(folders):
    async with at_exercises(folders, settings="display.animation = true") as (user, _training):
        await user.presses("4")
        await eventually(lambda: on_board(user) == "4 6")


async def test_hints_give_the_idea_then_the_column_and_then_the_move(folders):
    async with at_exercises(folders) as (user, training):
        await user.presses("ctrl+f")
        await user.sees("Look for a move that makes two")
        await user.presses("ctrl+f")
        await user.sees("left column")
        assert not training.results and not user.app.screen.board.cells[cell(4).point].hinted
        await user.presses("ctrl+f")
        await user.sees("The answer is 4.")
        assert user.app.screen.board.cells[cell(4).point].hinted
        assert training.results == [Result.FAILED]


async def test_the_study_board_opens_only_after_the_result_and_leads_back(folders):
    async with at_exercises(folders) as (user, training):
        await user.presses("f9")
        assert not user.app.study
        await user.presses("3 f9")
        assert (lines_of(user.app.study.tree), words(user.app.study.game)) == (["3 7"], "3 7")
        await user.presses("escape enter 4 7")
        await user.sees("That is the solution")
        assert training.results == [Result.FAILED]


async def test_an_illegal_move_is_refused_with_its_reason(folders):
    async with at_exercises(folders) as (user, training):
        await user.presses("1")
        await user.sees("1 is already occupied.")
        assert not training.results


async def test_the_next_exercise_may_have_another_board(folders):
    tasks = first_move_task("gomoku", "a1", size="10"), first_move_task("gomoku", "s19", size="19")
    async with at_exercises(folders, *tasks) as (user, training):
        await user.presses("a 1 enter enter s 1 9 enter")
        await user.sees("Right!", "19")
        assert training.results == [Result.SOLVED] * 2


async def test_a_teachers_text_stays_text_and_the_marks_are_on_the_board(folders):
    point = cell(9).point
    task = first_move_task(
        "tictactoe", "5", Commentary("[/b] \x1b[2J[@click=quit]x", {point: Shape.CROSS})
    )
    async with at_exercises(folders, task) as (user, _training):
        await user.sees("[/b]", "[@click=quit]x")
        assert user.app.screen.board.cells[point].shape is Shape.CROSS


async def test_the_screen_takes_keys_while_an_engine_judges(folders):
    exercise = slow_exercise()
    async with at_exercises(folders, exercise) as (user, training):
        assert exercise.goal is Goal.GOOD_MOVE
        await user.presses("7")
        await user.sees("Thinking")
        await user.presses("ctrl+z 4")
        exercise.judge.rulings.put_nowait(Ruling(True, is_last=True))
        await user.sees("Solved!")
        assert (on_board(user), training.results) == ("4", [Result.SOLVED])


async def test_a_result_that_is_not_stored_is_reported(folders):
    async with at_exercises(folders) as (user, training):
        training.error = StonehallError("no space left on device")
        await user.presses("3")
        await user.sees("no space left on device.")


async def test_a_text_that_is_longer_than_the_panel_says_how_to_read_on(folders):
    task = first_move_task("tictactoe", "5", Commentary("word " * 150 + "END"))
    async with at_exercises(folders, task) as (user, _training):
        await user.sees("PgDn")
        assert "END" not in user.text
        await user.presses("pagedown pagedown")
        await user.sees("END")
