import json
import os
import subprocess

import pytest
from click.testing import CliRunner

from core.errors import StonehallError
from core.storage.database.database import FILE_NAME
from core.storage.importing.request import Paste
from core.storage.studies.studies import Studies
from tests.core.storage.importing.test_import import imported
from tests.games import DATA
from tests.records import SAMPLES
from tests.tui.cli.test_commands import run
from tools.terminal import STONEHALL
from tui.cli.commands import stonehall
from tui.wording.importing import import_details, removal_question, removal_warning

CLUB, FIVE = SAMPLES / "club.pgn", SAMPLES / "five.rif"


def invoke(*arguments, stdin=None):
    """Run a command in this process, which is quicker."""
    return CliRunner().invoke(stonehall, list(map(str, arguments)), stdin, catch_exceptions=False)


def library(*arguments):
    return invoke("library", *arguments).stdout


def test_import_reads_standard_input_and_names_what_it_leaves_out(tmp_path):
    arguments = ("library", "import", "-", tmp_path / "none", "--json", "--game", "renju")
    status, output, errors = run(*arguments, stdin=b"h8 h9 i9\n\nh8 h8 i9\n\nh8 h9 i9\n")
    report = json.loads(output)
    assert (status, report["added"], report["duplicates"], report["left_out"]) == (0, 1, 1, 1)
    assert report["left_out_games"] == [
        {"file": "-", "number": 2, "reason": report["left_out_games"][0]["reason"]}
    ]
    assert "Game 2 of - is left out: move 2: h8 is already occupied" in errors
    assert "none: no such file or directory" in errors


def test_import_fails_with_one_message_if_no_game_comes_through(tmp_path):
    status, output, errors = run("library", "import", tmp_path / "none", "--json")
    assert (status, output, errors.count("\n"), "no such file" in errors) == (2, "", 1, True)


