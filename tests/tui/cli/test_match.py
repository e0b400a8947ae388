import json
import os
import signal
import subprocess

import psutil
import pytest
from click.testing import CliRunner

from core import StonehallError, read_games
from core.game.game import Ending
from core.players.catalogue import Opponent
from core.strategies.any_game import random_move
from core.strategies.strategy import Resigned
from tests.core.protocols.test_external_engines import FAKE, table
from tests.tasks import wait_for
from tools.terminal import STONEHALL, is_running
from tui.cli.match import match


def run(arguments, *more):
    return CliRunner().invoke(match, [*arguments.split(), *map(str, more)], catch_exceptions=False)


def saved_games(path):
    return [result.record for result in read_games(path)]


def strategy_that_raises(monkeypatch, error, in_game):
    """Let every opponent play at random, and raise at the first move of this game."""
    seeds = set()

    def strategy(turn):
        seeds.add(turn.game.setup.seed)
        if len(seeds) == in_game:
            raise error
        return random_move(turn)

    monkeypatch.setattr(Opponent, "load", lambda opponent, waiting: strategy)


def test_the_report_gives_the_pairs_and_the_scores_interval():
    arguments = "tictactoe line-score line-score --games 5"
    assert run(arguments).stdout.splitlines()[1:3] == [
        "2 pairs of games: line-score scored 0, 0.5, 1, 1.5 and 2 in 0, 0, 2, 0, 0",
        "Score 50.0% (95% interval 17.0% to 83.0%)",
    ]
    result = json.loads(run(arguments, "--json").stdout)
    assert (result["pairs"], result["score"], result["sprt"]) == ([0, 0, 2, 0, 0], 50, None)
    assert result["score_interval"] == pytest.approx([17, 83], abs=0.1)


@pytest.mark.parametrize(
    ("arguments", "accepted", "words"),
    [
        ("win-table random --sprt 0 200", "H1", "SPRT accepts H1: Elo +200 rather than +0"),
        ("random win-table --sprt -100 0", "H0", "SPRT accepts H0: Elo -100 rather than +0"),
        ("random random --sprt 0 5 --games 4", None, "SPRT has not decided"),
    ],
)
def test_an_sprt_gives_its_verdict(arguments, accepted, words):
    assert words in run(f"tictactoe {arguments}").stdout
    result = json.loads(run(f"tictactoe {arguments} --json").stdout)
    assert result["sprt"]["accepted"] == accepted
    assert result["wins"] + result["draws"] + result["losses"] == 2 * sum(result["pairs"]) < 50


def test_the_running_score_goes_to_standard_error(monkeypatch):
    monkeypatch.setattr("tui.cli.match_report._BETWEEN_LINES", 0)
    lines = run("tictactoe line-score line-score --games 2 --sprt 0 100").stderr.splitlines()
    assert lines[1] == "Game 2/2: +0 =2 -0, 50.0% (7.6% to 92.4%), LLR -0.33"


@pytest.mark.parametrize("suffix", ["pgn", "SGF", "ggf", "json"])
def test_saved_games_have_their_players_results_and_endings(monkeypatch, tmp_path, suffix):
    strategy_that_raises(monkeypatch, Resigned, in_game=2)
    path = tmp_path / f"games.{suffix}"
    result = json.loads(run("reversi greedy hybrid --games 3 --json --save", path).stdout)
    games = saved_games(path)
    assert [game.details.black for game in games] == ["greedy", "hybrid", "greedy"]
    assert [game.stated.ending for game in games] == [None, Ending.RESIGN, None]
    winners = [game.details.name_of(game.stated.winner) for game in games if game.stated.winner]
    assert (winners.count("greedy"), winners.count("hybrid")) == (result["wins"], result["losses"])


def test_namesakes_are_told_apart_in_the_file_also_after_a_swap(tmp_path):
    openings, path = tmp_path / "openings", tmp_path / "games.pgn"
    openings.write_text("h8 h9 i9 swap\n")
    run("gomoku random random --opening swap --games 2 --openings", openings, "--save", path)
    assert [game.details.black for game in saved_games(path)] == ["random (B)", "random (A)"]


def test_ctrl_c_keeps_and_reports_the_finished_games(monkeypatch, tmp_path):
    strategy_that_raises(monkeypatch, KeyboardInterrupt, in_game=4)
    done = run("tictactoe random random --save", tmp_path / "games.pgn")
    assert done.exit_code and "3 games" in done.stdout
    assert len(saved_games(tmp_path / "games.pgn")) == 3


def test_no_file_is_overwritten_and_none_is_left_empty(monkeypatch, tmp_path):
    path = tmp_path / "games.pgn"
    strategy_that_raises(monkeypatch, StonehallError("broken"), in_game=1)
    with pytest.raises(StonehallError, match="broken"):
        run("tictactoe random random --save", path)
    assert not path.exists()
    path.write_text("mine")
    with pytest.raises(StonehallError, match="exists already"):
        run("tictactoe random random --save", path)
    assert path.read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--sprt 5 5", "ELO0 to be less than ELO1"),
        ("--sprt nan 5", "ELO0 to be less than ELO1"),
        ("--sprt 0 1e9", "within 1000 of 0"),
        ("--jobs 2 --cluster x", "--jobs and --cluster cannot"),
        ("--save games.ggf", "must end in one of .pgn, .sgf, .json"),
        ("--save nowhere/games.pgn", "Cannot write"),
    ],
)
def test_bad_flags_are_refused(arguments, message):
    with pytest.raises(StonehallError, match=message):
        run(f"renju random random {arguments}")


@pytest.mark.posix
@pytest.mark.slow
@pytest.mark.parametrize("ending", ["ctrl+c", "kill"])
def test_no_job_and_no_engine_outlasts_the_match(folders, ending):
    folders.settings.write_text(table([*FAKE, "hang", "600"]))
    command = [STONEHALL, "match", "reversi", "mine", "random", "--jobs=2"]
    process = psutil.Popen(command, stderr=subprocess.PIPE, start_new_session=True)
    # Each job has an engine, and the process that ends it.
    wait_for(lambda: sum(len(job.children()) for job in process.children()) == 4)
    started = process.children(recursive=True)
    if ending == "kill":
        process.kill()
    else:
        os.killpg(process.pid, signal.SIGINT)
    errors = process.communicate()[1]
    assert (process.returncode, errors.strip()) == (-9 if ending == "kill" else 130, b"")
    wait_for(lambda: not any(map(is_running, started)))


@pytest.mark.posix
@pytest.mark.slow
def test_an_outside_engine_is_started_once_for_each_job(folders, tmp_path):
    log = tmp_path / "starts"
    command = ["sh", "-c", 'echo >> "$0"; exec "$@"', str(log), *FAKE, "resign"]
    folders.settings.write_text(table(command))
    result = json.loads(run("reversi random mine --jobs 2 --json").stdout)
    assert result["wins"] == 20
    assert len(log.read_text()) <= 2
