import json
import os
import re
import subprocess

import pytest

from core.coach.explanation import Why
from tests.games import DATA, endings
from tests.records import SAMPLES
from tests.tui.cli.test_commands import run
from tools.terminal import STONEHALL


def test_convert_gives_a_line_a_game_without_passes_and_names_what_it_leaves_out(tmp_path):
    path = tmp_path / "games"
    path.write_text("f5f5\n\n" + (SAMPLES / "club.txt").read_text())
    status, output, errors = run("convert", path, "--to", "json")
    games = [json.loads(line) for line in output.splitlines()]
    assert (status, [game["game"] for game in games]) == (0, ["reversi"] * 2)
    assert " ".join(games[1]["moves"]) == "d3 c3 b3 b2 f5 a3 a1 c1 e3"
    assert "game 1 is left out: move 2: f5 is already occupied" in errors
    assert "game 2: taken to be Reversi" in errors and "game 3" not in errors


def test_convert_fails_only_if_no_game_comes_through(tmp_path):
    for arguments, reason in [
        ((SAMPLES / "five.psq", "--to", "ggf"), "GGF cannot hold Renju"),
        ((tmp_path / "none", "--to", "pgn"), "no such file"),
        ((tmp_path, "--to", "pgn"), "not a regular file"),
        ((SAMPLES / "five.psq", "--to", "wthor"), "Choices: pgn, sgf"),
        ((SAMPLES / "five.psq", "--to", "pgn", "--rule", "caro"), "--rule: 'caro'"),
        ((SAMPLES / "five.psq", "--to", "pgn", "--encoding", "hex"), "no encoding 'hex'"),
    ]:
        status, output, errors = run("convert", *arguments)
        assert (status, output, reason in errors) == (2, "", True), errors


def test_convert_reads_standard_input_and_reports_what_a_format_cannot_hold():
    moves = b"h8 h9 i9 swap j9"
    status, output, errors = run(
        "convert", "-", "--to=sgf", "--game=renju", "--opening=swap", stdin=moves
    )
    assert (status, "RU[Renju" in output, "SGF cannot hold a swap" in errors) == (0, True, True)


@pytest.mark.posix
def test_convert_says_that_standard_input_is_closed():
    command = [STONEHALL, "convert", "-", "--to", "json"]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=lambda: os.close(0))
    assert (done.returncode, "input is closed" in done.stderr) == (2, True)


def test_convert_names_twenty_games_with_the_same_mismatch_and_counts_the_rest():
    _status, output, errors = run("convert", "-", "--to", "json", stdin=b"white h8 h9 i9\n" * 30)
    assert (output.count("\n"), errors.count("a win for White")) == (30, 21)
    assert "30 games in all: the file says a win for White" in errors


def test_review_prints_each_moves_value_best_move_and_loss(engine):
    from core.rules.notation import write_position

    game, score, best = endings()[0]
    record = f"{write_position(game.rules.grid, game.position)} {best}".encode()
    status, output, _ = run("review", "-", "--json", stdin=record)
    (move,) = map(json.loads, output.splitlines())
    assert (status, move["move"], move["best"]) == (0, best, best)
    assert (move["value"], move["loss"], move["exact"], move["mark"]) == (score, 0, True, None)


def test_a_very_short_review_says_that_it_is_rough():
    for time, is_rough in (("0.2", True), ("5", False)):
        _, _, errors = run("review", "-", "--time", time, stdin=b"5 1 9")
        assert ("in so short a time" in errors) == is_rough


def test_without_a_terminal_review_tells_the_mistakes_of_the_game_asked_for():
    games = b"5 1 9\n5 2 1 9 7 3 4\n"
    _, output, _ = run("review", "-", "--number", 2, stdin=games)
    assert "The game turned on move 2, O's 2.\n" in output
    assert re.search(r"2\. 2\?\? by O\. Allows a forced win in 3\. X .*fork.*\. Better: ", output)
    assert run("review", "-", "--number", 3, stdin=games)[::2] == (
        2,
        "stonehall: standard input has only 2 games.\n",
    )


def test_review_gives_the_coachs_reason_in_english_to_programs_and_files(folders):
    game = b"5 1 9 2 4 3"  # X does not block the top row.
    _, output, _ = run("review", "-", "--plain", stdin=game)
    folders.settings.write_text('display.language = "zh"\n')
    moves = [json.loads(line) for line in run("review", "-", "--json", stdin=game)[1].splitlines()]
    assert [move["number"] for move in moves if move["why"] or move["explanation"]] == [4, 5]
    assert moves[4]["why"] in [why.value for why in Why]
    reason = moves[4]["explanation"]
    assert reason.isascii() and "3" in reason
    assert f" {reason} Better: 3" in output
    assert "X's habit to work on: " in output and "stonehall learn tictactoe" in output
    assert reason in run("review", "-", "--to", "sgf", stdin=game)[1]


@pytest.mark.parametrize("target", ["pgn", "json", "sgf"])
def test_a_coached_game_keeps_its_mark_in_a_file_or_its_loss_is_told(target):
    _, text, errors = run("convert", DATA / "format-2-coached.json", "--to", target)
    again = json.loads(run("convert", "-", "--to", "json", stdin=text.encode())[1])
    is_kept = target != "sgf"
    assert (again.get("coached", False), "coached game" not in errors) == (is_kept, is_kept)


def test_review_leaves_given_moves_unjudged_and_says_so():
    game = b"5 2 1 9 3 7 8 4 6"
    _, output, _ = run("review", "-", "--given", 2, "--json", stdin=game)
    moves = [json.loads(line) for line in output.splitlines()]
    assert [move["exempt"] for move in moves] == ["given"] * 2 + [None] * 6 + ["forced"]
    assert [move["number"] for move in moves if move["mark"]] == [5]
    assert (moves[1]["value"], moves[1]["loss"]) == (None, None)
    _, output, _ = run("review", "-", "--given", 2, stdin=game)
    assert "Up to move 2, the game was given, and is not judged." in output