@pytest.mark.posix
def test_import_does_not_wait_for_a_pipe_that_nobody_writes_to(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(StonehallError, match="holds no game"):
        library("import", tmp_path / "pipe")


def test_list_gives_each_game_as_convert_does_and_filters(folders):
    (folders.data / "finished").mkdir()
    (folders.data / "finished/own.json").write_bytes((DATA / "format-2.json").read_bytes())
    library("import", CLUB)
    library("import", FIVE, "--collection", "连珠")
    converted = invoke("convert", CLUB, "--to", "json").stdout
    assert library("list", "--collection", "CLUB", "--json") == converted
    for flags, games in {
        "": 4,
        "--mine": 1,
        "--player zoe": 2,
        "--player zoe --colour white": 1,
        "--player zoe --result won": 0,
        "--event tea": 1,
        "--game reversi --year 2020-2026": 1,
        "--year 1999": 0,
        "--game reversi --year 2020-": 1,
        "--year -1999": 0,
    }.items():
        assert library("list", "--json", *flags.split()).count("\n") == games, flags
    assert "王小明 vs 李雷  Black won  Tea & stones  [连珠]" in library("list")


@pytest.mark.posix
def test_list_ends_quietly_on_a_closed_pipe():
    library("import", CLUB)
    reading, writing = os.pipe()
    os.close(reading)
    command = [STONEHALL, "library", "list", "--json"]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert done.stderr == b""


def test_a_collection_is_renamed_exported_and_removed(tmp_path):
    library("import", CLUB, "--collection", "Café")
    added = library("import", FIVE, "--collection", "CAFE\N{COMBINING ACUTE ACCENT}")
    assert added == "1 game added to Café.\n"
    library("rename", "café", "Клуб")
    assert json.loads(library("collections", "--json")) == {"name": "Клуб", "games": 3}
    assert "3 games written" in library("export", "клуб", tmp_path / "club.SGF")
    assert (tmp_path / "club.SGF").read_text(encoding="utf-8").count("GM[") == 3
    with pytest.raises(StonehallError, match="give --yes"):
        library("remove", "клуб")
    library("remove", "клуб", "--yes")
    assert library("collections", "--json") == library("list", "--json") == ""


@pytest.mark.parametrize(
    "command", ["list --collection x", "rename x y", "export x y.pgn", "remove x"]
)
def test_an_unknown_collection_is_an_error_that_names_the_others(command):
    library("import", CLUB)
    with pytest.raises(StonehallError, match=r"no collection named 'x'\. Choices: club\."):
        library(*command.split())


@pytest.mark.parametrize("command", [("list",), ("collections",), ("import", CLUB)])
def test_a_damaged_database_is_named(folders, command):
    (folders.data / FILE_NAME).write_bytes(b"not a database" * 100)
    with pytest.raises(StonehallError, match=FILE_NAME):
        library(*command)


def test_a_game_is_found_by_each_opening_that_it_passed_through():
    invoke("library", "import", "-", stdin="c4e3f6e6f5c5f4g6f7\n\nc4e3f6e6f5\n\nc4e3f5e6f4\n")
    for words, games in {"tiger": 2, "bill rose": 1, "perpendicular": 3, "tiger rose": 0}.items():
        assert library("list", "--json", "--opening", words).count("\n") == games, words


def test_the_words_of_one_name_are_found_in_any_order():
    game = '[Black "Größe Jürgen"]\n[White "Ann"]\n[Event "Cup, Paris"]\n1. f5 d6\n'
    invoke("library", "import", "-", stdin=game)
    for words, games in {"jurgen grosse": 1, "Größe, J": 1, "jurgen ann": 0, ",": 0}.items():
        assert library("list", "--json", "--player", words).count("\n") == games, words
    assert "Ann" in library("list", "--event", "paris cup")


def test_an_opening_tree_is_one_study_and_no_game_whatever_its_file_is_called(folders, tmp_path):
    for name, is_new in (("My lines.sgf", True), ("Copy.sgf", False)):
        (tmp_path / name).write_text("(;GM[4]SZ[15];B[hh](;W[hi])(;W[ii]))")
        report = json.loads(library("import", tmp_path / name, "--json"))
        counts = [report[key] for key in ("added", "duplicates", "studies", "known_trees")]
        assert counts == [0, 0, is_new, not is_new]
    assert [study.title for study in Studies(folders).listing().studies] == ["My lines"]
    assert library("collections", "--json") == library("list", "--json") == ""
    pasted = imported(folders, Paste((tmp_path / name).read_bytes()))
    assert (pasted.is_single_game, pasted.first_study.title) == (True, "My lines")


@pytest.mark.parametrize(
    ("tags", "title"),
    [
        ("", "notes"),
        ("GN[3]PB[Ann]RE[B+]", "notes 3"),
        ("GN[Final]EV[Cup]", "Final"),
        ("PB[me]PW[x]EV[My repertoire]", "My repertoire"),
        ("PB[Ann]PW[Bo]EV[Cup]RE[B+]", ""),
    ],
)
def test_a_study_without_a_title_is_named_for_its_event_or_file(folders, tmp_path, tags, title):
    (tmp_path / "notes.sgf").write_text(f"(;GM[4]SZ[15]{tags};B[hh]C[Good];W[hi])")
    report = imported(folders, tmp_path / "notes.sgf")
    assert (report.added, report.first_study.title) == (1, title)


def test_notes_that_differ_only_in_their_flags_are_one_on_a_screen(folders):
    texts = ["h8 h9 i9 k12", "(;GM[4]SZ[15];B[hh];W[hi])", "(;GM[4]SZ[15];B[hh];W[ii])"]
    report = imported(folders, *map(Paste.of_text, texts))
    assert len(list(import_details(report, 9, with_flags=True))) == 2
    (line,) = import_details(report, 9)
    assert line.startswith("3 games in all: taken to be")


@pytest.mark.parametrize("word", [removal_question, removal_warning])
def test_shared_games_are_not_said_to_be_removed_for_good(word):
    assert word("Club", 5, 2).startswith("3 games of Club are removed for good. 2 stay, since")
