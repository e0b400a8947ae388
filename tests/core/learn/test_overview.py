from collections import Counter

import pytest

from core.coach.theme import Theme
from core.learn import assessment, played_games
from core.learn.lessons import shipped_lessons
from core.learn.overview import NextStep, Standing, StepKind, Strength
from core.learn.rating import FIRST_RATING
from core.rules.position import Colour
from core.storage.library.reviews import Reviews
from core.strategies.analysis import Line
from core.study.review import Finding, Review
from tests.pupil import FAILED, HELPED, SOLVED, THEMES, Pupil, answer, reviewed


@pytest.fixture
def pupil(folders, monkeypatch):
    return Pupil(folders, monkeypatch)


def review_last_game(pupil, game):
    findings = {
        at: Finding(Line(game.positions[at].legal_actions[:1], 0, 9), 1)
        for at in Review(game).to_search
    }
    Reviews(pupil.folders).keep(Review(game, findings, completed_in=1.0))


def follow(pupil, steps):
    """Do as the next step says so many times, solving every other puzzle. Return what was done."""
    done, game = [], None
    for number in range(steps):
        step = pupil.learn_service.overview("reversi").next_step
        done.append(step.lesson.theme.value if step.lesson else step.opponent or step.kind.name)
        if step.kind is StepKind.LESSON:
            pupil.finish_lesson(step.lesson.id)
        elif step.kind is StepKind.GAME:
            game = pupil.play(step.opponent)
        elif step.kind is StepKind.REVIEW:
            done[-1] = "review"
            review_last_game(pupil, game)
        else:
            answer(pupil.learn_service.rated("reversi"), SOLVED if number % 2 else FAILED)
    return done


def test_a_newcomer_is_led_through_lessons_and_puzzles_to_a_game_and_its_review(pupil):
    five = ["PUZZLES"] * 5
    assert follow(pupil, 17) == [
        *("rules", "corners", "stability", *five, "level-1", "review"),
        *("mobility", *five, "level-2"),
    ]


def test_without_engines_lessons_and_puzzles_take_turns_and_the_puzzles_never_end(pupil):
    pupil.play()  # It has no review.
    pupil.engine_client.has_engines = False
    steps = [step for step in follow(pupil, 30) if step != "DAILY"]
    lessons = [step for step in steps if step.islower()]
    assert lessons == ["rules", "corners", "stability", "mobility", "parity"]
    assert set(steps) - set(lessons) <= {"PUZZLES", "WEAK_THEME"}
    assert steps[3].isupper() and steps[-6:] == [step.upper() for step in steps[-6:]]
    pupil.ship_puzzles(0)
    assert follow(pupil, 1) == ["rules"]


def test_without_engines_the_mistakes_that_are_due_wait(pupil):
    pupil.learn_service.keep_mistakes(reviewed("f5 d6 c3 d3", {2: 20}), Colour)
    pupil.wait(days=30)
    pupil.engine_client.has_engines = False
    assert pupil.overview.due.today == 0
    assert pupil.learn_service.due("reversi").next_exercise() is None
    pupil.engine_client.has_engines = True
    assert pupil.overview.due.today == 1


def test_a_lesson_that_is_begun_comes_before_the_others(pupil):
    training = pupil.learn_service.lesson("reversi", "reversi/parity")
    training.finish(training.next_exercise())
    assert pupil.overview.next_step.lesson.id == "reversi/parity"


def test_a_strong_player_is_not_sent_to_the_rules_and_may_pass_over_a_step(pupil):
    pupil.play("level-5")
    assert pupil.overview.next_step.kind is StepKind.REVIEW
    answer(pupil.learn_service.rated("reversi"), SOLVED)
    assert pupil.overview.next_step == NextStep(StepKind.PUZZLES, count=4)
    review_last_game(pupil, pupil.play("level-6"))
    assert pupil.overview.next_step.lesson.theme is Theme.CORNERS


