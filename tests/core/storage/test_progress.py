import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from datetime import date
from random import Random

import pytest

from core.coach.theme import Theme
from core.errors import StonehallError
from core.learn.limited_training import LimitedTraining
from core.learn.overview import Due
from core.learn.trainer import Trainer
from core.rules.position import Colour
from core.storage import sqlite_file
from core.storage.progress import database as database_module
from core.storage.progress.database import FILE_NAME, Database
from core.storage.progress.schema import MIGRATIONS
from tests.games import DATA, move
from tests.pupil import FAILED, HELPED, SOLVED, Pupil, answer, reviewed
from tools.learn_drill import drill, faults_in, is_clean

SAMPLE = DATA / "progress-1.sqlite"


@pytest.fixture
def pupil(folders, monkeypatch):
    return Pupil(folders, monkeypatch)


@pytest.fixture
def path(folders):
    """A copy of the sample, as the user's file."""
    return shutil.copyfile(SAMPLE, folders.data / FILE_NAME)


def run(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def test_looking_creates_no_file(pupil):
    learn_service = pupil.learn_service
    learn_service.overview("reversi")
    learn_service.lesson("reversi", "reversi/rules").next_exercise()
    for opening in (
        learn_service.rated,
        learn_service.daily,
        learn_service.streak,
        learn_service.due,
    ):
        opening("reversi").next_exercise()
    assert list(pupil.folders.data.iterdir()) == []


def test_the_sample_of_version_1_opens_whole_and_unchanged(pupil, path):
    overview, mistake = pupil.overview, pupil.learn_service.due("reversi").next_exercise()
    puzzles = overview.puzzles
    assert [lesson.done for lesson in overview.lessons] == [3, 0, 0, 0, 0]
    assert [point.rating for point in puzzles.history] == [600, 677, 562, 733]
    assert (puzzles.tried, puzzles.solved, puzzles.daily) == (7, 5, SOLVED)
    assert (puzzles.best_streak, puzzles.running_streak) == (2, 1)
    assert (overview.due, mistake.played) == (Due(1, date(2026, 3, 11)), move("f6"))
    assert (overview.store_problem, path.read_bytes()) == (None, SAMPLE.read_bytes())


def test_an_older_file_is_read_as_it_is_and_migrated_by_the_first_change(folders, path):
    step = ["ALTER TABLE streaks ADD COLUMN note TEXT", "UPDATE streaks SET note = 'best ' || best"]
    database = Database(folders.data, (*MIGRATIONS, step))

    def notes(connection):
        return connection.execute("SELECT note FROM streaks").fetchall()

    assert (database.read(notes), path.read_bytes()) == ([("best 2",)], SAMPLE.read_bytes())
    assert database.write(notes) == database.write(notes) == [("best 2",)]
    assert run(path, "PRAGMA user_version") == [(len(MIGRATIONS) + 1,)]


def test_a_migration_that_fails_changes_nothing(folders, path):
    database = Database(folders.data, (*MIGRATIONS, ["DROP TABLE cards", "SELECT json('{')"]))
    with pytest.raises((StonehallError, sqlite3.Error)):
        database.write(lambda connection: None)
    assert path.read_bytes() == SAMPLE.read_bytes()


def test_an_empty_file_is_a_new_one(pupil, path):
    path.write_bytes(b"")  # As after a kill during the very first change.
    assert pupil.overview.store_problem is None
    answer(pupil.learn_service.rated("reversi"), SOLVED)
    assert pupil.overview.puzzles.tried == 1


def zero_the_hints(path):
    ((page,),) = run(path, "SELECT rootpage FROM sqlite_master WHERE name = 'hints'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("my own notes"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (zero_the_hints, "damaged"),
        (lambda path: run(path, "DROP TABLE cards"), "damaged"),
        (lambda path: run(path, "UPDATE puzzles SET rating = 'high'"), "damaged"),
        (lambda path: run(path, "PRAGMA user_version = 99"), "format 99, from a newer"),
        (lambda path: run(path, "PRAGMA application_id = 0"), "another program"),
    ],
)
def test_an_unusable_file_is_named_and_left_alone_while_play_goes_on(pupil, path, spoil, cause):
    spoil(path)
    content, learn_service = path.read_bytes(), pupil.learn_service
    trainer, failures = Trainer(learn_service.rated("reversi")), []
    for _ in range(2):
        trainer.go_on()
        trainer.play(move("f5"))
        failures.append(trainer.failure)
    overview = learn_service.overview("reversi")
    assert (failures, overview.puzzles.solved) == ([overview.store_problem] * 2, 2)
    assert all(part in str(failures[0]) for part in (cause, str(path), "not being stored"))
    assert (path.read_bytes(), list(path.parent.iterdir())) == (content, [path])


