import subprocess
import sys
from datetime import date, timedelta
from itertools import pairwise
from random import Random

import pytest

from core.coach.theme import Theme
from core.errors import StonehallError
from core.learn.puzzle_choice import daily_puzzle, streak_puzzles
from core.learn.rating import FIRST_RATING, LOWEST_RATING, Rating, chance_to_solve
from core.learn.service import LearnService
from core.learn.trainer import Trainer
from core.learn.training import Count, RatingChange, TrainingKind
from tests.games import move
from tests.pupil import FAILED, HELPED, SOLVED, Pupil, answer, made_up_puzzles

ENTRIES = made_up_puzzles("reversi").entries


@pytest.fixture
def pupil(folders, monkeypatch):
    return Pupil(folders, monkeypatch)


def test_a_lesson_goes_on_at_the_first_task_that_was_not_played_to_its_end(pupil):
    trainer = Trainer(pupil.learn_service.lesson("reversi", "reversi/corners"))
    trainer.go_on()
    trainer.play(move("d3"))
    trainer.play(move("f5"))
    trainer.go_on()
    trainer.play(move("d3"))
    again = pupil.learn_service.lesson("reversi", "reversi/corners")
    assert (again.next_exercise().id, again.count) == ("reversi/corners/b", Count(1, 0, 3))
    assert [lesson.done for lesson in pupil.overview.lessons] == [0, 1, 0, 0, 0]


def test_a_return_to_skipped_tasks_asks_only_those_under_their_own_numbers(pupil):
    training = pupil.learn_service.lesson("reversi", "reversi/rules")
    training.next_exercise()
    training.finish(training.next_exercise())
    again = pupil.learn_service.lesson("reversi", "reversi/rules")
    asked = [(task.id[-1], again.count.done) for task in iter(again.next_exercise, None)]
    assert (asked, again.count) == ([("a", 0), ("c", 2)], Count(3, 0, 3, skipped=2))


def test_a_change_of_language_keeps_the_moves_of_every_task(folders):
    service = LearnService(folders, None, None, "en")
    trainer = Trainer(service.lesson("tictactoe", "tictactoe/forks"))
    trainer.go_on()
    lengths = set()
    while not trainer.is_over:
        trainer.play(trainer.attempt.right_move)
        before = trainer.attempt
        trainer.reword("zh")
        assert not trainer.attempt.remark.text.isascii()
        trainer.reword("en")
        after = trainer.attempt
        assert (after.game, after.stage, after.ruling) == (before.game, before.stage, before.ruling)
        lengths.add(len(after.game.history))
        if after.result:
            trainer.go_on()
    assert max(lengths) > 2


def test_a_finished_lesson_starts_again_and_stays_finished(pupil):
    pupil.finish_lesson("reversi/rules")
    again = pupil.learn_service.lesson("reversi", "reversi/rules")
    assert (again.next_exercise().id, pupil.overview.lessons_done) == ("reversi/rules/a", 1)


def test_a_lesson_or_puzzles_that_do_not_exist_are_refused(pupil):
    with pytest.raises(StonehallError, match="no lesson 'gone'"):
        pupil.learn_service.lesson("reversi", "gone")
    for opening in (
        pupil.learn_service.rated,
        pupil.learn_service.daily,
        pupil.learn_service.streak,
    ):
        with pytest.raises(StonehallError, match="no puzzles"):
            opening("tictactoe")


def test_a_rating_moves_by_elo_with_a_large_first_step():
    assert Rating().after(600, True) == Rating(700, 1)
    assert Rating(1500, 1000).after(1900, False).value == pytest.approx(1500 - 24 / 11)
    assert Rating(LOWEST_RATING).after(100, False).value == LOWEST_RATING


@pytest.mark.parametrize("strength", [400, 1000, 1800])
def test_forty_puzzles_bring_the_rating_near_a_simulated_players_strength(strength):
    random, ends = Random(strength), []
    for _ in range(50):
        rating = Rating()
        for _ in range(40):
            difficulty = round(rating.value - 75)
            is_solved = random.random() < chance_to_solve(strength, difficulty)
            rating = rating.after(difficulty, is_solved)
        ends.append(rating.value)
    assert abs(sum(ends) / len(ends) - strength) < 200


def test_puzzles_follow_the_rating_and_change_their_theme(pupil):
    rising = answer(pupil.learn_service.rated("reversi"), *[SOLVED] * 6)
    falling = answer(pupil.learn_service.rated("reversi"), *[FAILED] * 4)
    assert rising[0].rating < FIRST_RATING < 800 < rising[-1].rating
    assert falling[-1].rating < falling[0].rating - 150
    assert all(one.theme != other.theme for one, other in pairwise(rising + falling))


@pytest.mark.parametrize("kind", ["rated", "streak"])
def test_neither_a_skip_nor_a_restart_dodges_a_puzzle(pupil, kind):
    training = getattr(pupil.learn_service, kind)("reversi")
    answer(training, SOLVED, SOLVED)
    asked = training.next_exercise().id
    assert training.next_exercise().id == asked
    assert getattr(pupil.learn_service, kind)("reversi").next_exercise().id == asked


