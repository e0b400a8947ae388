import json
import os
import subprocess

import pytest

from core.storage.save import Save
from core.storage.slots import Slots
from tests.command import run_command
from tests.games import (
    BEFORE_A_PASS,
    BEFORE_A_WIPE_OUT,
    BLACK_MUST_PASS,
    DATA,
    ONLY_BLOCK_IS_A_FOUL,
    game_of,
    leave_unfinished,
)
from tools.terminal import STONEHALL


def run(*arguments, stdin=b""):
    done = run_command(arguments, stdin)
    output, errors = (
        text.decode().replace(os.linesep, "\n") for text in (done.stdout, done.stderr)
    )
    return done.returncode, output, errors


def answers(*arguments, stdin=b""):
    status, output, errors = run(*arguments, "--json", stdin=stdin)
    assert (status, errors) == (0, "")
    return [json.loads(line) for line in output.splitlines()]


def test_show_draws_the_board():
    assert run("show", "Reversi", "--moves", "f5")[1].splitlines()[4:] == [
        " 4 - - - O X - - -",
        " 5 - - - X X X - -",
        " 6 - - - - - - - -",
        " 7 - - - - - - - -",
        " 8 - - - - - - - -",
        "Black 4, White 1. White to move: f4 d6 f6",
    ]