def test_any_damage_gives_progress_or_a_named_problem(pupil, path):
    random, sample, problems = Random(1), SAMPLE.read_bytes(), 0
    used = [index for index, byte in enumerate(sample) if byte]
    for _ in range(60):
        content = bytearray(sample)
        for index in random.sample(used, random.choice([1, 3, 20])):
            content[index] = random.randrange(256)
        path.write_bytes(content)
        learn_service = pupil.learn_service
        learn_service.overview("reversi")
        for opening in (learn_service.due, learn_service.streak, learn_service.rated):
            opening("reversi").next_exercise()
        with suppress(StonehallError):
            answer(learn_service.rated("reversi"), FAILED)
        if learn_service.store_problem:
            problems += 1
            assert path.read_bytes() == content
    assert 10 < problems < 60


def test_a_full_disk_is_said_loses_nothing_earlier_and_stops_no_training(pupil, path, monkeypatch):
    monkeypatch.setattr(sqlite_file, "_SETTINGS", ("max_page_count = 1",))
    training, asked = pupil.learn_service.rated("reversi"), []
    with pytest.raises(StonehallError, match="could not be stored: no space left on device"):
        for exercise in iter(training.next_exercise, None):
            asked.append(exercise.id)
            training.record(exercise, FAILED)
    assert training.next_exercise().id not in asked
    assert pupil.overview.puzzles.tried == 7 + len(asked) - 1


def test_a_file_that_is_held_is_said_to_be_and_is_used_again_afterwards(pupil, path, monkeypatch):
    monkeypatch.setattr(database_module, "LOCK_SECONDS", 0)
    learn_service = pupil.learn_service
    training = learn_service.rated("reversi")
    exercise = training.next_exercise()
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert "holding the file" in str(learn_service.overview("reversi").store_problem)
        with pytest.raises(StonehallError, match="holding the file"):
            training.record(exercise, SOLVED)
    assert training.record(exercise, SOLVED)
    assert learn_service.overview("reversi").store_problem is None


@pytest.mark.parametrize("name", ["IOERR_READ", "NOMEM", "FULL", "BUSY", "PROTOCOL", "CANTOPEN"])
def test_a_read_that_fails_once_is_said_and_tried_again(pupil, path, monkeypatch, name):
    error = sqlite3.OperationalError(name)
    error.sqlite_errorcode = getattr(sqlite3, f"SQLITE_{name}")

    def fail(*arguments, **options):
        raise error

    service = pupil.learn_service
    with monkeypatch.context() as patch, pytest.raises(StonehallError, match="could not be read"):
        patch.setattr(sqlite3, "connect", fail)
        service.rated("reversi").next_exercise()
    overview = service.overview("reversi")
    assert (overview.store_problem, overview.puzzles.rating) == (None, 733)


def test_a_file_that_can_never_be_opened_stops_no_lesson_or_puzzle(pupil):
    (pupil.folders.data / FILE_NAME).mkdir()  # Permissions would not stop root.
    service = pupil.learn_service
    for training in (service.lesson("reversi", "reversi/rules"), service.rated("reversi")):
        trainer = Trainer(training)
        trainer.go_on()
        trainer.play(move("f5"))
        assert trainer.attempt.result is SOLVED and "not being stored" in str(trainer.failure)


def test_a_result_in_memory_is_reported_after_a_review_has_found_the_damage(pupil, path):
    path.write_text("my own notes")
    service = pupil.learn_service
    service.keep_mistakes(reviewed("f5 d6 c4 d3", {2: 20}), [Colour.BLACK])
    trainer = Trainer(LimitedTraining(service.rated("reversi"), 5))
    trainer.go_on()
    trainer.play(move("d3"))
    assert "not being stored" in str(trainer.failure)


