"""The Learn screen, with the lessons and puzzles that are shipped."""

import sqlite3
from contextlib import closing

import pytest

from core.coach.theme import Theme
from core.learn.attempt import AttemptStage
from core.learn.overview import StepKind
from core.learn.puzzle_set import puzzles_of
from core.rules.notation import write_action
from core.storage.progress import database
from tests.games import eventually
from tests.tui.user import at_the_app
from tui.screens.exercise.screen import ExerciseScreen
from tui.screens.learn.screen import LearnScreen
from tui.screens.mode_select.screen import ModeSelectScreen

QUICK = "play.pace = 0\ndisplay.animation = false\nreview.time = 1\n"


async def types_move(user, rules, action):
    word = write_action(rules.grid, action)
    await user.presses(" ".join(word) + " enter" if len(word) > 1 else word)


async def solves(user):
    """Play the present exercise to its end. No text on the way may need scrolling."""
    screen = user.app.screen
    while True:
        assert not screen.query_one("#remark").max_scroll_y, user.text
        if screen.stage is AttemptStage.FINISHED:
            break
        await types_move(user, screen.attempt.game.rules, screen.attempt.right_move)
    await user.presses("enter")


async def takes_the_next_step(user):
    """Press Enter on Learn, and solve all that comes. Return how many exercises that were."""
    await user.presses("enter")
    count = 0
    while isinstance(user.app.screen, ExerciseScreen):
        await solves(user)
        count += 1
    return count


@pytest.mark.parametrize(("game", "language"), [("reversi", "en"), ("gomoku", "zh")])
async def test_enter_leads_a_newcomer_through_lessons_and_puzzles_to_a_game_and_its_review(
    folders, engine, rows_engine, game, language
):
    settings = f'{QUICK}play.game = "{game}"\ndisplay.language = "{language}"\n'
    async with at_the_app(folders, settings=settings) as user:
        app = user.app
        await user.presses("h")
        for _lesson in range(3):
            assert 3 <= await takes_the_next_step(user) <= 6
        assert await takes_the_next_step(user) == 5
        overview = app.learn_service.overview(game)
        assert (overview.lessons_done, overview.puzzles.solved) == (3, 5)
        taught = {lesson.theme for lesson in overview.lessons[:3]}
        assert {each.theme for each in overview.themes if each.tried} <= taught
        assert str(overview.puzzles.rating) in user.text

        await user.presses("enter")
        assert [player.name for player in app.table.state.game.setup.players] == [
            "human",
            "level-1",
        ]
        for _turn in range(4):
            played = app.table.state.game
            await types_move(user, played.rules, played.position.legal_actions[0])
            await eventually(lambda: app.table.state.game.player_to_move.is_person)
        await user.presses("ctrl+g y")
        app.to_learn()
        assert app.learn_service.overview(game).next_step.kind is StepKind.REVIEW
        await user.presses("enter")
        await eventually(lambda: app.game_review and app.game_review.analyst.is_done)
        await user.presses("escape")
        assert isinstance(app.screen, LearnScreen)
        assert app.learn_service.overview(game).next_step.kind is not StepKind.REVIEW


async def test_a_lesson_goes_on_at_its_task_after_a_restart(folders):
    async with at_the_app(folders) as user:
        await user.presses("h enter")
        await solves(user)
    async with at_the_app(folders) as user:
        await user.presses("h enter")
        await user.sees("Task 2 of")


async def test_learn_can_be_used_by_mouse_alone_and_leads_back_to_its_game(folders):
    async with at_the_app(folders) as user:
        await user.clicks("Learn (h)")
        await user.clicks("Renju")
        await user.clicks("Puzzles by theme")
        await user.clicks("Foul traps")
        await user.sees("Renju   Puzzles: Foul traps")
        await user.clicks("Esc Back")
        await user.clicks("Esc Back")
        assert isinstance(user.app.screen, ModeSelectScreen)
        assert user.app.lineup.rules.name == "renju"


async def test_a_rated_puzzle_cannot_be_skipped_until_it_has_a_result(folders):
    async with at_the_app(folders) as user:
        await user.presses("h down enter ]")
        await user.sees("Puzzle 1")
        assert "Skip" not in user.text
        await user.presses("ctrl+f ctrl+f ctrl+f")
        await user.sees("Your rating:", "(-")
        await user.presses("]")
        await user.sees("Puzzle 2")