def test_show_makes_a_forced_pass_first():
    (shown,) = answers("show", "reversi", "--position", BLACK_MUST_PASS)
    assert "".join(shown.pop("board")) == BLACK_MUST_PASS[:64]
    assert shown == {
        "to_move": "white",
        "legal": ["e3", "f6"],
        "forbidden": [],
        "offered": [],
        "decisions": [],
        "opening": None,
        "score": {"black": 8, "white": 4},
        "result": None,
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_standard_input_is_answered_a_line_at_a_time(encoding, end):
    lines = end.join(["f5", "", f"{BEFORE_A_WIPE_OUT} c5", ""]).encode(encoding)
    after_one, at_start, over = answers("show", "reversi", "--moves", "-", stdin=lines)
    assert (after_one["to_move"], at_start["to_move"]) == ("white", "black")
    assert over["result"] == {"winner": "black", "reason": "13 discs to 0; neither side can move"}


def test_an_answer_comes_before_the_next_line_is_sent():
    command = [STONEHALL, "show", "reversi", "--moves", "-"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as show:
        show.stdin.write(b"f5\n")
        assert show.stdout.readline().endswith(b"White to move: f4 d6 f6" + os.linesep.encode())


def test_a_bad_line_is_named_and_the_others_keep_their_places():
    status, output, errors = run("show", "reversi", "--moves", "-", "--json", stdin=b"\xff\nf5")
    bad, good = map(json.loads, output.splitlines())
    assert (status, bad["line"], good["to_move"]) == (2, 1, "white")
    assert errors.startswith("stonehall: line 1: move 1:")


@pytest.mark.parametrize("strategy", ["composite", "search-1", "Search_2", "search-3"])
def test_best_gives_the_exact_score_of_an_ending(strategy):
    lines = (DATA / "endgames.txt").read_bytes().splitlines(keepends=True)[:3]
    best = answers("best", "reversi", "--strategy", strategy, "--position=-", stdin=b"".join(lines))
    assert [answer["score"] for answer in best] == [56, 40, -34]
    assert all(answer["exact"] and answer["nodes"] > 0 and answer["seconds"] > 0 for answer in best)


def test_show_gives_fouls_decisions_and_the_openings_name():
    (shown,) = answers("show", "renju", "--moves", ONLY_BLOCK_IS_A_FOUL)
    assert (shown["forbidden"], "g7" in shown["legal"]) == (["g7"], False)
    (shown,) = answers("show", "renju", "--opening", "rif", "--moves", "h8h9i9")
    assert (shown["legal"], shown["decisions"]) == ([], ["swap", "stay"])
    assert shown["opening"] == "Kagetsu (D4)"


def test_match_reads_gomocups_offsets(tmp_path):
    openings = tmp_path / "openings"
    openings.write_text("0,0, 0,5, 1,0, 1,5, 2,0, 2,5, 3,0, -5,-5\n")
    (result,) = answers(
        "match", "renju", "pattern", "win-table", "--games=3", "--openings", openings
    )
    assert (result["wins"], result["losses"]) == (2, 1)


def test_best_follows_its_seed(monkeypatch):
    def moves():
        command = ("best", "reversi", "--strategy", "random", "--seed")
        return [answers(*command, seed)[0]["move"] for seed in range(4)]

    first = moves()
    monkeypatch.setenv("PYTHONHASHSEED", "1")  # As two starts of Python would differ.
    assert first == moves()
    assert len(set(first)) > 1


def test_match_counts_for_the_first_strategy(tmp_path):
    openings = tmp_path / "openings"
    openings.write_text(f"# sudden\n\n{BEFORE_A_WIPE_OUT}\n", "utf-16")
    command = ("match", "reversi", "composite", "search-1", "--games", 3, "--openings", openings)
    (result,) = answers(*command)
    assert (result["wins"], result["draws"], result["losses"]) == (2, 0, 1)
    assert result["elo_interval"][0] < 0 < result["elo"] < result["elo_interval"][1]
    openings.write_text("f5\nf5 f5\n")
    assert "line 2: move 2: f5 is already occupied" in run(*command)[2]


def test_saves_lists_moves_without_passes_and_names_a_damaged_file(folders):
    leave_unfinished(folders, game_of(f"{BEFORE_A_PASS} c1"))
    Slots(folders).write(2, Save(game_of("f5")))
    damaged = folders.data / "slots/slot-1.json"
    damaged.write_text("{")
    status, output, errors = run("saves", "--json")
    assert [
        (save["kind"], save["game"], " ".join(save["moves"])) for save in json.loads(output)
    ] == [
        ("unfinished", "reversi", f"{BEFORE_A_PASS} c1"),
        ("slot", "reversi", "f5"),
    ]
    assert (status, str(damaged) in errors) == (0, True)


def test_config_sets_and_shows(folders):
    assert run("config", "path")[1] == f"{folders.settings}\n"
    assert run("config", "set", "Reversi.second", "search_3")[1] == 'reversi.white = "search-3"\n'
    run("config", "set", "display.markers", "off")
    run("config", "set", "gomoku.size", "19X19")
    (shown,) = answers("config", "show")
    assert (shown["reversi"]["white"], shown["display"]["markers"]) == ("search-3", False)
    assert (shown["gomoku"]["size"], shown["play"]["pass_notice"]) == (19, 3.0)
    assert len(answers("show", "gomoku")[0]["board"]) == 19
    assert len(answers("show", "gomoku", "--size", "12x8")[0]["board"]) == 8


def test_setting_the_mode_takes_back_a_human_that_would_overrule_it():
    run("config", "set", "reversi.black", "human")
    assert 'reversi.black = "most-flips"' in run("config", "set", "reversi.mode", "computers")[1]
    assert answers("config", "show")[0]["reversi"]["mode"] == "computers"


def test_config_set_leaves_a_file_that_does_not_parse(folders):
    folders.settings.write_text("[play]\npace =\n")
    status, _, errors = run("config", "set", "play.pace", "1")
    assert (status, "line 2" in errors) == (2, True)
    assert folders.settings.read_text() == "[play]\npace =\n"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("", "needs a terminal"),
        ("play reversi", "needs a terminal"),
        ("play reversi --white serch-3", "Did you mean search-3"),
        ("shwo", "Did you mean show"),
        ("show", "Missing argument 'GAME'"),
        ("show chess", "'chess' is not a game"),
        ("show reversi --moves d3d4d5", "move 2: d4 is already occupied"),
        ("show reversi --moves \x1b[2J", "move 1"),
        ("show reversi --position XO", "has 2 points"),
        ("show reversi --size 9", "Reversi has no option 'size'"),
        ("show gomoku --fouls lose", "Its options: size, rule, opening"),
        ("show tictactoe --win 9 --size 5", "A row of 9 does not fit on 5x5. Choices: 2 to 5"),
        ("show gomoku --size 100", "Choices: N or WxH, from 5 to 20"),
        ("show gomoku --size 4", "Choices: N or WxH, from 5 to 20"),
        ("show renju --size 19", "Renju is played on 15x15"),
        (
            "show tictactoe --opening rif",
            "'rif' is not a value for opening in this game. Choices: free",
        ),
        ("show gomoku --size 7 --opening rif", "Choices on 7x7: free, centre, swap, swap2"),
        ("play tictactoe --size 15 --white line-score", "3x3. Choices: random, win-table, search"),
        ("best gomoku --strategy line-score", "line-score plays only three in a row on 3x3"),
        ("best tictactoe --strategy pattern", "pattern plays only five in a row"),
        ("play gomoku --clock soon", "'soon' is not a clock"),
        ("play gomoku --clock 1s+0.1s", "or whole seconds from 1s"),
        ("config set tictactoe.win 4", "was not changed"),
        ("best reversi --strategy human", "'human' is not a Reversi strategy"),
        ("best reversi --strategy random --time nan", "--time: 'nan' is not a number"),
        ("best reversi --strategy random --moves e6f4e3f6g5d6e7f5c5", "the game is over"),
        ("match reversi random random --games 0", "--games"),
        ("match reversi random random --openings nowhere", "cannot read nowhere"),
        ("config", "Missing command"),
        ("config set play.pace -1", "play.pace: '-1' is not a number of seconds"),
        ("config set reversi.whte random", "Did you mean reversi.white"),
    ],
)
def test_bad_input_gets_one_plain_line_and_status_2(command, cause):
    status, output, errors = run(*command.split())
    assert (status, output) == (2, "")
    assert cause in errors
    assert errors.removesuffix("\n").isprintable()