@pytest.mark.parametrize(
    "data", ["json_set(data, '$.options.later', 'x')", "'[]'", "CAST(x'ff' AS TEXT)", "7"]
)
def test_a_mistake_that_cannot_be_read_is_left_alone_and_is_not_due(pupil, path, data):
    run(path, f"UPDATE mistakes SET data = {data}")
    rows, service = run(path, "SELECT hex(data) FROM mistakes"), pupil.learn_service
    assert service.overview("reversi").due.today == service.due("reversi").count.total == 0
    assert service.keep_mistakes(reviewed("f5 d6 c4 d3", {2: 20}), [Colour.BLACK]) == 1
    assert answer(service.due("reversi"), SOLVED)[0].played == move("c4")
    assert (service.store_problem, service.overview("reversi").puzzles.rating) == (None, 733)
    assert run(path, "SELECT hex(data) FROM mistakes ORDER BY rowid")[:-1] == rows


@pytest.mark.parametrize("held_for", [1, 3])
def test_a_lesson_ends_only_once_all_its_tasks_are_stored(pupil, path, monkeypatch, held_for):
    monkeypatch.setattr(database_module, "LOCK_SECONDS", 0)
    trainer = Trainer(pupil.learn_service.lesson("reversi", "reversi/corners"))
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        for number in range(3):
            if number == held_for:
                other.execute("ROLLBACK")
            trainer.go_on()
            trainer.play(move("f5"))
        assert pupil.overview.lessons[1].is_done == (held_for < 3)
        if held_for == 3:
            with pytest.raises(StonehallError, match="could not be stored"):
                trainer.go_on()
    trainer.go_on()
    assert trainer.is_over and pupil.overview.lessons[1].is_done


@pytest.mark.slow
@pytest.mark.posix
def test_two_terminals_that_are_killed_lose_no_result_and_no_rating(tmp_path):
    counts = drill(kills=2, seed=1, folder=tmp_path)
    assert is_clean(counts) and counts["stored"] >= 4
    run(tmp_path / FILE_NAME, "DELETE FROM puzzles WHERE first_number = 1")
    faults = faults_in(tmp_path, ["stored first-0"])
    assert faults["lost"] == 1 and faults["wrong_ratings"] and faults["half_stored"]


GUEST = """
from pathlib import Path
from core.coach.theme import Theme
from core.errors import StonehallError
from core.files.confinement import confine
from core.files.folders import Folders
from core.storage.settings.file import load_settings

confine(Path(), 0.25)
from core.learn.attempt import Result
from core.learn.service import LearnService
from core.players.engine_client import EngineClient

folders = Folders.under(Path())
engine_client = EngineClient(folders.logs)
learn_service = LearnService(folders, load_settings(folders.settings), engine_client, "en")
training = learn_service.rated("reversi")
training.record(training.next_exercise(), Result.FAILED)
print(learn_service.overview("reversi").puzzles.tried)
print(learn_service.own_set("tictactoe", "XX-OO---- X").count.total)
try:
    learn_service.own_set("tictactoe", Path("../secret.txt"))
except StonehallError as error:
    print(error)
Path("games").write_bytes(bytes(200_000))
try:
    for _ in range(3):
        training.record(training.next_exercise(), Result.SOLVED)
except StonehallError as error:
    print(error)
"""


@pytest.mark.posix
def test_a_guests_progress_is_in_their_home_and_within_their_quota(folders):
    folders.data.with_name("secret.txt").write_text("XX-OO---- X")
    told = subprocess.check_output([sys.executable, "-c", GUEST], cwd=folders.data, text=True)
    tried, pasted, named, full = told.splitlines()
    assert (tried, pasted) == ("1", "1")
    assert "has no files" in named
    assert "0.25 MB on this host are full" in full and full.endswith("(progress.sqlite).")
    assert sorted(path.name for path in folders.data.iterdir()) == ["games", FILE_NAME]


def test_results_are_stored_in_the_words_of_the_format(pupil):
    learn_service = pupil.learn_service
    for opening in (learn_service.rated, learn_service.daily, learn_service.streak):
        answer(opening("reversi"), FAILED)
    answer(learn_service.by_theme("reversi", Theme.PARITY), HELPED)
    pupil.wait(days=1)
    answer(learn_service.due("reversi"), SOLVED)
    assert run(pupil.folders.data / FILE_NAME, "SELECT training, result FROM results") == [
        *(("rated", "failed"), ("daily", "failed"), ("streak", "failed")),
        *(("theme", "helped"), ("due", "solved")),
    ]