def test_one_who_only_solves_puzzles_is_offered_the_daily_one_and_then_a_game(pupil):
    answer(pupil.learn_service.rated("reversi"), *[SOLVED] * 22)
    pupil.wait(days=1)
    assert pupil.overview.next_step.kind is StepKind.DAILY
    answer(pupil.learn_service.daily("reversi"), SOLVED)
    assert pupil.overview.next_step == NextStep(StepKind.GAME, opponent="level-1")
    assert not pupil.overview.puzzles.is_provisional


def test_what_is_due_comes_first_but_only_ten_in_a_day(pupil):
    answer(pupil.learn_service.rated("reversi"), *[SOLVED, FAILED] * 12)
    pupil.wait(days=1)
    assert pupil.overview.next_step == NextStep(StepKind.DUE, count=12)
    answer(pupil.learn_service.due("reversi"), *[SOLVED] * 10)
    assert (pupil.overview.due.today, pupil.overview.next_step.kind) == (2, StepKind.GAME)


def test_a_game_without_puzzles_has_lessons_and_games(pupil):
    overview = pupil.learn_service.overview("tictactoe")
    assert (overview.puzzles, overview.themes) == (None, ())
    assert overview.next_step == NextStep(StepKind.GAME, opponent="random")


def test_themes_are_strong_or_weak_only_after_enough_tries(pupil):
    strengths = []
    for number in range(6):
        for theme, result in zip(
            THEMES, (SOLVED, (SOLVED, FAILED)[number % 2], FAILED), strict=True
        ):
            answer(pupil.learn_service.by_theme("reversi", theme), result)
        strengths.append([theme.strength for theme in pupil.overview.themes])
    assert strengths[4:] == [[None] * 3, [Strength.STRONG, None, Strength.WEAK]]
    assert [(theme.total, theme.tried, theme.solved) for theme in pupil.overview.themes] == [
        (40, 6, 6),
        (40, 6, 3),
        (40, 6, 0),
    ]
    pupil.play("level-3")
    answer(pupil.learn_service.daily("reversi"), HELPED)
    assert pupil.overview.next_step == NextStep(StepKind.WEAK_THEME, count=4, theme=Theme.PARITY)


def test_a_long_history_is_thinned_and_keeps_its_ends(pupil, monkeypatch):
    monkeypatch.setattr(assessment, "MOST_HISTORY", 4)
    answer(pupil.learn_service.rated("reversi"), *[SOLVED] * 9)
    puzzles = pupil.overview.puzzles
    ratings = [point.rating for point in puzzles.history]
    assert (len(ratings), ratings[0], ratings[-1]) == (4, FIRST_RATING, puzzles.rating)


def test_results_are_listed_by_level_and_a_large_library_is_read_in_parts(pupil, monkeypatch):
    monkeypatch.setattr(played_games, "READ_AT_ONCE", 2)
    for opponent, won in (("level-2", False), ("level-1", True), ("level-2", True)):
        pupil.play(opponent, won)
    learn_service = pupil.learn_service
    assert learn_service.overview("reversi").games_unindexed == 1
    list(learn_service.catch_up())
    assert learn_service.overview("reversi").standings == (
        Standing("level-1", Counter(won=1)),
        Standing("level-2", Counter(won=1, lost=1)),
    )
    assert pupil.overview.games_unindexed == 0


def test_a_teachers_bad_file_is_reported_beside_the_lessons(pupil):
    (pupil.folders.data / "lessons").mkdir()
    (pupil.folders.data / "lessons" / "mine.toml").write_text("title =")
    overview = pupil.overview
    assert (len(overview.lessons), "mine.toml" in str(*overview.lesson_problems)) == (5, True)


def test_the_tasks_that_an_overview_counts_are_those_of_the_shipped_lessons():
    lessons = shipped_lessons("en")
    assert lessons
    for lesson in lessons:
        assert lesson.task_ids == [exercise.id for exercise in lesson.exercises]
