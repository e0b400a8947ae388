"""Sittings of opening practice, and what they store."""

import shutil
from datetime import date

import pytest

from core.book.book import book_for
from core.errors import StonehallError
from core.hall.reasons import HallRefusal
from core.learn.overview import Due, StepKind
from core.learn.practice.practice import NEW_LINES
from core.learn.practice.repertoire import Occasion, Repertoire
from core.learn.service import LearnService
from core.learn.trainer import Trainer
from core.rules.position import Colour, OpeningName
from core.storage.progress.database import FILE_NAME
from core.storage.reasons import StudyProblem
from core.storage.studies.studies import Studies
from tests.games import DATA, REVERSI, move
from tests.practice import finishes, finishes_all, plays, rewrite, stored, transcript
from tests.pupil import FAILED, Pupil, answer

TIGER, DIAGONAL, PARALLEL = "f5 d6 c3", "f5 f6 e6", "f5 f4 e3"


@pytest.fixture
def pupil(folders, monkeypatch):
    return Pupil(folders, monkeypatch)


def begun(training):
    trainer = Trainer(training)
    trainer.go_on()
    return trainer


def sitting(pupil, subject, colour=Colour.BLACK):
    return begun(pupil.learn_service.opening("reversi", Repertoire(subject, colour)))


def due(pupil):
    return begun(pupil.learn_service.due("reversi"))


def practised(pupil, *lines):
    """Return a study whose lines have been practised, and are due."""
    study = stored(pupil.folders, *lines)
    finishes_all(sitting(pupil, study))
    pupil.wait(days=30)
    return study


def test_a_slip_is_stored_at_once_and_its_line_comes_again_until_it_has_none(pupil):
    trainer = sitting(pupil, stored(pupil.folders, TIGER, DIAGONAL))
    plays(trainer, "f5 c5")
    assert pupil.overview.due == Due(0, date(2026, 3, 11))
    assert [finishes(trainer), finishes(trainer)] == [TIGER, DIAGONAL]
    assert trainer.attempt.exercise.line.occasion is Occasion.AGAIN
    plays(trainer, "f5 c4")
    assert finishes_all(trainer) == [TIGER, TIGER]
    assert trainer.training.count == (4, 1, 4, 0, 2)
    pupil.wait(days=1)
    assert finishes_all(due(pupil)) == [TIGER]


def test_a_line_comes_back_at_the_intervals_of_a_failed_puzzle(pupil):
    plays(sitting(pupil, stored(pupil.folders, TIGER)), "f5 c5")
    intervals = []
    for _repetition in range(4):
        intervals.append((pupil.overview.due.next_day - pupil.now.date()).days)
        pupil.wait(days=intervals[-1])
        assert finishes_all(due(pupil)) == [TIGER]
    assert intervals == [1, 2, 6, 17]


def test_due_lines_follow_the_due_puzzles_and_leave_the_rating_alone(pupil):
    for lesson in pupil.overview.lessons:
        pupil.finish_lesson(lesson.id)
    answer(pupil.learn_service.rated("reversi"), FAILED)
    puzzles = pupil.overview.puzzles
    practised(pupil, TIGER, DIAGONAL)
    step = pupil.overview.next_step
    assert (step.kind, step.count, step.lines) == (StepKind.DUE, 3, 2)
    trainer = due(pupil)
    assert (trainer.training.count.total, trainer.training.is_at_line) == (3, False)
    assert finishes_all(trainer) == ["f5", TIGER, DIAGONAL]
    assert (pupil.overview.due.today, pupil.overview.puzzles) == (0, puzzles)


def test_lines_do_not_count_as_the_puzzles_of_a_round(pupil):
    for lesson in pupil.overview.lessons:
        pupil.finish_lesson(lesson.id)
    finishes_all(sitting(pupil, stored(pupil.folders, TIGER)))
    assert (pupil.overview.next_step.kind, pupil.overview.next_step.count) == (StepKind.PUZZLES, 5)


def test_a_sitting_has_a_few_new_lines_and_repeats_early_once_there_are_none(pupil):
    lines = [f"f5 d6 {third}" for third in ("c3", "c4", "c5", "c6", "c7")]
    study = stored(pupil.folders, *lines, DIAGONAL, PARALLEL)
    first, second = (finishes_all(sitting(pupil, study)) for _sitting in range(2))
    assert (len(first), sorted(first + second)) == (NEW_LINES, sorted([*lines, DIAGONAL, PARALLEL]))
    before, trainer = pupil.overview.due, sitting(pupil, study)
    assert trainer.attempt.exercise.line.occasion is Occasion.EARLY
    assert (len(finishes_all(trainer)), pupil.overview.due) == (NEW_LINES, before)


def test_a_study_without_a_move_for_the_colour_says_so(pupil):
    with pytest.raises(StonehallError, match="nothing to practise here: White"):
        sitting(pupil, stored(pupil.folders, "f5"), Colour.WHITE)