def test_no_puzzle_repeats_until_all_are_used_and_then_the_oldest_is_unrated(pupil):
    pupil.ship_puzzles(6)
    first = [answer(pupil.learn_service.rated("reversi"), SOLVED)[0].id for _ in range(6)]
    rating = pupil.overview.puzzles.rating
    second = [answer(pupil.learn_service.rated("reversi"), FAILED)[0].id for _ in range(6)]
    assert (len(set(first)), second, pupil.overview.puzzles.rating) == (6, first, rating)


def test_of_two_terminals_with_one_puzzle_only_the_first_answer_is_rated(pupil):
    one, other = pupil.learn_service.rated("reversi"), pupil.learn_service.rated("reversi")
    puzzle, same = one.next_exercise(), other.next_exercise()
    change = one.record(puzzle, FAILED)
    assert (same.id, other.record(same, SOLVED)) == (puzzle.id, None)
    assert pupil.overview.puzzles.rating == change.after < change.before


def test_a_hint_gains_nothing_even_after_a_restart(pupil):
    trainer = Trainer(pupil.learn_service.rated("reversi"))
    trainer.go_on()
    trainer.hint()
    trainer = Trainer(pupil.learn_service.rated("reversi"))
    trainer.go_on()
    trainer.play(move("f5"))
    assert trainer.rating_change == RatingChange(FIRST_RATING, FIRST_RATING)
    assert pupil.overview.puzzles.history == ()


def test_a_theme_has_only_its_own_puzzles_and_one_without_any_gives_the_rated(pupil):
    puzzles = answer(pupil.learn_service.by_theme("reversi", Theme.PARITY), SOLVED, FAILED, SOLVED)
    assert {puzzle.theme for puzzle in puzzles} == {Theme.PARITY}
    assert pupil.learn_service.by_theme("reversi", Theme.RULES).kind is TrainingKind.RATED


def test_the_daily_puzzles_are_middling_and_take_turns():
    days = [date(2027, 1, 1) + timedelta(number) for number in range(40)]
    puzzles = [daily_puzzle(ENTRIES, day) for day in days]
    assert set(puzzles) == set(ENTRIES[40:80])
    assert [puzzle.id for puzzle in puzzles[:3]] == ["p69", "p50", "p75"]


def test_the_daily_puzzle_keeps_its_first_result_until_midnight(pupil):
    training = pupil.learn_service.daily("reversi")
    answer(training, FAILED)
    answer(pupil.learn_service.daily("reversi"), SOLVED)
    assert (training.next_exercise(), pupil.overview.puzzles.daily) == (None, FAILED)
    pupil.wait(hours=12)
    assert pupil.overview.puzzles.daily is None


def test_a_streak_gets_harder_without_repeats_and_the_next_is_another():
    first, second = streak_puzzles(ENTRIES, 0), streak_puzzles(ENTRIES, 1)
    assert sorted(first) == sorted(ENTRIES)
    assert all(one.rating < other.rating for one, other in pairwise(first[:40]))
    assert first[0].rating < 450 and not set(first[:40]) & set(second[:40])


@pytest.mark.parametrize("last", [FAILED, HELPED])
def test_a_streak_survives_a_restart_and_ends_at_a_failure_or_a_hint(pupil, last):
    answer(pupil.learn_service.streak("reversi"), SOLVED, SOLVED)
    assert pupil.overview.puzzles.running_streak == 2
    training = pupil.learn_service.streak("reversi")
    answer(training, SOLVED, last)
    assert (training.next_exercise(), training.count.done) == (None, 3)
    answer(pupil.learn_service.streak("reversi"), SOLVED)
    puzzles = pupil.overview.puzzles
    assert (puzzles.best_streak, puzzles.running_streak, puzzles.rating) == (3, 1, FIRST_RATING)


def test_a_hint_from_an_abandoned_rated_puzzle_does_not_end_a_streak(pupil):
    trainer = Trainer(pupil.learn_service.streak("reversi"))
    trainer.go_on()
    pupil.learn_service.rated("reversi").note_hint(trainer.attempt.exercise)
    trainer.play(move("f5"))
    trainer.go_on()
    assert (trainer.is_over, trainer.training.count.done) == (False, 1)
    assert pupil.overview.puzzles.running_streak == 1


def test_a_second_terminal_neither_doubles_a_streak_nor_revives_it(pupil):
    one, other = pupil.learn_service.streak("reversi"), pupil.learn_service.streak("reversi")
    for results in ((SOLVED, SOLVED), (FAILED, SOLVED)):
        puzzles = one.next_exercise(), other.next_exercise()
        for training, puzzle, result in zip((one, other), puzzles, results, strict=True):
            training.record(puzzle, result)
    assert other.next_exercise() is None
    assert (pupil.overview.puzzles.best_streak, pupil.overview.puzzles.running_streak) == (1, 0)


def test_a_streak_through_every_puzzle_ends_and_can_be_begun_again(pupil):
    pupil.ship_puzzles(3)
    training = pupil.learn_service.streak("reversi")
    answer(training, SOLVED, SOLVED, SOLVED)
    assert training.next_exercise() is None
    assert pupil.learn_service.streak("reversi").next_exercise().id == "p0"


def test_the_first_puzzle_needs_no_slow_import():
    script = """
import sys
from core.files.folders import Folders
from core.learn.service import LearnService
assert LearnService(Folders.of_user(), None, None, "en").rated("reversi").next_exercise()
print(*sys.modules)
"""
    modules = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    slow = {"fsrs", "numpy", "core.learn.lessons", "core.storage.library.library"}
    assert "core.learn.service" in modules and not modules & slow
