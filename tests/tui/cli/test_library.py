import json
import os
import subprocess

import pytest
from click.testing import CliRunner

from core.errors import StonehallError
from core.storage.database.database import FILE_NAME
from tests.games import DATA
from tests.records import SAMPLES
from tests.tui.cli.test_commands import run
from tools.terminal import STONEHALL
from tui.cli.commands import stonehall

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
