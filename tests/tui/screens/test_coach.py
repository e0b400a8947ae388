"""The coach on the board and in a review. Tic-tac-toe needs no compiled engine."""

import pytest

from core.errors import StonehallError
from core.game.setup import Mode
from core.learn.service import LearnService
from core.storage.studies.studies import Studies
from core.study import explanations
from core.study.game_review import GameReview
from tests.games import coached, eventually, kept_mistakes, leave_unfinished, rows_game
from tests.hall import an_evening
from tests.tui.user import as_a_guest, at_the_app
from tui.widgets.board.view import BoardView

#: X X -
#: - O -
#: - - O   The person has O, and 4 is a blunder.
COACHED = coached(rows_game("tictactoe", "5 1 9 2", white="search"))
LOST = "5 1 9 2 4 3"
#: The person has missed the block at 3 and nothing else.
LOST_TO_THE_COMPUTER = rows_game("tictactoe", LOST, white="search")


def pointed_at(user):
    cells = user.app.screen.query_one(BoardView).cells
    return {COACHED.rules.grid.name(point) for point, cell in cells.items() if cell.shape}


def panel_text(user, selector):
    return user.app.screen.query_one(selector).content.plain


async def reviews(user):
    await user.presses("v")
    await eventually(lambda: user.app.study.document.is_annotated)


@pytest.mark.parametrize("size", [(80, 24), (46, 28), (60, 13)])
async def test_a_blunder_is_explained_on_the_board_and_taken_back_by_its_key(folders, size):
    async with at_the_app(folders, COACHED, size=size) as user:
        await user.presses("4")
        await user.sees("Coach: 4 is a blunder", "Take it back", "Play on")
        assert "3" in pointed_at(user)
        assert user.unfinished == ["5 1 9 2 4"]
        await user.presses("enter enter 7")
        assert user.moves == "5 1 9 2 4"
        await user.presses("ctrl+z")
        await user.sees("Your move")
        assert (user.moves, pointed_at(user)) == ("5 1 9 2", set())


async def test_the_coach_is_answered_with_the_mouse(folders):
    async with at_the_app(folders, COACHED) as user:
        await user.sees("You vs Search (coached)")
        await user.clicks_point("4")
        await user.clicks("Take it back (")
        await user.clicks_point("7")
        await user.clicks("Play on (")
        await user.sees("Game over")
        assert user.moves == "5 1 9 2 7 3"


async def test_a_game_that_was_left_at_the_question_is_marked_and_asks_again(folders):
    leave_unfinished(folders, coached(rows_game("tictactoe", "5 1 9 2 4", white="search")))
    async with at_the_app(folders) as user:
        await user.sees("Tic-tac-toe (coached)")
        await user.presses("enter")
        await user.sees("Coach: 4 is a blunder")


async def test_a_guest_has_a_coach_against_the_computer(folders):
    async with an_evening(folders.data / "hall") as evening, as_a_guest(evening, "ann") as user:
        await user.sees("Lobby")
        user.app.play_on(COACHED)
        await user.sees("Your move")
        await user.presses("4")
        await user.sees("Coach: 4 is a blunder")
        await user.presses("x")
        await user.sees("Game over")


async def test_a_coached_game_is_chosen_on_mode_select_and_stays_chosen_for_another_game(folders):
    async with at_the_app(folders) as user:
        assert "coach" not in user.sentence
        await user.picks("mode", "Second, coached")
        await user.clicks("Tic-tac-toe")
        assert "A coach watches." in user.sentence
        await user.clicks("Start")
        setup = user.app.table.state.game.setup
        assert (setup.coached, setup.mode) == (True, Mode.PERSON_SECOND)


async def test_the_settings_screen_turns_the_coach_on_for_the_game_about_to_start(folders):
    async with at_the_app(folders) as user:
        await user.presses("ctrl+x")
        await user.picks("play.coach", "On")
        await user.presses("escape")
        await eventually(lambda: "A coach watches." in user.sentence)
        assert "coach = true" in folders.settings.read_text()


async def test_the_setting_brings_no_coach_to_two_people(folders):
    settings = 'play.coach = true\nreversi.mode = "two-people"'
    async with at_the_app(folders, settings=settings) as user:
        await user.presses("enter")
        assert not user.app.table.state.game.setup.coached


async def test_a_hint_says_why_its_move_is_good(folders):
    async with at_the_app(folders, COACHED) as user:
        await user.presses("ctrl+f")
        await eventually(lambda: user.app.table.state.advice.explanation)
        await user.sees("Hint: 3")
        assert panel_text(user, "#detail").splitlines()[-1].endswith(".")


async def test_a_review_says_and_shows_a_reason_and_finds_it_only_once(folders):
    async with at_the_app(folders, LOST_TO_THE_COMPUTER) as user:
        await reviews(user)
        computed = explanations._explain_once.cache_info().misses
        await user.presses("left")
        assert "3" in panel_text(user, "#verdict").splitlines()[0]
        assert "3" in pointed_at(user)
        await user.presses("left left right right")
        assert explanations._explain_once.cache_info().misses == computed