async def test_a_streak_has_no_hint_and_is_counted(folders):
    async with at_the_app(folders) as user:
        await user.presses("h down down down down enter ctrl+f")
        assert "Hint" not in user.text and not user.app.screen.attempt.hint
        await solves(user)
        await user.sees("Streak: 1")
        attempt = user.app.screen.attempt
        first_step = puzzles_of("reversi").puzzle(attempt.exercise.id).solution
        wrong = next(move for move in first_step.rulings if move not in first_step.right_moves)
        await types_move(user, attempt.game.rules, wrong)
        await user.sees("The streak ends at 1 puzzle.")


async def test_with_nothing_due_learn_says_so_and_stays(folders):
    async with at_the_app(folders) as user:
        await user.presses("h down down down down down down enter")
        await user.sees("Nothing is due")
        assert isinstance(user.app.screen, LearnScreen)


async def test_the_coached_game_is_against_the_suggested_opponent(folders):
    async with at_the_app(folders, settings='play.game = "tictactoe"') as user:
        await user.presses("h")
        await user.clicks("Coached game")
        setup, suggested = (
            user.app.table.state.game.setup,
            user.app.learn_service.overview("tictactoe"),
        )
        assert setup.coached and setup.players[1].name == suggested.suggestion.opponent


async def test_a_file_of_positions_is_played_as_a_set(folders):
    path = folders.data / "my set.txt"
    path.write_text("XX-OO---- X\n")
    async with at_the_app(folders, settings='play.game = "tictactoe"') as user:
        await user.presses("h")
        await user.clicks("Your own positions")
        await user.pastes(f"'{path}'")
        await user.presses("enter")
        await user.sees("my set.txt", "Your move, as X")
        await user.presses("3")
        await user.sees("Solved!")


async def test_a_teachers_broken_lesson_is_named_and_hides_no_other(folders):
    (folders.data / "lessons").mkdir()
    (folders.data / "lessons" / "mine.toml").write_text("title = ")
    async with at_the_app(folders) as user:
        await user.presses("h")
        await user.sees("The rules")
        assert "mine.toml" in user.app.screen.message().text


async def test_a_lesson_follows_a_change_of_language(folders):
    async with at_the_app(folders) as user:
        await user.presses("h enter ctrl+x up right right escape")
        assert not user.app.screen.attempt.exercise.remark.text.isascii()


async def test_a_lesson_with_a_skipped_task_is_not_called_done(folders):
    async with at_the_app(folders) as user:
        await user.presses("h enter ]")
        while isinstance(user.app.screen, ExerciseScreen):
            await solves(user)
        await user.sees("1 that you skipped is still to do.", "4 of 5")


async def test_a_change_of_language_keeps_the_task_its_moves_and_its_hint(folders):
    async with at_the_app(folders, settings='play.game = "tictactoe"') as user:
        training = user.app.learn_service.lesson("tictactoe", "tictactoe/forks")
        for task in iter(training.next_exercise, None):
            training.finish(task)
        user.app.open_training(user.app.learn_service.lesson("tictactoe", "tictactoe/forks"))
        await user.sees("Task 1 of")
        await user.presses("] ] 7 ctrl+f")
        before = user.app.screen.attempt
        await user.presses("ctrl+x up right right escape")
        after = user.app.screen.attempt
        assert before.hint and before.game.history and not after.remark.text.isascii()
        assert (after.exercise.id, after.hint) == (before.exercise.id, before.hint)
        assert user.app.screen.playback.shown == after.game == before.game


async def test_every_puzzle_says_that_progress_is_not_stored(folders):
    (folders.data / "progress.sqlite").write_text("my own notes")
    async with at_the_app(folders) as user:
        user.app.open_puzzles_on("reversi", Theme.CORNERS)
        for _ in range(2):
            await user.sees("Puzzle ")
            await user.presses("ctrl+f ctrl+f ctrl+f")
            await user.sees("Your rating:", "Your progress is not being stored")
            await user.presses("]")


async def test_a_habits_lesson_is_refused_while_the_file_is_held(folders, monkeypatch):
    monkeypatch.setattr(database, "LOCK_SECONDS", 0)
    with closing(sqlite3.connect(folders.data / "progress.sqlite")) as other:
        other.execute("BEGIN EXCLUSIVE")
        async with at_the_app(folders) as user:
            user.app.open_lesson_on("reversi", Theme.CORNERS)
            await user.sees("Your progress could not be read")


async def test_progress_that_does_not_fit_can_be_read_by_keyboard(folders):
    async with at_the_app(folders, size=(46, 20)) as user:
        await user.presses("h")
        assert "No games yet." not in user.text
        await user.presses("tab end")
        await user.sees("No games yet.")