@pytest.mark.parametrize("command", ["", "play", "show", "best", "match", "saves", "config"])
def test_help_has_examples(command):
    status, output, _ = run(*command.split(), "--help")
    assert (status, f"Examples:\n    stonehall {command}".strip() in output) == (0, True)


def test_version():
    assert run("--version") == (0, "stonehall 0.1.0\n", "")


def test_solve_proves_each_position_of_a_stream(engine):
    lines = (DATA / "endgames.txt").read_bytes().splitlines()[:12]
    solved = answers("solve", "reversi", "--position", "-", "--threads", 2, stdin=b"\n".join(lines))
    assert [answer["score"] for answer in solved] == [int(line.split()[2]) for line in lines]
    assert all(answer["nodes"] > 0 and answer["line"][0] == answer["move"] for answer in solved)


def test_solve_shows_progress_and_claims_no_score_that_it_has_not_proved(engine):
    status, output, errors = run("solve", "reversi", "--moves", "f5", "--time", 4, "--json")
    answer = json.loads(output)
    assert (status, answer["score"], abs(answer["estimate"]) < 5) == (0, None, True)
    assert "nodes. So far" in errors


def test_solve_takes_a_finished_game(engine):
    (answer,) = answers("solve", "reversi", "--moves", f"{BEFORE_A_WIPE_OUT} c5")
    assert (answer["move"], answer["to_move"], answer["score"]) == (None, "white", -64)


def test_a_message_numbers_a_bad_move_by_the_stones_and_json_keeps_the_apis_text():
    arguments = ("show", "gomoku", "--opening", "swap", "--moves", "-", "--json")
    _, output, errors = run(*arguments, stdin=b"h8 h9 h10 swap h8\n")
    assert errors == "stonehall: line 1: move 4: h8 is already occupied\n"
    assert json.loads(output) == {"line": 1, "error": "move 5: h8 is already occupied"}