async def test_without_a_reason_a_review_shows_the_line_and_names_no_habit(folders, monkeypatch):
    monkeypatch.setattr(explanations, "_explain_once", lambda *arguments: None)
    async with at_the_app(folders, LOST_TO_THE_COMPUTER) as user:
        await reviews(user)
        await user.presses("left")
        await user.sees("The engine prefers 3.", "The game turned on move 5")
        assert (pointed_at(user), user.app.game_review.habits) == (set(), [])


async def test_a_retry_keeps_back_a_reason_that_names_the_answer(folders):
    async with at_the_app(folders, LOST_TO_THE_COMPUTER) as user:
        await reviews(user)
        await user.presses("left")
        reason = panel_text(user, "#verdict").splitlines()[0]
        await user.presses("! ctrl+f")
        assert reason not in panel_text(user, "#verdict")
        await user.presses("7")
        await user.sees("Not that")
        assert ("3" in panel_text(user, "#verdict"), pointed_at(user)) == (False, set())
        await user.presses("3")
        await user.sees("Yes, that is the move")
        assert reason in panel_text(user, "#verdict")


async def test_a_review_ends_with_a_habit_that_leads_to_its_lesson(folders):
    async with at_the_app(folders, rows_game("tictactoe", "5 2 1 9 7 3 4", black="search")) as user:
        await reviews(user)
        await user.sees("Costliest habit: ", "The game turned on move 2")
        (found,) = user.app.game_review.habits
        lesson = user.app.learn_service.lesson_for("tictactoe", found.habit.theme)
        await user.clicks("Summary")
        await user.clicks("Take the lesson")
        await user.sees(lesson.title)
        assert user.app.study is None


@pytest.mark.parametrize("is_edited", [False, True])
async def test_a_habits_lesson_leads_back_to_the_review_and_that_to_the_game(folders, is_edited):
    async with at_the_app(folders, LOST_TO_THE_COMPUTER) as user:
        await reviews(user)
        await user.presses("left left 8" if is_edited else "left left")
        node = user.app.study.node
        await user.presses("u 1")
        assert user.app.study is None
        await user.presses("escape")
        await user.sees("Costliest habit: ")
        assert user.app.study.node is node
        await user.presses("home 2")
        assert not user.app.study.has_unsaved_edits
        await user.presses("escape")
        await user.sees("Game over")
    assert len(Studies(folders).listing().studies) == 1


async def test_the_persons_own_mistakes_come_first_and_every_mark_can_be_reached(folders):
    # The computer, O, allows a fork with 2. The person misses it with 8, and the block with 4.
    async with at_the_app(folders, rows_game("tictactoe", "5 2 8 1 4 3", white="search")) as user:
        await reviews(user)
        review = user.app.game_review
        assert review.review.marked()[:2] == [1, 2]
        await user.sees("'.' goes to your first mistake", "Press 'u' to work on it.")
        await user.presses("u")
        await user.sees("Summary", "2. 2??")
        assert user.text.rindex("3. 8?") < user.text.rindex("5. 4?") < user.text.rindex("2. 2??")
        await user.presses("escape .")
        assert review.at == 3
        await user.presses(",")
        assert review.at == 2


async def test_a_review_explains_its_signs_while_it_analyses(folders, monkeypatch):
    monkeypatch.setattr(GameReview, "resume", lambda self: None)
    async with at_the_app(folders, LOST_TO_THE_COMPUTER) as user:
        await user.presses("v")
        await user.sees("?! inaccuracy, ? mistake, ?? blunder", "The graph rises when O leads.")


@pytest.mark.parametrize(("white", "kept"), [("search", 1), ("human", 0)])
async def test_only_the_mistakes_of_the_one_person_here_come_back(folders, white, kept):
    async with at_the_app(folders, rows_game("tictactoe", LOST, white=white)) as user:
        await reviews(user)
    assert kept_mistakes(folders, "tictactoe") == kept


async def test_the_mistakes_of_a_pasted_game_do_not_come_back(folders):
    async with at_the_app(folders) as user:
        await user.pastes(LOST)
        await eventually(lambda: user.app.study and user.app.study.document.is_annotated)
        await user.presses("left")
        await user.sees("X's main habit: ")
    assert kept_mistakes(folders, "tictactoe") == 0


async def test_a_failure_to_keep_the_mistakes_leaves_the_review_alone(folders, monkeypatch):
    def refuse(*arguments):
        raise StonehallError("the disk is full")

    monkeypatch.setattr(LearnService, "keep_mistakes", refuse)
    async with at_the_app(folders, LOST_TO_THE_COMPUTER) as user:
        await reviews(user)
        await user.sees("Costliest habit: ")