@pytest.mark.parametrize(
    ("edited", "asked"),
    [
        ([PARALLEL, DIAGONAL, TIGER], [TIGER, DIAGONAL]),
        ([f"{TIGER} d3 c4", DIAGONAL], [f"{TIGER} d3 c4", DIAGONAL]),
        (["f5 d6 c5", DIAGONAL], ["f5 d6 c5", DIAGONAL]),
        (["f5 d6 c3?", "f5 d6 c5", DIAGONAL], ["f5 d6 c5", DIAGONAL]),
        (["c4 e3 f6", "c4 c3 d3"], [TIGER, DIAGONAL]),
        ([PARALLEL, DIAGONAL], [DIAGONAL]),
        (["f5 d6", DIAGONAL], [DIAGONAL]),
        (["f5"], ["f5"]),
        ([], []),
    ],
)
def test_cards_follow_the_edits_of_a_study_and_each_that_is_due_can_be_answered(
    pupil, edited, asked
):
    rewrite(pupil.folders, practised(pupil, TIGER, DIAGONAL), *edited)
    assert pupil.overview.due.today == len(asked)
    assert finishes_all(due(pupil)) == asked
    assert pupil.overview.due.today == 0


def test_a_line_that_has_grown_is_asked_in_the_next_sitting_and_keeps_its_card(pupil):
    study = stored(pupil.folders, TIGER)
    finishes_all(sitting(pupil, study))
    before = pupil.overview.due
    rewrite(pupil.folders, study, f"{TIGER} d3 c4")
    trainer = sitting(pupil, study)
    assert trainer.attempt.exercise.line.occasion is Occasion.CHANGED
    assert (finishes_all(trainer), pupil.overview.due) == ([f"{TIGER} d3 c4"], before)


def test_an_edit_during_a_sitting_holds_for_the_lines_to_come(pupil):
    study = stored(pupil.folders, TIGER, DIAGONAL)
    trainer = sitting(pupil, study)
    plays(trainer, "f5 c5 c3")
    rewrite(pupil.folders, study, "f5 d6 c5")
    trainer.go_on()
    assert finishes_all(trainer) == ["f5 d6 c5"]


def test_cards_outlast_renaming_and_rest_while_their_study_is_deleted(pupil):
    study, studies = practised(pupil, TIGER), Studies(pupil.folders)
    studies.rename(study, "Another")
    assert due(pupil).attempt.exercise.line.repertoire.subject.title == "Another"
    deleted = studies.delete(study)
    assert (pupil.overview.due, due(pupil).is_over) == (Due(0, None), True)
    studies.restore(deleted)
    assert pupil.overview.due.today == 1


def test_due_lines_are_counted_without_reading_a_study_that_has_not_changed(pupil, monkeypatch):
    practised(pupil, TIGER)
    monkeypatch.delattr(Studies, "read")
    assert pupil.overview.due.lines == 1


def test_a_study_that_is_deleted_during_a_sitting_ends_it_with_the_reason(pupil):
    study = practised(pupil, TIGER, DIAGONAL)
    trainer = due(pupil)
    Studies(pupil.folders).delete(study)
    assert (finishes_all(trainer), trainer.training.left_out) == ([TIGER], StudyProblem.GONE())


def test_the_shipped_book_leads_on_from_a_name_that_has_no_named_continuation(pupil):
    trainer = sitting(pupil, OpeningName("Parallel Opening"))
    assert trainer.attempt.right_move == move("f5")
    attempt = plays(trainer, "f5")
    assert attempt.right_move == book_for(REVERSI).lines(attempt.game.position)[0].actions[0]


def test_a_guest_with_a_game_in_play_has_no_line_due(pupil):
    practised(pupil, TIGER)
    settings, refusal = pupil.learn_service.settings, HallRefusal.NO_STUDY()
    guest = LearnService(
        pupil.folders, settings, pupil.engine_client, "en", pupil.clock, lambda rules: refusal
    )
    assert (guest.overview("reversi").due.today, begun(guest.due("reversi")).is_over) == (0, True)


def test_stopping_forgets_one_colour_of_one_opening(pupil):
    cat = OpeningName("Cat")
    for colour in Colour:
        finishes(sitting(pupil, cat, colour))
    pupil.wait(days=30)
    practice = pupil.learn_service.practice("reversi")
    practice.stop(Repertoire(cat, Colour.BLACK))
    assert [each for each in practice.subjects() if each.due] == [(cat, {Colour.WHITE: 1})]


def test_a_line_opens_its_study_at_the_position_on_the_board(pupil):
    trainer = sitting(pupil, stored(pupil.folders, f"{TIGER} d3 c4", DIAGONAL))
    attempt = plays(trainer, "c4 f6")
    document, store = pupil.learn_service.study_of(attempt.exercise, attempt.game)
    store.close(document)
    assert transcript(document.record.tree.game_at(document.node)) == f"{TIGER} d3"


def test_a_file_of_version_1_takes_lines_and_keeps_all_else(pupil):
    shutil.copyfile(DATA / "progress-1.sqlite", pupil.folders.data / FILE_NAME)
    before = pupil.overview
    finishes(sitting(pupil, OpeningName("Cat")))
    assert (pupil.overview.puzzles, pupil.overview.lessons) == (before.puzzles, before.lessons)
    pupil.wait(days=30)
    assert pupil.overview.due.lines == 1


def test_the_sample_of_version_2_opens_whole(pupil):
    shutil.copyfile(DATA / "progress-2.sqlite", pupil.folders.data / FILE_NAME)
    pupil.wait(days=1)
    trainer = due(pupil)
    assert trainer.attempt.exercise.line.repertoire == (OpeningName("Cat"), Colour.WHITE)
    assert finishes(trainer).startswith("c4 e3 f5 e6 f4 c5 d6 c6 f7 f3")
